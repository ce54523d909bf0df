// Sums and extremes of the rows whose bits are set in both `validity` and `mask`, either of which
// may be absent. They give no value if there is no such row, and fail with `kLengthMismatch`.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "lanewise/base/order.h"
#include "lanewise/span/views.h"
#include "lanewise/span/words.h"

namespace lanewise {

/// `int64_t` for signed integers, `uint64_t` for unsigned ones, `double` for floats.
template <Number T>
using SumOf = std::conditional_t<std::floating_point<T>, double,
                                 std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>;

}  // namespace lanewise

namespace lanewise::detail {

/// The rows that are set in all of these, any of which may be absent.
struct Selection {
  span::BitSpan validity;
  span::BitSpan mask = {};
  span::BitSpan mask_validity = {};

  [[nodiscard]] bool has_all() const { return validity.data == nullptr && mask.data == nullptr; }
};

/// An answer that travels in registers, which a `std::optional` may not, nor one of three bytes.
template <class T>
struct alignas(T) alignas(4) Aggregate {
  // A constructor, for the same reason as `Input`'s.
  constexpr Aggregate(T answer, bool any, bool too_large = false)
      : value(answer), has_rows(any), overflows(too_large) {}

  T value;
  bool has_rows;
  bool overflows;

  /// As a `Result` of an optional, built in place: a copy would stall on the stores just before it.
  template <template <class> class Result>
  [[nodiscard]] LANEWISE_INLINE Result<std::optional<T>> if_any() const {
    if (has_rows) [[likely]]
      return Result<std::optional<T>>(tl::in_place, value);
    return Result<std::optional<T>>(tl::in_place, std::nullopt);
  }
};

// A null `selection` stands for all rows.
template <Number T>
Aggregate<SumOf<T>> sum_of(const T* values, size_t length, const Selection* selection);
template <FixedWidth T, bool kGreatest>
Aggregate<T> extreme_of(const T* values, size_t length, const Selection* selection,
                        FloatOrder floats);

// The same of all rows, 64 at least. A small batch takes a few nanoseconds, so every check shows.
template <std::floating_point T>
double sum_of_all(const T* values, size_t length);
template <Number T, bool kGreatest>
T extreme_of_all(const T* values, size_t length, FloatOrder floats);

/// Returns `kernel(selection)`.
template <class Kernel>
LANEWISE_INLINE auto with_selection(const Selection& selection, Kernel kernel) {
  if (selection.has_all()) return kernel(nullptr);
  const Selection stored = selection;  // Only on this path need it be in memory.
  return kernel(&stored);
}

template <Number T>
LANEWISE_INLINE Aggregate<SumOf<T>> find_sum(const T* values, size_t length,
                                             const Selection& rows) {
  if constexpr (std::floating_point<T>) {
    if (rows.has_all() && length >= kWordBits) [[likely]]
      return {sum_of_all(values, length), true};
  }
  return with_selection(rows,
                        [&](const Selection* stored) { return sum_of(values, length, stored); });
}

template <bool kGreatest, FixedWidth T>
LANEWISE_INLINE Aggregate<T> find_extreme(const T* values, size_t length, const Selection& rows,
                                          FloatOrder floats) {
  if constexpr (Number<T>) {
    if (rows.has_all() && length >= kWordBits) [[likely]]
      return {extreme_of_all<T, kGreatest>(values, length, floats), true};
  }
  return with_selection(rows, [&](const Selection* stored) {
    return extreme_of<T, kGreatest>(values, length, stored, floats);
  });
}

template <bool kGreatest>
struct ExtremeSpanKernel {
  template <span::Values Range>
  span::Result<std::optional<span::ElementOf<Range>>> operator()(
      const Range& values, span::BitSpan validity = {}, span::BitSpan mask = {},
      FloatOrder floats = FloatOrder::kSql) const {
    if (!all_have_length(values.size(), OptionalBits{validity}, OptionalBits{mask})) {
      return fault(ErrorCode::kLengthMismatch);
    }
    return find_extreme<kGreatest>(values.data(), values.size(), {validity, mask}, floats)
        .template if_any<span::Result>();
  }
};

}  // namespace lanewise::detail

namespace lanewise::span {

/// An integer sum is exact, and fails with `kOverflow` only if the total does not fit. A float sum
/// adds in one fixed order, so it has the same bits on every target.
template <Values Range>
Result<std::optional<SumOf<ElementOf<Range>>>> sum(const Range& values, BitSpan validity = {},
                                                   BitSpan mask = {}) {
  if (!detail::all_have_length(values.size(), detail::OptionalBits{validity},
                               detail::OptionalBits{mask})) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  const auto total = detail::find_sum(values.data(), values.size(), {validity, mask});
  if (total.overflows) return detail::fault(ErrorCode::kOverflow);
  return total.template if_any<Result>();
}

/// `min(values, validity = {}, mask = {}, floats = kSql)`, and `max` likewise.
inline constexpr detail::ExtremeSpanKernel<false> min;
inline constexpr detail::ExtremeSpanKernel<true> max;

}  // namespace lanewise::span
