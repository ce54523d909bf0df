// The parts of comparing strings and lists that need only their offsets or views.
#pragma once

#include <cstdint>

#include "lanewise/span/compare.h"

namespace lanewise::detail {

/// The size of each row, as `ends - starts`. Either may be a scalar.
struct Sizes {
  Input starts;
  Input ends;
};

/// Whether the sizes are equal, for offsets of `width` bytes: 4 or 8.
void equal_sizes(size_t width, Sizes left, Sizes right, BitSink sink);

/// A test of the first eight bytes of views: a 32-bit size, then a prefix of four bytes.
enum class HeadTest : uint8_t { kEqual, kEqualPrefix, kLessPrefix };

void compare_view_heads(Input left, HeadTest test, Input right, BitSink sink);

}  // namespace lanewise::detail
