// Columns from a fuzzer's bytes. Most choices come out plausible, so that many columns pass the
// validator, but any count, offset or key may be wild. Whatever they are, each buffer is exactly as
// large as the structs claim, or else is null: no consumer could tell a smaller one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "interop/producer.h"

namespace lanewise::test {

class ColumnReader {
 public:
  explicit ColumnReader(std::span<const uint8_t> input) : input_(input) {}

  /// Once the input has run out, varied bytes that make only plausible choices.
  uint8_t byte() {
    const size_t position = used_++;
    if (position < input_.size()) return input_[position];
    return static_cast<uint8_t>((position * position * 0x9E3779B97F4A7C15 >> 40) % kFirstRareByte);
  }

  Column column() { return column(byte() % 80, kLevels); }

 private:
  static constexpr int kLevels = 4;
  static constexpr uint8_t kFirstRareByte = 0xF8;
  /// A larger buffer is left null.
  static constexpr int64_t kMostSlots = 4096;

  struct Flat {
    const char* format;
    int64_t width;
  };
  static constexpr auto kIntegers = std::to_array<Flat>(
      {{"s", 2}, {"i", 4}, {"l", 8}, {"c", 1}, {"C", 1}, {"S", 2}, {"I", 4}, {"L", 8}});
  static constexpr auto kOtherFlats = std::to_array<Flat>({{"e", 2},
                                                           {"f", 4},
                                                           {"g", 8},
                                                           {"d:9,2,32", 4},
                                                           {"d:38,-5", 16},
                                                           {"d:76,80,256", 32},
                                                           {"tdD", 4},
                                                           {"tdm", 8},
                                                           {"tsn:UTC", 8},
                                                           {"tiD", 8},
                                                           {"tin", 16},
                                                           {"w:0", 0},
                                                           {"w:5", 5},
                                                           {"w:19", 19}});

  bool rarely() { return byte() >= kFirstRareByte; }

  template <class Range>
  const auto& pick(const Range& choices) {
    return choices[byte() % std::size(choices)];
  }

  int64_t usually(int64_t plausible) {
    if (!rarely()) return plausible;
    constexpr auto kEdges = std::to_array<int64_t>(
        {INT64_MIN, INT32_MIN, INT32_MAX, int64_t{1} << 32, int64_t{1} << 61, INT64_MAX});
    return byte() % 4 == 0 ? pick(kEdges) : static_cast<int8_t>(byte());
  }

  int64_t below(int64_t bound) { return bound > 0 ? byte() % bound : 0; }

  std::string bytes(int64_t count, bool is_text = false) {
    std::string result(static_cast<size_t>(count), 0);
    for (char& c : result) c = static_cast<char>(is_text && !rarely() ? byte() % 4 * 32 : byte());
    return result;
  }

  static void append(std::string& buffer, int64_t value, int64_t width) {
    buffer.append(reinterpret_cast<const char*>(&value), static_cast<size_t>(width));
  }

  /// `count` integers of `width` bytes, each usually `plausible(index)`.
  template <class Plausible>
  std::string integers(int64_t count, int64_t width, Plausible plausible) {
    std::string buffer;
    for (int64_t i = 0; i < count; ++i) append(buffer, usually(plausible(i)), width);
    return buffer;
  }

  /// The rows that the buffers must hold, or -1 if they are left null.
  static int64_t slots_of(const Column& c) {
    const auto is_small = [](int64_t count) { return count >= 0 && count <= kMostSlots / 2; };
    return is_small(c.offset) && is_small(c.length) ? c.offset + c.length : -1;
  }

  Column start(int64_t length) {
    Column c;
    c.length = usually(length);
    c.offset = usually(byte() % 4 == 3 ? below(12) : 0);
    c.null_count = usually(-1);
    c.misalignment = rarely() ? byte() % 8 : 0;
    return c;
  }

  Column finish(Column c) {
    if (slots_of(c) < 0) std::ranges::fill(c.buffers, std::nullopt);
    if (!c.buffers.empty() && rarely()) c.buffers[byte() % c.buffers.size()].reset();
    return c;
  }

  Column column(int64_t length, int levels) {
    Column c = start(length);
    const int64_t slots = std::max<int64_t>(slots_of(c), 0);
    const int kind = byte() % (levels > 1 ? 15 : 6);
    if (kind != 5 && kind < 12) {
      c.buffers = {byte() % 2 == 0 ? RawBuffer() : bytes((slots + 7) / 8)};
    }
    switch (kind) {
      case 0:
      case 1: {
        const Flat& flat = kind == 0 ? pick(kIntegers) : pick(kOtherFlats);
        c.format = flat.format;
        c.buffers.emplace_back(bytes(slots * flat.width));
        break;
      }
      case 2:
        c.format = "b";
        c.buffers.emplace_back(bytes((slots + 7) / 8));
        break;
      case 3:
        add_strings(c, slots);
        break;
      case 4:
        add_views(c, slots);
        break;
      case 5:
        c.format = "n";
        break;
      case 6:
      case 7:
        add_lists(c, slots, levels - 1, kind == 7);
        break;
      case 8:
        add_list_views(c, slots, levels - 1);
        break;
      case 9: {
        const int64_t size = below(4);
        c.format = "+w:" + std::to_string(size);
        c.children = {column(std::min<int64_t>(slots * size, 256), levels - 1)};
        break;
      }
      case 10:
        c.format = "+s";
        for (int64_t i = below(4); i > 0; --i) c.children.push_back(column(slots, levels - 1));
        break;
      case 11:
        add_dictionary(c, slots, levels - 1);
        break;
      case 12:
        add_runs(c, slots, levels - 1);
        break;
      default:
        add_union(c, slots, levels - 1, kind == 13);
    }
    return finish(std::move(c));
  }

