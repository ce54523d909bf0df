// Feeds an aggregate whole blocks, each with the word of its selected rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "lanewise/span/aggregate.h"
#include "lanewise/span/boolean.h"
#include "span/blocks.h"

namespace lanewise::detail {

/// Few enough rows that 32-bit lanes can sum their 16-bit halves.
inline constexpr size_t kChunkRows = 8192;

/// Up to `kChunkRows` rows.
struct SelectedBlocks {
  const uint8_t* values;
  size_t blocks;
  /// A word for each block, or null if every row is selected.
  const uint8_t* words;
};

inline uint64_t selected_word(const SelectedValues& values, size_t start, size_t count) {
  return read_mask(values.validity, start, count) & read_mask(values.mask, start, count) &
         read_mask(values.mask_validity, start, count);
}

using ChunkWords = std::array<uint64_t, kChunkRows / kBlockRows>;

/// The selected ones of `count` rows from `start`: in the one filter that there is, or in `buffer`.
inline const uint8_t* selected_words(const SelectedValues& values, size_t start, size_t count,
                                     ChunkWords& buffer) {
  std::array<const span::BitSpan*, 3> filters{};
  size_t used = 0;
  for (const span::BitSpan* bits : {&values.validity, &values.mask, &values.mask_validity}) {
    if (bits->data != nullptr) filters[used++] = bits;
  }
  if (used == 0) return nullptr;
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
bool for_each_selected_chunk(const SelectedValues& values, Kernel kernel) {
  BlockSource<sizeof(T)> source({values.data}, sizeof(T));
  const size_t whole = values.length / kBlockRows * kBlockRows;
  bool found = false;
  for (size_t start = 0; start < whole; start += kChunkRows) {
    const size_t count = std::min(kChunkRows, whole - start);
    alignas(64) ChunkWords buffer;
    const uint8_t* words = selected_words(values, start, count, buffer);
    found = found || words == nullptr || load<uint64_t>(words) != 0 || span::any({words, 0, count});
    kernel(SelectedBlocks{source.whole(start).data, count / kBlockRows, words});
  }
  if (const size_t count = values.length - whole; count > 0) {
    const uint64_t word = selected_word(values, whole, count);
    found = found || word != 0;
    kernel(SelectedBlocks{source.padded(whole, count).data, 1, bytes_of(&word)});
  }
  return found;
}

}  // namespace lanewise::detail
