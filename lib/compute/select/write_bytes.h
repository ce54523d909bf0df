// Builds a string or binary array with offsets from pieces of other arrays.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <utility>

#include "array/offsets.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

/// Some bytes, and the end of the memory that may be read after them.
struct Piece {
  std::string_view text;
  const char* end;
};

/// The most bytes that one step copies.
inline constexpr size_t kWidestCopy = 64;

// One copy of a fixed size beats a call that branches on the size. The next row overwrites the
// excess.
template <size_t kStep, class Offset, class Pieces>
void copy_pieces(Pieces piece, const Offset* offsets, size_t length, bool are_scattered,
                 char* out) {
  const auto total = static_cast<size_t>(offsets[length]);
  for (size_t row = 0; row < length; ++row) {
    // So short a loop has many more cache misses in flight.
    constexpr size_t kFetchedRows = 128;
    if (are_scattered && row % kFetchedRows == 0) {
      for (size_t i = row; i < smaller(length, row + kFetchedRows); ++i) {
        const auto [text, end] = piece(i);
        __builtin_prefetch(text.data());
        __builtin_prefetch(text.data() + std::min(ptrdiff_t{kStep} - 1, end - text.data()));
      }
    }
    const auto [text, end] = piece(row);
    const auto size = static_cast<size_t>(offsets[row + 1] - offsets[row]);
    const auto start = static_cast<size_t>(offsets[row]);
    if (size <= kStep && end - text.data() >= ptrdiff_t{kStep} && start + kStep <= total)
        [[likely]] {
      std::memcpy(out + start, text.data(), kStep);
    } else {
      std::memcpy(out + start, text.data(), size);
    }
  }
}

/// An array whose rows are `piece(row)`, and empty where `validity` says null. Pieces that
/// `are_scattered` over more than the caches hold are fetched ahead.
template <class Offset, class Pieces>
Result<Array> write_bytes(const DataType& type, size_t length, Bitmap validity, MemoryPool* pool,
                          Pieces piece, bool are_scattered = false) {
  LANEWISE_LET(offset_buffer, allocate_slots<Offset>(length + 1, pool));
  Offset* offsets = fresh<Offset>(offset_buffer);
  size_t total = 0;
  size_t seen = 0;  // The OR of all totals, in case one wraps.
  offsets[0] = 0;
  for_each_word(length, [&](size_t start, size_t count) {
    const auto add = [&](size_t row, size_t mask) {
      total += piece(row).text.size() & mask;
      seen |= total;
      offsets[row + 1] = static_cast<Offset>(total);
    };
    uint64_t valid = read_mask(validity.bits(), start, count);
    if (valid == low_bits(count)) {
      for (size_t row = start; row < start + count; ++row) add(row, SIZE_MAX);
    } else {
      for (size_t row = start; row < start + count; ++row, valid >>= 1) add(row, 0 - (valid & 1));
    }
  });
  LANEWISE_TRY(check_position(type, sizeof(Offset), seen > INT64_MAX ? SIZE_MAX : total));

  LANEWISE_LET(data, Buffer::allocate(total, pool));
  // Twice the mean size covers most rows.
  const auto copy = total <= kWidestCopy / 4 * length ? copy_pieces<kWidestCopy / 2, Offset, Pieces>
                                                      : copy_pieces<kWidestCopy, Offset, Pieces>;
  copy(piece, offsets, length, are_scattered, fresh<char>(data));
  return Array(Unchecked(), {type, length, 0, std::move(offset_buffer), std::move(validity),
                             Shared<ArrayExtras>({{std::move(data)}})});
}

}  // namespace lanewise::detail
