// The order of strings: unsigned bytes, and a prefix is less. Most pairs differ in their first
// eight bytes, which one integer comparison settles with no call to `memcmp`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "array/rows.h"
#include "base/value_order.h"

namespace lanewise::detail {

/// The first eight bytes of `text`, padded with zeros, as a big-endian number. Memory up to `end`
/// may be read.
inline uint64_t leading_word(std::string_view text, const char* end) {
  uint64_t word = 0;
  if (end - text.data() >= 8) [[likely]] {
    // Two shifts, since one by 64 is undefined.
    const size_t half = 4 * std::min<size_t>(text.size(), 8);
    word = load<uint64_t>(text.data()) & ~(~uint64_t{0} << half << half);
  } else {
    text.copy(reinterpret_cast<char*>(&word), sizeof(word));
  }
  return __builtin_bswap64(word);
}

/// The end of the memory that may be read after `text`, a row of `bytes`.
template <class Bytes>
const char* readable_end(const Bytes& bytes, std::string_view text) {
  if constexpr (std::same_as<Bytes, ViewBytes>) {
    return text.data() + std::max(text.size(), ByteView::kInlineBytes);
  } else {
    return bytes.end;
  }
}

/// -1, 0 or 1.
template <class Left, class Right>
LANEWISE_INLINE int compare_bytes(const Left& left, size_t left_row, const Right& right,
                                  size_t right_row) {
  const std::string_view a = left[left_row];
  const std::string_view b = right[right_row];
  const uint64_t a_word = leading_word(a, readable_end(left, a));
  const uint64_t b_word = leading_word(b, readable_end(right, b));
  if (a_word != b_word) [[likely]] {
    return sign_of_difference(a_word, b_word);
  }
  const size_t common = std::min(a.size(), b.size());
  const int rest = common > 8 ? std::memcmp(a.data() + 8, b.data() + 8, common - 8) : 0;
  return rest != 0 ? sign_of_difference(rest, 0) : sign_of_difference(a.size(), b.size());
}

}  // namespace lanewise::detail
