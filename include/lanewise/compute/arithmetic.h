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
//
// The kernels are listed, each with its own rules, in `lanewise/span/tables/`:
//
//     arithmetic.inc      sums, differences, products and signs
//     division.inc        quotients and remainders
//     bit_arithmetic.inc  logic, shifts, and the lesser or greater of two
#pragma once

#include <concepts>
#include <utility>

#include "lanewise/compute/operand.h"
#include "lanewise/span/arithmetic.h"

namespace lanewise {

namespace detail {

/// The span kernel is an argument, so that a program links only those that it names.
Result<Array> arithmetic(Domain domain, span::Status (*kernel)(const ArithmeticCall&),
                         const Operand& left, const Operand& right, MemoryPool* pool);

template <ArithmeticOp kOp, Domain kDomain>
struct BinaryKernel {
  template <std::convertible_to<Operand> Left, std::convertible_to<Operand> Right>
  Result<ResultArray<Left, Right>> operator()(Left&& left, Right&& right,
                                              MemoryPool* pool = nullptr) const {
    return typed_call<ResultArray<Left, Right>>([&] {
      return arithmetic(kDomain, arithmetic<kOp>, std::forward<Left>(left),
                        std::forward<Right>(right), pool);
    });
  }
};

template <ArithmeticOp kOp, Domain kDomain>
struct UnaryKernel {
  template <std::convertible_to<Operand> In>
  Result<ResultArray<In>> operator()(In&& input, MemoryPool* pool = nullptr) const {
    const Operand operand(std::forward<In>(input));
    return typed_call<ResultArray<In>>(
        [&] { return arithmetic(kDomain, arithmetic<kOp>, operand, operand, pool); });
  }
};

}  // namespace detail

#define LANEWISE_KERNEL(name, Op, Arity, domain) \
  inline constexpr detail::Arity##Kernel<detail::ArithmeticOp::k##Op, detail::Domain::domain> name;
#include "lanewise/span/tables/all.inc"
#undef LANEWISE_KERNEL

}  // namespace lanewise
