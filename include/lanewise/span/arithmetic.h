// Arithmetic on the ten number types.
//
//     span::add(left, right, out);            // each side is values or one scalar of out's type
//     span::div(left, int32_t{7}, out, validity);
//     span::neg(values, out);
//
// Every row of `out` is written, but only rows whose `validity` bit is set can fail. After a
// failure `out` holds unspecified values. The rules of each operation are in
// `lanewise/compute/arithmetic.h`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/views.h"

namespace lanewise::detail {

enum class ArithmeticOp : uint8_t {
  kAdd,
  kAddWrapping,
  kSub,
  kSubWrapping,
  kMul,
  kMulWrapping,
  kDiv,
  kDivWrapping,
  kRem,
  kNeg,
  kNegWrapping,
  kAbs,
  kAbsWrapping,
  kLeast,
  kGreatest,
  // From here on, integers only.
  kShiftLeft,
  kShiftLeftWrapping,
  kShiftRight,
  kShiftRightWrapping,
  kBitAnd,
  kBitOr,
  kBitXor,
  kBitNot,
};

constexpr bool takes(ArithmeticOp op, ValueType type) {
  return op < ArithmeticOp::kShiftLeft ? is_number(type) : is_integer(type);
}

/// An operation with one input gets it on both sides.
struct ArithmeticCall {
  ValueType type;
  Input left;
  Input right;
  void* out;
  size_t length;
  span::BitSpan validity;
};

template <ArithmeticOp kOp>
span::Status arithmetic(const ArithmeticCall& call);

template <ArithmeticOp kOp>
struct BinarySpanKernel {
  template <span::Values Out, span::ValuesOrScalar<span::ElementOf<Out>> Left,
            span::ValuesOrScalar<span::ElementOf<Out>> Right>
    requires(takes(kOp, kValueTypeOf<span::ElementOf<Out>>))
  span::Status operator()(const Left& left, const Right& right, Out&& out,
                          span::BitSpan validity = {}) const {
    if (!all_have_length(out.size(), left, right, OptionalBits{validity})) {
      return fault(ErrorCode::kLengthMismatch);
    }
    return arithmetic<kOp>({kValueTypeOf<span::ElementOf<Out>>, input_of(left), input_of(right),
                            out.data(), out.size(), validity});
  }
};

template <ArithmeticOp kOp>
struct UnarySpanKernel {
  template <span::Values In, span::Values Out>
    requires std::invocable<BinarySpanKernel<kOp>, const In&, const In&, Out&>
  span::Status operator()(const In& values, Out&& out, span::BitSpan validity = {}) const {
    return BinarySpanKernel<kOp>()(values, values, out, validity);
  }
};

}  // namespace lanewise::detail

namespace lanewise::span {

inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kAdd> add;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kAddWrapping> add_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kSub> sub;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kSubWrapping> sub_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kMul> mul;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kMulWrapping> mul_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kDiv> div;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kDivWrapping> div_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kRem> rem;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kRem> rem_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kShiftLeft> shift_left;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kShiftLeftWrapping>
    shift_left_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kShiftRight> shift_right;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kShiftRightWrapping>
    shift_right_wrapping;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kBitAnd> bit_and;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kBitOr> bit_or;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kBitXor> bit_xor;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kLeast> least;
inline constexpr detail::BinarySpanKernel<detail::ArithmeticOp::kGreatest> greatest;

inline constexpr detail::UnarySpanKernel<detail::ArithmeticOp::kNeg> neg;
inline constexpr detail::UnarySpanKernel<detail::ArithmeticOp::kNegWrapping> neg_wrapping;
inline constexpr detail::UnarySpanKernel<detail::ArithmeticOp::kAbs> abs;
inline constexpr detail::UnarySpanKernel<detail::ArithmeticOp::kAbsWrapping> abs_wrapping;
inline constexpr detail::UnarySpanKernel<detail::ArithmeticOp::kBitNot> bit_not;

}  // namespace lanewise::span
