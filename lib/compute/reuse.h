// Writing a named kernel's result over an operand that was moved in, where that may be done.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "base/errors.h"
#include "compute/new_output.h"
#include "lanewise/compute/operand.h"

namespace lanewise::detail {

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

[[gnu::noinline]] inline void empty(Array& array) { const Array consumed = std::move(array); }

/// Empties an operand that was moved in, so that it stops sharing memory with the result.
inline void consume(const Operand& operand) {
  if (Array* moved = operand.moved()) empty(*moved);
}

// The two parts of `into_operand_or_new`. A result is built where the caller receives it only in a
// function that returns nothing else.

template <class Out, class Work>
[[gnu::noinline]] Result<Out> into_donor(Array& donor, const DataType& type, const Operand& left,
                                         const Operand& right, Inputs columns, MemoryPool* pool,
                                         Work work) {
  LANEWISE_TRY(prepare_in_place(donor, columns, pool));
  Status done = work(donor);
  donor.data(Unchecked()).type = type;  // A boolean donor may be of an extension type.
  return [&] {
    Result<Out> result(tl::in_place, Unchecked(), std::move(donor.data(Unchecked())));
    if (!done) set_failure(result, done);
    consume(left);
    consume(right);
    return result;
  }();
}

template <class Out, size_t kCount, class Work>
LANEWISE_INLINE Result<Out> into_new_array(const DataType& type, const Operand& left,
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

/// Runs `work(out)`, which returns a `Status`, on an array of `type` that is null wherever one of
/// `columns` is: a moved-in operand if one may be overwritten, else a new array. Then it empties
/// the operands that were moved in.
template <class Out, size_t kCount, class Work>
LANEWISE_INLINE Result<Out> into_operand_or_new(const DataType& type, const Operand& left,
                                                const Operand& right,
                                                const std::array<const Array*, kCount>& columns,
                                                MemoryPool* pool, Work work) {
  Array* donor = donor_of(left);
  if (donor == nullptr) donor = donor_of(right);
  if (donor != nullptr) return into_donor<Out>(*donor, type, left, right, columns, pool, work);
  return into_new_array<Out>(type, left, right, columns, pool, work);
}

}  // namespace lanewise::detail
