// Strings, binaries and lists, as rows of bytes wherever those tell their order.
#include <concepts>

#include "array/rows.h"
#include "compute/compare/narrow.h"
#include "compute/order/bytes_order.h"
#include "compute/order/plain_lists.h"
#include "span/by_width.h"
#include "span/bytes/compare.h"

namespace lanewise::detail {
namespace {

/// For readers that the vector kernels do not have.
template <class Left, class Right>
[[gnu::noinline, gnu::flatten]] void narrow_row_by_row(span::MutableBitSpan mask, const Left left,
                                                       CompareOp op, const Right right) {
  if (is_equality(op)) {
    return narrow_each_row(
        mask, [=](size_t row) { return (left[row] == right[row]) == (op == CompareOp::kEq); });
  }
  narrow_each_row(mask, [=, holds = Holds(op)](size_t row) {
    int answer = 0;
    if constexpr (std::same_as<Left, KeyedBytes>) answer = compare_heads(left, row, right, row);
    return holds(answer != 0 ? answer : sign_of_difference(left[row].compare(right[row]), 0));
  });
}

/// The type of numbers that are equal just where the rows of both sides are, if there is one.
ValueType numbers_like(const DataType& left, const DataType& right) {
  if (left.layout() != Layout::kFixedBytes || right.layout() != Layout::kFixedBytes ||
      left.fixed_size() != right.fixed_size()) {
    return ValueType::kNone;
  }
  return visit_width(
      left.fixed_size(), []<class T>() { return kValueTypeOf<T>; },
      [] { return ValueType::kNone; });
}

}  // namespace

void narrow_keyed_strings(span::MutableBitSpan mask, const KeyedBytes& left, CompareOp op,
                          const KeyedBytes& right) {
  narrow_row_by_row(mask, left, op, right);
}

void narrow_keyed_strings(span::MutableBitSpan mask, const KeyedBytes& left, CompareOp op,
                          std::string_view right) {
  narrow_row_by_row(mask, left, op, PaddedString(right).rows());
}

void narrow_strings(span::MutableBitSpan mask, const Comparison& comparison) {
  const Array& right = *comparison.right.array;
  const ValueType type = is_equality(comparison.op)
                             ? numbers_like(comparison.left->type(), right.type())
                             : ValueType::kNone;
  if (type != ValueType::kNone) {
    return compare(type, comparison.left.input(width_of(type)), comparison.op,
                   comparison.right.input(width_of(type)), {}, {mask, true});
  }
  visit_bytes(*comparison.left.array, [&]<class Left>(const Left& left) {
    if (comparison.right.is_scalar)
      return narrow_bytes(mask, left, comparison.op, bytes_at(right, 0));
    visit_bytes(right, [&]<class Right>(const Right& other) {
      if constexpr (std::same_as<Left, Right>) {
        narrow_bytes(mask, left, comparison.op, other);
      } else {
        narrow_row_by_row(mask, left, comparison.op, other);
      }
    });
  });
}

void narrow_lists(span::MutableBitSpan mask, const Comparison& comparison) {
  const Array& left = *comparison.left.array;
  const Array& right = *comparison.right.array;
  const bool is_plain = is_equality(comparison.op)
                            ? have_plain_equality(left, right, comparison.options.floats)
                            : have_plain_order(left, right);
  if (!is_plain) {
    if (comparison.op == CompareOp::kEq) {
      const size_t right_mask = comparison.right.is_scalar ? 0 : SIZE_MAX;
      narrow_each_row(mask, [right_mask, a = ListRanges(left), b = ListRanges(right)](size_t row) {
        return a[row].size == b[row & right_mask].size;
      });
    }
    return narrow_by_comparator(mask, comparison);
  }
  visit_item_bytes(left, right, [&](const auto& a, const auto& b) {
    comparison.right.is_scalar ? narrow_bytes(mask, a, comparison.op, b[0])
                               : narrow_bytes(mask, a, comparison.op, b);
  });
}

}  // namespace lanewise::detail
