// The caller's closure over fixed-width arrays, inlined into a loop for each target.
//
// A null in any input gives a null. The closure runs on every slot, nulls too, in no set order.
// So it must be total: for one that can fail or trap, see `try_closure.h`. If it returns the first
// input's C++ type, the result keeps that input's `DataType`; if it returns `bool`, the result is a
// `BooleanArray`. It is copied and called as const, so keep any state behind a reference.
//
// Errors: `kLengthMismatch`, `kOutOfMemory`, and for the `_mut` forms `kShared`.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "lanewise/compute/output.h"
#include "lanewise/span/closure.h"

namespace lanewise {

namespace detail {

template <class T, class Closure, class... In>
MutResult<PrimitiveArray<T>> map_mut(const Closure& closure, MemoryPool* pool,
                                     PrimitiveArray<T>& target,
                                     const PrimitiveArray<In>&... others) {
  const auto work = [&](PrimitiveArray<T>& out) {
    map_values_in_place(closure, out.length(), writable(out.values().data()),
                        others.values().data()...);
    return Status();
  };
  return in_place(target, pool, work, others...);
}

}  // namespace detail

/// `closure(inputs[i]...)` for any number of inputs, in one pass. Allocates.
template <class Closure, class... In>
  requires(sizeof...(In) > 0)
auto map(MemoryPool* pool, const Closure& closure, const PrimitiveArray<In>&... inputs) {
  using Out = detail::ResultOf<Closure, In...>;
  static_assert(FixedWidth<Out> || std::same_as<Out, bool>,
                "the closure must return bool or a type that a PrimitiveArray holds");
  const auto work = [&](ArrayOf<Out>& out) {
    if constexpr (std::same_as<Out, bool>) {
      detail::map_to_bits(closure, detail::writable(out.bits()), inputs.values().data()...);
    } else {
      detail::map_values(closure, out.length(), detail::writable(out.values().data()),
                         inputs.values().data()...);
    }
    return Status();
  };
  return detail::into_new<ArrayOf<Out>>(detail::result_type<Out>(inputs...), pool, work, inputs...);
}

template <class Closure, class... In>
  requires std::invocable<const Closure&, In...>
auto map(const Closure& closure, const PrimitiveArray<In>&... inputs) {
  return map(static_cast<MemoryPool*>(nullptr), closure, inputs...);
}

/// `closure(array[i])`. Allocates the values and shares the validity.
template <class T, class Closure>
auto unary(const PrimitiveArray<T>& array, const Closure& closure, MemoryPool* pool = nullptr) {
  return map(pool, closure, array);
}

/// `closure(left[i], right[i])`. Allocates.
template <class T, class U, class Closure>
auto binary(const PrimitiveArray<T>& left, const PrimitiveArray<U>& right, const Closure& closure,
            MemoryPool* pool = nullptr) {
  return map(pool, closure, left, right);
}

/// `unary` in the array's own memory. If that is shared, it refuses and hands the array back.
template <class T, class Closure>
MutResult<PrimitiveArray<T>> unary_mut(PrimitiveArray<T>&& array, const Closure& closure) {
  return detail::map_mut(closure, nullptr, array);
}

/// `binary` in the left array's memory. If that is shared, it refuses and hands the array back. It
/// allocates only a validity, and only if both sides have nulls and the left one's bitmap is
/// shared.
template <class T, class U, class Closure>
MutResult<PrimitiveArray<T>> binary_mut(PrimitiveArray<T>&& left, const PrimitiveArray<U>& right,
                                        const Closure& closure, MemoryPool* pool = nullptr) {
  return detail::map_mut(closure, pool, left, right);
}

/// `unary_mut` for a sole owner, else `unary`. It never copies first.
template <class T, class Closure>
MutResult<PrimitiveArray<T>> unary_mut_or_clone(PrimitiveArray<T>&& array, const Closure& closure,
                                                MemoryPool* pool = nullptr) {
  if (array.is_reusable()) return unary_mut(std::move(array), closure);
  return detail::instead_of(array, unary(array, closure, pool));
}

/// `binary_mut` for a sole owner, else `binary`. It never copies first.
template <class T, class U, class Closure>
MutResult<PrimitiveArray<T>> binary_mut_or_clone(PrimitiveArray<T>&& left,
                                                 const PrimitiveArray<U>& right,
                                                 const Closure& closure,
                                                 MemoryPool* pool = nullptr) {
  if (left.is_reusable()) return binary_mut(std::move(left), right, closure, pool);
  return detail::instead_of(left, binary(left, right, closure, pool));
}

}  // namespace lanewise
