#include "lanewise/compute/comparison.h"

#include "base/errors.h"
#include "compute/compare/predicate.h"
#include "compute/compare/primitive_predicate.h"
#include "compute/mask.h"
#include "compute/new_output.h"
#include "compute/reuse.h"
#include "lanewise/span/boolean.h"

namespace lanewise {
namespace detail {
namespace {

template <class Bind, class Use>
[[gnu::noinline]] Result<BooleanArray> with_any_predicate(CompareOptions options, MemoryPool* pool,
                                                          Bind bind, Use use) {
  Predicate predicate(options, pool);
  LANEWISE_TRY(bind(predicate));
  return use(predicate);
}

/// Returns `use(predicate)` for the first kind of predicate that `bind(predicate)` accepts.
template <class Bind, class Use>
[[gnu::flatten]] LANEWISE_INLINE Result<BooleanArray> with_predicate(CompareOptions options,
                                                                     MemoryPool* pool, Bind bind,
                                                                     Use use) {
  if (PrimitivePredicate predicate(options, pool); bind(predicate)) return use(predicate);
  return with_any_predicate(options, pool, bind, use);
}

auto evaluated(MemoryPool* pool) {
  return [pool](const auto& predicate) {
    return new_booleans(predicate.length(), pool, [&](span::MutableBitSpan bits, Bitmap& validity) {
      return predicate.evaluate(bits, validity);
    });
  };
}

void copy_true_rows(const Array& mask, span::MutableBitSpan out) {
  (void)(mask.has_validity() ? span::and_(bits_of(mask), mask.validity().bits(), out)
                             : span::copy_bits(bits_of(mask), out));
}

template <class AnyPredicate>
Result<BooleanArray> narrow_mask(const Operand& operand, const AnyPredicate& predicate,
                                 MemoryPool* pool) {
  if (!operand.is_column()) {
    return fail(ErrorCode::kTypeMismatch, "the mask must be an array of booleans, not a scalar");
  }
  const Array& mask = *operand.array();
  LANEWISE_TRY(check_mask(mask, predicate.length()));
  Array* donor = donor_of(operand);
  if (donor != nullptr && predicate.can_overwrite(mask)) {
    if (mask.has_validity()) copy_true_rows(mask, writable(bits_of(mask)));
    LANEWISE_TRY(predicate.narrow(writable(bits_of(mask))));
  } else {
    // Work that can fail is done aside, so that a failure leaves the mask intact.
    Result<BooleanArray> aside =
        new_booleans(mask.length(), pool, [&](span::MutableBitSpan bits, Bitmap& /*validity*/) {
          copy_true_rows(mask, bits);
          return predicate.narrow(bits);
        });
    if (aside && donor == nullptr) consume(operand);
    if (!aside || donor == nullptr) return aside;
    (void)span::copy_bits(aside->bits(), writable(bits_of(mask)));
  }
  ArrayData& data = donor->data(Unchecked());
  Result<BooleanArray> result(
      tl::in_place, Unchecked(),
      ArrayData{TypeId::kBoolean, data.length, data.offset, std::move(data.values)});
  consume(operand);
  return result;
}

Result<BooleanArray> compare_with_nulls(const Operand& left, CompareOp op, const Operand& right,
                                        CompareOptions options, MemoryPool* pool) {
  return with_predicate(
      options, pool, [&](auto& predicate) { return predicate.bind(left, op, right); },
      [&](const auto& predicate) {
        return new_booleans(predicate.length(), pool,
                            [&](span::MutableBitSpan bits, Bitmap& /*validity*/) {
                              return predicate.evaluate_with_nulls(bits);
                            });
      });
}

}  // namespace
}  // namespace detail

Result<BooleanArray> compare(const Operand& left, CompareOp op, const Operand& right,
                             CompareOptions options, MemoryPool* pool) {
  return detail::with_predicate(
      options, pool, [&, op](auto& predicate) { return predicate.bind(left, op, right); },
      detail::evaluated(pool));
}

Result<BooleanArray> between(const Array& values, const Operand& low, const Operand& high,
                             CompareOptions options, MemoryPool* pool) {
  return detail::with_predicate(
      options, pool, [&](auto& predicate) { return predicate.bind_range(values, low, high); },
      detail::evaluated(pool));
}

Result<BooleanArray> not_distinct(const Operand& left, const Operand& right, CompareOptions options,
                                  MemoryPool* pool) {
  return detail::compare_with_nulls(left, CompareOp::kEq, right, options, pool);
}

Result<BooleanArray> distinct(const Operand& left, const Operand& right, CompareOptions options,
                              MemoryPool* pool) {
  return detail::compare_with_nulls(left, CompareOp::kNeq, right, options, pool);
}

Result<BooleanArray> narrow(const Operand& mask, const Operand& left, CompareOp op,
                            const Operand& right, CompareOptions options, MemoryPool* pool) {
  return detail::with_predicate(
      options, pool, [&](auto& predicate) { return predicate.bind(left, op, right); },
      [&](const auto& predicate) { return detail::narrow_mask(mask, predicate, pool); });
}

Result<BooleanArray> narrow(const Operand& mask, const Array& values, const Operand& low,
                            const Operand& high, CompareOptions options, MemoryPool* pool) {
  return detail::with_predicate(
      options, pool, [&](auto& predicate) { return predicate.bind_range(values, low, high); },
      [&](const auto& predicate) { return detail::narrow_mask(mask, predicate, pool); });
}

}  // namespace lanewise
