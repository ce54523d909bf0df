// The sort keys of strings.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/words.h"
#include "span/bytes/rows.h"

namespace lanewise::detail {

/// A string's key is its first seven bytes as a big-endian number, then its size up to eight. So
/// "a" is before "a\0", and strings with equal keys are either equal or all go on.
inline constexpr size_t kKeyBytes = 7;

/// The key of a string of `size` bytes, given the word at its start.
LANEWISE_INLINE uint64_t key_of(uint64_t word, size_t size) {
  const size_t kept = smaller(size, kKeyBytes);
  return __builtin_bswap64(word & ((uint64_t{1} << 8 * kept) - 1)) | smaller(size, kKeyBytes + 1);
}

/// Writes the keys, XORed with `flip`, of the first of `count` rows of `strings`, and returns how
/// many: whole blocks of 64, and none within a word of the end of the data.
template <class Offset>
size_t write_string_keys(const OffsetBytes<Offset>& strings, size_t count, uint64_t flip,
                         uint64_t* out);

}  // namespace lanewise::detail