  /// Adds the offsets, and returns the last as it is stored.
  int64_t add_offsets(Column& c, int64_t slots, int64_t width, int64_t longest) {
    int64_t end = 0;
    const std::string offsets =
        integers(slots + 1, width, [&](int64_t) { return end += below(longest + 1); });
    c.buffers.emplace_back(offsets);
    int64_t last = 0;
    std::memcpy(&last, &offsets[static_cast<size_t>(slots * width)], static_cast<size_t>(width));
    return last;
  }

  void add_strings(Column& c, int64_t slots) {
    c.format = pick(std::array{"u", "z", "U", "Z"});
    const int64_t size = add_offsets(c, slots, c.format[0] > 'Z' ? 4 : 8, 20);
    c.buffers.push_back(size >= 0 && size <= kMostSlots ? bytes(size, true) : RawBuffer());
  }

  void add_views(Column& c, int64_t slots) {
    c.format = pick(std::array{"vu", "vz"});
    std::vector<std::string> data(static_cast<size_t>(below(3)));
    std::string views;
    for (int64_t i = 0; i < slots; ++i) {
      const std::string text = bytes(below(data.empty() ? 13 : 24), true);
      append(views, usually(std::ssize(text)), 4);
      if (text.size() <= 12) {
        views += text + std::string(12 - text.size(), static_cast<char>(usually(0)));
        continue;
      }
      const int64_t index = below(std::ssize(data));
      std::string& buffer = data[static_cast<size_t>(index)];
      views += rarely() ? bytes(4) : text.substr(0, 4);
      append(views, usually(index), 4);
      append(views, usually(std::ssize(buffer)), 4);
      buffer += text;
    }
    c.buffers.emplace_back(views);
    std::string sizes;
    for (const std::string& buffer : data) {
      const int64_t size = usually(std::ssize(buffer));
      const bool fits = size >= 0 && size <= std::ssize(buffer);
      c.buffers.push_back(fits ? buffer.substr(0, static_cast<size_t>(size)) : RawBuffer());
      append(sizes, size, 8);
    }
    c.buffers.emplace_back(sizes);
  }

  void add_lists(Column& c, int64_t slots, int levels, bool is_map) {
    c.format = is_map ? "+m" : pick(std::array{"+l", "+L"});
    const int64_t items =
        std::clamp<int64_t>(add_offsets(c, slots, c.format == "+L" ? 8 : 4, 3), 0, 256);
    if (!is_map) {
      c.children = {column(items, levels)};
      return;
    }
    Column entries = start(items);
    entries.format = "+s";
    entries.buffers = {std::nullopt};
    const int64_t rows = std::max<int64_t>(slots_of(entries), 0);
    entries.children = {column(rows, levels), column(rows, levels)};
    c.children = {std::move(entries)};
  }

  void add_list_views(Column& c, int64_t slots, int levels) {
    c.format = pick(std::array{"+vl", "+vL"});
    const int64_t width = c.format == "+vl" ? 4 : 8;
    const int64_t starts = 1 + below(16);
    c.buffers.emplace_back(integers(slots, width, [&](int64_t) { return below(starts); }));
    c.buffers.emplace_back(integers(slots, width, [&](int64_t) { return below(4); }));
    c.children = {column(starts + 2, levels)};
  }

  void add_dictionary(Column& c, int64_t slots, int levels) {
    const Flat& keys = pick(kIntegers);
    const int64_t values = below(100);
    c.format = keys.format;
    c.buffers.emplace_back(integers(slots, keys.width, [&](int64_t) { return below(values); }));
    c.dictionary = {column(values, levels)};
  }

  void add_runs(Column& c, int64_t slots, int levels) {
    const Flat& type = kIntegers[byte() % 3];
    const int64_t runs = 1 + below(std::min<int64_t>(slots, 16));
    Column ends = start(runs);
    const int64_t count = std::max<int64_t>(slots_of(ends), 0);
    int64_t end = 0;
    const auto next_end = [&](int64_t i) {
      end += 1 + below(3);
      return i + 1 == count ? std::max(end, slots) : end;
    };
    ends.format = type.format;
    ends.buffers = {std::nullopt, integers(count, type.width, next_end)};
    c.format = "+r";
    c.children = {finish(std::move(ends)), column(runs, levels)};
  }

  void add_union(Column& c, int64_t slots, int levels, bool is_dense) {
    constexpr std::array<int64_t, 3> kIds{5, 127, 0};
    const int64_t fields = rarely() ? 0 : 1 + below(3);
    c.format = is_dense ? "+ud:" : "+us:";
    c.format += std::array{"", "5", "5,127", "5,127,0"}[static_cast<size_t>(fields)];
    c.buffers = {
        integers(slots, 1, [&](int64_t) { return kIds[static_cast<size_t>(below(fields))]; })};
    int64_t row = 0;
    if (is_dense) {
      c.buffers.emplace_back(integers(slots, 4, [&](int64_t) { return row += below(2); }));
    }
    for (int64_t i = 0; i < fields; ++i) {
      c.children.push_back(column(is_dense ? row + 1 : slots, levels));
    }
  }

  std::span<const uint8_t> input_;
  size_t used_ = 0;
};

}  // namespace lanewise::test
