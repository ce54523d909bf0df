// Typed arrays of fixed-width values and of booleans.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "lanewise/array/array.h"

namespace lanewise {

/// Any type that stores `T`: a `PrimitiveArray<int32_t>` may be int32, date32 or decimal32.
template <FixedWidth T>
class PrimitiveArray : public detail::TypedArray<PrimitiveArray<T>> {
  using Base = detail::TypedArray<PrimitiveArray<T>>;

 public:
  using Value = T;
  using Base::Base;
  PrimitiveArray() : Base(detail::Unchecked(), detail::ArrayData{DataType::of<T>()}) {}

  /// All slots, with whatever lies under the nulls.
  [[nodiscard]] std::span<const T> values() const {
    const detail::ArrayData& data = this->data();
    return {reinterpret_cast<const T*>(data.values.data()) + data.offset, data.length};
  }

  /// The value of a row below `length()`, or nothing if it is null.
  std::optional<T> operator[](size_t row) const {
    if (this->has_validity() && !this->validity()[row]) return std::nullopt;
    return values()[row];
  }

  static bool holds(const DataType& type) { return type.value_type() == kValueTypeOf<T>; }
  static std::string_view kind() { return detail::traits_of(DataType::of<T>().id()).name; }
};

using Int8Array = PrimitiveArray<int8_t>;
using Int16Array = PrimitiveArray<int16_t>;
using Int32Array = PrimitiveArray<int32_t>;
using Int64Array = PrimitiveArray<int64_t>;
using UInt8Array = PrimitiveArray<uint8_t>;
using UInt16Array = PrimitiveArray<uint16_t>;
using UInt32Array = PrimitiveArray<uint32_t>;
using UInt64Array = PrimitiveArray<uint64_t>;
using Float16Array = PrimitiveArray<Float16>;
using Float32Array = PrimitiveArray<float>;
using Float64Array = PrimitiveArray<double>;
using Decimal128Array = PrimitiveArray<Int128>;
using Decimal256Array = PrimitiveArray<Int256>;

namespace detail {
/// The value bits of an array of booleans.
inline span::BitSpan bits_of(const Array& array) {
  return {array.data().values.data(), array.offset(), array.length()};
}
}  // namespace detail

class BooleanArray : public detail::TypedArray<BooleanArray> {
 public:
  using Value = bool;
  using TypedArray::TypedArray;
  BooleanArray() : TypedArray(detail::Unchecked(), detail::ArrayData{TypeId::kBoolean}) {}

  /// The bits as booleans without nulls. A moved-in bitmap keeps sole ownership.
  explicit BooleanArray(Bitmap values)
      : TypedArray(detail::Unchecked(),
                   detail::ArrayData{TypeId::kBoolean, values.length(), values.offset(),
                                     std::move(values).release()}) {}

  /// All slots, with whatever lies under the nulls.
  [[nodiscard]] span::BitSpan bits() const { return detail::bits_of(*this); }
  [[nodiscard]] Bitmap values() const& {
    return {detail::Unchecked(), data().values, offset(), length()};
  }
  [[nodiscard]] Bitmap values() && {
    BooleanArray self = std::move(*this);
    return {detail::Unchecked(), std::move(self.data(detail::Unchecked()).values), self.offset(),
            self.length()};
  }

  /// The value of a row below `length()`, or nothing if it is null.
  std::optional<bool> operator[](size_t row) const {
    if (has_validity() && !validity()[row]) return std::nullopt;
    return bits()[row];
  }

  static bool holds(const DataType& type) { return type.id() == TypeId::kBoolean; }
  static std::string_view kind() { return "boolean"; }
};

}  // namespace lanewise
