#include "lanewise/compute/aggregate.h"

#include <optional>

#include "array/allocate.h"
#include "array/layout.h"
#include "base/errors.h"
#include "base/visit.h"
#include "compute/mask.h"
#include "compute/order/row_order.h"

#include "lanewise/span/words.h"

namespace lanewise::detail {
namespace {

/// `answer` as a scalar of `type`.
template <class T>
LANEWISE_INLINE Result<Scalar> scalar_of(const Aggregate<T>& answer, const DataType& type,
                                         MemoryPool* pool) {
  if (!answer.has_rows) return Scalar::null_of(type, pool);
  Buffer row = try_allocate(sizeof(T), pool);
  if (row.data() == nullptr) return out_of_memory(sizeof(T));
  store(writable(row.data()), 0, answer.value);
  return Result<Scalar>(tl::in_place, Unchecked(), ArrayData{type, 1, 0, std::move(row)});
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
          if (!best || order->compare(start + bit, *best) == (greatest ? 1 : -1)) {
            best = start + bit;
          }
        });
  });
  return best ? Scalar::at(without_field(values), *best) : Scalar::null_of(values.type(), pool);
}

}  // namespace

Failure sum_overflows(const DataType& type) {
  return failure(ErrorCode::kOverflow, "overflow: the sum of ", type, " does not fit 64 bits");
}

Result<Scalar> sum(const Array& values, const Array* mask, MemoryPool* pool) {
  if (!is_number(values.type().id())) return not_a(values.type(), "integer or float");
  if (mask != nullptr) LANEWISE_TRY(check_mask(*mask, values.length()));
  return visit<NumberTypes>(values.type().value_type(), [&]<class T>() -> Result<Scalar> {
    const auto total = find_sum(slots<T>(values), values.length(), selection_of(values, mask));
    if (total.overflows) return sum_overflows(values.type());
    return scalar_of(total, DataType::of<SumOf<T>>(), pool);
  });
}

Result<Scalar> extreme(const Array& values, const Array* mask, bool greatest, FloatOrder floats,
                       MemoryPool* pool) {
  if (values.type().layout() != Layout::kPrimitive) {
    return extreme_by_comparator(values, mask, greatest, floats, pool);
  }
  if (mask != nullptr) LANEWISE_TRY(check_mask(*mask, values.length()));
  return visit(values.type().value_type(), [&]<class T>() {
    const Selection rows = selection_of(values, mask);
    const auto best = greatest
                          ? find_extreme<true>(slots<T>(values), values.length(), rows, floats)
                          : find_extreme<false>(slots<T>(values), values.length(), rows, floats);
    return scalar_of(best, values.type(), pool);
  });
}

}  // namespace lanewise::detail
