// Readers of rows that are ranges of bytes. Each is a few pointers, made once outside a loop.
// `from(row)` is a reader of the rows from that one on.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/branchless.h"
#include "lanewise/base/memory.h"

namespace lanewise::detail {

/// One row of a view layout.
struct ByteView {
  static constexpr size_t kInlineBytes = 12;

  uint32_t size;
  /// The bytes themselves, padded with zeros, or the first four and then `buffer` and `offset`.
  std::array<char, kInlineBytes> bytes;

  [[nodiscard]] bool is_long() const { return size > kInlineBytes; }
  [[nodiscard]] uint32_t buffer() const { return load<uint32_t>(bytes.data(), 1); }
  [[nodiscard]] uint32_t offset() const { return load<uint32_t>(bytes.data(), 2); }

  /// A view of `text`, which if it is too long to inline lies at `offset` of data buffer `buffer`.
  static ByteView of(std::string_view text, size_t buffer, size_t offset) {
    ByteView view{static_cast<uint32_t>(text.size()), {}};
    text.copy(view.bytes.data(), kInlineBytes);
    if (text.size() > kInlineBytes) view.point_at(buffer, offset);
    return view;
  }
  void point_at(size_t buffer, size_t offset) {
    store(bytes.data(), 1, static_cast<uint32_t>(buffer));
    store(bytes.data(), 2, static_cast<uint32_t>(offset));
  }
};

template <class Offset>
struct OffsetBytes {
  const Offset* offsets;
  const char* data;
  /// The end of the memory that may be read.
  const char* end;

  std::string_view operator[](size_t row) const { return {data + offsets[row], size_of(row)}; }
  [[nodiscard]] size_t size_of(size_t row) const {
    return static_cast<size_t>(offsets[row + 1]) - static_cast<size_t>(offsets[row]);
  }
  [[nodiscard]] OffsetBytes from(size_t row) const { return {offsets + row, data, end}; }
};

/// Only for rows that are not null: a view under a null may point anywhere.
struct ViewBytes {
  const ByteView* views;
  /// The end of the views.
  const char* end;
  /// The address and then the size of each data buffer, every `stride` bytes. There is one at
  /// least.
  const void* buffers;
  size_t stride;

  std::string_view operator[](size_t row) const {
    const ByteView& view = views[row];
    // Short and long strings mix at random, so this chooses without a branch.
    const uint8_t* buffer = bytes_of(buffers) + choose(view.is_long(), view.buffer(), 0U) * stride;
    const uintptr_t address = choose(view.is_long(), load<uintptr_t>(buffer) + view.offset(),
                                     reinterpret_cast<uintptr_t>(view.bytes.data()));
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return {reinterpret_cast<const char*>(address), view.size};
  }
  [[nodiscard]] size_t size_of(size_t row) const { return views[row].size; }
  [[nodiscard]] ViewBytes from(size_t row) const { return {views + row, end, buffers, stride}; }
};

struct FixedBytes {
  const char* data;
  size_t size;
  const char* end;

  std::string_view operator[](size_t row) const { return {data + row * size, size}; }
  [[nodiscard]] size_t size_of(size_t /*row*/) const { return size; }
  [[nodiscard]] FixedBytes from(size_t row) const { return {data + row * size, size, end}; }
};

struct ItemType {
  size_t width;
  /// Whether they are signed, if they are integers.
  bool is_signed;
};

/// Lists of fixed-width items without nulls.
template <class Offset>
struct ItemBytes {
  const Offset* offsets;
  const char* data;
  const char* end;
  ItemType items;

  std::string_view operator[](size_t row) const {
    return {data + static_cast<size_t>(offsets[row]) * items.width, size_of(row)};
  }
  [[nodiscard]] size_t size_of(size_t row) const {
    return (static_cast<size_t>(offsets[row + 1]) - static_cast<size_t>(offsets[row])) *
           items.width;
  }
  [[nodiscard]] ItemBytes from(size_t row) const { return {offsets + row, data, end, items}; }
};

/// One value for every row.
struct RepeatedBytes {
  std::string_view text;
  const char* end;
  ByteView view;

  std::string_view operator[](size_t /*row*/) const { return text; }
  [[nodiscard]] size_t size_of(size_t /*row*/) const { return text.size(); }
  [[nodiscard]] RepeatedBytes from(size_t /*row*/) const { return *this; }
};

/// Copies a short string, so that a whole vector can be read from it.
class PaddedString {
 public:
  explicit PaddedString(std::string_view text) : text_(text) {
    text.copy(copy_.data(), copy_.size());
  }

  /// Only for as long as this lives.
  [[nodiscard]] RepeatedBytes rows() const {
    // No view is as long as the greatest size.
    const ByteView view{static_cast<uint32_t>(std::min<size_t>(text_.size(), UINT32_MAX)),
                        load<std::array<char, ByteView::kInlineBytes>>(copy_.data())};
    if (text_.size() > copy_.size()) return {text_, text_.data() + text_.size(), view};
    return {{copy_.data(), text_.size()}, copy_.data() + copy_.size(), view};
  }

 private:
  std::string_view text_;
  std::array<char, 64> copy_{};
};

struct Location {
  std::string_view text;
  /// How many bytes may be read from its start.
  size_t room;
};

template <class Bytes>
LANEWISE_INLINE Location locate(const Bytes& bytes, size_t row) {
  const std::string_view text = bytes[row];
  return {text, static_cast<size_t>(bytes.end - text.data())};
}

/// For rows that their views have not settled. Those are mostly long, so a branch is best.
LANEWISE_INLINE Location locate(const ViewBytes& bytes, size_t row) {
  const ByteView& view = bytes.views[row];
  if (!view.is_long())
    return {{view.bytes.data(), view.size}, static_cast<size_t>(bytes.end - view.bytes.data())};
  const uint8_t* buffer = bytes_of(bytes.buffers) + view.buffer() * bytes.stride;
  return {{load<const char*>(buffer) + view.offset(), view.size},
          load<size_t>(buffer, 1) - view.offset()};
}

}  // namespace lanewise::detail
