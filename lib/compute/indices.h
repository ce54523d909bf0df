// Lists of row indices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/compute/output.h"
#include "lanewise/span/convert.h"

namespace lanewise::detail {

/// The positions of the `count` set bits.
Result<UInt32Array> list_bits(span::BitSpan bits, size_t count, MemoryPool* pool);

/// Room for `count` row indices.
Result<UInt32Array> allocate_indices(size_t count, MemoryPool* pool);

/// Writes `count` indices from `first`, `kStep` apart. A fixed number at a time spares a short
/// range its mispredicted loop, and needs `kIndexSlack` of room after them.
template <uint32_t kStep>
LANEWISE_INLINE void write_range(uint32_t* out, size_t first, size_t count) {
  size_t done = 0;
  do {
    const auto next = static_cast<uint32_t>(first + kStep * done);
    for (uint32_t i = 0; i < kIndexSlack; ++i) out[done + i] = next + kStep * i;
    done += kIndexSlack;
  } while (done < count);
}

/// Fails with `kTooLarge` if 32-bit indices cannot address `rows` rows.
Status check_indexable(size_t rows);

}  // namespace lanewise::detail
