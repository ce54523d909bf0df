// Boolean arrays as masks, in which a null counts as false.
#pragma once

#include <cstddef>

#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {

Status check_mask_length(size_t mask_length, size_t length);

/// Fails unless `mask` is boolean and has `length` rows.
Status check_mask(const Array& mask, size_t length);

/// The rows where `mask` is true. Allocates only if it has a validity.
Result<Bitmap> true_bits(const Array& mask, size_t length, MemoryPool* pool);

/// The positions of the `count` set bits.
Result<UInt32Array> list_bits(span::BitSpan bits, size_t count, MemoryPool* pool);

/// Room for `count` row indices.
Result<UInt32Array> allocate_indices(size_t count, MemoryPool* pool);

inline std::span<uint32_t> writable(const UInt32Array& indices) {
  return {writable(indices.values().data()), indices.length()};
}

/// Fails with `kTooLarge` if 32-bit indices cannot address `rows` rows.
Status check_indexable(size_t rows);

}  // namespace lanewise::detail
