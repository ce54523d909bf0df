// The order of fixed-width values, one at a time. `span/order_key-inl.h` is its vector form.
#pragma once

#include <bit>
#include <limits>

#include "base/visit.h"
#include "lanewise/base/order.h"

namespace lanewise::detail {

template <Float T>
inline constexpr auto kInfinityBits = static_cast<SignedLike<T>>(
    sizeof(T) == 2 ? 0x7C00 : (sizeof(T) == 4 ? 0x7F800000 : 0x7FF0000000000000));

/// Flips the magnitude of negative floats, which turns their bits into integers in totalOrder.
/// It is its own inverse, and leaves integers alone.
template <Narrow T>
constexpr UnsignedLike<T> straighten(UnsignedLike<T> bits) {
  if constexpr (!Float<T>) return bits;
  const auto sign =
      static_cast<UnsignedLike<T>>(static_cast<SignedLike<T>>(bits) >> (8 * sizeof(T) - 1));
  return static_cast<UnsignedLike<T>>(bits ^ (sign >> 1));
}

/// Numbers the bit patterns of `T` from 0 in their order: a value's rank is its straightened bits
/// minus `origin`, wrapping. The SQL order of floats starts at -infinity, so that the negative NaNs
/// below it wrap round to join the positive ones at the top.
template <Narrow T>
class Ranks {
 public:
  using Rank = UnsignedLike<T>;
  static constexpr Rank kLast = std::numeric_limits<Rank>::max();
  static constexpr Rank kSignBit = kLast ^ (kLast >> 1);

  constexpr explicit Ranks(FloatOrder floats) : sql_(Float<T> && floats == FloatOrder::kSql) {}

  [[nodiscard]] constexpr Rank origin() const {
    if constexpr (Float<T>) {
      if (sql_) return straighten<T>(static_cast<Rank>(kInfinityBits<T>) | kSignBit);
    }
    return std::is_unsigned_v<T> ? 0 : kSignBit;
  }

  [[nodiscard]] constexpr Rank rank(Rank bits) const {
    return static_cast<Rank>(straighten<T>(bits) - origin());
  }
  [[nodiscard]] constexpr T value_at(Rank rank) const {
    return std::bit_cast<T>(straighten<T>(static_cast<Rank>(rank + origin())));
  }

  /// The lowest and the highest rank of the values that equal `value`.
  [[nodiscard]] constexpr Rank first(T value) const {
    const auto bits = std::bit_cast<Rank>(value);
    if (is_nan(bits)) return static_cast<Rank>(rank(infinity()) + 1);
    return rank(is_zero(bits) ? kSignBit : bits);
  }
  [[nodiscard]] constexpr Rank last(T value) const {
    const auto bits = std::bit_cast<Rank>(value);
    if (is_nan(bits)) return kLast;
    return rank(is_zero(bits) ? 0 : bits);
  }

 private:
  static constexpr Rank infinity() {
    if constexpr (Float<T>) return static_cast<Rank>(kInfinityBits<T>);
    return 0;
  }
  [[nodiscard]] constexpr bool is_zero(Rank bits) const {
    return sql_ && (bits | kSignBit) == kSignBit;
  }
  [[nodiscard]] constexpr bool is_nan(Rank bits) const {
    return sql_ && (bits & (kLast >> 1)) > infinity();
  }

  bool sql_;
};

/// Integers that are equal and less exactly where the floats are.
template <Float T>
constexpr int64_t float_key(T value, FloatOrder floats) {
  const int64_t bits = std::bit_cast<SignedLike<T>>(value);
  const int64_t sign = bits >> 63;
  const int64_t size = bits & std::numeric_limits<SignedLike<T>>::max();
  if (floats == FloatOrder::kTotal) return size ^ sign;
  return size > kInfinityBits<T> ? kInfinityBits<T> + 1 : (size ^ sign) - sign;
}

/// -1, 0 or 1, without a branch.
template <class T>
constexpr int sign_of_difference(T left, T right) {
  return static_cast<int>(left > right) - static_cast<int>(left < right);
}

/// -1, 0 or 1 as `left` is less than, equal to or greater than `right`.
template <FixedWidth T>
int compare_values(const T& left, const T& right, FloatOrder floats) {
  if constexpr (Integer<T>) {
    return sign_of_difference(left, right);
  } else if constexpr (Float<T>) {
    if constexpr (std::floating_point<T>) {
      if (floats == FloatOrder::kSql && !__builtin_isunordered(left, right)) {
        return sign_of_difference(left, right);
      }
    } else {
      // The orders differ only in NaNs and -0, whose bits come next after the positive NaNs'.
      const auto is_usual = [](uint16_t bits) {
        constexpr int kFirstNan = kInfinityBits<T> + 1;
        return static_cast<uint16_t>(bits - kFirstNan) > 0x8000 - kFirstNan &&
               bits < 0x8000 + kFirstNan;
      };
      if (is_usual(left.bits) && is_usual(right.bits)) [[likely]] {
        const int a = std::bit_cast<int16_t>(left);
        const int b = std::bit_cast<int16_t>(right);
        const int both_negative = (a & b) >> 15;
        return sign_of_difference(a ^ both_negative, b ^ both_negative);
      }
    }
    return sign_of_difference(float_key(left, floats), float_key(right, floats));
  } else if constexpr (std::same_as<T, DayTime>) {
    return left.days != right.days ? sign_of_difference(left.days, right.days)
                                   : sign_of_difference(left.milliseconds, right.milliseconds);
  } else if constexpr (std::same_as<T, MonthDayNano>) {
    if (left.months != right.months) return sign_of_difference(left.months, right.months);
    return left.days != right.days ? sign_of_difference(left.days, right.days)
                                   : sign_of_difference(left.nanoseconds, right.nanoseconds);
  } else {
    // Compilers compare 128-bit integers without a branch.
    if constexpr (sizeof(T) == sizeof(__int128_t)) {
      return sign_of_difference(load<__int128_t>(&left), load<__int128_t>(&right));
    } else {
      // The high half decides, as signed, unless it ties.
      const size_t half = load<__int128_t>(&left, 1) != load<__int128_t>(&right, 1) ? 1 : 0;
      const __uint128_t sign = __uint128_t{half << 63} << 64;
      return sign_of_difference(load<__uint128_t>(&left, half) ^ sign,
                                load<__uint128_t>(&right, half) ^ sign);
    }
  }
}

}  // namespace lanewise::detail
