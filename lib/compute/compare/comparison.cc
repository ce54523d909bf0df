#include "lanewise/compute/comparison.h"

#include <array>
#include <span>

#include "array/rows.h"
#include "base/errors.h"
#include "compute/compare/narrow.h"
#include "compute/mask.h"
#include "compute/order/row_order.h"
#include "compute/validity.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/span/boolean.h"

namespace lanewise {
namespace detail {
namespace {

bool is_primitive(const Side& side) { return side->type().layout() == Layout::kPrimitive; }

/// One comparison, or the two of a range, with their operands resolved and checked.
class Predicate {
 public:
  Predicate(CompareOptions options, MemoryPool* pool) : options_(options), pool_(pool) {}

  Status bind(const Operand& left, CompareOp op, const Operand& right) {
    op_ = op;
    LANEWISE_TRY(holders_[0].resolve(left, right, pool_));
    return bind_right(left, right);
  }

  Status bind_range(const Array& values, const Operand& low, const Operand& high) {
    LANEWISE_TRY(bind(values, CompareOp::kGtEq, low));
    return bind_right(values, high);
  }

  [[nodiscard]] size_t length() const { return length_; }
  [[nodiscard]] Comparison first() const { return {side(0), op_, side(1), options_, pool_}; }

  /// Whether it needs no scratch memory, and so cannot fail, and does not read `mask` as a column.
  [[nodiscard]] bool can_overwrite(const Array& mask) const {
    for (size_t i = 0; i < count_; ++i) {
      if (!is_flat(side(i)->type().id()) || side(i).array == &mask) return false;
    }
    return true;
  }

  /// Clears the rows of `mask` for which it is false or null.
  [[nodiscard]] Status narrow(span::MutableBitSpan mask) const {
    LANEWISE_TRY(narrow_to_valid(mask));
    return narrow_valid_rows(mask);
  }

  [[nodiscard]] Result<BooleanArray> evaluate() const {
    Result<BooleanArray> result(
        tl::in_place, Unchecked(),
        ArrayData{TypeId::kBoolean, length_, 0, try_allocate_bits(length_, pool_)});
    if (result->data().values.data() == nullptr) {
      result = out_of_memory(span::bytes_for(length_));
    } else if (Status done = evaluate_into(*result); !done) {
      result = tl::unexpected(std::move(done.error()));
    }
    return result;
  }

 private:
  [[nodiscard]] const Side& side(size_t index) const { return *holders_[index]; }

