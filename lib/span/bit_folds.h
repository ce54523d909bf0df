// What the drivers and the per-target loops of `boolean.cc` agree on.
#pragma once

#include <cstddef>

#include "lanewise/span/bit_span.h"

namespace lanewise::detail {

/// The two have the same offset within a byte.
struct NullableOutput {
  span::MutableBitSpan values;
  span::MutableBitSpan validity;
  /// The row of the inputs at which it starts, a multiple of 8.
  size_t first = 0;
};

inline span::MutableBitSpan values_of(const span::MutableBitSpan& out) { return out; }
inline span::MutableBitSpan values_of(const NullableOutput& out) { return out.values; }

/// The OR of a view's offsets.
inline size_t offsets_of(const span::BitSpan& bits) { return bits.offset; }
inline size_t offsets_of(const span::NullableBits& bits) {
  return bits.values.offset | bits.validity.offset;
}

}  // namespace lanewise::detail
