// Quotients and remainders. No lane ever reaches a divide instruction that could trap.
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "lanewise/span/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/division.cc"
#include <hwy/foreach_target.h>

#include "span/scalar_division-inl.h"
#include "span/wide_division-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <Integer T>
HWY_INLINE Mask<T> overflows(Vec<T> a, Vec<T> b) {
  if constexpr (std::is_unsigned_v<T>) return hn::MaskFalse(Tag<T>());
  return hn::And(hn::Eq(a, splat<T>(std::numeric_limits<T>::min())), hn::Eq(b, splat<T>(-1)));
}

// Not an `Or` of the two masks, which GCC 12 computes for only the first 16 of SVE's byte lanes.
template <Integer T>
HWY_INLINE Mask<T> has_no_quotient(Vec<T> a, Vec<T> b) {
  return is_zero<T>(hn::IfThenZeroElse(overflows<T>(a, b), b));
}

/// `a / b` for 8- and 16-bit values that fill the lanes of `T` or have been widened to them. The
/// even and the odd lanes are widened where they are: Highway's way moves them between halves of
/// the vector, which is slower.
template <Integer T>
HWY_INLINE Vec<T> divide_small(Vec<T> a, Vec<T> b) {
  if constexpr (sizeof(T) == 4) {
    const Tag<float> d;
    return as<T>(hn::ConvertTo(Tag<int32_t>(), hn::Div(hn::ConvertTo(d, as<int32_t>(a)),
                                                       hn::ConvertTo(d, as<int32_t>(b)))));
  } else {
    using Wide = hwy::MakeWide<T>;
    constexpr int kBits = 8 * sizeof(T);
    const auto odd = [](Vec<Wide> v) LANEWISE_LAMBDA { return hn::ShiftRight<kBits>(v); };
    const auto even = [&](Vec<Wide> v) LANEWISE_LAMBDA { return odd(hn::ShiftLeft<kBits>(v)); };
    const Vec<Wide> low = divide_small<Wide>(even(as<Wide>(a)), even(as<Wide>(b)));
    const Vec<Wide> high = divide_small<Wide>(odd(as<Wide>(a)), odd(as<Wide>(b)));
    return as<T>(hn::Or(hn::ShiftLeft<kBits>(high), hn::And(low, splat<Wide>(low_bits(kBits)))));
  }
}

/// `a / b` for 32 bits, as doubles; MIN / -1 wraps. A lane goes in and comes out as the low bits of
/// a mantissa, which is quicker than the conversions of SSE4 and AVX2.
template <Integer T>
HWY_INLINE Vec<T> divide_as_mantissas(Vec<T> a, Vec<T> b) {
  const Tag<T> d;
  constexpr T kLeast = std::numeric_limits<T>::min();
  constexpr double kBase = 0x1.8p52;
  const Vec<T> upper = splat<T>(std::bit_cast<uint64_t>(kBase) >> 32);
  const auto divide = [](Vec<T> x, Vec<T> y) LANEWISE_LAMBDA {
    const Vec<double> bias = splat<double>(kBase - kLeast);
    const Vec<double> q = hn::Div(hn::Sub(as<double>(x), bias), hn::Sub(as<double>(y), bias));
    return as<T>(hn::Add(hn::Trunc(q), splat<double>(kBase)));
  };
  a = hn::Xor(a, splat<T>(kLeast));
  b = hn::Xor(b, splat<T>(kLeast));
  const Vec<T> low = divide(InterleaveLower(d, a, upper), InterleaveLower(d, b, upper));
  const Vec<T> high = divide(InterleaveUpper(d, a, upper), InterleaveUpper(d, b, upper));
  return hn::Per4LaneBlockShuffle<3, 1, 2, 0>(InterleaveEven(d, low, high));
}

/// Truncates. MIN / -1 wraps to MIN, and a zero divisor gives 0, which tells the two errors apart.
template <Integer T>
HWY_INLINE Vec<T> quotient(Vec<T> a, Vec<T> b) {
  if constexpr (sizeof(T) == 8 && !kIsScalar && !HWY_HAVE_SCALABLE) {
    if constexpr (std::is_signed_v<T>) {
      return hn::IfThenZeroElse(is_zero<T>(b),
                                divide_wide<T>(a, hn::IfThenElse(is_zero<T>(b), splat<T>(1), b)));
    } else {
      // Only a divisor of 1 gives a quotient that no estimate can hold.
      const Vec<T> two = splat<T>(2);
      return hn::IfThenElse(hn::Lt(b, two), hn::IfThenZeroElse(is_zero<T>(b), a),
                            divide_wide<T>(a, hn::Max(b, two)));
    }
  } else if constexpr (sizeof(T) == 4 && kIsSseOrAvx2) {
    const Vec<T> safe = hn::Or(b, hn::VecFromMask(Tag<T>(), is_zero<T>(b)));
    return hn::IfThenZeroElse(is_zero<T>(b), divide_as_mantissas<T>(a, safe));
  } else {
    const Vec<T> safe = hn::IfThenElse(has_no_quotient<T>(a, b), splat<T>(1), b);
    if constexpr (kIsScalar) {
      // Highway would go through doubles, and be right in only one rounding mode.
      return hn::IfThenZeroElse(is_zero<T>(b), splat<T>(hn::GetLane(a) / hn::GetLane(safe)));
    } else if constexpr (sizeof(T) < 4) {
      return hn::IfThenZeroElse(is_zero<T>(b), divide_small<T>(a, safe));
    } else {
      return hn::IfThenZeroElse(is_zero<T>(b), hn::Div(a, safe));
    }
  }
}

