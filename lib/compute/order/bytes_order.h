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

[[gnu::noinline]] inline int compare_texts(std::string_view left, std::string_view right) {
  return sign_of_difference(left.compare(right), 0);
}

/// -1, 0 or 1.
template <class Left, class Right>
LANEWISE_INLINE int compare_bytes(const Left& left, size_t left_row, const Right& right,
                                  size_t right_row) {
  const std::string_view a = left[left_row];
  const std::string_view b = right[right_row];
  if (has_word(left, a) && has_word(right, b)) [[likely]] {
    const uint64_t a_word = leading_word(a);
    const uint64_t b_word = leading_word(b);
    if (a_word != b_word) [[likely]]
      return sign_of_difference(a_word, b_word);
  }
  return compare_texts(a, b);
}

}  // namespace lanewise::detail
