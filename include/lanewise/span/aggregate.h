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

struct SelectedValues {
  ValueType type;
  const void* data;
  size_t length;
  span::BitSpan validity;
  span::BitSpan mask;
  span::BitSpan mask_validity = {};
};

// These write their answer to `out`, and return whether there was a row.
span::Result<bool> sum(const SelectedValues& values, void* out);
bool extreme(const SelectedValues& values, bool greatest, FloatOrder floats, void* out);

template <class Answer, class Range, class Kernel>
span::Result<std::optional<Answer>> aggregate(const Range& values, span::BitSpan validity,
                                              span::BitSpan mask, Kernel kernel) {
  if (!all_have_length(values.size(), OptionalBits{validity}, OptionalBits{mask})) {
    return fault(ErrorCode::kLengthMismatch);
  }
  Answer answer{};
  const span::Result<bool> found =
      kernel({kValueTypeOf<span::ElementOf<Range>>, values.data(), values.size(), validity, mask},
             &answer);
  if (!found) return tl::unexpected(found.error());
  return *found ? std::optional(answer) : std::nullopt;
}

template <bool kGreatest>
struct ExtremeSpanKernel {
  template <span::Values Range>
  span::Result<std::optional<span::ElementOf<Range>>> operator()(
      const Range& values, span::BitSpan validity = {}, span::BitSpan mask = {},
      FloatOrder floats = FloatOrder::kSql) const {
    return aggregate<span::ElementOf<Range>>(values, validity, mask,
                                             [floats](const SelectedValues& selected, void* out) {
                                               return extreme(selected, kGreatest, floats, out);
                                             });
  }
};

}  // namespace lanewise::detail

namespace lanewise::span {

/// An integer sum is exact, and fails with `kOverflow` only if the total does not fit. A float sum
/// adds in one fixed order, so it has the same bits on every target.
template <Values Range>
Result<std::optional<SumOf<ElementOf<Range>>>> sum(const Range& values, BitSpan validity = {},
                                                   BitSpan mask = {}) {
  return detail::aggregate<SumOf<ElementOf<Range>>>(values, validity, mask, detail::sum);
}

/// `min(values, validity = {}, mask = {}, floats = kSql)`, and `max` likewise.
inline constexpr detail::ExtremeSpanKernel<false> min;
inline constexpr detail::ExtremeSpanKernel<true> max;

}  // namespace lanewise::span