template <class T>
HWY_NOINLINE Vec<T> fmod_each_lane(Vec<T> a, Vec<T> b) {
  const Tag<T> d;
  std::array<T, kMaxVectorBytes / sizeof(T)> x;
  std::array<T, kMaxVectorBytes / sizeof(T)> y;
  store_vector(d, a, x.data());
  store_vector(d, b, y.data());
  for (size_t i = 0; i < hn::Lanes(d); ++i) x[i] = std::fmod(x[i], y[i]);
  return load_vector(d, x.data());
}

/// Exactly `std::fmod`. While the quotient is small enough to be an exact integer, rounding makes
/// it at most one too large, and a fused multiply-add gives the rest without error.
template <class T>
HWY_INLINE Vec<T> fmod(Vec<T> a, Vec<T> b) {
#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR
  const Vec<T> x = hn::Abs(a);
  const Vec<T> y = hn::Abs(b);
  const Vec<T> q = hn::Trunc(hn::Div(x, y));
  const Mask<T> hard =
      hn::Or(hn::Ge(q, splat<T>(1 / std::numeric_limits<T>::epsilon())), hn::IsInf(y));
  // A zero divisor, usual under a null, makes a NaN here as it should.
  if (hn::AllFalse(Tag<T>(), hn::And(hard, hn::Ne(y, splat<T>(0))))) {
    const Vec<T> rest = hn::NegMulAdd(q, y, x);
    return hn::CopySign(hn::IfThenElse(is_negative<T>(rest), hn::Add(rest, y), rest), a);
  }
#endif
  return fmod_each_lane<T>(a, b);
}

struct CannotFail : Operation<CannotFail> {};

/// `Op::finish(a, b, quotient)` gives the result.
template <class Op>
struct Division : Operation<Op> {
  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> /*a*/, Vec<T> b, Vec<T> /*result*/) {
    return is_zero<T>(b);
  }

  template <class T>
  static ErrorCode error(T /*result*/) {
    return ErrorCode::kDivisionByZero;
  }

  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    if constexpr (Integer<T>) {
      return Op::template finish<T>(a, b, quotient<T>(a, b));
    } else {
      return Op::template apply_to_floats<T>(a, b);
    }
  }

  template <class T>
  static span::Status run(const ArithmeticBlocks& blocks) {
    if constexpr (Integer<T>) {
      const auto divisor = load<T>(blocks.right.data);
      if (blocks.right.offset_mask == 0 && has_divider(divisor)) return Op::run_by(divisor, blocks);
    }
    return run_by_rows<T>(blocks);
  }

  template <class T>
  static span::Status run_by_rows(const ArithmeticBlocks& blocks) {
    if constexpr (Integer<T> && sizeof(T) == 8 && kIsSseOrAvx2) {
      StagedDivision<Op, T> division;
      return apply_to_blocks<Op, T>(blocks, division);
    } else {
      return Operation<Op>::template run<T>(blocks);
    }
  }

  template <class T>
  static span::Status run_by(T divisor, const ArithmeticBlocks& blocks) {
    return with_divider(divisor, [&](const auto divide) LANEWISE_LAMBDA {
      return apply_to_blocks<CannotFail, T>(blocks, [&](Vec<T> a, Vec<T> /*b*/) LANEWISE_LAMBDA {
        return Op::template finish<T>(a, splat<T>(divisor), divide(a));
      });
    });
  }
};

struct Quotient {
  template <class T>
  static HWY_INLINE Vec<T> finish(Vec<T> /*a*/, Vec<T> /*b*/, Vec<T> q) {
    return q;
  }
  template <class T>
  static HWY_INLINE Vec<T> apply_to_floats(Vec<T> a, Vec<T> b) {
    return hn::Div(a, b);
  }
};

struct DivWrapping : Division<DivWrapping>, Quotient {};

struct Div : Division<Div>, Quotient {
  template <Integer T>
  static HWY_INLINE Mask<T> fails(Vec<T> a, Vec<T> b, Vec<T> /*result*/) {
    return has_no_quotient<T>(a, b);
  }

  // From the result, since an in-place call has overwritten an input.
  template <class T>
  static ErrorCode error(T result) {
    return result == 0 ? ErrorCode::kDivisionByZero : ErrorCode::kOverflow;
  }

  // Only a signed integer divided by an array, or by -1, needs a loop of its own.
  template <class T>
  static span::Status run(const ArithmeticBlocks& blocks) {
    if constexpr (std::signed_integral<T>) {
      if (blocks.right.offset_mask != 0 || load<T>(blocks.right.data) == -1) {
        return run_by_rows<T>(blocks);
      }
    }
    return DivWrapping::run<T>(blocks);
  }
};

struct Rem : Division<Rem> {
  template <class T>
  static HWY_INLINE Vec<T> finish(Vec<T> a, Vec<T> b, Vec<T> q) {
    return hn::Sub(a, hn::Mul(q, b));
  }
  template <class T>
  static HWY_INLINE Vec<T> apply_to_floats(Vec<T> a, Vec<T> b) {
    return fmod<T>(a, b);
  }
};
using RemWrapping = Rem;

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

#define LANEWISE_KERNEL LANEWISE_EXPORT_ARITHMETIC
#include "lanewise/span/tables/division.inc"
#undef LANEWISE_KERNEL

}  // namespace lanewise::detail
#endif
