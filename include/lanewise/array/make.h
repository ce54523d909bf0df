// Arrays from C++ values, which are copied.
//
//     make_array<int32_t>({1, null, 2});
//     make_array<int32_t>(days, TypeId::kDate32);
//     make_array<std::string_view>({"a", null}, TypeId::kStringView);
//
// These fail with `kTypeMismatch` if the type does not store such values, with `kInvalid` for
// impossible parameters or contents, with `kTooLarge`, and with `kOutOfMemory`.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "lanewise/array/nested_array.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise {

inline constexpr std::nullopt_t null = std::nullopt;

/// What `make_array` and `Scalar` take.
template <class T>
concept ArrayValue = FixedWidth<T> || std::same_as<T, bool> || std::same_as<T, std::string_view>;

namespace detail {

template <ArrayValue T>
DataType default_type() {
  if constexpr (FixedWidth<T>) {
    return DataType::of<T>();
  } else {
    return std::same_as<T, bool> ? TypeId::kBoolean : TypeId::kString;
  }
}

/// A value or a null for an array of `T`. A number of another type is rounded for a float, and must
/// otherwise be exact: 300 never becomes 44.
template <ArrayValue T>
struct Element {
  std::optional<T> value;
  bool is_exact = true;

  Element(std::nullopt_t /*null*/) {}
  Element(T own) : value(own) {}
  template <class U>
    requires(std::is_convertible_v<const U&, T> && !std::same_as<U, T>)
  Element(const U& other) {
    constexpr bool kIsNumber = AnyInteger<U> || std::floating_point<U>;
    if constexpr (kIsNumber && std::floating_point<T>) {
      value = static_cast<T>(other);
    } else if constexpr (std::same_as<U, __uint128_t> && std::same_as<T, Int128>) {
      is_exact = other >> 127 == 0;
      value = other;
    } else if constexpr (kIsNumber && std::integral<T>) {
      // A long double holds every 64-bit integer exactly.
      const auto wide = static_cast<long double>(other);
      is_exact = wide >= std::numeric_limits<T>::min() && wide <= std::numeric_limits<T>::max() &&
                 static_cast<long double>(static_cast<T>(wide)) == wide;
      if (is_exact) value = static_cast<T>(wide);
    } else {
      value = other;
    }
  }
  template <class U>
  Element(const std::optional<U>& other)
      : Element(other ? Element(*other) : Element(std::nullopt)) {}
};

Failure inexact_element(size_t row, const DataType& type);

/// A flat array with room for its values, and with `nullable` for its validity, both unwritten.
Result<Array> allocate_flat(DataType type, size_t length, bool nullable, MemoryPool* pool);

Result<Array> make_bytes(DataType type, std::span<const std::optional<std::string_view>> values,
                         MemoryPool* pool);

template <class Range>
Result<Array> make_texts(DataType type, const Range& values, MemoryPool* pool) {
  using Given = decltype(*std::begin(values));
  if constexpr (std::is_lvalue_reference_v<Given>) {
    std::vector<std::optional<std::string_view>> views;
    for (const auto& element : values) views.push_back(Element<std::string_view>(element).value);
    return make_bytes(std::move(type), views, pool);
  } else {
    // A range that makes its strings keeps none of them alive.
    std::vector<std::remove_cvref_t<Given>> held;
    for (auto&& element : values) held.push_back(std::move(element));
    return make_texts(std::move(type), held, pool);
  }
}

template <class T, class Range>
Result<Array> make_flat(DataType type, const Range& values, MemoryPool* pool) {
  if (Status valid = type.validate(); !valid) return tl::unexpected(std::move(valid.error()));
  bool nullable = false;
  for (size_t row = 0; const auto& given : values) {
    const Element<T> element(given);
    if (!element.is_exact) return inexact_element(row, type);
    nullable = nullable || !element.value;
    ++row;
  }
  Result<Array> array = allocate_flat(std::move(type), std::size(values), nullable, pool);
  if (!array) return array;
  size_t row = 0;
  for (const auto& element : values) {
    const std::optional<T> value = Element<T>(element).value;
    if (nullable) writable(array->validity().bits()).set(row, value.has_value());
    if constexpr (std::same_as<T, bool>) {
      writable(bits_of(*array)).set(row, value.value_or(false));
    } else {
      store<T>(writable(array->data().values.data()), row, value.value_or(T{}));
    }
    ++row;
  }
  return array;
}

}  // namespace detail

/// An array of any sized range of values or `std::optional` ones. Fails with `kInexact` for a
/// number that an integer `T` cannot hold.
template <ArrayValue T, class Range = std::initializer_list<detail::Element<T>>>
Result<ArrayOf<T>> make_array(const Range& values, DataType type = detail::default_type<T>(),
                              MemoryPool* pool = nullptr) {
  if (!ArrayOf<T>::holds(type)) return detail::not_a(type, ArrayOf<T>::kind());
  if constexpr (std::same_as<T, std::string_view>) {
    return detail::typed<BytesArray>(detail::make_texts(std::move(type), values, pool));
  } else {
    return detail::typed<ArrayOf<T>>(detail::make_flat<T>(std::move(type), values, pool));
  }
}

/// `length` nulls of any type. The fields that hold those of a union or of runs become nullable.
Result<Array> make_nulls(const DataType& type, size_t length, MemoryPool* pool = nullptr);

}  // namespace lanewise
