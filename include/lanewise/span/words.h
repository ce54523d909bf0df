// Reading and writing bitmaps 64 bits at a time, touching no byte outside them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "lanewise/base/memory.h"
#include "lanewise/span/bit_span.h"

namespace lanewise::detail {

inline constexpr size_t kWordBits = 64;

/// A word with its lowest `count` bits set, from 0 to 64.
constexpr uint64_t low_bits(size_t count) {
  return count >= kWordBits ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

constexpr size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/// How many of `length` bits from `offset` lie before the next byte boundary.
constexpr size_t head_bits(size_t offset, size_t length) {
  return smaller((8 - offset % 8) % 8, length);
}

/// Reads whole words from any bit position without a branch, so that a loop over it vectorises.
///
/// At a shift of 3, a word is bytes 0..7 shifted down by 3, ORed with bytes 1..8 shifted up by 5;
/// where the two overlap they agree. At a shift of 0 both are bytes 0..7, so byte 8 is not read.
class WordReader {
 public:
  LANEWISE_INLINE WordReader(span::BitSpan bits, size_t start)
      : down_((bits.offset + start) % 8),
        up_((8 - down_) % 8),
        low_(bits.data + (bits.offset + start) / 8),
        high_(low_ + (down_ != 0 ? 1 : 0)) {}

  LANEWISE_INLINE uint64_t operator[](size_t word) const {
    return (load<uint64_t>(low_, word) >> down_) | (load<uint64_t>(high_, word) << up_);
  }

 private:
  uint64_t down_;
  uint64_t up_;
  const uint8_t* low_;
  const uint8_t* high_;
};

/// Bits `start` to `start + count`, for a count from 1 to 64. The rest of the word is zero.
inline uint64_t read_bits(span::BitSpan bits, size_t start, size_t count = kWordBits) {
  if (count == kWordBits) return WordReader(bits, start)[0];
  const uint8_t* bytes = bits.data + (bits.offset + start) / 8;
  const size_t shift = (bits.offset + start) % 8;
  uint64_t word = bytes[0] >> shift;
  for (size_t have = 8 - shift; have < count; have += 8) word |= uint64_t{*++bytes} << have;
  return word & low_bits(count);
}

/// The same for a validity or a mask, which is all set if it has no data.
inline uint64_t read_mask(span::BitSpan mask, size_t start, size_t count = kWordBits) {
  return mask.data == nullptr ? low_bits(count) : read_bits(mask, start, count);
}

/// Writes the lowest `count` bits of `word` at `start`, and keeps the bits around them.
inline void write_bits(span::MutableBitSpan bits, size_t start, size_t count, uint64_t word) {
  uint8_t* bytes = bits.data + (bits.offset + start) / 8;
  size_t shift = (bits.offset + start) % 8;
  if (shift == 0 && count == kWordBits) {
    store(bytes, 0, word);
    return;
  }
  for (; count > 0; ++bytes, shift = 0) {
    const size_t taken = smaller(count, 8 - shift);
    const uint64_t mask = low_bits(taken) << shift;
    *bytes = static_cast<uint8_t>((*bytes & ~mask) | ((word << shift) & mask));
    word >>= taken;
    count -= taken;
  }
}

/// Calls `step(start, count)` on each 64 rows, then on the rest. The first call site has a
/// constant count, so the tests for a partial word compile away there.
template <class Step>
LANEWISE_INLINE void for_each_word(size_t length, Step step) {
  size_t start = 0;
  for (; start + kWordBits <= length; start += kWordBits) step(start, kWordBits);
  if (start < length) step(start, length - start);
}

/// Calls `visit(position)` for each set bit of `word`, lowest first.
template <class Visit>
LANEWISE_INLINE void for_each_set_bit(uint64_t word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<size_t>(std::countr_zero(word)));
}

}  // namespace lanewise::detail
