// Arithmetic on the ten number types.
//
//     add(left, right, pool = nullptr);
//     neg(input, pool = nullptr);
//
// Each side is a typed array, an erased array, a scalar or a literal, and both have one type. The
// result is typed if a side is. A moved-in array's memory is reused: see `Operand`.
//
// A null in an input gives a null, and whatever lies under it raises no error and no signal. Floats
// follow IEEE 754 and never fail; they leave the floating-point status flags unspecified, and need
// floating-point traps to be off, as they are by default. Errors on integers carry the first
// failing row. Other errors: `kTypeMismatch`, `kLengthMismatch`, `kInexact`, `kOutOfMemory`.
#pragma once

#include <concepts>
#include <utility>

#include "lanewise/compute/operand.h"
#include "lanewise/span/arithmetic.h"

namespace lanewise {

namespace detail {

/// The span kernel is an argument, so that a program links only those that it names.
Result<Array> arithmetic(ArithmeticOp op, span::Status (*kernel)(const ArithmeticCall&),
                         const Operand& left, const Operand& right, MemoryPool* pool);

template <ArithmeticOp kOp>
struct BinaryKernel {
  template <std::convertible_to<Operand> Left, std::convertible_to<Operand> Right>
  Result<ResultArray<Left, Right>> operator()(Left&& left, Right&& right,
                                              MemoryPool* pool = nullptr) const {
    return typed<ResultArray<Left, Right>>(arithmetic(
        kOp, arithmetic<kOp>, std::forward<Left>(left), std::forward<Right>(right), pool));
  }
};

template <ArithmeticOp kOp>
struct UnaryKernel {
  template <std::convertible_to<Operand> In>
  Result<ResultArray<In>> operator()(In&& input, MemoryPool* pool = nullptr) const {
    const Operand operand(std::forward<In>(input));
    return typed<ResultArray<In>>(arithmetic(kOp, arithmetic<kOp>, operand, operand, pool));
  }
};

}  // namespace detail

/// Fail with `kOverflow`. Of the unsigned integers only 0 can be negated.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kAdd> add;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kSub> sub;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kMul> mul;
inline constexpr detail::UnaryKernel<detail::ArithmeticOp::kNeg> neg;
inline constexpr detail::UnaryKernel<detail::ArithmeticOp::kAbs> abs;

/// Wrap in two's complement, so the negation and the absolute value of MIN are MIN.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kAddWrapping> add_wrapping;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kSubWrapping> sub_wrapping;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kMulWrapping> mul_wrapping;
inline constexpr detail::UnaryKernel<detail::ArithmeticOp::kNegWrapping> neg_wrapping;
inline constexpr detail::UnaryKernel<detail::ArithmeticOp::kAbsWrapping> abs_wrapping;

/// Truncates. Fails with `kDivisionByZero`, and for MIN / -1 with `kOverflow`.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kDiv> div;

/// The same, but MIN / -1 is MIN.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kDivWrapping> div_wrapping;

/// Has the dividend's sign, as `std::fmod` has. Fails with `kDivisionByZero`. MIN % -1 is 0, so
/// there is nothing to wrap.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kRem> rem;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kRem> rem_wrapping;

/// Integers only. Fail with `kShiftOutOfRange` for a count that is negative or not below the width.
/// Bits that leave on the left are dropped; a signed value keeps its sign on the right.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kShiftLeft> shift_left;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kShiftRight> shift_right;

/// The same with the count taken modulo the width.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kShiftLeftWrapping> shift_left_wrapping;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kShiftRightWrapping>
    shift_right_wrapping;

/// Integers only.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kBitAnd> bit_and;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kBitOr> bit_or;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kBitXor> bit_xor;
inline constexpr detail::UnaryKernel<detail::ArithmeticOp::kBitNot> bit_not;

/// The lesser or greater of two. NaN is above every number, and -0 is taken before +0.
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kLeast> least;
inline constexpr detail::BinaryKernel<detail::ArithmeticOp::kGreatest> greatest;

}  // namespace lanewise
