// Builds a string or binary array with offsets from pieces of other arrays.
#pragma once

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
    const uint64_t valid = read_mask(validity.bits(), start, count);
    for (size_t i = 0; i < count; ++i) {
      total += piece(start + i).text.size() & (0 - ((valid >> i) & 1));
      seen |= total;
      offsets[start + i + 1] = static_cast<Offset>(total);
    }
  });
  LANEWISE_TRY(check_position(type, sizeof(Offset), seen > INT64_MAX ? SIZE_MAX : total));

  // One copy of a fixed size beats a call that branches on the size. The next row overwrites the
  // excess.
  constexpr ptrdiff_t kStep = 32;
  LANEWISE_LET(data, Buffer::allocate(total, pool));
  char* out = fresh<char>(data);
  for (size_t row = 0; row < length; ++row) {
    // So short a loop has many more cache misses in flight.
    constexpr size_t kFetchedRows = 128;
    if (are_scattered && row % kFetchedRows == 0) {
      for (size_t i = row; i < smaller(length, row + kFetchedRows); ++i)
        __builtin_prefetch(piece(i).text.data());
    }
    const auto [text, end] = piece(row);
    const auto size = static_cast<size_t>(offsets[row + 1] - offsets[row]);
    const auto start = static_cast<size_t>(offsets[row]);
    if (size <= kStep && end - text.data() >= kStep && start + kStep <= total) [[likely]] {
      std::memcpy(out + start, text.data(), kStep);
    } else {
      std::memcpy(out + start, text.data(), size);
    }
  }
  return Array(Unchecked(), {type, length, 0, std::move(offset_buffer), std::move(validity),
                             Shared<ArrayExtras>({{std::move(data)}})});
}

}  // namespace lanewise::detail
