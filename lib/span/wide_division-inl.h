// Quotients of 64-bit integers, from estimates in doubles: x86 and NEON divide no such vectors.

#if defined(LANEWISE_SPAN_WIDE_DIVISION_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_WIDE_DIVISION_INL_H_
#undef LANEWISE_SPAN_WIDE_DIVISION_INL_H_
#else
#define LANEWISE_SPAN_WIDE_DIVISION_INL_H_
#endif

#include <array>
#include <type_traits>
#include <utility>

#include "span/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// A relative error that exceeds all the roundings of an estimate together, in any rounding mode.
inline constexpr double kSlack = 0x1p-50;

template <Integer T>
HWY_INLINE Vec<double> to_double(Vec<T> v) {
  if constexpr (kIsSseOrAvx2) {
    // Each half becomes the mantissa of a power of two. That is two steps fewer than Highway's way.
    static_assert(std::is_unsigned_v<T>);
    const Vec<double> high = hn::Or(as<double>(hn::ShiftRight<32>(v)), splat<double>(0x1p84));
    const Vec<double> low =
        as<double>(hn::OddEven(as<uint32_t>(splat<double>(0x1p52)), as<uint32_t>(v)));
    return hn::Add(hn::Sub(high, splat<double>(0x1p84 + 0x1p52)), low);
  } else {
    return hn::ConvertTo(Tag<double>(), v);
  }
}

/// `a * reciprocal`, truncated. It must fit a signed integer, to which most targets convert sooner.
/// SSE4 and AVX2 take it from a mantissa: it is unsigned there, and loses `kSpareBits` to fit 52.
template <Integer T, int kSpareBits = 0>
HWY_INLINE Vec<T> estimate(Vec<T> a, Vec<double> reciprocal) {
  const Vec<double> product = hn::Mul(to_double<T>(a), reciprocal);
  if constexpr (kIsSseOrAvx2) {
    const Vec<double> whole = hn::Floor(hn::Mul(product, splat<double>(1.0 / (1 << kSpareBits))));
    const Vec<T> bits = as<T>(hn::Add(whole, splat<double>(0x1p52)));
    // The exponent has twelve bits. Without spare ones, the estimate is small.
    static_assert(kSpareBits == 0 || kSpareBits == 12);
    return kSpareBits > 0 ? hn::ShiftLeft<12>(bits) : hn::And(bits, splat<T>(UINT32_MAX));
  } else {
    return as<T>(hn::ConvertInRangeTo(Tag<int64_t>(), product));
  }
}

template <Integer T>
HWY_INLINE Vec<double> low_reciprocal(Vec<T> b) {
  return hn::Div(splat<double>(1 - kSlack), to_double<T>(b));
}

/// `quotient`, which leaves `rest` of `a / b` and is short by one at most, made exact.
template <Integer T>
HWY_INLINE Vec<T> corrected(Vec<T> quotient, Vec<T> rest, Vec<T> a, Vec<T> b) {
  const Mask<T> is_short = as_mask<T>(hn::Ge(magnitude<T>(rest), magnitude<T>(b)));
  Vec<T> step = splat<T>(1);
  if constexpr (std::is_signed_v<T>) step = hn::Or(step, hn::BroadcastSignBit(hn::Xor(a, b)));
  return hn::MaskedAddOr(quotient, is_short, quotient, step);
}

/// `a / b` for 64 bits, from a reciprocal that errs towards zero. A first estimate leaves a
/// quotient of 16 bits at most, and a second is short by one at most.
template <Integer T>
HWY_INLINE Vec<T> divide_wide(Vec<T> a, Vec<T> b) {
  const Vec<double> reciprocal = low_reciprocal<T>(b);
  const Vec<T> first = estimate<T>(a, reciprocal);
  const Vec<T> rest = hn::Sub(a, hn::Mul(first, b));
  const Vec<T> second = estimate<T>(rest, reciprocal);
  return corrected<T>(hn::Add(first, second), hn::Sub(rest, hn::Mul(second, b)), a, b);
}

/// The same for SSE4 and AVX2, where it is too long for the CPU to overlap with the next vector's.
/// So each step is a pass over a block. They divide sizes, since estimates there have no sign.
template <class Op, Integer T>
class StagedDivision {
 public:
  HWY_INLINE void start_block(const uint8_t* left, const uint8_t* right) {
    lane_ = 0;
    pass([&](size_t i) LANEWISE_LAMBDA {
      const Sizes b = magnitude<T>(load_vector(Tag<T>(), right, i));
      const Sizes divisor = hn::Sub(b, hn::VecFromMask(kSizes, is_zero<uint64_t>(b)));
      hn::Store(magnitude<T>(load_vector(Tag<T>(), left, i)), kSizes, &rests_[i]);
      hn::Store(divisor, kSizes, &divisors_[i]);
      hn::Store(low_reciprocal<uint64_t>(divisor), Tag<double>(), &reciprocals_[i]);
    });
    pass([&](size_t i) LANEWISE_LAMBDA { hn::Store(take<12>(i), kSizes, &quotients_[i]); });
    pass([&](size_t i) LANEWISE_LAMBDA {
      hn::Store(hn::Add(take<0>(i), hn::Load(kSizes, &quotients_[i])), kSizes, &quotients_[i]);
    });
  }

  HWY_INLINE Vec<T> operator()(Vec<T> a, Vec<T> b) {
    const size_t i = std::exchange(lane_, lane_ + hn::Lanes(kSizes));
    const Sizes size =
        corrected<uint64_t>(hn::Load(kSizes, &quotients_[i]), hn::Load(kSizes, &rests_[i]),
                            as<uint64_t>(a), hn::Load(kSizes, &divisors_[i]));
    return Op::template finish<T>(
        a, b, hn::IfThenZeroElse(is_zero<T>(b), with_quotient_sign<T>(a, b, as<T>(size))));
  }

 private:
  using Sizes = Vec<uint64_t>;
  static constexpr Tag<uint64_t> kSizes{};

  template <class Step>
  static HWY_INLINE void pass(Step step) {
    for (size_t i = 0; i < kBlockRows; i += hn::Lanes(kSizes)) step(i);
  }

  /// Estimates how often the divisors go into the rests, and takes that much from them.
  template <int kSpareBits>
  HWY_INLINE Sizes take(size_t i) {
    const Sizes rest = hn::Load(kSizes, &rests_[i]);
    const Sizes times =
        estimate<uint64_t, kSpareBits>(rest, hn::Load(Tag<double>(), &reciprocals_[i]));
    const Sizes divisor = hn::Load(kSizes, &divisors_[i]);
    const auto by_small = [&](Sizes half) LANEWISE_LAMBDA {
      return hn::MulEven(as<uint32_t>(times), as<uint32_t>(half));
    };
    const Sizes product =
        kSpareBits > 0
            ? hn::Mul(times, divisor)
            : hn::Add(by_small(divisor), hn::ShiftLeft<32>(by_small(hn::ShiftRight<32>(divisor))));
    hn::Store(hn::Sub(rest, product), kSizes, &rests_[i]);
    return times;
  }

  alignas(64) std::array<uint64_t, kBlockRows> rests_;
  alignas(64) std::array<uint64_t, kBlockRows> divisors_;
  alignas(64) std::array<uint64_t, kBlockRows> quotients_;
  alignas(64) std::array<double, kBlockRows> reciprocals_;
  size_t lane_ = 0;
};

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
