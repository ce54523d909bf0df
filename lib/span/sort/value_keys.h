// The sort keys of fixed-width values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "lanewise/base/order.h"
#include "lanewise/base/value_type.h"
#include "span/sort/sorter.h"

namespace lanewise::detail {

/// One key for each 8 bytes of a value. A wide decimal has another before those, its value clamped
/// to 64 bits, which is all that most of them need.
class ValueKeys final : public SortKeys {
 public:
  ValueKeys(ValueType type, const void* values, FloatOrder floats)
      : type_(type), values_(values), floats_(floats) {}

  void write(SortRows rows, size_t depth, uint64_t flip, uint64_t* out) const override;
  [[nodiscard]] size_t key_count() const override {
    return is_wide_decimal() ? 0 : (width_of(type_) + 7) / 8;
  }
  [[nodiscard]] std::optional<size_t> next_depth(SortRows rows, size_t depth) const override;
  [[nodiscard]] int compare(size_t left, size_t right) const override;

 private:
  [[nodiscard]] bool is_wide_decimal() const {
    return type_ == ValueType::kInt128 || type_ == ValueType::kInt256;
  }

  ValueType type_;
  const void* values_;
  FloatOrder floats_;
};

}  // namespace lanewise::detail
