// Quotients of integers and one divisor, by multiplications.

#if defined(LANEWISE_SPAN_SCALAR_DIVISION_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_SCALAR_DIVISION_INL_H_
#undef LANEWISE_SPAN_SCALAR_DIVISION_INL_H_
#else
#define LANEWISE_SPAN_SCALAR_DIVISION_INL_H_
#endif

#include <bit>
#include <type_traits>
#include <utility>

#include "span/reciprocal.h"
#include "span/wide_division-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

template <Integer T>
HWY_INLINE bool is_within(T divisor, int bits) {
  const int64_t limit = int64_t{1} << bits;
  return std::cmp_less_equal(divisor, limit) && std::cmp_greater_equal(divisor, -limit);
}

/// The high half of a product, as `Reciprocal` explains. With `kPlain`, the divisor is positive and
/// needs no increment.
template <Integer T, bool kPlain>
struct ByHighProduct {
  T divisor;
  Reciprocal<T> reciprocal;

  HWY_INLINE Vec<T> operator()(Vec<T> a) const {
    using Unsigned = UnsignedLike<T>;
    constexpr bool kIncrements = std::is_unsigned_v<T> && !kPlain;
    Vec<Unsigned> size = magnitude<T>(a);
    // Two ways to saturate, since most targets have no minimum of 64-bit lanes.
    if constexpr (kIncrements && sizeof(T) < 8) {
      size = hn::Add(hn::Min(size, splat<T>(-2)), splat<T>(1));
    } else if constexpr (kIncrements) {
      size = hn::Add(size, hn::IfThenZeroElse(hn::Eq(size, splat<T>(-1)), splat<T>(1)));
    }
    size = hn::MulHigh(size, splat<Unsigned>(reciprocal.multiplier));
    // Where x86 can shift each lane by its own count, that is the cheaper instruction.
    if constexpr (sizeof(T) >= 4 && HWY_TARGET != HWY_SSE4) {
      size = hn::Shr(size, splat<Unsigned>(static_cast<Unsigned>(reciprocal.shift)));
    } else {
      size = hn::ShiftRightSame(size, reciprocal.shift);
    }
    if constexpr (kPlain) return with_sign_of<T>(a, as<T>(size));
    return with_quotient_sign<T>(a, splat<T>(divisor), as<T>(size));
  }
};

// x86 takes four multiplications to make the high half of a 64-bit product. So there are two more
// ways for 64 bits, both right in any rounding mode.

/// For AVX-512, which converts to and from doubles at once. What a low estimate leaves is so small
/// that a high estimate of it stays below the next integer.
template <Integer T>
class ByEstimates {
 public:
  static constexpr int kDivisorBits = 46;

  HWY_INLINE explicit ByEstimates(T divisor)
      : divisor_(divisor),
        low_((1 - kSlack) / static_cast<double>(divisor)),
        high_((1 + kSlack) / static_cast<double>(divisor)) {}

  HWY_INLINE Vec<T> operator()(Vec<T> a) const {
    const Vec<T> first = estimate<T>(a, splat<double>(low_));
    const Vec<T> rest = hn::Sub(a, hn::Mul(first, splat<T>(divisor_)));
    return hn::Add(first, estimate<T>(rest, splat<double>(high_)));
  }

 private:
  T divisor_;
  double low_;
  double high_;
};

/// For SSE4 and AVX2. If 2^32 is `times * divisor + spare`, then `high * 2^32 + low` holds the
/// divisor `high * times` times, and leaves `high * spare + low`, which fits a double.
template <Integer T>
class ByHalves {
 public:
  /// The rest is divided with an error below 2^-17, which must be less than half a unit of it.
  static constexpr int kDivisorBits = 16;

  HWY_INLINE explicit ByHalves(T divisor) {
    const bool is_negative = std::cmp_less(divisor, 0);
    const auto size = static_cast<uint32_t>(is_negative ? 0 - divisor : divisor);
    const uint32_t times = UINT32_MAX / size;
    times_ = is_negative ? 0 - times : times;
    spare_ = 0 - times * size;
    origin_of_negatives_ = kIntegerOrigin - (size - 1);
    reciprocal_ = 1 / static_cast<double>(divisor);
    // With half a unit more no quotient is whole, so the floor of its negative is one too low.
    addend_ = kFixedPointOrigin + (is_negative ? 1 : 0) + reciprocal_ / 2;
  }

  HWY_INLINE Vec<T> operator()(Vec<T> a) const {
    using Half = hwy::MakeNarrow<T>;
    const Vec<Half> high = DupOdd(as<Half>(a));
    const Vec<Half> low = hn::OddEven(as<Half>(splat<double>(kIntegerOrigin)), as<Half>(a));
    const Vec<double> rest =
        as<double>(hn::Add(as<T>(low), hn::MulEven(high, splat<Half>(spare_))));
    // Negative rows gain almost a divisor, which turns the floor into a truncation.
    Vec<double> origin = splat<double>(kIntegerOrigin);
    if constexpr (std::is_signed_v<T>) {
      origin = hn::IfNegativeThenElse(as<double>(a), splat<double>(origin_of_negatives_), origin);
    }
    const Vec<double> fixed_point =
        hn::MulAdd(hn::Sub(rest, origin), splat<double>(reciprocal_), splat<double>(addend_));
    const Vec<T> whole = as<T>(hn::ShiftRight<kFractionBits>(as<uint64_t>(fixed_point)));
    const Vec<T> zero = splat<T>(std::bit_cast<uint64_t>(kFixedPointOrigin) >> kFractionBits);
    return hn::Add(hn::Sub(hn::MulEven(high, splat<Half>(times_)), zero), whole);
  }

 private:
  /// Beside these, the bits of a double count in units, and in 2^-19ths of any quotient of a rest.
  static constexpr double kIntegerOrigin = 0x1.8p52;
  static constexpr double kFixedPointOrigin = std::is_signed_v<T> ? 0x1.8p33 : 0x1p33;
  static constexpr int kFractionBits = 52 - 33;

  uint32_t times_;
  uint32_t spare_;
  double origin_of_negatives_;
  double reciprocal_;
  double addend_;
};

/// Whether `with_divider` takes it.
template <Integer T>
HWY_INLINE bool has_divider(T divisor) {
  if constexpr (sizeof(T) == 8 && kHasMaskRegisters) {
    if (!is_within(divisor, ByEstimates<T>::kDivisorBits)) return false;
  }
  return !is_within(divisor, 0);
}

/// Returns `use(divide)`, where `divide(a)` is the quickest way to `a / divisor`.
template <Integer T, class Use>
HWY_INLINE auto with_divider(T divisor, Use use) {
  if constexpr (sizeof(T) == 8 && kHasMaskRegisters) {
    return use(ByEstimates<T>(divisor));
  } else {
    if constexpr (sizeof(T) == 8 && kIsSseOrAvx2) {
      if (is_within(divisor, ByHalves<T>::kDivisorBits)) return use(ByHalves<T>(divisor));
    }
    const Reciprocal<T> reciprocal(divisor);
    return divisor > 0 && reciprocal.increment == 0
               ? use(ByHighProduct<T, true>{divisor, reciprocal})
               : use(ByHighProduct<T, false>{divisor, reciprocal});
  }
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
