// Feeds an aggregate whole blocks, each with the word of its selected rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/value_order.h"
#include "base/visit.h"
#include "lanewise/span/aggregate.h"
#include "lanewise/span/boolean.h"
#include "span/blocks.h"

namespace lanewise::detail {

/// Few enough rows that 32-bit lanes can sum their 16-bit halves.
inline constexpr size_t kChunkRows = 8192;

/// Integers are their own keys; floats have their ranks.
template <Narrow T>
using ExtremeKey = std::conditional_t<Integer<T>, T, SignedLike<T>>;

template <Narrow T>
T value_of_key(ExtremeKey<T> key, Ranks<T> ranks) {
  if constexpr (Integer<T>) {
    return key;
  } else {
    return ranks.value_at(static_cast<UnsignedLike<T>>(key) ^ Ranks<T>::kSignBit);
  }
}

/// Up to `kChunkRows` rows.
struct SelectedBlocks {
  const uint8_t* values;
  size_t blocks;
  /// A word for each block, or null if every row is selected.
  const uint8_t* words;
};

inline uint64_t selected_word(const Selection* selection, size_t start, size_t count) {
  if (selection == nullptr) return low_bits(count);
  return read_mask(selection->validity, start, count) & read_mask(selection->mask, start, count) &
         read_mask(selection->mask_validity, start, count);
}

/// The usual batch, which needs no driver: whole blocks, and words that can be read where they lie
/// and have a row in the first.
LANEWISE_INLINE bool is_one_chunk(size_t length, const Selection* selection) {
  if (length % kBlockRows != 0 || length - 1 >= kChunkRows) return false;
  if (selection == nullptr) return true;
  const span::BitSpan& validity = selection->validity;
  return selection->mask.data == nullptr && validity.offset % 8 == 0 &&
         load<uint64_t>(validity.data + validity.offset / 8) != 0;
}

LANEWISE_INLINE const uint8_t* chunk_words(const Selection* selection) {
  return selection != nullptr ? selection->validity.data + selection->validity.offset / 8 : nullptr;
}

using ChunkWords = std::array<uint64_t, kChunkRows / kBlockRows>;

/// The selected ones of `count` rows from `start`: in the one filter that there is, or in `buffer`.
inline const uint8_t* selected_words(const Selection* selection, size_t start, size_t count,
                                     ChunkWords& buffer) {
  if (selection == nullptr) return nullptr;
  std::array<const span::BitSpan*, 3> filters{};
  size_t used = 0;
  for (const span::BitSpan* bits :
       {&selection->validity, &selection->mask, &selection->mask_validity}) {
    if (bits->data != nullptr) filters[used++] = bits;
  }

  if (used == 1 && filters[0]->offset % 8 == 0) {
    return filters[0]->data + (filters[0]->offset + start) / 8;
  }
  std::array<span::BitSpan, 3> parts;
  for (size_t i = 0; i < used; ++i) parts[i] = filters[i]->subspan(start, count);
  (void)span::all_of({parts.data(), used}, {bytes_of(buffer.data()), 0, count});
  return bytes_of(buffer.data());
}

/// Calls `kernel(SelectedBlocks)` on all of `values` in order. Returns whether a row was selected.
template <class T, class Kernel>
bool for_each_selected_chunk(const T* values, size_t length, const Selection* selection,
                             Kernel kernel) {
  BlockSource<sizeof(T)> source({values}, sizeof(T));
  const size_t whole = length / kBlockRows * kBlockRows;
  bool found = false;
  for (size_t start = 0; start < whole; start += kChunkRows) {
    const size_t count = std::min(kChunkRows, whole - start);
    alignas(64) ChunkWords buffer;
    const uint8_t* words = selected_words(selection, start, count, buffer);
    found = found || words == nullptr || load<uint64_t>(words) != 0 || span::any({words, 0, count});
    kernel(SelectedBlocks{source.whole(start).data, count / kBlockRows, words});
  }
  if (const size_t count = length - whole; count > 0) {
    const uint64_t word = selected_word(selection, whole, count);
    found = found || word != 0;
    kernel(SelectedBlocks{source.padded(whole, count).data, 1, bytes_of(&word)});
  }
  return found;
}

}  // namespace lanewise::detail
