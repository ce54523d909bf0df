// Sums, differences, products and signs.
#include "lanewise/span/arithmetic.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/arithmetic.cc"
#include <hwy/foreach_target.h>

#include "span/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

struct AddWrapping : SignlessOperation<AddWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    return hn::Add(a, b);
  }
};

struct Add : CheckedOperation<Add, AddWrapping> {
  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> a, Vec<T> b, Vec<T> sum) {
    if constexpr (std::is_unsigned_v<T>) return hn::Lt(sum, a);
    return is_negative<T>(hn::And(hn::Xor(a, sum), hn::Xor(b, sum)));
  }
};

struct SubWrapping : SignlessOperation<SubWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    return hn::Sub(a, b);
  }
};

struct Sub : CheckedOperation<Sub, SubWrapping> {
  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> a, Vec<T> b, Vec<T> difference) {
    if constexpr (std::is_unsigned_v<T>) return hn::Lt(a, b);
    return is_negative<T>(hn::And(hn::Xor(a, b), hn::Xor(a, difference)));
  }
};

struct MulWrapping : SignlessOperation<MulWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    if constexpr (sizeof(T) == 1 && kIsSseOrAvx2) {
      // The low byte of a product of pairs is that of their low bytes.
      const Vec<uint16_t> x = as<uint16_t>(a);
      const Vec<uint16_t> y = as<uint16_t>(b);
      const Vec<uint16_t> low_byte = splat<uint16_t>(0xFF);
      return as<T>(hn::Or(hn::And(hn::Mul(x, y), low_byte),
                          hn::Mul(hn::ShiftRight<8>(x), hn::AndNot(low_byte, y))));
    } else {
      return hn::Mul(a, b);
    }
  }
};

/// x86 multiplies bytes by widening them, and this way both halves of a product share the work.
template <class T>
constexpr bool kWidensToMultiply = sizeof(T) == 1 && HWY_ARCH_X86 && !kIsScalar;

/// Whether no product can reach 2^63, by a test that misses only some above 2^61. With signed
/// halves, the high ones must have no product, and the mixed ones a small one.
template <std::same_as<int64_t> T>
HWY_INLINE bool have_small_products(Vec<T> a, Vec<T> b) {
  const auto plus = [](Vec<T> v, uint64_t n)
                        LANEWISE_LAMBDA { return hn::Add(as<uint64_t>(v), splat<uint64_t>(n)); };
  const auto high = [&](Vec<T> v) LANEWISE_LAMBDA { return hn::ShiftRight<32>(plus(v, 1U << 31)); };
  const auto times = [](auto x, auto y)
                         LANEWISE_LAMBDA { return hn::MulEven(as<int32_t>(x), as<int32_t>(y)); };
  const Vec<T> mixed = hn::Add(times(high(a), b), times(a, high(b)));
  const Vec<T> excess =
      hn::Or(times(high(a), high(b)), as<T>(hn::ShiftRight<31>(plus(mixed, 1U << 30))));
  return hn::AllTrue(Tag<T>(), hn::Eq(excess, splat<T>(0)));
}

struct Mul : CheckedOperation<Mul, MulWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    if constexpr (kWidensToMultiply<T>) {
      return InterleaveEven(Tag<T>(), as<T>(MulEven(a, b)), as<T>(MulOdd(a, b)));
    } else {
      return hn::Mul(a, b);
    }
  }

  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> a, Vec<T> b, Vec<T> product) {
    if constexpr (std::same_as<T, int64_t> && kIsSseOrAvx2) {
      if (have_small_products<T>(a, b)) [[likely]] {
        return hn::MaskFalse(Tag<T>());
      }
    }
    if constexpr (std::is_signed_v<T>) {
      return hn::Ne(hn::MulHigh(a, b), hn::BroadcastSignBit(product));
    } else {
      return hn::Ne(hn::MulHigh(a, b), splat<T>(0));
    }
  }
};

struct NegWrapping : SignlessOperation<NegWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> /*b*/) {
    if constexpr (Integer<T>) {
      return hn::Sub(splat<T>(0), a);
    } else {
      return hn::Neg(a);
    }
  }
};

struct Neg : CheckedOperation<Neg, NegWrapping> {
  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> a, Vec<T> /*b*/, Vec<T> /*result*/) {
    if constexpr (std::is_unsigned_v<T>) return hn::Ne(a, splat<T>(0));
    return hn::Eq(a, splat<T>(std::numeric_limits<T>::min()));
  }
};

struct AbsWrapping : Operation<AbsWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> /*b*/) {
    return wrapping_abs<T>(a);
  }
};

struct Abs : CheckedOperation<Abs, AbsWrapping> {
  template <std::signed_integral T>
  static HWY_INLINE Mask<T> fails(Vec<T> /*a*/, Vec<T> /*b*/, Vec<T> result) {
    return is_negative<T>(result);
  }
};

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

#define LANEWISE_KERNEL LANEWISE_EXPORT_ARITHMETIC
#include "lanewise/span/tables/arithmetic.inc"
#undef LANEWISE_KERNEL

}  // namespace lanewise::detail
#endif
