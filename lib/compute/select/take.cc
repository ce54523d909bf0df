// The public kernels that work with indices.
#include <numeric>

#include "array/retype.h"
#include "compute/indices.h"
#include "compute/mask.h"
#include "compute/reuse.h"
#include "compute/select/gather.h"
#include "lanewise/compute/selection.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/convert.h"

namespace lanewise {
namespace {

Array open_to_nulls(const Array& values) {
  return detail::retyped(values, detail::type_with_nulls(values.type()));
}

}  // namespace

Result<Array> detail::take(const Array& values, const Array& indices, MemoryPool* pool) {
  LANEWISE_LET(rows, checked_indices(indices, values.length(), pool));
  if (rows.has_validity() && !is_flat(values.type().id())) {
    return gather(open_to_nulls(values), Picks::of(rows), pool);
  }
  return gather(values, Picks::of(rows), pool);
}

Result<Array> detail::nullif(const Operand& operand, const Array& mask, MemoryPool* pool) {
  const Array& values = *operand.array();
  LANEWISE_LET(nulled, true_bits(mask, values.length(), pool));
  if (!has_validity_buffer(values.type().id())) {
    LANEWISE_TRY(check_indexable(values.length()));
    LANEWISE_LET(rows, allocate_indices(values.length(), pool));
    LANEWISE_LET(valid, allocate_bitmap(values.length(), pool));
    std::iota(writable(rows).begin(), writable(rows).end(), uint32_t{0});
    (void)span::not_(nulled.bits(), valid.mutable_bits());
    Result<Array> result = gather(open_to_nulls(values), {rows.values(), std::move(valid)}, pool);
    if (result) consume(operand);
    return result;
  }

  LANEWISE_LET(valid, validity_to_write(operand.moved(), values.length(), pool));
  const span::MutableBitSpan out = writable(valid.bits());
  (void)(values.has_validity() ? span::and_not(values.validity().bits(), nulled.bits(), out)
                               : span::not_(nulled.bits(), out));
  Array result = without_field(values);
  result.data(Unchecked()).validity = std::move(valid);
  consume(operand);
  return result;
}

Result<UInt32Array> mask_to_indices(const Array& mask, MemoryPool* pool) {
  return detail::with_true_bits(mask, mask.length(), pool, [pool](span::BitSpan bits) {
    return detail::list_bits(bits, span::true_count(bits), pool);
  });
}

Result<BooleanArray> indices_to_mask(const Array& indices, size_t length, MemoryPool* pool) {
  LANEWISE_LET(rows, detail::checked_indices(indices, length, pool));
  LANEWISE_LET(valid_rows,
               rows.has_validity() ? filter(rows, BooleanArray(rows.validity()), pool) : rows);
  LANEWISE_LET(bits, detail::allocate_bitmap(length, pool));
  (void)span::indices_to_bits(valid_rows.values(), bits.mutable_bits());
  return BooleanArray(std::move(bits));
}

}  // namespace lanewise
