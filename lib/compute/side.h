// An operand with its literal given a type.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "array/layout.h"
#include "base/errors.h"
#include "compute/literal.h"
#include "compute/new_output.h"
#include "lanewise/compute/operand.h"
#include "lanewise/compute/output.h"
#include "lanewise/span/views.h"

namespace lanewise::detail {

/// A column, or a scalar as an array of one row.
struct Side {
  const Array* array;
  bool is_scalar;

  const Array* operator->() const { return array; }
  /// For layouts with a `slot_width`.
  [[nodiscard]] Input input(size_t width) const { return {slot_bytes(*array, width), is_scalar}; }
};

/// The type of a dictionary's or run-end array's values, however deep, or else `type` itself.
const DataType& decoded_type(const DataType& type);

/// Resolves one operand, and holds its literal.
class SideHolder {
 public:
  SideHolder() {}  // NOLINT(modernize-use-equals-default): a default would zero the storage
  SideHolder(const SideHolder&) = delete;
  SideHolder& operator=(const SideHolder&) = delete;

  /// A literal takes the decoded type of `other`; text becomes a fixed-size binary of its length.
  /// Only `null`, which takes the very type of `other`, allocates.
  Status resolve(const Operand& operand, const Operand& other, MemoryPool* pool,
                 LiteralUse use = LiteralUse::kCompared) {
    side_ = {operand.array(), !operand.is_column()};
    return side_.array != nullptr ? Status() : resolve_literal(operand.literal(), other, pool, use);
  }

  const Side& operator*() const { return side_; }
  const Array* operator->() const { return side_.array; }

 private:
  Status resolve_literal(const Operand::Literal& literal, const Operand& other, MemoryPool* pool,
                         LiteralUse use);

  Side side_;
  alignas(8) std::array<uint8_t, sizeof(Int256)> bytes_;
  std::optional<Array> row_;
};

/// The length of a result: that of the columns, or 1 for two scalars.
inline Result<size_t> common_length(const Side& left, const Side& right) {
  if (left.is_scalar) return right->length();
  if (!right.is_scalar && left->length() != right->length()) {
    return lengths_differ(left->length(), right->length());
  }
  return left->length();
}

Failure types_differ(const DataType& left, const DataType& right);

/// The operand's array if it was moved in and its values may be overwritten, else null.
inline Array* donor_of(const Operand& operand) {
  Array* moved = operand.moved();
  return moved != nullptr && moved->is_reusable() ? moved : nullptr;
}

/// A bitmap to write a result's validity into: that of `moved`, an array that was moved in or null,
/// if nothing else holds it, or else a new one.
inline Result<Bitmap> validity_to_write(const Array* moved, size_t length, MemoryPool* pool) {
  if (moved != nullptr && moved->validity().buffer().is_sole_owner()) return moved->validity();
  return allocate_bitmap(length, pool);
}

void empty(Array& array);

/// Empties an operand that was moved in, so that it stops sharing memory with the result.
inline void consume(const Operand& operand) {
  if (Array* moved = operand.moved()) empty(*moved);
}

/// Runs `work(out)`, which returns a `Status`, on a new array of `type` that is null wherever one
/// of `columns` is. Then it empties the operands that were moved in.
template <class Out, size_t kCount, class Work>
LANEWISE_INLINE Result<Out> into_new(const DataType& type, const Operand& left,
                                     const Operand& right,
                                     const std::array<const Array*, kCount>& columns,
                                     MemoryPool* pool, Work work) {
  Result<Out> result(tl::in_place, Unchecked(), ArrayData{type});
  if (Status ready = prepare_new(*result, std::span(columns), pool); !ready) [[unlikely]] {
    set_failure(result, ready);
    return result;
  }
  if (Status done = work(*result); !done) [[unlikely]] {
    set_failure(result, done);
  }
  consume(left);
  consume(right);
  return result;
}

/// The same on `donor`, which is one of the operands.
template <class Out, class Work>
[[gnu::noinline]] Result<Out> into_donor(Array& donor, const DataType& type, const Operand& left,
                                         const Operand& right, Inputs columns, MemoryPool* pool,
                                         Work work) {
  LANEWISE_TRY(prepare_in_place(donor, columns, pool));
  Status done = work(donor);
  donor.data(Unchecked()).type = type;  // A boolean donor may be of an extension type.
  Result<Out> result(tl::in_place, Unchecked(), std::move(donor.data(Unchecked())));
  if (!done) set_failure(result, done);
  consume(left);
  consume(right);
  return result;
}

/// The same on a moved-in operand if one may be overwritten, else on a new array.
template <class Out, size_t kCount, class Work>
LANEWISE_INLINE Result<Out> into_operand_or_new(const DataType& type, const Operand& left,
                                                const Operand& right,
                                                const std::array<const Array*, kCount>& columns,
                                                MemoryPool* pool, Work work) {
  Array* donor = donor_of(left);
  if (donor == nullptr) donor = donor_of(right);
  if (donor != nullptr) return into_donor<Out>(*donor, type, left, right, columns, pool, work);
  return into_new<Out>(type, left, right, columns, pool, work);
}

}  // namespace lanewise::detail
