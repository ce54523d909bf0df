// One value of any type, which kernels repeat for every row.
#pragma once

#include <array>
#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <utility>

#include "lanewise/array/make.h"

namespace lanewise {

/// A plain C++ literal will do for most kernels. A `Scalar` carries a type and may be null.
class Scalar {
 public:
  /// `value`, which may be `null`, as `type`. Fails as `make_array` does.
  template <ArrayValue T>
  static Result<Scalar> of(detail::Element<T> value, DataType type = detail::default_type<T>(),
                           MemoryPool* pool = nullptr) {
    auto array = make_array<T>(std::array{value}, std::move(type), pool);
    if (!array) return tl::unexpected(std::move(array.error()));
    return Result<Scalar>(tl::in_place, detail::Unchecked(), std::move(*array));
  }

  /// A null of any type. Fails with `kInvalid` for an impossible type, or with `kOutOfMemory`.
  static Result<Scalar> null_of(const DataType& type, MemoryPool* pool = nullptr);

  /// One row of `array`, whose buffers it shares. Fails with `kIndexOutOfRange`.
  static Result<Scalar> at(const Array& array, size_t row);

  Scalar(detail::Unchecked /*tag*/, Array&& row) : row_(std::move(row)) {}
  Scalar(detail::Unchecked tag, detail::ArrayData&& row) : row_(tag, std::move(row)) {}
  // A move copies, since a scalar is never without its row.
  Scalar(const Scalar&) = default;
  Scalar& operator=(const Scalar&) = default;

  [[nodiscard]] const DataType& type() const { return row_.type(); }
  [[nodiscard]] bool is_null() const { return row_.is_null(0); }

  /// The value, also from a dictionary or a run, or nothing for a null. Fails with `kTypeMismatch`.
  template <ArrayValue T>
  [[nodiscard]] Result<std::optional<T>> as() const {
    return decoded().as<T>().map(
        [](const ArrayOf<T>& row) { return row.length() > 0 ? row[0] : null; });
  }

  /// The value as an array of one row.
  [[nodiscard]] const Array& array() const { return row_; }

 private:
  /// The row behind any encodings, or no row for a null.
  [[nodiscard]] Array decoded() const;

  Array row_;
};

/// Such as "int32 7".
std::string to_string(const Scalar& scalar);
std::ostream& operator<<(std::ostream& stream, const Scalar& scalar);

}  // namespace lanewise
