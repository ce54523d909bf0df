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
  /// One for each block, or null if every row is selected.
  const uint64_t* words;
};

inline uint64_t selected_word(const SelectedValues& values, size_t start, size_t count) {
  return read_mask(values.validity, start, count) & read_mask(values.mask, start, count) &
         read_mask(values.mask_validity, start, count);
}

/// Calls `kernel(SelectedBlocks)` on all of `values` in order. Returns whether a row was selected.
template <class Kernel>
bool for_each_selected_chunk(const SelectedValues& values, Kernel kernel) {
  BlockSource<8> source({values.data}, width_of(values.type));
  const size_t whole = values.length / kBlockRows * kBlockRows;
  bool found = false;
  for (size_t start = 0; start < whole; start += kChunkRows) {
    const size_t count = std::min(kChunkRows, whole - start);
    std::array<span::BitSpan, 3> filters;
    size_t filter_count = 0;
    for (const span::BitSpan& bits : {values.validity, values.mask, values.mask_validity}) {
      if (bits.data != nullptr) filters[filter_count++] = bits.subspan(start, count);
    }
    alignas(64) std::array<uint64_t, kChunkRows / kBlockRows> words;
    const span::MutableBitSpan selected{bytes_of(words.data()), 0, count};
    if (filter_count > 0) (void)span::all_of({filters.data(), filter_count}, selected);
    found = found || filter_count == 0 || span::any(selected);
    kernel(SelectedBlocks{source.whole(start).data, count / kBlockRows,
                          filter_count > 0 ? words.data() : nullptr});
  }
  if (const size_t count = values.length - whole; count > 0) {
    const uint64_t word = selected_word(values, whole, count);
    found = found || word != 0;
    kernel(SelectedBlocks{source.padded(whole, count).data, 1, &word});
  }
  return found;
}

}  // namespace lanewise::detail
