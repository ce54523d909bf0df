// The loop of every arithmetic kernel. An operation is a struct that derives from `Operation`.

#if defined(LANEWISE_SPAN_ARITHMETIC_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_ARITHMETIC_INL_H_
#undef LANEWISE_SPAN_ARITHMETIC_INL_H_
#else
#define LANEWISE_SPAN_ARITHMETIC_INL_H_
#endif

#include <concepts>
#include <type_traits>

#include "span/arithmetic_blocks.h"
#include "span/mask_words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

template <class Op, class T>
concept CanFail = requires(Vec<T> v) { Op::template fails<T>(v, v, v); };

/// Stores `apply(left, right)`, and stops at the first valid row for which `Op` fails. The flags of
/// a block are gathered into one word, and validity is read only if one is raised.
/// An `apply` with a `start_block` can work ahead.
template <class Op, class T, class Apply>
HWY_INLINE span::Status apply_to_blocks(const ArithmeticBlocks& blocks, Apply&& apply) {
  const Tag<T> d;
  const ArithmeticBlocks call = blocks;  // A copy, which the stores cannot be feared to change.
  for (size_t first = 0; first < call.blocks * kBlockRows; first += kBlockRows) {
    const uint8_t* left = call.left.at(first * sizeof(T));
    const uint8_t* right = call.right.at(first * sizeof(T));
    if constexpr (requires { apply.start_block(left, right); }) apply.start_block(left, right);
    const auto step = [&](size_t lane) LANEWISE_LAMBDA {
      const Vec<T> a = load_vector(d, left, lane);
      const Vec<T> b = load_vector(d, right, lane);
      const Vec<T> result = apply(a, b);
      store_vector(d, result, call.out, first + lane);
      if constexpr (CanFail<Op, T>) return Op::template fails<T>(a, b, result);
    };
    uint64_t failed = 0;
    if constexpr (CanFail<Op, T>) {
      failed = word_where(d, step);
    } else {
      for_each_vector(d, step);
    }
    if (failed != 0) failed &= read_mask(call.validity, first);
    if (failed != 0) [[unlikely]] {
      const size_t row = first + static_cast<size_t>(std::countr_zero(failed));
      return fault(Op::error(load<T>(call.out, row)), row);
    }
  }
  return {};
}

/// The base of an operation `Op`. `Op` gives
///
///     template <class T> static Vec<T> apply(Vec<T> a, Vec<T> b);
///     template <Integer T> static Mask<T> fails(Vec<T> a, Vec<T> b, Vec<T> result);  // if it can
///
/// and may replace any member here.
template <class Op>
struct Operation {
  /// The type whose loop serves `T`.
  template <class T>
  using Lanes = T;

  template <class T>
  static ErrorCode error(T /*result*/) {
    return ErrorCode::kOverflow;
  }

  template <class T>
  static span::Status run(const ArithmeticBlocks& blocks) {
    return apply_to_blocks<Op, T>(
        blocks, [](Vec<T> a, Vec<T> b) LANEWISE_LAMBDA { return Op::template apply<T>(a, b); });
  }

  template <Domain kDomain>
  static ArithmeticKernel kernel_for(ValueType type) {
    return find(type, std::conditional_t<kDomain == Domain::kNumbers, NumberTypes, IntegerTypes>());
  }

 private:
  template <class... T>
  static HWY_INLINE ArithmeticKernel find(ValueType type, TypeList<T...> /*types*/) {
    static constexpr std::array<ArithmeticKernel, sizeof...(T)> kKernels{
        &Op::template run<typename Op::template Lanes<T>>...};
    return kKernels[static_cast<size_t>(type)];
  }
};

/// An operation whose bits do not depend on the sign, so that it needs half as many loops.
template <class Op>
struct SignlessOperation : Operation<Op> {
  template <class T>
  using Lanes = std::conditional_t<Integer<T>, UnsignedLike<T>, T>;
};

/// `Wrapping`, with the errors that `Op::fails` finds in integers.
template <class Op, class Wrapping>
struct CheckedOperation : Operation<Op> {
  template <class T>
  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    return Wrapping::template apply<T>(a, b);
  }

  template <class T>
  static span::Status run(const ArithmeticBlocks& blocks) {
    if constexpr (CanFail<Op, T>) {
      return Operation<Op>::template run<T>(blocks);
    } else {
      return Wrapping::template run<typename Wrapping::template Lanes<T>>(blocks);
    }
  }
};

template <class T>
HWY_INLINE Vec<T> wrapping_abs(Vec<T> v) {
  if constexpr (std::is_unsigned_v<T>) {
    return v;
  } else if constexpr (Integer<T> && kIsScalar) {
    // Highway's scalar Abs negates the minimum, which is undefined.
    return hn::Max(v, hn::Sub(splat<T>(0), v));
  } else {
    return hn::Abs(v);
  }
}

template <class T>
HWY_INLINE Mask<T> is_negative(Vec<T> v) {
  return hn::Lt(v, splat<T>(0));
}

template <Integer T>
HWY_INLINE Mask<T> is_zero(Vec<T> v) {
  return hn::Eq(v, splat<T>(0));
}

template <Integer T>
HWY_INLINE Vec<UnsignedLike<T>> magnitude(Vec<T> v) {
  return as<UnsignedLike<T>>(wrapping_abs<T>(v));
}

/// `size`, negated where `sign` is negative. Where `sign` is zero, so must `size` be.
template <Integer T>
HWY_INLINE Vec<T> with_sign_of(Vec<T> sign, Vec<T> size) {
  if constexpr (std::is_unsigned_v<T>) {
    return size;
  } else if constexpr (sizeof(T) <= 4 && kIsSseOrAvx2) {
    return hn::IfNegativeThenNegOrUndefIfZero(sign, size);
  } else {
    return hn::MaskedSubOr(size, is_negative<T>(sign), splat<T>(0), size);
  }
}

/// `a / b`, given its magnitude.
template <Integer T>
HWY_INLINE Vec<T> with_quotient_sign(Vec<T> a, Vec<T> b, Vec<T> size) {
  if constexpr (sizeof(T) <= 4 && kIsSseOrAvx2) return with_sign_of<T>(b, with_sign_of<T>(a, size));
  return with_sign_of<T>(hn::Xor(a, b), size);
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