  Status bind_right(const Operand& left, const Operand& right) {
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

  [[nodiscard]] Status narrow_to_valid(span::MutableBitSpan mask) const {
    for (size_t i = 0; i < count_; ++i) {
      if (may_be_null(i)) LANEWISE_TRY(narrow_by_nulls(mask, side(i), false, pool_));
    }
    return {};
  }

  [[nodiscard]] bool may_be_null(size_t index) const { return may_have_nulls(*side(index).array); }

  /// Runs one span kernel, if one does the whole job.
  [[nodiscard]] bool run_primitive(const BitSink& sink) const {
    if (!is_primitive(side(0)) || !is_primitive(side(1)) || !is_primitive(side(count_ - 1))) {
      return false;
    }
    const ValueType type = side(0)->type().value_type();
    const auto input = [&](size_t index) { return side(index).input(width_of(type)); };
    if (count_ == 2) {
      compare(type, input(0), op_, input(1), options_.floats, sink);
    } else if (side(1).is_scalar && side(2).is_scalar) {
      between(type, input(0).data, input(1).data, input(2).data, options_.floats, sink);
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] Status narrow_valid_rows(const span::MutableBitSpan& mask) const {
    if (run_primitive({mask, true})) return {};
    LANEWISE_TRY(narrow_rows(mask, first()));
    if (count_ == 2) return {};
    return narrow_rows(mask, {side(0), CompareOp::kLtEq, side(2), options_, pool_});
  }

  [[nodiscard]] Status store_validity(Bitmap& validity) const {
    JointValidity stored;
    bool is_stored = true;
    for (size_t i = 0; i < count_; ++i) {
      if (!may_be_null(i)) continue;
      if (side(i).is_scalar) {
        is_stored = is_stored && side(i)->is_valid(0);
      } else {
        is_stored = is_stored && !has_hidden_nulls(*side(i).array);
        stored.add(side(i)->validity());
      }
    }
    if (is_stored) return stored.store(validity, pool_);
    LANEWISE_LET(logical, Bitmap::filled(length_, true, pool_));
    validity = std::move(logical);
    return narrow_to_valid(validity.mutable_bits());
  }

  [[nodiscard]] Status evaluate_into(BooleanArray& out) const {
    if (may_be_null(0) || may_be_null(1) || may_be_null(count_ - 1)) {
      LANEWISE_TRY(store_validity(out.data(Unchecked()).validity));
    }
    if (run_primitive({writable(out.bits())})) return {};
    const span::MutableBitSpan bits = writable(out.bits());
    if (out.has_validity()) {
      (void)span::copy_bits(out.validity().bits(), bits);
    } else {
      span::fill_bits(bits, true);
    }
    return narrow_valid_rows(bits);
  }

  std::array<SideHolder, 3> holders_;
  size_t count_ = 1;
  size_t length_ = 0;
  CompareOp op_ = CompareOp::kEq;
  CompareOptions options_;
  MemoryPool* pool_;
};

Result<BooleanArray> narrow_mask(const Operand& operand, const Predicate& predicate,
                                 MemoryPool* pool) {
  if (!operand.is_column()) {
    return fail(ErrorCode::kTypeMismatch, "the mask must be an array of booleans, not a scalar");
  }
  const Array& mask = *operand.array();
  LANEWISE_TRY(check_mask(mask, predicate.length()));
  const auto true_rows = [&](span::MutableBitSpan out) {
    (void)(mask.has_validity() ? span::and_(bits_of(mask), mask.validity().bits(), out)
                               : span::copy_bits(bits_of(mask), out));
  };

  Array* donor = donor_of(operand);
  if (donor != nullptr && predicate.can_overwrite(mask)) {
    if (mask.has_validity()) true_rows(writable(bits_of(mask)));
    LANEWISE_TRY(predicate.narrow(writable(bits_of(mask))));
  } else {
    // Work that can fail is done aside, so that a failure leaves the mask intact.
    LANEWISE_LET(bits, allocate_bitmap(mask.length(), pool));
    true_rows(writable(bits.bits()));
    LANEWISE_TRY(predicate.narrow(writable(bits.bits())));
    if (donor == nullptr) {
      consume(operand);
      return BooleanArray(std::move(bits));
    }
    (void)span::copy_bits(bits.bits(), writable(bits_of(mask)));
  }
  donor->data(Unchecked()).type = TypeId::kBoolean;
  donor->data(Unchecked()).validity = {};
  donor->data(Unchecked()).extras = {};
  return Result<BooleanArray>(tl::in_place, Unchecked(), std::move(*donor));
}

}  // namespace
}  // namespace detail

Result<BooleanArray> compare(const Operand& left, CompareOp op, const Operand& right,
                             CompareOptions options, MemoryPool* pool) {
  detail::Predicate predicate(options, pool);
  LANEWISE_TRY(predicate.bind(left, op, right));
  return predicate.evaluate();
}

Result<BooleanArray> between(const Array& values, const Operand& low, const Operand& high,
                             CompareOptions options, MemoryPool* pool) {
  detail::Predicate predicate(options, pool);
  LANEWISE_TRY(predicate.bind_range(values, low, high));
  return predicate.evaluate();
}

Result<BooleanArray> not_distinct(const Operand& left, const Operand& right, CompareOptions options,
                                  MemoryPool* pool) {
  detail::Predicate predicate(options, pool);
  LANEWISE_TRY(predicate.bind(left, CompareOp::kEq, right));
  LANEWISE_LET(bits, Bitmap::filled(predicate.length(), true, pool));
  LANEWISE_TRY(narrow_rows_and_nulls(detail::writable(bits.bits()), predicate.first()));
  return BooleanArray(std::move(bits));
}

Result<BooleanArray> distinct(const Operand& left, const Operand& right, CompareOptions options,
                              MemoryPool* pool) {
  LANEWISE_LET(same, not_distinct(left, right, options, pool));
  return not_(std::move(same), pool);
}

Result<BooleanArray> narrow(const Operand& mask, const Operand& left, CompareOp op,
                            const Operand& right, CompareOptions options, MemoryPool* pool) {
  detail::Predicate predicate(options, pool);
  LANEWISE_TRY(predicate.bind(left, op, right));
  return narrow_mask(mask, predicate, pool);
}

Result<BooleanArray> narrow(const Operand& mask, const Array& values, const Operand& low,
                            const Operand& high, CompareOptions options, MemoryPool* pool) {
  detail::Predicate predicate(options, pool);
  LANEWISE_TRY(predicate.bind_range(values, low, high));
  return narrow_mask(mask, predicate, pool);
}

}  // namespace lanewise
