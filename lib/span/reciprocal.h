// Division by a constant as a multiplication and shifts, after Granlund and Montgomery, "Division
// by invariant integers using multiplication" (1994).
#pragma once

#include <bit>
#include <type_traits>

#include "base/visit.h"

namespace lanewise::detail {

/// The reciprocal of a divisor whose magnitude is at least 2. A signed dividend's magnitude is
/// multiplied by it. For an unsigned one the true multiplier has one bit more than `T`, so
/// `multiplier` is the rest, and the kernel adds the dividend for the missing bit.
template <Integer T>
struct Reciprocal {
  UnsignedLike<T> multiplier;
  int shift;

  explicit Reciprocal(T divisor) {
    using Unsigned = UnsignedLike<T>;
    using Wide = std::conditional_t<sizeof(T) == 8, __uint128_t, uint64_t>;
    constexpr int kBits = 8 * sizeof(T);
    auto size = static_cast<Unsigned>(divisor);
    if (std::is_signed_v<T> && static_cast<SignedLike<T>>(divisor) < 0) {
      size = static_cast<Unsigned>(0 - size);
    }
    const auto log = static_cast<int>(std::bit_width(static_cast<Unsigned>(size - 1)));
    const Wide scaled =
        std::is_signed_v<T> ? Wide{1} << (kBits + log - 1) : ((Wide{1} << log) - size) << kBits;
    multiplier = static_cast<Unsigned>(scaled / size + 1);
    shift = log - 1;
  }
};

}  // namespace lanewise::detail
