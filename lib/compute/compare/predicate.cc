#include "compute/compare/predicate.h"

#include <utility>

#include "array/rows.h"
#include "base/errors.h"
#include "compute/order/row_order.h"
#include "compute/validity.h"
#include "lanewise/span/boolean.h"

namespace lanewise::detail {

Status Predicate::bind(const Operand& left, CompareOp op, const Operand& right) {
  op_ = op;
  LANEWISE_TRY(holders_[0].resolve(left, right, pool_));
  return bind_right(left, right);
}

Status Predicate::bind_range(const Array& values, const Operand& low, const Operand& high) {
  LANEWISE_TRY(bind(values, CompareOp::kGtEq, low));
  return bind_right(values, high);
}

Status Predicate::bind_right(const Operand& left, const Operand& right) {
  SideHolder& holder = holders_[count_++];
  LANEWISE_TRY(holder.resolve(right, left, pool_));
  // A literal has taken the other side's type.
  if (left.array() != nullptr && right.array() != nullptr) {
    LANEWISE_TRY(check_comparable(side(0)->type(), holder->type()));
  }
  LANEWISE_LET(length, common_length(side(0), *holder));
  length_ = length;
  return {};
}

bool Predicate::can_overwrite(const Array& mask) const {
  for (size_t i = 0; i < count_; ++i) {
    if (!is_flat(side(i)->type().id()) || side(i).array == &mask) return false;
  }
  return true;
}

Status Predicate::narrow(span::MutableBitSpan mask) const {
  LANEWISE_TRY(narrow_to_valid(mask));
  return narrow_valid_rows(mask);
}

Status Predicate::evaluate(span::MutableBitSpan out, Bitmap& validity) const {
  LANEWISE_TRY(store_validity(validity));
  if (validity.buffer().data() != nullptr) {
    (void)span::copy_bits(validity.bits(), out);
  } else {
    span::fill_bits(out, true);
  }
  return narrow_valid_rows(out);
}

Status Predicate::evaluate_with_nulls(span::MutableBitSpan out) const {
  const auto has_stored_nulls = [](const Side& side) {
    return !side.is_scalar && side->has_validity() && !has_hidden_nulls(*side.array);
  };
  if (has_stored_nulls(side(0)) && has_stored_nulls(side(1))) {
    const span::BitSpan left = side(0)->validity().bits();
    const span::BitSpan right = side(1)->validity().bits();
    (void)span::and_(left, right, out);
    LANEWISE_TRY(narrow_rows(out, first().with(op_)));
    answer_nulls(out, op_, left, right);
    return {};
  }
  span::fill_bits(out, true);
  LANEWISE_TRY(narrow_rows_and_nulls(out, first().with(CompareOp::kEq)));
  if (op_ == CompareOp::kNeq) (void)span::not_(out, out);
  return {};
}

Status Predicate::narrow_to_valid(span::MutableBitSpan mask) const {
  for (size_t i = 0; i < count_; ++i) {
    if (may_have_nulls(*side(i).array)) LANEWISE_TRY(narrow_by_nulls(mask, side(i), false, pool_));
  }
  return {};
}

Status Predicate::narrow_valid_rows(span::MutableBitSpan mask) const {
  LANEWISE_TRY(narrow_rows(mask, first()));
  if (count_ == 2) return {};
  return narrow_rows(mask, {side(0), CompareOp::kLtEq, side(2), options_, pool_});
}

Status Predicate::store_validity(Bitmap& validity) const {
  std::array<const Array*, 3> nullable{};
  size_t count = 0;
  bool is_stored = true;
  for (size_t i = 0; i < count_; ++i) {
    if (!may_have_nulls(*side(i).array)) continue;
    if (side(i).is_scalar) {
      is_stored = is_stored && side(i)->is_valid(0);
    } else {
      is_stored = is_stored && !has_hidden_nulls(*side(i).array);
      nullable[count++] = side(i).array;
    }
  }
  if (is_stored)
    return count == 0 ? Status() : join_validities(validity, {nullable.data(), count}, pool_);
  LANEWISE_LET(logical, Bitmap::filled(length_, true, pool_));
  validity = std::move(logical);
  return narrow_to_valid(validity.mutable_bits());
}

}  // namespace lanewise::detail
