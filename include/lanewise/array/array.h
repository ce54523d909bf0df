// A column of any type.
#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "lanewise/array/bitmap.h"
#include "lanewise/array/buffer.h"
#include "lanewise/array/data_type.h"

namespace lanewise {

class Array;
struct ArrayParts;
class BooleanArray;
template <FixedWidth T>
class PrimitiveArray;

namespace detail {

struct ArrayExtras;

/// The fields of an array. Flat arrays need no other allocation than their buffers.
struct ArrayData {
  DataType type;
  size_t length = 0;
  /// Rows into the buffers, and into the children of a struct, sparse union or fixed-size list.
  size_t offset = 0;
  /// The first buffer after the validity.
  Buffer values = {};
  /// Has its own offset, so that a result can share an input's bitmap.
  Bitmap validity = {};
  Shared<ArrayExtras> extras = {};
};

template <class T>
struct ArrayFor {
  using Type = T;
};
template <FixedWidth T>
struct ArrayFor<T> {
  using Type = PrimitiveArray<T>;
};
template <>
struct ArrayFor<bool> {
  using Type = BooleanArray;
};

Failure not_a(const DataType& type, std::string_view wanted);

}  // namespace detail

/// The typed array of values of `T`; an array type stands for itself.
template <class T>
using ArrayOf = typename detail::ArrayFor<T>::Type;

/// An immutable value. Copies and slices share the buffers. A kernel writes into a buffer only if
/// the array was moved into it and nothing else holds that buffer. A moved-from array is empty.
class Array {
 public:
  /// An empty array of the null type.
  Array() = default;
  Array(detail::Unchecked /*tag*/, detail::ArrayData&& data) : data_(std::move(data)) {}
  Array(const Array&) = default;
  // Moving in and out is most of what an in-place kernel on a small batch does. Compilers will not
  // inline the implicit moves of `ArrayData`, so these go a member at a time.
  LANEWISE_INLINE Array(Array&& other) noexcept
      : data_{std::move(other.data_.type),
              detail::take_field(other.data_.length),
              detail::take_field(other.data_.offset),
              std::move(other.data_.values),
              std::move(other.data_.validity),
              std::move(other.data_.extras)} {}
  Array& operator=(const Array& other) { return *this = Array(other); }
  [[gnu::flatten]] LANEWISE_INLINE Array& operator=(Array&& other) noexcept {
    data_.type = std::move(other.data_.type);
    data_.length = detail::take_field(other.data_.length);
    data_.offset = detail::take_field(other.data_.offset);
    data_.values = std::move(other.data_.values);
    data_.validity = std::move(other.data_.validity);
    data_.extras = std::move(other.data_.extras);
    return *this;
  }

  [[gnu::flatten]] LANEWISE_INLINE ~Array() = default;

  /// An array over existing buffers, after checking all of them. Copies only a buffer that is not
  /// aligned for its values. Fails with `kInvalid`, naming the cause, or with `kOutOfMemory`.
  static Result<Array> make(ArrayParts parts, MemoryPool* pool = nullptr);

  [[nodiscard]] const DataType& type() const { return data_.type; }
  [[nodiscard]] size_t length() const { return data_.length; }

  /// Nulls are logical: a key to a null value, a null run and a union's null child are nulls.
  /// `row` must be below `length()`.
  [[nodiscard]] bool is_null(size_t row) const;
  [[nodiscard]] bool is_valid(size_t row) const { return !is_null(row); }
  /// Counts on each call, so no kernel pays for it and it is never stale.
  [[nodiscard]] size_t null_count() const;
  /// A bit for each row that is not logically null, or a default `Bitmap` if none can be. It
  /// allocates only for types whose nulls are not all in `validity()`, and may then fail with
  /// `kOutOfMemory`.
  [[nodiscard]] Result<Bitmap> logical_validity(MemoryPool* pool = nullptr) const;

  /// The stored validity, from this array's first row. A default `Bitmap` if there is none.
  [[nodiscard]] const Bitmap& validity() const { return data_.validity; }
  [[nodiscard]] bool has_validity() const { return data_.validity.buffer().data() != nullptr; }

  /// The physical layout, as `ArrayParts` describes it.
  [[nodiscard]] size_t offset() const { return data_.offset; }
  [[nodiscard]] size_t buffer_count() const;
  [[nodiscard]] const Buffer& buffer(size_t index) const;
  [[nodiscard]] std::span<const Array> children() const;

  /// Whether a kernel that is given this array by move may write its result over the values.
  [[nodiscard]] bool is_reusable() const {
    return data_.values.is_sole_owner() || data_.length == 0;
  }

