#include "compute/sort/variable_keys.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "array/rows.h"
#include "compute/order/bytes_order.h"

#include "span/bytes/keys.h"

namespace lanewise::detail {
namespace {

[[gnu::noinline]] uint64_t copied_word(std::string_view text) {
  std::array<char, sizeof(uint64_t)> padded{};
  text.copy(padded.data(), padded.size());
  return load<uint64_t>(padded.data());
}

/// The key, as `kKeyBytes` describes it, of a row of `bytes` without its first `depth` bytes.
template <class Bytes>
LANEWISE_INLINE uint64_t key_at(const Bytes& bytes, std::string_view text, size_t depth = 0) {
  text.remove_prefix(depth);
  // Only a view's first bytes are sure to have a word after them.
  const bool is_readable = std::same_as<Bytes, ViewBytes> ? depth == 0 || text.size() >= 8
                                                          : bytes.end - text.data() >= 8;
  const uint64_t word = is_readable ? load<uint64_t>(text.data()) : copied_word(text);
  return key_of(word, text.size());
}

/// Where two strings that agree in their first `start` bytes, 7 at least, first differ or one ends.
/// Both have more bytes than that.
LANEWISE_INLINE size_t common_prefix(std::string_view a, std::string_view b, size_t start) {
  const size_t end = std::min(a.size(), b.size());
  const auto word_differs = [&](size_t at) {
    return load<uint64_t>(&a[at]) ^ load<uint64_t>(&b[at]);
  };
  // Most rows share all that the rows before them did. Two words, which may overlap, show that for
  // short ones.
  const bool is_shared = end - start <= 16
                             ? (word_differs(std::min(start, end - 8)) | word_differs(end - 8)) == 0
                             : std::memcmp(&a[start], &b[start], end - start) == 0;
  if (is_shared) return end;
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

/// A key is that of the rest of the string from `depth`.
template <class Bytes>
class BytesKeys final : public SortKeys {
 public:
  explicit BytesKeys(Bytes bytes) : bytes_(bytes) {}

  void write(SortRows rows, size_t depth, uint64_t flip, uint64_t* out) const override {
    const Bytes bytes = bytes_;
    size_t done = 0;
    if constexpr (requires { bytes.offsets; }) {
      if (rows.items == nullptr && depth == 0)
        done = write_string_keys(bytes.from(rows.first), rows.count, flip, out);
    }
    for (size_t i = done; i < rows.count; ++i) out[i] = key_at(bytes, bytes[rows[i]], depth) ^ flip;
  }

  // Skips the rest of a prefix that all of the rows share.
  [[nodiscard]] std::optional<size_t> next_depth(SortRows rows, size_t depth) const override {
    depth += kKeyBytes;
    const std::string_view first = bytes_[rows[0]];
    if (first.size() <= depth) return std::nullopt;
    std::string_view shared = first;
    bool same_sizes = true;
    for (size_t i = 1; i < rows.count && shared.size() > depth; ++i) {
      const std::string_view text = bytes_[rows[i]];
      same_sizes &= text.size() == first.size();
      shared.remove_suffix(shared.size() - common_prefix(shared, text, depth));
    }
    if (same_sizes && shared.size() == first.size()) return std::nullopt;
    return shared.size();
  }

  [[nodiscard]] int compare(size_t left, size_t right) const override {
    return compare_bytes(bytes_, left, right);
  }

 private:
  Bytes bytes_;
};

/// A key is the ranks of the two items from `depth`, with 0 for those past the end.
class ListKeys final : public SortKeys {
 public:
  ListKeys(const Array& array, std::span<const uint32_t> ranks, size_t first_item)
      : ranges_(array), ranks_(ranks), first_item_(first_item) {}

  void write(SortRows rows, size_t depth, uint64_t flip, uint64_t* out) const override {
    for (size_t i = 0; i < rows.count; ++i) {
      const std::span<const uint32_t> items = items_of(rows[i]);
      const auto rank = [&](size_t index) -> uint64_t {
        return index < items.size() ? items[index] : 0;
      };
      out[i] = (rank(depth) << 32 | rank(depth + 1)) ^ flip;
    }
  }

  [[nodiscard]] std::optional<size_t> next_depth(SortRows rows, size_t depth) const override {
    if (items_of(rows[0]).size() < depth + 2) return std::nullopt;
    return depth + 2;
  }

  [[nodiscard]] int compare(size_t left, size_t right) const override {
    const std::span<const uint32_t> a = items_of(left);
    const std::span<const uint32_t> b = items_of(right);
    const auto [x, y] = std::ranges::mismatch(a, b);
    return x != a.end() && y != b.end() ? sign_of_difference(*x, *y)
                                        : sign_of_difference(a.size(), b.size());
  }

 private:
  [[nodiscard]] std::span<const uint32_t> items_of(size_t row) const {
    const RowRange range = ranges_[row];
    return ranks_.subspan(range.start - first_item_, range.size);
  }

  ListRanges ranges_;
  std::span<const uint32_t> ranks_;
  size_t first_item_;
};

}  // namespace

const SortKeys* make_bytes_keys(const Array& array, KeyAllocator allocator) {
  return visit_bytes(array, [&]<class Bytes>(Bytes bytes) -> const SortKeys* {
    return allocator.new_object<BytesKeys<Bytes>>(bytes);
  });
}

const SortKeys* make_list_keys(const Array& array, std::span<const uint32_t> ranks,
                               size_t first_item, KeyAllocator allocator) {
  return allocator.new_object<ListKeys>(array, ranks, first_item);
}

}  // namespace lanewise::detail
