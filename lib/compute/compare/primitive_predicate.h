// The comparisons that are one span kernel: a fixed-width column against another, or against one or
// two values that are not null. On a batch the general `Predicate` would take as long to set up as
// these take to run.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "array/layout.h"
#include "compute/compare/narrow.h"
#include "compute/literal.h"
#include "compute/order/row_order.h"
#include "compute/validity.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/compare.h"

namespace lanewise::detail {

/// It has the interface of `Predicate`.
class PrimitivePredicate {
 public:
  PrimitivePredicate(CompareOptions options, MemoryPool* pool)
      : floats_(options.floats), pool_(pool) {}
  PrimitivePredicate(const PrimitivePredicate&) = delete;
  PrimitivePredicate& operator=(const PrimitivePredicate&) = delete;

  /// These return false for any other operands, wrong ones included.
  LANEWISE_INLINE bool bind(const Operand& left, CompareOp op, const Operand& right) {
    const bool is_mirrored = !left.is_column();
    const Operand& column = is_mirrored ? right : left;
    op_ = is_mirrored ? mirrored(op) : op;
    return column.is_column() && bind_column(*column.array()) &&
           bind_side(is_mirrored ? left : right, 0);
  }
  LANEWISE_INLINE bool bind_range(const Array& values, const Operand& low, const Operand& high) {
    is_range_ = true;
    return !low.is_column() && !high.is_column() && bind_column(values) && bind_side(low, 0) &&
           bind_side(high, 1);
  }

  [[nodiscard]] size_t length() const { return columns_[0]->length(); }
  static bool can_overwrite(const Array& /*mask*/) { return true; }

  [[nodiscard]] LANEWISE_INLINE Status narrow(span::MutableBitSpan mask) const {
    if (columns_[0]->has_validity()) (void)span::and_(mask, columns_[0]->validity().bits(), mask);
    if (columns_[1] != columns_[0] && columns_[1]->has_validity()) {
      (void)span::and_(mask, columns_[1]->validity().bits(), mask);
    }
    run({mask, true});
    return {};
  }

  [[nodiscard]] LANEWISE_INLINE Status evaluate(span::MutableBitSpan out, Bitmap& validity) const {
    run({out});
    if (!columns_[0]->has_validity() && !columns_[1]->has_validity()) return {};
    return join_validities(validity, columns_, pool_);
  }

  /// For `kEq` and `kNeq`, with null as a value.
  [[nodiscard]] Status evaluate_with_nulls(span::MutableBitSpan out) const {
    run({out});
    answer_nulls(out, op_, columns_[0]->validity().bits(),
                 sides_[0].is_scalar ? span::BitSpan() : columns_[1]->validity().bits());
    return {};
  }

 private:
  LANEWISE_INLINE bool bind_column(const Array& column) {
    columns_ = {&column, &column};
    type_ = column.type().value_type();
    return type_ != ValueType::kNone;
  }

  LANEWISE_INLINE bool bind_side(const Operand& operand, size_t index) {
    const DataType& type = columns_[0]->type();
    const Array* array = operand.array();
    if (array == nullptr) {
      void* value = literals_[index].data();
      sides_[index] = {value, true};
      return store_plain_literal(operand.literal(), type.id(), value) ||
             (!std::holds_alternative<std::monostate>(operand.literal()) &&
              convert_literal(operand.literal(), type, LiteralUse::kCompared, value));
    }
    if (array->type().id() != type.id() ||
        !(is_number(type.id()) || are_comparable(type, array->type()))) {
      return false;
    }
    sides_[index] = {slot_bytes(*array, width_of(type_)), !operand.is_column()};
    if (!operand.is_column()) return !array->has_validity() || array->validity()[0];
    columns_[1] = array;
    return array->length() == length();
  }

  LANEWISE_INLINE void run(const BitSink& sink) const {
    const void* values = slot_bytes(*columns_[0], width_of(type_));
    if (is_range_) {
      between(type_, values, sides_[0].data, sides_[1].data, floats_, sink);
    } else {
      compare(type_, {values, false}, op_, sides_[0], floats_, sink);
    }
  }

  /// The left side, then the right one if that is a column, or else the left again.
  std::array<const Array*, 2> columns_;
  /// The right side, or the two ends of a range.
  std::array<Input, 2> sides_;
  alignas(8) std::array<std::array<uint8_t, sizeof(Int256)>, 2> literals_;
  ValueType type_;
  CompareOp op_ = CompareOp::kEq;
  bool is_range_ = false;
  FloatOrder floats_;
  MemoryPool* pool_;
};

}  // namespace lanewise::detail
