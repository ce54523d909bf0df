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
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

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

/// A flat array with room for its values, and with `nullable` for its validity, both unwritten.
Result<Array> allocate_flat(DataType type, size_t length, bool nullable, MemoryPool* pool);

Result<Array> make_bytes(DataType type, std::span<const std::optional<std::string_view>> values,
                         MemoryPool* pool);

template <class T, class Range>
Result<Array> make_flat(DataType type, const Range& values, MemoryPool* pool) {
  if (Status valid = type.validate(); !valid) return tl::unexpected(std::move(valid.error()));
  bool nullable = false;
  for (const auto& value : values) nullable = nullable || !std::optional<T>(value).has_value();
  Result<Array> array = allocate_flat(std::move(type), std::size(values), nullable, pool);
  if (!array) return array;
  size_t row = 0;
  for (const auto& element : values) {
    const std::optional<T> value(element);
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

/// An array of any sized range of `T` or `std::optional<T>`.
template <ArrayValue T, class Range = std::initializer_list<std::optional<T>>>
Result<ArrayOf<T>> make_array(const Range& values, DataType type = detail::default_type<T>(),
                              MemoryPool* pool = nullptr) {
  if (!ArrayOf<T>::holds(type)) return detail::not_a(type, ArrayOf<T>::kind());
  if constexpr (std::same_as<T, std::string_view>) {
    const std::vector<std::optional<T>> views(std::begin(values), std::end(values));
    return detail::typed<BytesArray>(detail::make_bytes(std::move(type), views, pool));
  } else {
    return detail::typed<ArrayOf<T>>(detail::make_flat<T>(std::move(type), values, pool));
  }
}

/// `length` nulls of any type.
Result<Array> make_nulls(const DataType& type, size_t length, MemoryPool* pool = nullptr);

}  // namespace lanewise
