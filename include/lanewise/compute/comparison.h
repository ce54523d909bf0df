// Comparisons of every type, which agree with `make_comparator` on every row that is not null.
//
//     lt(left, right, options = {}, pool = nullptr);
//
// Each side is an array, a scalar or a literal (see `Operand`), of types that `make_comparator`
// accepts. Inside a list or struct a null is a value, equal to another null. Errors:
// `kTypeMismatch`, `kLengthMismatch`, `kInexact`, `kOutOfMemory`.
#pragma once

#include "lanewise/base/order.h"
#include "lanewise/compute/operand.h"

namespace lanewise {

/// `left op right`, null where an input is null. Allocates the values; shares the validity if only
/// one side has any.
Result<BooleanArray> compare(const Operand& left, CompareOp op, const Operand& right,
                             CompareOptions options = {}, MemoryPool* pool = nullptr);

namespace detail {
template <CompareOp kOp>
struct ComparisonKernel {
  Result<BooleanArray> operator()(const Operand& left, const Operand& right,
                                  CompareOptions options = {}, MemoryPool* pool = nullptr) const {
    return compare(left, kOp, right, options, pool);
  }
};
}  // namespace detail

inline constexpr detail::ComparisonKernel<CompareOp::kEq> eq;
inline constexpr detail::ComparisonKernel<CompareOp::kNeq> neq;
inline constexpr detail::ComparisonKernel<CompareOp::kLt> lt;
inline constexpr detail::ComparisonKernel<CompareOp::kLtEq> lt_eq;
inline constexpr detail::ComparisonKernel<CompareOp::kGt> gt;
inline constexpr detail::ComparisonKernel<CompareOp::kGtEq> gt_eq;

/// `low <= values && values <= high`, null where any of the three is null. Allocates as `compare`
/// does.
Result<BooleanArray> between(const Array& values, const Operand& low, const Operand& high,
                             CompareOptions options = {}, MemoryPool* pool = nullptr);

/// `neq` and `eq` with null as a value, equal to itself. The result is new memory, with no nulls.
Result<BooleanArray> distinct(const Operand& left, const Operand& right,
                              CompareOptions options = {}, MemoryPool* pool = nullptr);
Result<BooleanArray> not_distinct(const Operand& left, const Operand& right,
                                  CompareOptions options = {}, MemoryPool* pool = nullptr);

/// `mask AND (left op right)` as a WHERE clause has it: a null counts as false, so the result has
/// none. Words of the mask that are zero cost no read of the columns; of a dictionary's keys, only
/// once fewer than a sixteenth of the rows are set. A moved-in mask is reused.
Result<BooleanArray> narrow(const Operand& mask, const Operand& left, CompareOp op,
                            const Operand& right, CompareOptions options = {},
                            MemoryPool* pool = nullptr);

/// `mask AND between(values, low, high)`, likewise.
Result<BooleanArray> narrow(const Operand& mask, const Array& values, const Operand& low,
                            const Operand& high, CompareOptions options = {},
                            MemoryPool* pool = nullptr);

}  // namespace lanewise
