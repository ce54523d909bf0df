#include "compute/compare/narrow.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "array/rows.h"
#include "base/errors.h"
#include "compute/order/row_order.h"
#include "lanewise/span/bitwise.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/indices.h"

namespace lanewise::detail {
namespace {

using enum CompareOp;

void narrow_booleans(span::MutableBitSpan mask, const Comparison& comparison) {
  const auto keep = [holds = Holds(comparison.op)](uint64_t live, uint64_t a, uint64_t b) {
    return live & holds.where(~a & b, a & ~b);
  };
  const span::BitSpan left = bits_of(*comparison.left.array);
  const span::BitSpan right = bits_of(*comparison.right.array);
  if (comparison.right.is_scalar) {
    map_words<true>([keep, b = right[0] ? ~uint64_t{0} : 0](
                        uint64_t live, uint64_t a) { return keep(live, a, b); },
                    mask, left);
  } else {
    map_words<true>(keep, mask, left, right);
  }
}

/// `column_of` without its atomic steps, where the whole child will do.
class Column {
 public:
  Column(const Array& parent, size_t index) : child_(parent.children()[index]) {
    if (child_.length() != parent.length()) part_ = column_of(parent, index);
  }
  const Array& operator*() const { return part_ ? *part_ : child_; }

 private:
  const Array& child_;
  std::optional<Array> part_;
};

Status narrow_structs(span::MutableBitSpan mask, const Comparison& comparison) {
  const CompareOp op = comparison.op;
  LANEWISE_LET(copy, op != kEq ? Bitmap::copy_of(mask, comparison.pool) : Bitmap());
  const span::MutableBitSpan tied = op != kEq ? copy.mutable_bits() : mask;
  if (!is_equality(op)) span::fill_bits(mask, false);
  for (size_t i = 0; i < comparison.left->children().size() && span::any(tied); ++i) {
    const Column left(*comparison.left.array, i);
    const Column right(*comparison.right.array, i);
    const Comparison field = comparison.with(*left, *right);
    if (!is_equality(op)) {
      LANEWISE_LET(won, Bitmap::copy_of(tied, comparison.pool));
      LANEWISE_TRY(
          narrow_rows_and_nulls(won.mutable_bits(), field.with(Holds(op)(-1) ? kLt : kGt)));
      (void)span::or_(mask, won.bits(), mask);
    }
    LANEWISE_TRY(narrow_rows_and_nulls(tied, field.with(kEq)));
  }
  if (op == kNeq) (void)span::and_not(mask, tied, mask);
  if (op == kLtEq || op == kGtEq) (void)span::or_(mask, tied, mask);
  return {};
}

}  // namespace

Status narrow_by_nulls(span::MutableBitSpan mask, const Side& side, bool keep_nulls,
                       MemoryPool* pool) {
  if (side.is_scalar || !may_have_nulls(*side.array)) {
    if (keep_nulls != (side.is_scalar && side->is_null(0))) span::fill_bits(mask, false);
    return {};
  }
  const auto apply = [&](span::BitSpan valid) {
    (void)(keep_nulls ? span::and_not : span::and_)(mask, valid, mask);
  };
  if (!has_hidden_nulls(*side.array)) {
    apply(side->validity().bits());
    return {};
  }
  if (is_sparse(mask)) {
    narrow_each_row(mask, [&](size_t row) { return side->is_null(row) == keep_nulls; });
    return {};
  }
  LANEWISE_LET(valid, side->logical_validity(pool));
  apply(valid.bits());
  return {};
}

void answer_nulls(span::MutableBitSpan answers, CompareOp op, span::BitSpan left,
                  span::BitSpan right) {
  const uint64_t if_unequal = op == kNeq ? ~uint64_t{0} : 0;
  if (left.data != nullptr && right.data != nullptr) {
    const auto with_nulls = [if_unequal](uint64_t answer, uint64_t a, uint64_t b) {
      return (a & b & answer) | (~(a & b) & ~(a ^ b ^ if_unequal));
    };
    map_words<true>(with_nulls, answers, left, right);
  } else if (left.data != nullptr || right.data != nullptr) {
    map_words<true>(
        [if_unequal](uint64_t answer, uint64_t a) { return (a & answer) | (~a & if_unequal); },
        answers, left.data != nullptr ? left : right);
  }
}

void narrow_by_comparator(span::MutableBitSpan mask, const Comparison& comparison) {
  const Signs signs = Signs::of(
      {.nested_nulls = comparison.options.nested_nulls, .floats = comparison.options.floats});
  const OrderPointer order = make_order(*comparison.left.array, *comparison.right.array, signs);
  const Holds holds(comparison.op);
  const size_t right_mask = comparison.right.is_scalar ? 0 : SIZE_MAX;
  for_each_part(mask, [&](size_t start, span::MutableBitSpan part) {
    if (start + part.length > kMaxIndexedRows) {
      return narrow_each_row(part, [&](size_t row) {
        return holds(order->compare(start + row, (start + row) & right_mask));
      });
    }
    static constexpr std::array<uint32_t, kNarrowRows> kFirstRows{};
    std::array<uint32_t, kNarrowRows> rows;
    const size_t count = *span::bits_to_indices(part, rows);
    if (count == 0) return;
    for (size_t i = 0; i < count; ++i) rows[i] += static_cast<uint32_t>(start);
    std::array<int8_t, kNarrowRows> answers;
    order->compare_many(rows.data(), right_mask == 0 ? kFirstRows.data() : rows.data(), count,
                        answers.data());

    alignas(64) std::array<uint8_t, kNarrowRows> keep;
    std::fill_n(keep.begin(), part.length, 0);
    for (size_t i = 0; i < count; ++i) keep[rows[i] - start] = holds(answers[i]);
    (void)span::bytes_to_bits({keep.data(), part.length}, part);
  });
}

Status narrow_rows(span::MutableBitSpan mask, const Comparison& comparison) {
  const auto& [left, op, right, options, pool] = comparison;
  const DataType& type = left->type();
  if (type.layout() == Layout::kPrimitive && right->type().layout() == Layout::kPrimitive) {
    const size_t width = width_of(type.value_type());
    compare(type.value_type(), left.input(width), op, right.input(width), options.floats,
            {mask, true});
    return {};
  }
  // From here on a scalar is never null, and a dictionary never empty.
  if (!span::any(mask)) return {};
  if (left.is_scalar) {
    return narrow_rows(mask, {{right.array, false}, mirrored(op), left, options, pool});
  }
  if (is_encoded(type.id()) || is_encoded(right->type().id())) {
    return narrow_encoded(mask, comparison);
  }
  if (type.id() == TypeId::kStruct) return narrow_structs(mask, comparison);
  if (type.id() == TypeId::kBoolean) {
    narrow_booleans(mask, comparison);
  } else if (is_bytes(type.id())) {
    narrow_strings(mask, comparison);
  } else if (is_list(type.id())) {
    narrow_lists(mask, comparison);
  } else {
    narrow_by_comparator(mask, comparison);
  }
  return {};
}

Status narrow_rows_and_nulls(span::MutableBitSpan mask, const Comparison& comparison) {
  const auto& [left, op, right, options, pool] = comparison;
  if (!may_have_nulls(*left.array) && !may_have_nulls(*right.array)) {
    return narrow_rows(mask, comparison);
  }

  // The comparison holds for one pattern of nulls: both, or the one that puts its side ahead.
  const bool left_null =
      op == kEq || (op == kGt) == (options.nested_nulls == NestedNulls::kGreatest);
  LANEWISE_LET(by_nulls, Bitmap::copy_of(mask, pool));
  LANEWISE_TRY(narrow_by_nulls(by_nulls.mutable_bits(), left, left_null, pool));
  LANEWISE_TRY(narrow_by_nulls(by_nulls.mutable_bits(), right, op == kEq || !left_null, pool));
  LANEWISE_TRY(narrow_by_nulls(mask, left, false, pool));
  LANEWISE_TRY(narrow_by_nulls(mask, right, false, pool));
  LANEWISE_TRY(narrow_rows(mask, comparison));
  (void)span::or_(mask, by_nulls.bits(), mask);
  return {};
}

}  // namespace lanewise::detail
