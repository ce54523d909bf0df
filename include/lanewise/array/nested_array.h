// Typed arrays of strings and of nested values. Each covers every layout of its kind, and every
// `row` must be below `length()`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "lanewise/array/array.h"

namespace lanewise {

/// Strings or binaries: plain, large, views or fixed-size.
class BytesArray : public detail::TypedArray<BytesArray> {
 public:
  using TypedArray::TypedArray;

  /// A view into the array's buffers, or nothing for a null.
  std::optional<std::string_view> operator[](size_t row) const;

  static bool holds(const DataType& type) { return is_bytes(type.id()); }
  static std::string_view kind() { return "string or binary"; }
};

template <>
struct detail::ArrayFor<std::string_view> {
  using Type = BytesArray;
};

/// Lists: plain, large, views or fixed-size, and maps as lists of their entries.
class ListArray : public detail::TypedArray<ListArray> {
 public:
  using TypedArray::TypedArray;

  /// The row's items, or nothing for a null.
  std::optional<Array> operator[](size_t row) const;

  static bool holds(const DataType& type) { return is_list(type.id()); }
  static std::string_view kind() { return "list or map"; }
};

class StructArray : public detail::TypedArray<StructArray> {
 public:
  using TypedArray::TypedArray;

  /// The values of one field for this array's rows. The struct's own nulls are not applied.
  /// It has that `field()`, which is nullable if the struct has a validity.
  [[nodiscard]] Array column(size_t index) const;
  /// The first field of that name. Fails with `kInvalid` if there is none.
  [[nodiscard]] Result<Array> column(std::string_view name) const;

  static bool holds(const DataType& type) { return type.id() == TypeId::kStruct; }
  static std::string_view kind() { return "struct"; }
};

/// Unions, sparse or dense.
class UnionArray : public detail::TypedArray<UnionArray> {
 public:
  using TypedArray::TypedArray;

  [[nodiscard]] int8_t type_id(size_t row) const;
  /// The one row of the child that holds this row's value.
  [[nodiscard]] Array value(size_t row) const;

  static bool holds(const DataType& type) { return is_union(type.id()); }
  static std::string_view kind() { return "union"; }
};

class DictionaryArray : public detail::TypedArray<DictionaryArray> {
 public:
  using TypedArray::TypedArray;

  [[nodiscard]] Array keys() const;
  [[nodiscard]] const Array& dictionary() const { return children()[0]; }

  static bool holds(const DataType& type) { return type.id() == TypeId::kDictionary; }
  static std::string_view kind() { return "dictionary"; }
};

class RunEndArray : public detail::TypedArray<RunEndArray> {
 public:
  using TypedArray::TypedArray;

  /// All runs, also those outside a slice. Their ends count from before `offset()`.
  [[nodiscard]] const Array& run_ends() const { return children()[0]; }
  [[nodiscard]] const Array& values() const { return children()[1]; }
  /// The position in `values()` of a row, by binary search.
  [[nodiscard]] size_t run_of(size_t row) const;

  static bool holds(const DataType& type) { return type.id() == TypeId::kRunEndEncoded; }
  static std::string_view kind() { return "run_end_encoded"; }
};

}  // namespace lanewise
