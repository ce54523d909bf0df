// Division by a constant as a multiplication and shifts, after Granlund and Montgomery, "Division
// by invariant integers using multiplication" (1994), and Robison, "N-bit unsigned division via
// N-bit multiply-add" (2005).
#pragma once

#include <bit>
#include <type_traits>

#include "base/visit.h"

namespace lanewise::detail {

/// The reciprocal of a divisor whose magnitude is at least 2. The magnitude of a quotient is the
/// high half of `(magnitude + increment) * multiplier`, shifted right. The sum may saturate: no
/// divisor of the greatest value needs an increment.
template <Integer T>
struct Reciprocal {
  UnsignedLike<T> multiplier;
  /// 1 if the multiplier is rounded down, because rounding up errs too much for an unsigned type.
  UnsignedLike<T> increment;
  int shift;

  explicit Reciprocal(T divisor) {
    using Unsigned = UnsignedLike<T>;
    using Wide = std::conditional_t<sizeof(T) == 8, __uint128_t, uint64_t>;
    auto size = static_cast<Unsigned>(divisor);
    if (std::is_signed_v<T> && static_cast<SignedLike<T>>(divisor) < 0) {
      size = static_cast<Unsigned>(0 - size);
    }
    shift = static_cast<int>(std::bit_width(static_cast<Unsigned>(size - 1))) - 1;
    const Wide one = Wide{1} << shift << (8 * sizeof(T));
    const Wide rounded_up = (one - 1) / size + 1;
    increment = std::is_unsigned_v<T> && rounded_up * size - one > Wide{1} << shift ? 1 : 0;
    multiplier = static_cast<Unsigned>(rounded_up - increment);
  }
};

}  // namespace lanewise::detail
