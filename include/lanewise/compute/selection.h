// Choosing rows, of every type. The result has the input's type, static and dynamic. Views,
// list views and dictionaries keep sharing their data.
//
// A mask is a boolean array as long as the values. Errors: `kTypeMismatch`, `kLengthMismatch`,
// `kOutOfMemory`, and `kTooLarge` for a result that its type's offsets cannot address. So is a
// list, union or run-end array with more than `kMaxIndexedRows` rows in a child. All of them leave
// every input intact.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>

#include "lanewise/compute/operand.h"

namespace lanewise {

/// A mask with its nulls resolved and its rows counted and listed, to filter many columns.
class PreparedMask {
 public:
  [[nodiscard]] const Bitmap& bits() const { return bits_; }
  /// The rows that it keeps.
  [[nodiscard]] const UInt32Array& indices() const { return indices_; }

 private:
  PreparedMask(Bitmap bits, UInt32Array indices)
      : bits_(std::move(bits)), indices_(std::move(indices)) {}
  friend Result<PreparedMask> prepare_mask(const Array&, MemoryPool*);

  Bitmap bits_;
  UInt32Array indices_;
};

/// A null in `mask` drops its row. Allocates the list of rows, and the bits if there are nulls.
Result<PreparedMask> prepare_mask(const Array& mask, MemoryPool* pool = nullptr);

namespace detail {
Result<Array> filter(const Operand& values, const Array& mask, MemoryPool* pool);
Result<Array> filter(const Operand& values, const PreparedMask& mask, MemoryPool* pool);
Result<Array> take(const Array& values, const Array& indices, MemoryPool* pool);
Result<Array> if_else(const Array& condition, const Operand& if_true, const Operand& otherwise,
                      MemoryPool* pool);
Result<Array> nullif(const Operand& operand, const Array& mask, MemoryPool* pool);
}  // namespace detail

/// The rows where `mask`, an array or a `PreparedMask`, is true; a null drops its row. Fixed-width
/// values that are moved in are compacted in place.
template <AnyArray Values, class Mask>
Result<detail::ResultArray<Values>> filter(Values&& values, const Mask& mask,
                                           MemoryPool* pool = nullptr) {
  return detail::typed_call<detail::ResultArray<Values>>(
      [&] { return detail::filter(std::forward<Values>(values), mask, pool); });
}

/// `values[indices[i]]`, for indices of any integer type; a null index gives a null. Fails with
/// `kIndexOutOfRange` at the first that is out of bounds and not under a null. Allocates.
template <AnyArray Values>
Result<Values> take(const Values& values, const Array& indices, MemoryPool* pool = nullptr) {
  return detail::typed_call<Values>([&] { return detail::take(values, indices, pool); });
}

/// `condition[i] ? if_true[i] : otherwise[i]`; a null condition takes `otherwise`. The sides have
/// one type, and either may be a scalar, which beside a dictionary or runs may have their values'
/// type. One may be a literal, which fails with `kInexact` unless the type can hold it; two fail
/// with `kInvalid`. Fixed-width values that are moved in are reused.
template <std::convertible_to<Operand> IfTrue, std::convertible_to<Operand> Otherwise>
Result<detail::ResultArray<IfTrue, Otherwise>> if_else(const Array& condition, IfTrue&& if_true,
                                                       Otherwise&& otherwise,
                                                       MemoryPool* pool = nullptr) {
  return detail::typed_call<detail::ResultArray<IfTrue, Otherwise>>([&] {
    return detail::if_else(condition, std::forward<IfTrue>(if_true),
                           std::forward<Otherwise>(otherwise), pool);
  });
}

/// `values` with a null wherever `mask` is true; a null in the mask changes nothing. It shares the
/// values, except of unions and runs, and reuses the validity of an array that is moved in.
template <AnyArray Values>
Result<detail::ResultArray<Values>> nullif(Values&& values, const Array& mask,
                                           MemoryPool* pool = nullptr) {
  return detail::typed_call<detail::ResultArray<Values>>(
      [&] { return detail::nullif(std::forward<Values>(values), mask, pool); });
}

/// The rows of arrays of one type, in turn. Fails with `kInvalid` if there is no array. Different
/// dictionaries are joined, which fails with `kTooLarge` if valid keys name more distinct values
/// than the key type can address. Of ordered ones, the longest must have the values of the others,
/// in their order, or it fails with `kInvalid`. `if_else` joins dictionaries likewise.
Result<Array> concat(std::span<const Array> arrays, MemoryPool* pool = nullptr);
inline Result<Array> concat(std::initializer_list<Array> arrays, MemoryPool* pool = nullptr) {
  return concat(std::span(arrays), pool);
}

/// The rows where `mask` is true and not null, ascending. Allocates.
Result<UInt32Array> mask_to_indices(const Array& mask, MemoryPool* pool = nullptr);

/// A mask of `length` rows that is true at the indices, whose nulls are ignored. Fails with
/// `kIndexOutOfRange`.
Result<BooleanArray> indices_to_mask(const Array& indices, size_t length,
                                     MemoryPool* pool = nullptr);

}  // namespace lanewise
