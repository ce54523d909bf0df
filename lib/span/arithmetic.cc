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
    return hn::Mul(a, b);
  }
};

/// x86 multiplies bytes by widening them, and this way both halves of a product share the work.
template <class T>
constexpr bool kWidensToMultiply = sizeof(T) == 1 && HWY_ARCH_X86 && !kIsScalar;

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
