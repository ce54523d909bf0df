// Feeds an aggregate chunks of blocks, each with the word of its selected rows.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/value_order.h"
#include "base/visit.h"
#include "lanewise/span/aggregate.h"
#include "lanewise/span/boolean.h"
#include "span/blocks.h"
#include "span/fetch.h"

namespace lanewise::detail {

/// Few enough rows that 32-bit lanes can sum their 16-bit halves.
inline constexpr size_t kChunkRows = 8192;

/// Of floats. Row i is added to sum i % 64, whatever the vector's width, and the halves of those
/// are then added until one is left. In a local variable they can live in registers.
using PartialSums = std::array<double, kBlockRows>;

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

template <Narrow T>
ExtremeKey<T> key_of_value(T value, Ranks<T> ranks) {
  if constexpr (Integer<T>) {
    return value;
  } else {
    return static_cast<ExtremeKey<T>>(ranks.rank(std::bit_cast<UnsignedLike<T>>(value)) ^
                                      Ranks<T>::kSignBit);
  }
}

template <Integer T>
Aggregate<SumOf<T>> as_sum(__int128_t total, bool has_rows) {
  return {static_cast<SumOf<T>>(total), has_rows, total != static_cast<SumOf<T>>(total)};
}

/// Up to `kChunkRows` rows, or any number of floats. The block that ends with the last can be read.
struct SelectedBlocks {
  const uint8_t* values;
  size_t length;
  /// A bit for each row, or null if every row is selected.
  const uint8_t* words;
  /// Whether they are part of an input that is worth fetching ahead.
  bool fetches = false;

  [[nodiscard]] size_t blocks() const { return length / kBlockRows; }
  /// The rows after the whole blocks, and the selected ones of them if there are any.
  [[nodiscard]] size_t rest() const { return length % kBlockRows; }
  [[nodiscard]] LANEWISE_INLINE uint64_t last_word() const {
    if (words == nullptr) return low_bits(rest());
    return load_low_bytes(words + blocks() * sizeof(uint64_t), span::bytes_for(rest())) &
           low_bits(rest());
  }
};

inline uint64_t selected_word(const Selection* selection, size_t start, size_t count) {
  if (selection == nullptr) return low_bits(count);
  return read_mask(selection->validity, start, count) & read_mask(selection->mask, start, count) &
         read_mask(selection->mask_validity, start, count);
}

/// The usual batch, which needs no driver: a block or more, and words that can be read where they
/// lie and have a row in the first.
LANEWISE_INLINE bool is_one_chunk(size_t length, const Selection* selection) {
  if (length < kBlockRows || length > kChunkRows) return false;
  if (selection == nullptr) [[likely]]
    return true;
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
  buffer[(count - 1) / kBlockRows] = 0;  // A part of a word is merged into what is there.
  (void)span::all_of({parts.data(), used}, {bytes_of(buffer.data()), 0, count});
  return bytes_of(buffer.data());
}

/// Calls `kernel(SelectedBlocks)` on all of `values` in order. Returns whether a row was selected.
template <class T, class Kernel>
bool for_each_selected_chunk(const T* values, size_t length, const Selection* selection,
                             Kernel kernel) {
  if (length == 0) return false;
  if (length < kBlockRows) {
    BlockSource<sizeof(T)> source({values, false}, sizeof(T));
    const uint64_t word = selected_word(selection, 0, length);
    kernel(SelectedBlocks{source.around({0, length, length}).data, kBlockRows, bytes_of(&word)});
    return word != 0;
  }
  bool found = false;
  for (size_t start = 0; start < length; start += kChunkRows) {
    const size_t count = std::min(kChunkRows, length - start);
    alignas(64) ChunkWords buffer;
    const uint8_t* words = selected_words(selection, start, count, buffer);
    found = found || words == nullptr || (count >= kBlockRows && load<uint64_t>(words) != 0) ||
            span::any({words, 0, count});
    kernel(SelectedBlocks{bytes_of(values) + start * sizeof(T), count, words,
                          is_distant(length * sizeof(T))});
  }
  return found;
}

}  // namespace lanewise::detail
