// One value from the rows of an array that are not null and, given a mask, are true in it.
//
//     sum(values, pool = nullptr);
//     sum(values, mask, pool = nullptr);
//     min(values, floats = FloatOrder::kSql, pool = nullptr);
//     min(values, mask, floats = FloatOrder::kSql, pool = nullptr);
//
// A `PrimitiveArray<T>` gives a `std::optional`, empty if there is no such row, and allocates
// nothing. Any other array gives a `Scalar`, null if there is none. Errors: `kTypeMismatch`,
// `kLengthMismatch`, `kOutOfMemory`.
#pragma once

#include <optional>
#include <utility>

#include "lanewise/compute/operand.h"
#include "lanewise/compute/output.h"
#include "lanewise/span/aggregate.h"

namespace lanewise {

namespace detail {

Failure sum_overflows(const DataType& type);

LANEWISE_INLINE Selection selection_of(const Array& values, const Array* mask) {
  if (mask == nullptr) return {values.validity().bits()};
  return {values.validity().bits(), bits_of(*mask), mask->validity().bits()};
}

Result<Scalar> sum(const Array& values, const Array* mask, MemoryPool* pool);
Result<Scalar> extreme(const Array& values, const Array* mask, bool greatest, FloatOrder floats,
                       MemoryPool* pool);

struct SumKernel {
  LANEWISE_INLINE auto operator()(const AnyArray auto& values, MemoryPool* pool = nullptr) const {
    return run(values, nullptr, pool);
  }
  LANEWISE_INLINE auto operator()(const AnyArray auto& values, const Array& mask,
                                  MemoryPool* pool = nullptr) const {
    return run(values, &mask, pool);
  }

 private:
  template <Number T>
  LANEWISE_INLINE static Result<std::optional<SumOf<T>>> run(const PrimitiveArray<T>& values,
                                                             const Array* mask,
                                                             MemoryPool* /*pool*/) {
    if (!is_number(values.type().id())) return not_a(values.type(), "integer or float");
    if (mask != nullptr) {
      if (Status fits = check_mask(*mask, values.length()); !fits)
        return Failure(std::move(fits.error()));
    }
    const auto total =
        find_sum(values.values().data(), values.length(), selection_of(values, mask));
    if (total.overflows) return sum_overflows(values.type());
    return total.template if_any<Result>();
  }
  static Result<Scalar> run(const Array& values, const Array* mask, MemoryPool* pool) {
    return sum(values, mask, pool);
  }
};

template <bool kGreatest>
struct ExtremeKernel {
  LANEWISE_INLINE auto operator()(const AnyArray auto& values, FloatOrder floats = FloatOrder::kSql,
                                  MemoryPool* pool = nullptr) const {
    return run(values, nullptr, floats, pool);
  }
  LANEWISE_INLINE auto operator()(const AnyArray auto& values, const Array& mask,
                                  FloatOrder floats = FloatOrder::kSql,
                                  MemoryPool* pool = nullptr) const {
    return run(values, &mask, floats, pool);
  }

 private:
  template <class T>
  LANEWISE_INLINE static Result<std::optional<T>> run(const PrimitiveArray<T>& values,
                                                      const Array* mask, FloatOrder floats,
                                                      MemoryPool* /*pool*/) {
    if (mask != nullptr) {
      if (Status fits = check_mask(*mask, values.length()); !fits)
        return Failure(std::move(fits.error()));
    }
    return find_extreme<kGreatest>(values.values().data(), values.length(),
                                   selection_of(values, mask), floats)
        .template if_any<Result>();
  }
  static Result<Scalar> run(const Array& values, const Array* mask, FloatOrder floats,
                            MemoryPool* pool) {
    return extreme(values, mask, kGreatest, floats, pool);
  }
};

}  // namespace detail

/// Of the ten number types, as `SumOf<T>`. An integer sum is exact, and fails with `kOverflow` only
/// if the total does not fit. A float sum adds in one fixed order: the same bits on every target.
inline constexpr detail::SumKernel sum;

/// Of any type, in the order of `make_comparator`. So `max` is NaN if there is one.
inline constexpr detail::ExtremeKernel<false> min;
inline constexpr detail::ExtremeKernel<true> max;

}  // namespace lanewise
