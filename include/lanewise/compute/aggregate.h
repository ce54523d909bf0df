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
#include "lanewise/span/aggregate.h"

namespace lanewise {

namespace detail {

// These write their answer to `out`, and return whether there was a row. `mask` may be null.
Result<bool> sum_into(void* out, const Array& values, const Array* mask);
Result<bool> extreme_into(void* out, const Array& values, const Array* mask, bool greatest,
                          FloatOrder floats);

Result<Scalar> sum(const Array& values, const Array* mask, MemoryPool* pool);
Result<Scalar> extreme(const Array& values, const Array* mask, bool greatest, FloatOrder floats,
                       MemoryPool* pool);

template <class T>
Result<std::optional<T>> value_if(Result<bool>&& found, const T& value) {
  if (!found) return tl::unexpected(std::move(found.error()));
  return *found ? std::optional(value) : std::nullopt;
}

struct SumKernel {
  auto operator()(const AnyArray auto& values, MemoryPool* pool = nullptr) const {
    return run(values, nullptr, pool);
  }
  auto operator()(const AnyArray auto& values, const Array& mask,
                  MemoryPool* pool = nullptr) const {
    return run(values, &mask, pool);
  }

 private:
  template <Number T>
  static Result<std::optional<SumOf<T>>> run(const PrimitiveArray<T>& values, const Array* mask,
                                             MemoryPool* /*pool*/) {
    SumOf<T> total{};
    return value_if(sum_into(&total, values, mask), total);
  }
  static Result<Scalar> run(const Array& values, const Array* mask, MemoryPool* pool) {
    return sum(values, mask, pool);
  }
};

template <bool kGreatest>
struct ExtremeKernel {
  auto operator()(const AnyArray auto& values, FloatOrder floats = FloatOrder::kSql,
                  MemoryPool* pool = nullptr) const {
    return run(values, nullptr, floats, pool);
  }
  auto operator()(const AnyArray auto& values, const Array& mask,
                  FloatOrder floats = FloatOrder::kSql, MemoryPool* pool = nullptr) const {
    return run(values, &mask, floats, pool);
  }

 private:
  template <class T>
  static Result<std::optional<T>> run(const PrimitiveArray<T>& values, const Array* mask,
                                      FloatOrder floats, MemoryPool* /*pool*/) {
    T best{};
    return value_if(extreme_into(&best, values, mask, kGreatest, floats), best);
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
