// The order of strings: unsigned bytes, and a prefix is less. Most pairs differ in their first
// eight bytes, which one integer comparison settles with no call to `memcmp`.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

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

/// -1 or 1 if the first eight bytes settle the order, else 0.
template <class Left, class Right>
LANEWISE_INLINE int compare_heads(const Left& left, std::string_view a, const Right& right,
                                  std::string_view b) {
  if (!has_word(left, a) || !has_word(right, b)) [[unlikely]]
    return 0;
  return sign_of_difference(leading_word(a), leading_word(b));
}

/// Negative, zero or positive.
template <class Left, class Right>
LANEWISE_INLINE int compare_bytes(const Left& left, size_t left_row, const Right& right,
                                  size_t right_row) {
  const std::string_view a = left[left_row];
  const std::string_view b = right[right_row];
  if (has_word(left, a) && has_word(right, b)) [[likely]] {
    // Fewer steps than masking, for when a branch follows anyway.
    const auto x = load<uint64_t>(a.data());
    const auto y = load<uint64_t>(b.data());
    if (x != y) [[likely]] {
      const auto first = static_cast<size_t>(std::countr_zero(x ^ y)) / 8;
      if (first < a.size() && first < b.size()) [[likely]]
        return int{bytes_of(a.data())[first]} - int{bytes_of(b.data())[first]};
    }
  }
  return a.compare(b);
}

/// Compares `count` pairs, whose rows are `left_row(i)` and `right_row(i)`, and calls `answer(i,
/// sign)` for each, perhaps first with 0. The first bytes settle what they can, with no branch.
/// Ties go to a vector kernel, and while they are most of the pairs, everything does.
template <class Left, class Right, class LeftRow, class RightRow, class Answer>
void compare_many_bytes(Left left, Right right, size_t count, LeftRow left_row, RightRow right_row,
                        Answer answer) {
  constexpr size_t kLot = 128;
  constexpr size_t kLotsBetweenTries = 7;
  size_t lots_to_skip = 0;
  for (size_t start = 0; start < count; start += kLot) {
    const size_t size = std::min(kLot, count - start);
    std::array<uint8_t, kLot> tied;
    size_t ties = 0;
    if (lots_to_skip > 0) {
      --lots_to_skip;
      for (; ties < size; ++ties) tied[ties] = static_cast<uint8_t>(ties);
    } else {
      for (size_t i = 0; i < size; ++i) {
        const int sign =
            compare_heads(left, left[left_row(start + i)], right, right[right_row(start + i)]);
        answer(start + i, sign);
        tied[ties] = static_cast<uint8_t>(i);
        ties += static_cast<size_t>(sign == 0);
      }
      if (4 * ties > 3 * size) lots_to_skip = kLotsBetweenTries;
    }
    if (ties == 0) continue;

    std::array<TextPair, kLot> pairs;
    std::array<int8_t, kLot> signs;
    for (size_t i = 0; i < ties; ++i) {
      const std::string_view a = left[left_row(start + tied[i])];
      const std::string_view b = right[right_row(start + tied[i])];
      __builtin_prefetch(a.data());
      __builtin_prefetch(b.data());
      pairs[i] = {a.data(), b.data(), a.size(), b.size()};
    }
    compare_texts({pairs.data(), ties}, signs.data());
    for (size_t i = 0; i < ties; ++i) answer(start + tied[i], int{signs[i]});
  }
}

}  // namespace lanewise::detail
