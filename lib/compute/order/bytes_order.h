// The order of strings: unsigned bytes, and a prefix is less. Most pairs differ in their first
// eight bytes, which one integer comparison settles with no call to `memcmp`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "array/rows.h"
#include "base/holds.h"
#include "base/value_order.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

/// -1 or 1 if the first bytes of two rows settle their order, else 0. Views have theirs at hand,
/// which saves following them.
template <class Bytes>
LANEWISE_INLINE int compare_heads(const Bytes& left, size_t left_row, const Bytes& right,
                                  size_t right_row) {
  if constexpr (std::same_as<Bytes, ViewBytes>) {
    return sign_of_difference(
        __builtin_bswap32(load<uint32_t>(left.views[left_row].bytes.data())),
        __builtin_bswap32(load<uint32_t>(right.views[right_row].bytes.data())));
  } else {
    // Not const, or GCC keeps them in memory.
    auto [a, a_room] = locate(left, left_row);
    auto [b, b_room] = locate(right, right_row);
    if (a_room < 8 || b_room < 8) [[unlikely]] {
      return 0;
    }
    static constexpr auto kLeading = [] {
      std::array<uint64_t, 9> masks{};
      for (size_t count = 0; count < masks.size(); ++count) masks[count] = low_bits(8 * count);
      return masks;
    }();
    const uint64_t shared = kLeading[std::min({a.size(), b.size(), sizeof(uint64_t)})];
    const uint64_t x = load<uint64_t>(a.data()) & shared;
    const uint64_t y = load<uint64_t>(b.data()) & shared;
    if (x == y) [[unlikely]] {
      return 0;
    }
    return -static_cast<int>(__builtin_bswap64(x) < __builtin_bswap64(y)) | 1;
  }
}

/// Negative, zero or positive.
template <class Bytes>
LANEWISE_INLINE int compare_bytes(const Bytes& bytes, size_t left, size_t right) {
  const int answer = compare_heads(bytes, left, bytes, right);
  return answer != 0 ? answer : locate(bytes, left).text.compare(locate(bytes, right).text);
}

/// `left[left_row] op right[right_row]`.
template <class Left, class Right>
LANEWISE_INLINE bool holds_for_strings(const Left& left, size_t left_row, CompareOp op,
                                       const Right& right, size_t right_row) {
  if (is_equality(op)) return (left[left_row] == right[right_row]) == (op == CompareOp::kEq);
  int answer = 0;
  if constexpr (std::same_as<Left, Right>) answer = compare_heads(left, left_row, right, right_row);
  if (answer == 0) answer = sign_of_difference(left[left_row].compare(right[right_row]), 0);
  return Holds(op)(answer);
}

}  // namespace lanewise::detail
