// Where the stretches of equal bits in a bitmap begin.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/words.h"

namespace lanewise::detail {

/// Calls `visit(row, bit)` on each row whose bit differs from the one before it. The bit before the
/// first row counts as zero.
template <class Visit>
LANEWISE_INLINE void for_each_change(span::BitSpan bits, Visit visit) {
  uint64_t before = 0;
  for_each_word(bits.length, [&](size_t start, size_t count) {
    const uint64_t word = read_bits(bits, start, count);
    for_each_set_bit((word ^ (word << 1 | before)) & low_bits(count),
                     [&](size_t i) { visit(start + i, ((word >> i) & 1) != 0); });
    before = word >> 63;
  });
}

}  // namespace lanewise::detail
