// The order of strings: unsigned bytes, and a prefix is less. Most pairs differ in their first
// eight bytes, which one integer comparison settles with no call to `memcmp`.
#pragma once

#include <algorithm>
#include <array>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "array/rows.h"
#include "base/value_order.h"
#include "lanewise/span/words.h"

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

/// Negative, zero or positive.
template <class Left, class Right>
LANEWISE_INLINE int compare_bytes(const Left& left, size_t left_row, const Right& right,
                                  size_t right_row) {
  const std::string_view a = left[left_row];
  const std::string_view b = right[right_row];
  if (has_word(left, a) && has_word(right, b)) [[likely]] {
    const uint64_t x = leading_word(a);
    const uint64_t y = leading_word(b);
    if (x != y) [[likely]]
      return 1 - 2 * static_cast<int>(x < y);
  }
  return a.compare(b);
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
        const std::string_view a = left[left_row(bit)];
        const std::string_view b = right[right_row(bit)];
        if (!has_word(left, a) || !has_word(right, b)) [[unlikely]]
          return;
        const uint64_t x = leading_word(a);
        const uint64_t y = leading_word(b);
        order.less |= static_cast<uint64_t>(x < y) << bit;
        order.greater |= static_cast<uint64_t>(y < x) << bit;
      });
      if ((order.less | order.greater) == 0) words_to_skip_ = kWordsBetweenTries;
    }
    for_each_set_bit(wanted & ~(order.less | order.greater), [&](size_t bit) {
      const int answer = left[left_row(bit)].compare(right[right_row(bit)]);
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