  /// `count` rows from `start`, in O(1). A range that passes the end is cut there. On an rvalue it
  /// keeps sole ownership.
  [[nodiscard]] Array slice(size_t start, size_t count) const&;
  [[nodiscard]] Array slice(size_t start, size_t count) &&;

  /// The typed array: `as<Int32Array>()`, or `as<int32_t>()`. On an rvalue it keeps sole ownership.
  /// Fails with `kTypeMismatch`, leaving this array as it was.
  template <class T>
  [[nodiscard]] Result<ArrayOf<T>> as() && {
    if (!ArrayOf<T>::holds(type())) return detail::not_a(type(), ArrayOf<T>::kind());
    return ArrayOf<T>(detail::Unchecked(), std::move(*this));
  }
  template <class T>
  [[nodiscard]] Result<ArrayOf<T>> as() const& {
    return Array(*this).as<T>();
  }

  /// The same buffers as another type that stores the same values: int32 as date32, or a storage
  /// type as its extension. Fails with `kTypeMismatch` or `kInvalid`.
  [[nodiscard]] Result<Array> with_type(DataType type) const;

  /// The name, nullability and metadata that an imported column came with, and is exported with.
  /// Copies, slices and `with_type` keep them; the results of kernels do not.
  [[nodiscard]] Field field() const;
  [[nodiscard]] Array with_field(std::string name, bool nullable = true,
                                 Metadata metadata = {}) const;

  /// For the library's own kernels.
  [[nodiscard]] const detail::ArrayData& data() const { return data_; }
  [[nodiscard]] detail::ArrayData& data(detail::Unchecked /*tag*/) { return data_; }

 private:
  detail::ArrayData data_;
};

/// An array as the Arrow format lays it out. `Layout` lists the buffers of each type.
struct ArrayParts {
  DataType type;
  size_t length = 0;
  /// Rows to skip in `buffers`, and in the children of a struct, sparse union or fixed-size list.
  /// For a run-end array, logical rows.
  size_t offset = 0;
  /// Exactly `length` bits, or a default `Bitmap`.
  Bitmap validity = {};
  std::vector<Buffer> buffers = {};
  /// One for each of `type.fields()`.
  std::vector<Array> children = {};
};

/// Such as "int32 [1, null, 2]". Long arrays and lists show their first and last rows.
std::string to_string(const Array& array);
std::ostream& operator<<(std::ostream& stream, const Array& array);

namespace detail {

/// What a flat array does without.
struct ArrayExtras {
  /// Those after `ArrayData::values`.
  std::vector<Buffer> buffers = {};
  std::vector<Array> children = {};
  /// The name, nullability and metadata of a column. Its type is not used.
  std::optional<Field> field = std::nullopt;
};

}  // namespace detail

inline const Buffer& Array::buffer(size_t index) const {
  return index == 0 ? data_.values : data_.extras->buffers[index - 1];
}

inline std::span<const Array> Array::children() const {
  if (!data_.extras) return {};
  return data_.extras->children;
}

namespace detail {

/// The base of the typed array `Derived`, which adds accessors and no state. Do not assign to one
/// through an `Array&`, which would not check the type.
template <class Derived>
class TypedArray : public Array {
 public:
  LANEWISE_INLINE TypedArray(Unchecked /*tag*/, Array&& array) : Array(std::move(array)) {}
  TypedArray(Unchecked tag, ArrayData&& data) : Array(tag, std::move(data)) {}

  [[nodiscard]] Derived slice(size_t start, size_t count) const& {
    return {Unchecked(), Array::slice(start, count)};
  }
  [[nodiscard]] Derived slice(size_t start, size_t count) && {
    return {Unchecked(), static_cast<Array&&>(*this).slice(start, count)};
  }
};

/// Gives a kernel's result the static type that it is known to have.
template <class Typed>
Result<Typed> typed(Result<Array>&& result) {
  if constexpr (std::same_as<Typed, Array>) {
    return std::move(result);
  } else {
    if (!result) return tl::unexpected(std::move(result.error()));
    return Result<Typed>(tl::in_place, Unchecked(), std::move(*result));
  }
}

/// `typed(kernel())`, but an erased result is built where the caller receives it.
template <class Typed, class Kernel>
LANEWISE_INLINE Result<Typed> typed_call(Kernel kernel) {
  if constexpr (std::same_as<Typed, Array>) {
    return kernel();
  } else {
    return typed<Typed>(kernel());
  }
}

}  // namespace detail
}  // namespace lanewise
