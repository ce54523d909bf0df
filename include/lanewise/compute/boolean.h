// Logic on boolean arrays, at any bit offsets. The result is plain boolean, even of an extension
// type.
//
// An input may be a scalar or `true` or `false`, and the memory of one that is moved in is reused:
// see `Operand`. Errors: `kTypeMismatch`, `kLengthMismatch`, `kOutOfMemory`.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>

#include "lanewise/compute/operand.h"
#include "lanewise/span/boolean.h"

namespace lanewise {

/// These give a null where an input is null.
Result<BooleanArray> and_(const Operand& left, const Operand& right, MemoryPool* pool = nullptr);
Result<BooleanArray> or_(const Operand& left, const Operand& right, MemoryPool* pool = nullptr);
Result<BooleanArray> xor_(const Operand& left, const Operand& right, MemoryPool* pool = nullptr);
/// `left AND NOT right`.
Result<BooleanArray> and_not(const Operand& left, const Operand& right, MemoryPool* pool = nullptr);
Result<BooleanArray> not_(const Operand& input, MemoryPool* pool = nullptr);

/// SQL's AND of any number of inputs, in one pass: false AND null is false. With no input at all
/// there is no length, and it fails with `kInvalid`.
Result<BooleanArray> all_of(std::initializer_list<Operand> inputs, MemoryPool* pool = nullptr);
Result<BooleanArray> all_of(std::span<const BooleanArray> inputs, MemoryPool* pool = nullptr);
Result<BooleanArray> all_of(std::span<const Array> inputs, MemoryPool* pool = nullptr);

/// SQL's OR likewise: true OR null is true.
Result<BooleanArray> any_of(std::initializer_list<Operand> inputs, MemoryPool* pool = nullptr);
Result<BooleanArray> any_of(std::span<const BooleanArray> inputs, MemoryPool* pool = nullptr);
Result<BooleanArray> any_of(std::span<const Array> inputs, MemoryPool* pool = nullptr);

/// `all_of` and `any_of` of two.
inline Result<BooleanArray> and_kleene(const Operand& left, const Operand& right,
                                       MemoryPool* pool = nullptr) {
  return all_of({left, right}, pool);
}
inline Result<BooleanArray> or_kleene(const Operand& left, const Operand& right,
                                      MemoryPool* pool = nullptr) {
  return any_of({left, right}, pool);
}

/// Whether each row of an array of any type is logically null. The result has no nulls;
/// `is_not_null` shares the array's validity where it can.
Result<BooleanArray> is_null(const Array& array, MemoryPool* pool = nullptr);
Result<BooleanArray> is_not_null(const Array& array, MemoryPool* pool = nullptr);

/// These skip nulls, so of no rows `any` is false and `all` is true.
inline size_t true_count(const BooleanArray& array) {
  return detail::count_set(array.bits(), array.validity().bits());
}
inline bool any(const BooleanArray& array) {
  return detail::has_bit(true, array.bits(), array.validity().bits());
}
inline bool all(const BooleanArray& array) {
  return !detail::has_bit(false, array.bits(), array.validity().bits());
}

}  // namespace lanewise
