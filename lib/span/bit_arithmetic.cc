// Operations on the bits of numbers: logic, shifts, and the lesser or greater of two.
#include "lanewise/span/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/bit_arithmetic.cc"
#include <hwy/foreach_target.h>

#include "span/arithmetic-inl.h"
#include "span/order_key-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

struct BitAnd : SignlessOperation<BitAnd> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    return hn::And(a, b);
  }
};

struct BitOr : SignlessOperation<BitOr> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    return hn::Or(a, b);
  }
};

struct BitXor : SignlessOperation<BitXor> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    return hn::Xor(a, b);
  }
};

struct BitNot : SignlessOperation<BitNot> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> /*b*/) {
    return hn::Not(a);
  }
};

template <class T>
HWY_INLINE Vec<T> masked_count(Vec<T> count) {
  return hn::And(count, splat<T>(8 * sizeof(T) - 1));
}

/// Shifts by `kStep`, by half of that and so on, each lane where its count has that bit.
template <bool kLeft, class T, int kStep = 4 * sizeof(T)>
HWY_INLINE Vec<T> shift_by_steps(Vec<T> a, Vec<T> count) {
  a = hn::IfThenElse(hn::TestBit(count, splat<T>(kStep)),
                     kLeft ? hn::ShiftLeft<kStep>(a) : hn::ShiftRight<kStep>(a), a);
  if constexpr (kStep > 1) return shift_by_steps<kLeft, T, kStep / 2>(a, count);
  return a;
}

/// Shifts the even lanes and the odd ones as lanes of twice the width, which AVX2 can.
template <bool kLeft, class T>
HWY_INLINE Vec<T> shift_in_pairs(Vec<T> a, Vec<T> count) {
  using Wide = hwy::MakeWide<T>;
  const Vec<Wide> pairs = as<Wide>(a);
  const Vec<Wide> even_count = hn::And(as<Wide>(count), splat<Wide>(15));
  const Vec<Wide> odd_count = hn::And(hn::ShiftRight<16>(as<Wide>(count)), splat<Wide>(15));
  // No bit of one lane may move into the other.
  const Vec<Wide> even = kLeft ? hn::Shl(pairs, even_count)
                               : hn::Shr(hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs)), even_count);
  const Vec<Wide> odd = kLeft ? hn::Shl(hn::AndNot(splat<Wide>(0xFFFF), pairs), odd_count)
                              : hn::Shr(pairs, odd_count);
  return hn::OddEven(as<T>(odd), as<T>(even));
}

/// By the count modulo the width.
template <bool kLeft, class T>
HWY_INLINE Vec<T> shift(Vec<T> a, Vec<T> count) {
  if constexpr (sizeof(T) == 2 && HWY_TARGET == HWY_AVX2) {
    return shift_in_pairs<kLeft, T>(a, count);
  } else if constexpr (sizeof(T) <= 2 && kIsSseOrAvx2) {
    return shift_by_steps<kLeft, T>(a, count);
  } else {
    return kLeft ? hn::Shl(a, masked_count<T>(count)) : hn::Shr(a, masked_count<T>(count));
  }
}

struct ShiftLeftWrapping : SignlessOperation<ShiftLeftWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> count) {
    return shift<true, T>(a, count);
  }
};

struct ShiftRightWrapping : Operation<ShiftRightWrapping> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> count) {
    return shift<false, T>(a, count);
  }
};

template <class Wrapping>
struct CheckedShift : CheckedOperation<CheckedShift<Wrapping>, Wrapping> {
  template <class T>
  using Lanes = typename Wrapping::template Lanes<T>;

  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> /*a*/, Vec<T> count, Vec<T> /*result*/) {
    return hn::Ne(count, masked_count<T>(count));
  }

  template <class T>
  static ErrorCode error(T /*result*/) {
    return ErrorCode::kShiftOutOfRange;
  }
};
using ShiftLeft = CheckedShift<ShiftLeftWrapping>;
using ShiftRight = CheckedShift<ShiftRightWrapping>;

template <bool kGreatest>
struct Extreme : Operation<Extreme<kGreatest>> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    if constexpr (Integer<T>) {
      return kGreatest ? hn::Max(a, b) : hn::Min(a, b);
    } else {
      // The instructions disagree about NaNs and zeros from one CPU to the next; ranks do not.
      constexpr auto kOrigin = Ranks<T>(FloatOrder::kSql).origin();
      const Mask<T> less = as_mask<T>(hn::Lt(rank_key<T>(as<SignedLike<T>>(a), kOrigin),
                                             rank_key<T>(as<SignedLike<T>>(b), kOrigin)));
      return kGreatest ? hn::IfThenElse(less, b, a) : hn::IfThenElse(less, a, b);
    }
  }
};
using Least = Extreme<false>;
using Greatest = Extreme<true>;

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

#define LANEWISE_KERNEL LANEWISE_EXPORT_ARITHMETIC
#include "lanewise/span/tables/bit_arithmetic.inc"
#undef LANEWISE_KERNEL

}  // namespace lanewise::detail
#endif
