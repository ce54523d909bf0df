// The parts of comparing strings and lists that need only their offsets or views.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/span/compare.h"

namespace lanewise::detail {

/// The size of each row, as `ends - starts`. Either may be a scalar.
struct Sizes {
  Input starts;
  Input ends;
};

/// Whether the sizes are equal, for offsets of `width` bytes: 4 or 8.
void equal_sizes(size_t width, Sizes left, Sizes right, BitSink sink);

/// Rows that lie between offsets into `data`, which count items of `item_width` bytes.
struct ByteRanges {
  const void* offsets;
  /// All ones, or zero for a scalar: ANDed with every row.
  size_t row_mask;
  const uint8_t* data;
  /// How many bytes of `data` may be read.
  size_t size;
};

/// Sets the bit in `equal` of each of `rows` whose bytes are equal. Their sizes are known to be. A
/// scalar's offsets count bytes, and at least `kShortRangeBytes` of it may be read.
void equal_ranges(size_t offset_width, size_t item_width, const ByteRanges& left,
                  const ByteRanges& right, std::span<const uint32_t> rows, uint64_t* equal);

/// Narrows `mask` to the strings for which `left op right` holds, reading all of each. For strings
/// whose first bytes do not settle it. `left` is no scalar.
void order_ranges(size_t offset_width, const ByteRanges& left, CompareOp op,
                  const ByteRanges& right, span::MutableBitSpan mask);

/// Rows of up to this many bytes are compared in one step, if so many may be read.
inline constexpr size_t kShortRangeBytes = 32;

/// A string's key is its first seven bytes as a big-endian number, then its size up to eight. So
/// "a" is before "a\0", and strings with equal keys are either equal or all go on.
inline constexpr size_t kKeyBytes = 7;

/// Writes the keys, XORed with `flip`, of the first of `count` rows of `strings`, and returns how
/// many: whole blocks of 64, and none within a word of the end of the data.
size_t write_string_keys(size_t offset_width, const ByteRanges& strings, size_t count,
                         uint64_t flip, uint64_t* out);

/// A test of the first eight bytes of views: a 32-bit size, then a prefix of four bytes.
enum class HeadTest : uint8_t { kEqual, kEqualPrefix, kLessPrefix };

void compare_view_heads(Input left, HeadTest test, Input right, BitSink sink);

}  // namespace lanewise::detail
