// What an element-wise kernel checks, and where it writes: over an array that it was handed, or
// into new memory.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "lanewise/array/primitive_array.h"

namespace lanewise {

/// The error of a `_mut` or `_mut_or_clone` kernel, with the array that was moved in. That is
/// intact, unless the error came in the middle of in-place work: then it is empty, of the same
/// type.
template <class A>
struct Refusal : Error {
  A array;
};

template <class A>
using MutResult = tl::expected<A, Refusal<A>>;

namespace detail {

using Inputs = std::span<const Array* const>;

/// The rows of an array that a kernel has made, or may overwrite.
template <class T>
std::span<T> writable(const PrimitiveArray<T>& array) {
  return {writable(array.values().data()), array.length()};
}
inline span::MutableBitSpan writable(const BooleanArray& array) { return writable(array.bits()); }

Failure lengths_differ(size_t left, size_t right);
Failure is_shared();

Status check_mask_length(size_t mask_length, size_t length);

/// Fails unless `mask` is boolean and has `length` rows.
inline Status check_mask(const Array& mask, size_t length) {
  if (!BooleanArray::holds(mask.type())) return not_a(mask.type(), "a mask of boolean");
  return mask.length() == length ? Status() : check_mask_length(mask.length(), length);
}

/// Gives `out`, an empty flat array of the result's type, unwritten values and the validity of a
/// result that is null wherever an input is.
Status prepare_output(Array& out, Inputs inputs, MemoryPool* pool);

/// Checks that `target` may be overwritten, and makes it null wherever another input is. If it
/// fails, `target` is unchanged.
Status prepare_in_place(Array& target, Inputs others, MemoryPool* pool);

/// Whether `prepare_in_place` would have nothing to do.
template <class... Others>
bool is_ready_in_place(const Array& target, const Others&... others) {
  return target.is_reusable() && !target.data().extras &&
         ((others.length() == target.length() && !others.has_validity()) && ...);
}

template <class A>
[[gnu::cold, gnu::noinline]] MutResult<A> refuse(Error&& error, A& array) {
  return tl::unexpected(Refusal<A>{std::move(error), std::move(array)});
}

/// For a result that was built where the caller receives it, which spares moving an array.
template <class T>
[[gnu::cold, gnu::noinline]] void set_failure(Result<T>& result, Status& failed) {
  result = tl::unexpected(std::move(failed.error()));
}

/// Runs `work(out)`, which returns a `Status`, on a new array of `type`.
template <class Out, class Work, class... In>
Result<Out> into_new(DataType type, MemoryPool* pool, Work work, const In&... inputs) {
  Result<Out> result(tl::in_place, Unchecked(), ArrayData{std::move(type)});
  const std::array<const Array*, sizeof...(In)> arrays{&inputs...};
  if (Status ready = prepare_output(*result, arrays, pool); !ready) [[unlikely]] {
    set_failure(result, ready);
  } else if (Status done = work(*result); !done) [[unlikely]] {
    set_failure(result, done);
  }
  return result;
}

/// Runs `work(target)`, which returns a `Status`, or refuses.
template <class A, class Work, class... Others>
LANEWISE_INLINE MutResult<A> in_place(A& target, MemoryPool* pool, Work work,
                                      const Others&... others) {
  if (!is_ready_in_place(target, others...)) {
    const std::array<const Array*, sizeof...(Others)> arrays{&others...};
    Status ready = prepare_in_place(target, arrays, pool);
    if (!ready) return refuse(std::move(ready.error()), target);
  }
  if (Status done = work(target); !done) [[unlikely]] {
    target.data(Unchecked()) = {target.type()};
    return refuse(std::move(done.error()), target);
  }
  return MutResult<A>(tl::in_place, Unchecked(), static_cast<Array&&>(target));
}

/// The end of a `_mut_or_clone` kernel that found `source` shared and computed `result` from it.
template <class A>
MutResult<A> instead_of(A& source, Result<A> result) {
  if (!result) return refuse(std::move(result.error()), source);
  source = {};
  return std::move(*result);
}

/// A result of `Out` values keeps the first input's type if that stores `Out` too.
template <class Out, class First, class... Rest>
DataType result_type(const PrimitiveArray<First>& first, const Rest&... /*rest*/) {
  if constexpr (std::same_as<Out, First>) {
    return first.type();
  } else if constexpr (std::same_as<Out, bool>) {
    return TypeId::kBoolean;
  } else {
    return DataType::of<Out>();
  }
}

}  // namespace detail
}  // namespace lanewise
