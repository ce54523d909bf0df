// Closures that can fail or give a null. They see only rows in which no input is null, in order.
//
// A null in any input gives a null. A `try_` closure returns a `Result`; the first error ends the
// kernel, and gets its `row` set. The other errors, the result's type and the reuse of memory are
// as in `closure.h`.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "lanewise/compute/closure.h"
#include "lanewise/span/map_optional.h"
#include "lanewise/span/valid_rows.h"

namespace lanewise {

namespace detail {

/// Calls `step(row)` on the valid rows of `out` until it returns false. With `kZeroNulls` it zeroes
/// the other slots, so that new memory is never left undefined.
template <bool kZeroNulls, class Out, class Step>
void for_each_valid_row(Out& out, Step step) {
  using Value = typename Out::Value;
  constexpr size_t kBits = std::same_as<Value, bool> ? 1 : 8 * sizeof(Value);

  const size_t length = out.length();
  const span::BitSpan validity = out.validity().bits();
  uint8_t* values = writable(out.data().values.data());
  run_on_active_target([=]() LANEWISE_LOOP {
    for (size_t start = 0; start < length; start += kPartRows) {
      const size_t size = smaller(kPartRows, length - start);
      const ValidRows rows(validity, start, size);
      if (rows.size() == size) {
        LANEWISE_UNROLL
        for (size_t row = start; row < start + size; ++row) {
          if (!step(row)) return;
        }
      } else {
        if (kZeroNulls) std::memset(values + start * kBits / 8, 0, span::bytes_for(size * kBits));
        LANEWISE_UNROLL
        for (const uint32_t row : rows.list()) {
          if (!step(start + row)) return;
        }
      }
    }
  });
}

template <bool kIsNew, class Out, class Closure, class... In>
Status try_rows(Out& out, const Closure& closure, const In*... inputs) {
  Status status;
  for_each_valid_row<kIsNew>(out,
                             [=, &status, f = hold(closure), rows = writable(out)](size_t row) {
                               auto result = f(inputs[row]...);
                               if (!result) [[unlikely]] {
                                 result.error().row = row;
                                 status = tl::unexpected<Error>(std::move(result.error()));
                                 return false;
                               }
                               if constexpr (std::same_as<Out, BooleanArray>) {
                                 rows.set(row, *result);
                               } else {
                                 rows[row] = *result;
                               }
                               return true;
                             });
  return status;
}

template <class Closure, class... In>
auto try_map(const Closure& closure, MemoryPool* pool, const PrimitiveArray<In>&... inputs) {
  using Out = typename ResultOf<Closure, In...>::value_type;
  const auto work = [&](ArrayOf<Out>& out) {
    return try_rows<true>(out, closure, inputs.values().data()...);
  };
  return into_new<ArrayOf<Out>>(result_type<Out>(inputs...), pool, work, inputs...);
}

template <class Closure, class T, class... In>
MutResult<PrimitiveArray<T>> try_map_mut(const Closure& closure, MemoryPool* pool,
                                         PrimitiveArray<T>& target,
                                         const PrimitiveArray<In>&... others) {
  static_assert(std::same_as<ResultOf<Closure, T, In...>, Result<T>>,
                "a closure that works in place must return a Result of its first argument's type");
  const auto work = [&](PrimitiveArray<T>& out) {
    return try_rows<false>(out, closure, out.values().data(), others.values().data()...);
  };
  return in_place(target, pool, work, others...);
}

}  // namespace detail

/// `closure(array[i])`, which returns a `Result`. Allocates.
template <class T, class Closure>
auto try_unary(const PrimitiveArray<T>& array, const Closure& closure, MemoryPool* pool = nullptr) {
  return detail::try_map(closure, pool, array);
}

/// `closure(left[i], right[i])`, which returns a `Result`. Allocates.
template <class T, class U, class Closure>
auto try_binary(const PrimitiveArray<T>& left, const PrimitiveArray<U>& right,
                const Closure& closure, MemoryPool* pool = nullptr) {
  return detail::try_map(closure, pool, left, right);
}

/// `try_unary` in the array's own memory. An error from the closure consumes the array.
template <class T, class Closure>
MutResult<PrimitiveArray<T>> try_unary_mut(PrimitiveArray<T>&& array, const Closure& closure) {
  return detail::try_map_mut(closure, nullptr, array);
}

/// `try_binary` in the left array's memory. An error from the closure consumes that array.
template <class T, class U, class Closure>
MutResult<PrimitiveArray<T>> try_binary_mut(PrimitiveArray<T>&& left,
                                            const PrimitiveArray<U>& right, const Closure& closure,
                                            MemoryPool* pool = nullptr) {
  return detail::try_map_mut(closure, pool, left, right);
}

/// `try_unary_mut` for a sole owner, else `try_unary`, after whose errors the array comes back
/// intact.
template <class T, class Closure>
MutResult<PrimitiveArray<T>> try_unary_mut_or_clone(PrimitiveArray<T>&& array,
                                                    const Closure& closure,
                                                    MemoryPool* pool = nullptr) {
  if (array.is_reusable()) return try_unary_mut(std::move(array), closure);
  return detail::instead_of(array, try_unary(array, closure, pool));
}

/// `try_binary_mut` for a sole owner, else `try_binary`, likewise.
template <class T, class U, class Closure>
MutResult<PrimitiveArray<T>> try_binary_mut_or_clone(PrimitiveArray<T>&& left,
                                                     const PrimitiveArray<U>& right,
                                                     const Closure& closure,
                                                     MemoryPool* pool = nullptr) {
  if (left.is_reusable()) return try_binary_mut(std::move(left), right, closure, pool);
  return detail::instead_of(left, try_binary(left, right, closure, pool));
}

/// `closure(array[i])`, which returns a `std::optional`; an empty one gives a null. Allocates the
/// values and the validity.
template <class T, class Closure>
auto unary_opt(const PrimitiveArray<T>& array, const Closure& closure, MemoryPool* pool = nullptr) {
  using Out = typename detail::ResultOf<Closure, T>::value_type;
  const auto work = [&](ArrayOf<Out>& out) -> Status {
    Result<Bitmap> validity = detail::allocate_bitmap(array.length(), pool);
    if (!validity) return tl::unexpected(std::move(validity.error()));
    detail::map_optional(closure, array.values().data(), array.validity().bits(),
                         detail::writable(out), validity->mutable_bits());
    out.data(detail::Unchecked()).validity = std::move(*validity);
    return {};
  };
  return detail::into_new<ArrayOf<Out>>(detail::result_type<Out>(array), pool, work, array);
}

}  // namespace lanewise
