// Boolean arrays as masks, in which a null counts as false.
#pragma once

#include <cstddef>

#include "base/errors.h"
#include "lanewise/compute/output.h"

namespace lanewise::detail {

/// The rows where `mask` is true. Allocates only if it has a validity.
Result<Bitmap> true_bits(const Array& mask, size_t length, MemoryPool* pool);

/// Returns `use(bits)` for those rows. Where it can it borrows them, which spares counting a
/// holder.
template <class Use>
auto with_true_bits(const Array& mask, size_t length, MemoryPool* pool, Use use)
    -> decltype(use(span::BitSpan())) {
  LANEWISE_TRY(check_mask(mask, length));
  if (!mask.has_validity()) return use(bits_of(mask));
  LANEWISE_LET(bits, true_bits(mask, length, pool));
  return use(bits.bits());
}

}  // namespace lanewise::detail
