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
};

/// An answer that travels in registers, which a `std::optional` may not, nor one of three bytes.
template <class T>
struct alignas(T) alignas(4) Aggregate {
  T value;
  bool has_rows;
  bool overflows = false;

  [[nodiscard]] std::optional<T> if_any() const {
    return has_rows ? std::optional(value) : std::nullopt;
  }
};

// A null `selection` stands for all rows.
template <Number T>
Aggregate<SumOf<T>> sum_of(const T* values, size_t length, const Selection* selection);
template <FixedWidth T, bool kGreatest>
Aggregate<T> extreme_of(const T* values, size_t length, const Selection* selection,
                        FloatOrder floats);

/// Returns `kernel(selection)`.
template <class Kernel>
LANEWISE_INLINE auto with_selection(const Selection& selection, Kernel kernel) {
  if (selection.validity.data == nullptr && selection.mask.data == nullptr) return kernel(nullptr);
  const Selection stored = selection;  // Only on this path need it be in memory.
  return kernel(&stored);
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
    return with_selection({validity, mask},
                          [&](const Selection* selection) {
                            return extreme_of<span::ElementOf<Range>, kGreatest>(
                                values.data(), values.size(), selection, floats);
                          })
        .if_any();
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
  const auto total =
      detail::with_selection({validity, mask}, [&](const detail::Selection* selection) {
        return detail::sum_of(values.data(), values.size(), selection);
      });
  if (total.overflows) return detail::fault(ErrorCode::kOverflow);
  return total.if_any();
}

/// `min(values, validity = {}, mask = {}, floats = kSql)`, and `max` likewise.
inline constexpr detail::ExtremeSpanKernel<false> min;
inline constexpr detail::ExtremeSpanKernel<true> max;

}  // namespace lanewise::span
