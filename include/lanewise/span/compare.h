// Comparisons of fixed-width values, into bits. Bits outside the output keep their value. These
// kernels fail only with `kLengthMismatch`, and know no nulls: AND the validity in with
// `join_validity`.
#pragma once

#include <concepts>
#include <cstdint>

#include "lanewise/base/order.h"
#include "lanewise/span/views.h"

namespace lanewise::detail {

/// Where a predicate's answers go.
struct BitSink {
  span::MutableBitSpan bits;
  /// AND them into `bits`, and skip the rows of words that are zero already.
  bool narrows = false;
};

void compare(ValueType type, Input left, CompareOp op, Input right, FloatOrder floats,
             const BitSink& sink);
void between(ValueType type, const void* values, const void* low, const void* high,
             FloatOrder floats, const BitSink& sink);

template <class Left, class Right>
span::Status compare_views(const Left& left, CompareOp op, const Right& right, FloatOrder floats,
                           const BitSink& sink) {
  if (!all_have_length(sink.bits.length, left, right)) return fault(ErrorCode::kLengthMismatch);
  compare(kValueTypeOf<span::ElementOf<Left>>, input_of(left), op, input_of(right), floats, sink);
  return {};
}

template <class Range, class T>
span::Status between_views(const Range& values, const T& low, const T& high, FloatOrder floats,
                           const BitSink& sink) {
  if (values.size() != sink.bits.length) return fault(ErrorCode::kLengthMismatch);
  between(kValueTypeOf<T>, values.data(), &low, &high, floats, sink);
  return {};
}

}  // namespace lanewise::detail

namespace lanewise::span {

/// `out[i] = left[i] op right[i]`, where `right` is values or one scalar.
template <Values Left, ValuesOrScalar<ElementOf<Left>> Right>
Status compare(const Left& left, CompareOp op, const Right& right, MutableBitSpan out,
               FloatOrder floats = FloatOrder::kSql) {
  return detail::compare_views(left, op, right, floats, {out});
}

/// `out[i] = low <= values[i] && values[i] <= high`.
template <Values Range, std::same_as<ElementOf<Range>> T>
Status between(const Range& values, T low, T high, MutableBitSpan out,
               FloatOrder floats = FloatOrder::kSql) {
  return detail::between_views(values, low, high, floats, {out});
}

/// `mask[i] &= left[i] op right[i]`. Words of the mask that are zero cost no read of the values.
template <Values Left, ValuesOrScalar<ElementOf<Left>> Right>
Status narrow(MutableBitSpan mask, const Left& left, CompareOp op, const Right& right,
              FloatOrder floats = FloatOrder::kSql) {
  return detail::compare_views(left, op, right, floats, {mask, true});
}

/// `mask[i] &= low <= values[i] && values[i] <= high`, likewise.
template <Values Range, std::same_as<ElementOf<Range>> T>
Status narrow(MutableBitSpan mask, const Range& values, T low, T high,
              FloatOrder floats = FloatOrder::kSql) {
  return detail::between_views(values, low, high, floats, {mask, true});
}

}  // namespace lanewise::span
