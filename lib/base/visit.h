// From a type chosen at run time to a C++ type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "lanewise/base/memory.h"
#include "lanewise/base/value_type.h"

namespace lanewise::detail {

template <class Function, class T, class... Rest>
LANEWISE_INLINE decltype(auto) visit_nth(size_t index, TypeList<T, Rest...> /*types*/,
                                         Function& function) {
  if constexpr (sizeof...(Rest) > 0) {
    if (index != 0) return visit_nth(index - 1, TypeList<Rest...>(), function);
  }
  return function.template operator()<T>();
}

/// Calls `function.template operator()<T>()` for the `T` of `type`, which must be in `Types`.
template <class Types = ValueTypes, class Function>
decltype(auto) visit(ValueType type, Function function) {
  return visit_nth(static_cast<size_t>(type), Types(), function);
}

template <size_t kBytes>
using SignedOfWidth = std::conditional_t<
    kBytes == 1, int8_t,
    std::conditional_t<kBytes == 2, int16_t, std::conditional_t<kBytes == 4, int32_t, int64_t>>>;

/// The integers as wide as `T`, which is 8 bytes at most.
template <class T>
using SignedLike = SignedOfWidth<sizeof(T)>;
template <class T>
using UnsignedLike = std::make_unsigned_t<SignedLike<T>>;

template <class T>
concept Float = is_float(kValueTypeOf<T>);

/// Types whose whole order fits one integer of their own width.
template <class T>
concept Narrow = Number<T> || Float<T>;
using NarrowTypes = NumberTypes::With<Float16>;
constexpr bool is_narrow(ValueType type) { return type <= ValueType::kFloat16; }

}  // namespace lanewise::detail
