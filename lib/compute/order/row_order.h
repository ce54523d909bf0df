// The tree of `RowOrder`s behind a comparator.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "lanewise/compute/comparator.h"

namespace lanewise::detail {

/// `SortOptions` as signs, for one level of a type.
struct Signs {
  /// Multiplies the comparison of two values.
  int direction;
  /// The answer for a null on the left against a value on the right.
  int null;
  int inner_null;
  FloatOrder floats;

  static Signs of(SortOptions options);
  [[nodiscard]] Signs inner() const { return {direction, inner_null, inner_null, floats}; }

  /// The answer unless both rows are valid; then 0.
  [[nodiscard]] int8_t of_nulls(bool left_valid, bool right_valid) const {
    return static_cast<int8_t>((int{right_valid} - int{left_valid}) * null);
  }
  /// The same for each `left_valid + 2 * right_valid`.
  [[nodiscard]] std::array<int8_t, 4> by_validity() const {
    return {0, of_nulls(true, false), of_nulls(false, true), 0};
  }
  /// The answer for two values that have `sign` in ascending order.
  [[nodiscard]] int8_t of_values(int sign) const { return static_cast<int8_t>(sign * direction); }
};

/// An array's stored validity, read without a branch: without one, every row reads the same ones.
class ValidBits {
 public:
  explicit ValidBits(span::BitSpan bits) {
    if (bits.data == nullptr) return;
    data_ = bits.data;
    offset_ = bits.offset;
    mask_ = SIZE_MAX;
  }
  explicit ValidBits(const Array& array) : ValidBits(array.validity().bits()) {}

  /// 0 or 1. Given a `bool`, compilers like to branch on it.
  [[nodiscard]] size_t bit(size_t row) const {
    const size_t position = (offset_ + row) & mask_;
    return (size_t{data_[position / 8]} >> (position % 8)) & 1;
  }
  bool operator[](size_t row) const { return bit(row) != 0; }

 private:
  static constexpr uint8_t kAllValid = 0xFF;

  const uint8_t* data_ = &kAllValid;
  size_t offset_ = 0;
  size_t mask_ = 0;
};

using OrderPointer = std::unique_ptr<const RowOrder>;

/// Whether values of the two types have a common order.
bool are_comparable(const DataType& left, const DataType& right);

/// Fails with `kTypeMismatch` unless they have.
Status check_comparable(const DataType& left, const DataType& right);

/// The order of two comparable arrays, whose buffers must outlive it.
OrderPointer make_order(const Array& left, const Array& right, Signs signs);

}  // namespace lanewise::detail
