// The order of strings: unsigned bytes, and a prefix is less. Most pairs differ in their first
// eight bytes, which one integer comparison settles with no call to `memcmp`.
#pragma once

#include <algorithm>
#include <array>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "array/rows.h"
#include "base/value_order.h"
#include "lanewise/span/words.h"
#include "span/variable_size.h"

namespace lanewise::detail {

inline constexpr auto kLeadingBytes = [] {
  std::array<uint64_t, 9> masks{};
  for (size_t count = 0; count < masks.size(); ++count) masks[count] = low_bits(8 * count);
  return masks;
}();

/// Whether eight bytes may be read at `text`, which is a row of `bytes`.
template <class Bytes>
LANEWISE_INLINE bool has_word(const Bytes& bytes, std::string_view text) {
  if constexpr (std::same_as<Bytes, ViewBytes>) {
    return true;
  } else {
    return bytes.end - text.data() >= 8;
  }
}

/// The first eight bytes of such a text, padded with zeros, as a big-endian number.
LANEWISE_INLINE uint64_t leading_word(std::string_view text) {
  return __builtin_bswap64(load<uint64_t>(text.data()) &
                           kLeadingBytes[std::min<size_t>(text.size(), 8)]);
}

[[gnu::noinline]] inline uint64_t copied_word(std::string_view text) {
  std::array<char, sizeof(uint64_t)> padded{};
  text.copy(padded.data(), padded.size());
  return load<uint64_t>(padded.data());
}

/// The key, as `kKeyBytes` describes it, of a row of `bytes` without its first `depth` bytes.
template <class Bytes>
LANEWISE_INLINE uint64_t key_of(const Bytes& bytes, std::string_view text, size_t depth = 0) {
  text.remove_prefix(depth);
  // Only a view's first bytes are sure to have a word after them.
  const bool is_readable =
      std::same_as<Bytes, ViewBytes> ? depth == 0 || text.size() >= 8 : has_word(bytes, text);
  const uint64_t word = is_readable ? load<uint64_t>(text.data()) : copied_word(text);
  const size_t size = std::min(text.size(), kKeyBytes + 1);
  return __builtin_bswap64(word & kLeadingBytes[size] & kLeadingBytes[kKeyBytes]) | size;
}

/// Writes by vector as many keys of the `count` rows from `first` as the layout allows; returns how
/// many.
template <class Bytes>
size_t write_first_keys(const Bytes& bytes, size_t first, size_t count, uint64_t flip,
                        uint64_t* out) {
  if constexpr (requires { bytes.offsets; }) {
    const ByteRanges strings{bytes.offsets + first, SIZE_MAX, bytes_of(bytes.data),
                             static_cast<size_t>(bytes.end - bytes.data)};
    return write_string_keys(sizeof(*bytes.offsets), strings, count, flip, out);
  }
  return 0;
}

/// Numbers that order two rows if they differ. Two views have theirs at hand, which saves following
/// them.
template <class Left, class Right>
LANEWISE_INLINE std::pair<uint64_t, uint64_t> heads_of(const Left& left, size_t left_row,
                                                       const Right& right, size_t right_row) {
  if constexpr (std::same_as<Left, ViewBytes> && std::same_as<Right, ViewBytes>) {
    return {__builtin_bswap32(load<uint32_t>(left.views[left_row].bytes.data())),
            __builtin_bswap32(load<uint32_t>(right.views[right_row].bytes.data()))};
  } else {
    const std::string_view a = left[left_row];
    const std::string_view b = right[right_row];
    if (!has_word(left, a) || !has_word(right, b)) [[unlikely]] {
      return {0, 0};
    }
    return {leading_word(a), leading_word(b)};
  }
}

/// `bytes[row]` for a row that ties in its head. Such views are mostly long, so a branch is best.
template <class Bytes>
LANEWISE_INLINE std::string_view tied_text(const Bytes& bytes, size_t row) {
  if constexpr (std::same_as<Bytes, ViewBytes>) {
    if (bytes.views[row].size > ByteView::kInlineBytes) [[likely]] {
      return bytes[row];
    }
    return {bytes.views[row].bytes.data(), bytes.views[row].size};
  } else {
    return bytes[row];
  }
}

/// Negative, zero or positive.
template <class Left, class Right>
LANEWISE_INLINE int compare_bytes(const Left& left, size_t left_row, const Right& right,
                                  size_t right_row) {
  const auto [x, y] = heads_of(left, left_row, right, right_row);
  if (x != y) [[likely]] {
    return 1 - 2 * static_cast<int>(x < y);
  }
  return tied_text(left, left_row).compare(tied_text(right, right_row));
}

/// Of up to 64 pairs, those in which the left string is less, and those in which it is greater.
struct OrderBits {
  uint64_t less = 0;
  uint64_t greater = 0;
};

/// Compares one word of pairs after another. The first eight bytes settle what they can with no
/// branch, unless they have lately settled none.
template <class Left, class Right>
class BytesComparer {
 public:
  BytesComparer(Left left, Right right) : left_(left), right_(right) {}

  /// The pairs whose bits are set in `wanted`, with the rows `left_row(bit)` and `right_row(bit)`.
  template <class LeftRow, class RightRow>
  OrderBits operator()(uint64_t wanted, LeftRow left_row, RightRow right_row) {
    const Left left = left_;
    const Right right = right_;
    OrderBits order;
    if (words_to_skip_ > 0) {
      --words_to_skip_;
    } else {
      for_each_set_bit(wanted, [&](size_t bit) {
        const auto [x, y] = heads_of(left, left_row(bit), right, right_row(bit));
        order.less |= static_cast<uint64_t>(x < y) << bit;
        order.greater |= static_cast<uint64_t>(y < x) << bit;
      });
      if ((order.less | order.greater) == 0) words_to_skip_ = kWordsBetweenTries;
    }
    for_each_set_bit(wanted & ~(order.less | order.greater), [&](size_t bit) {
      const int answer = tied_text(left, left_row(bit)).compare(tied_text(right, right_row(bit)));
      order.less |= static_cast<uint64_t>(answer < 0) << bit;
      order.greater |= static_cast<uint64_t>(answer > 0) << bit;
    });
    return order;
  }

 private:
  static constexpr size_t kWordsBetweenTries = 31;

  Left left_;
  Right right_;
  size_t words_to_skip_ = 0;
};

}  // namespace lanewise::detail
