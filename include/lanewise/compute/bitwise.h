// The caller's closure over the 64-bit words of a `BooleanArray` or a `Bitmap`, at any bit offset
// on either side.
//
// The closure takes and returns `uint64_t`, and must treat each bit alone. A null in either input
// gives a null. In place, the bits outside a slice keep their value.
//
// Errors: `kLengthMismatch`, `kOutOfMemory`, and for the `_mut` forms `kShared`.
#pragma once

#include <concepts>
#include <utility>

#include "lanewise/compute/output.h"
#include "lanewise/span/bitwise.h"

namespace lanewise {

template <class T>
concept BitColumn = std::same_as<T, BooleanArray> || std::same_as<T, Bitmap>;

namespace detail {

inline bool is_reusable(const BooleanArray& array) { return array.is_reusable(); }
inline bool is_reusable(const Bitmap& bitmap) {
  return bitmap.buffer().is_sole_owner() || bitmap.length() == 0;
}

template <class Closure, class... Others>
Result<BooleanArray> map_bits(const Closure& closure, MemoryPool* pool, const BooleanArray& first,
                              const Others&... others) {
  const auto work = [&](BooleanArray& out) {
    map_words<false>(closure, writable(out.bits()), first.bits(), others.bits()...);
    return Status();
  };
  return into_new<BooleanArray>(first.type(), pool, work, first, others...);
}

template <class Closure, class... Others>
LANEWISE_INLINE MutResult<BooleanArray> map_bits_mut(const Closure& closure, MemoryPool* pool,
                                                     BooleanArray& target,
                                                     const Others&... others) {
  const auto work = [&](BooleanArray& out) {
    map_words<true>(closure, writable(out.bits()), others.bits()...);
    return Status();
  };
  return in_place(target, pool, work, others...);
}

template <class Closure, class... Other>
Result<Bitmap> map_bits(const Closure& closure, MemoryPool* pool, const Bitmap& first,
                        const Other&... other) {
  if constexpr (sizeof...(Other) > 0) {
    if (((other.length() != first.length()) || ...)) {
      return lengths_differ(first.length(), other.length()...);
    }
  }
  Result<Bitmap> out = allocate_bitmap(first.length(), pool);
  if (out) map_words<false>(closure, writable(out->bits()), first.bits(), other.bits()...);
  return out;
}

template <class Closure, class... Other>
MutResult<Bitmap> map_bits_mut(const Closure& closure, MemoryPool* /*pool*/, Bitmap& target,
                               const Other&... other) {
  if constexpr (sizeof...(Other) > 0) {
    if (((other.length() != target.length()) || ...)) {
      return refuse(lengths_differ(target.length(), other.length()...).value(), target);
    }
  }
  if (!is_reusable(target)) return refuse(is_shared().value(), target);
  map_words<true>(closure, writable(target.bits()), other.bits()...);
  return std::move(target);
}

}  // namespace detail

/// `closure(word)`. Allocates.
template <BitColumn Bits, class Closure>
Result<Bits> bitwise_unary(const Bits& bits, const Closure& closure, MemoryPool* pool = nullptr) {
  return detail::map_bits(closure, pool, bits);
}

/// `closure(left_word, right_word)`. Allocates.
template <BitColumn Bits, class Closure>
Result<Bits> bitwise_binary(const Bits& left, const Bits& right, const Closure& closure,
                            MemoryPool* pool = nullptr) {
  return detail::map_bits(closure, pool, left, right);
}

/// `bitwise_unary` in the input's own memory. If that is shared, it refuses and hands it back.
template <BitColumn Bits, class Closure>
MutResult<Bits> bitwise_unary_mut(Bits&& bits, const Closure& closure) {
  return detail::map_bits_mut(closure, nullptr, bits);
}

/// `bitwise_binary` in the left input's memory. If that is shared, it refuses and hands it back.
template <BitColumn Bits, class Closure>
MutResult<Bits> bitwise_binary_mut(Bits&& left, const Bits& right, const Closure& closure,
                                   MemoryPool* pool = nullptr) {
  return detail::map_bits_mut(closure, pool, left, right);
}

/// `bitwise_unary_mut` for a sole owner, else `bitwise_unary`.
template <BitColumn Bits, class Closure>
MutResult<Bits> bitwise_unary_mut_or_clone(Bits&& bits, const Closure& closure,
                                           MemoryPool* pool = nullptr) {
  if (detail::is_reusable(bits)) return detail::map_bits_mut(closure, pool, bits);
  return detail::instead_of(bits, bitwise_unary(bits, closure, pool));
}

/// `bitwise_binary_mut` for a sole owner, else `bitwise_binary`.
template <BitColumn Bits, class Closure>
MutResult<Bits> bitwise_binary_mut_or_clone(Bits&& left, const Bits& right, const Closure& closure,
                                            MemoryPool* pool = nullptr) {
  if (detail::is_reusable(left)) return detail::map_bits_mut(closure, pool, left, right);
  return detail::instead_of(left, bitwise_binary(left, right, closure, pool));
}

}  // namespace lanewise
