#include "lanewise/compute/aggregate.h"

#include <optional>

#include "base/errors.h"
#include "compute/mask.h"
#include "compute/order/row_order.h"
#include "compute/side.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {
namespace {

LANEWISE_INLINE SelectedValues select(const Array& values, const Array* mask) {
  const ValueType type = values.type().value_type();
  return {type,
          slot_bytes(values, width_of(type)),
          values.length(),
          values.validity().bits(),
          mask != nullptr ? bits_of(*mask) : span::BitSpan(),
          mask != nullptr ? mask->validity().bits() : span::BitSpan()};
}

/// A scalar of `type`, which `write(memory)` fills in unless it finds no row.
template <class Write>
Result<Scalar> scalar_from(const DataType& type, MemoryPool* pool, Write write) {
  LANEWISE_LET(row, allocate_flat(type, 1, false, pool));
  LANEWISE_LET(found, write(writable(row.buffer(0).data())));
  if (!found) return Scalar::null_of(type, pool);
  return Result<Scalar>(tl::in_place, Unchecked(), std::move(row));
}

Result<Scalar> extreme_by_comparator(const Array& values, const Array* mask, bool greatest,
                                     FloatOrder floats, MemoryPool* pool) {
  LANEWISE_LET(selected, mask != nullptr ? true_bits(*mask, values.length(), pool) : Bitmap());
  LANEWISE_LET(valid, values.logical_validity(pool));
  const OrderPointer order = make_order(values, values, Signs::of({.floats = floats}));
  std::optional<size_t> best;
  for_each_word(values.length(), [&](size_t start, size_t count) {
    for_each_set_bit(
        read_mask(selected.bits(), start, count) & read_mask(valid.bits(), start, count),
        [&](size_t bit) {
          if (!best || sign_of(order->compare(start + bit, *best)) == (greatest ? 1 : -1)) {
            best = start + bit;
          }
        });
  });
  return best ? Scalar::at(values, *best) : Scalar::null_of(values.type(), pool);
}

}  // namespace

Result<bool> sum_into(void* out, const Array& values, const Array* mask) {
  if (!is_number(values.type().id())) return not_a(values.type(), "integer or float");
  if (mask != nullptr) LANEWISE_TRY(check_mask(*mask, values.length()));
  const span::Result<bool> found = sum(select(values, mask), out);
  if (!found) {
    return failure(ErrorCode::kOverflow, "overflow: the sum of ", values.type(),
                   " does not fit 64 bits");
  }
  return *found;
}

Result<bool> extreme_into(void* out, const Array& values, const Array* mask, bool greatest,
                          FloatOrder floats) {
  if (mask != nullptr) LANEWISE_TRY(check_mask(*mask, values.length()));
  return extreme(select(values, mask), greatest, floats, out);
}

Result<Scalar> sum(const Array& values, const Array* mask, MemoryPool* pool) {
  const TypeId id = values.type().id();
  const TypeId total =
      is_integer(id) ? (id <= TypeId::kInt64 ? TypeId::kInt64 : TypeId::kUInt64) : TypeId::kFloat64;
  return scalar_from(total, pool, [&](void* out) { return sum_into(out, values, mask); });
}

Result<Scalar> extreme(const Array& values, const Array* mask, bool greatest, FloatOrder floats,
                       MemoryPool* pool) {
  if (values.type().layout() != Layout::kPrimitive) {
    return extreme_by_comparator(values, mask, greatest, floats, pool);
  }
  return scalar_from(values.type(), pool,
                     [&](void* out) { return extreme_into(out, values, mask, greatest, floats); });
}

}  // namespace lanewise::detail
