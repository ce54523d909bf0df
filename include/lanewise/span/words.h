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

/// Where bit `start` of a view at `offset` lies. In a loop over whole words, compilers can tell
/// from this form that `shift` never changes.
struct BitPlace {
  LANEWISE_INLINE BitPlace(size_t offset, size_t start)
      : byte((offset + start % 8) / 8 + start / 8), shift((offset + start % 8) % 8) {}

  size_t byte;
  size_t shift;
};

/// Reads whole words from any bit position without a branch, so that a loop over it vectorises.
///
/// At a shift of 3, a word is bytes 0..7 shifted down by 3, ORed with bytes 1..8 shifted up by 5;
/// where the two overlap they agree. At a shift of 0 both are bytes 0..7, so byte 8 is not read.
class WordReader {
 public:
  LANEWISE_INLINE WordReader(span::BitSpan bits, size_t start)
      : down_(BitPlace(bits.offset, start).shift),
        up_((8 - down_) % 8),
        low_(bits.data + BitPlace(bits.offset, start).byte),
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

/// Calls `step(piece, first_byte)` on pieces of 4, 2 and 1 bytes that add up to `size`, below 8.
/// Loads and stores split alike, so a load can take its bytes from a store that is still pending.
template <class Step>
LANEWISE_INLINE void for_each_piece(size_t size, Step step) {
  if ((size & 4) != 0) step(uint32_t(), size_t{0});
  if ((size & 2) != 0) step(uint16_t(), size & 4);
  if ((size & 1) != 0) step(uint8_t(), size & 6);
}

/// Up to 8 bytes as the low end of a word.
LANEWISE_INLINE uint64_t load_low_bytes(const uint8_t* bytes, size_t size) {
  if (size >= sizeof(uint64_t)) return load<uint64_t>(bytes);
  uint64_t word = 0;
  for_each_piece(size, [&](auto piece, size_t at) {
    word |= uint64_t{load<decltype(piece)>(bytes + at)} << (8 * at);
  });
  return word;
}

LANEWISE_INLINE void store_low_bytes(uint8_t* bytes, size_t size, uint64_t word) {
  if (size >= sizeof(uint64_t)) return store(bytes, 0, word);
  for_each_piece(size, [&](auto piece, size_t at) {
    store(bytes + at, 0, static_cast<decltype(piece)>(word >> (8 * at)));
  });
}

inline uint64_t read_partial_word(const uint8_t* bytes, size_t shift, size_t count) {
  uint64_t word = load_low_bytes(bytes, span::bytes_for(shift + count)) >> shift;
  if (shift + count > kWordBits) word |= uint64_t{bytes[8]} << (kWordBits - shift);
  return word & low_bits(count);
}

inline void write_partial_word(uint8_t* bytes, size_t shift, size_t count, uint64_t word) {
  const auto merged = [](uint64_t old, uint64_t bits, uint64_t mask) {
    return (old & ~mask) | (bits & mask);
  };
  const size_t size = span::bytes_for(shift + count);
  const uint64_t mask = low_bits(count);
  store_low_bytes(bytes, size, merged(load_low_bytes(bytes, size), word << shift, mask << shift));
  if (shift + count > kWordBits) {
    const size_t done = kWordBits - shift;
    bytes[8] = static_cast<uint8_t>(merged(bytes[8], word >> done, mask >> done));
  }
}

/// Bits `start` to `start + count`, for a count from 1 to 64. The rest of the word is zero.
inline uint64_t read_bits(span::BitSpan bits, size_t start, size_t count = kWordBits) {
  if (count == kWordBits) return WordReader(bits, start)[0];
  const auto [byte, shift] = BitPlace(bits.offset, start);
  return read_partial_word(bits.data + byte, shift, count);
}

/// The same for a validity or a mask, which is all set if it has no data.
inline uint64_t read_mask(span::BitSpan mask, size_t start, size_t count = kWordBits) {
  return mask.data == nullptr ? low_bits(count) : read_bits(mask, start, count);
}

/// Writes the lowest `count` bits of `word` at `start`, and keeps the bits around them.
inline void write_bits(span::MutableBitSpan bits, size_t start, size_t count, uint64_t word) {
  const auto [byte, shift] = BitPlace(bits.offset, start);
  if (shift == 0 && count == kWordBits) return store(bits.data + byte, 0, word);
  if (count > 0) write_partial_word(bits.data + byte, shift, count, word);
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
