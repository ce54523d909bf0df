// Many pairs of fixed-width values at once. Gathering them first leaves short loops, which keep
// more cache misses in flight, and vectors then do the comparing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compute/order/row_order.h"

namespace lanewise::detail {

class GatheredOrder {
 public:
  static constexpr size_t kMostPairs = 8192;

  /// Of primitive arrays, whose buffers must outlive it.
  GatheredOrder(const Array& left, const Array& right, Signs signs);

  /// Returns false, having done nothing, for too few pairs to pay for the calls.
  bool operator()(const uint32_t* left, const uint32_t* right, size_t count, int8_t* out) const {
    constexpr size_t kLeastPairs = 192;
    if (count >= kLeastPairs) compare(left, right, count, out);
    return count >= kLeastPairs;
  }

 private:
  void compare(const uint32_t* left, const uint32_t* right, size_t count, int8_t* out) const;

  struct Column {
    const void* values;
    span::BitSpan validity;
  };

  ValueType type_;
  Column left_;
  Column right_;
  Signs signs_;
};

}  // namespace lanewise::detail
