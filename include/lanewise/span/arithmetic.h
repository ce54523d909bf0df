// Arithmetic on the ten number types.
//
//     span::add(left, right, out);            // each side is values or one scalar of out's type
//     span::div(left, int32_t{7}, out, validity);
//     span::neg(values, out);
//
// Every row of `out` is written, but only rows whose `validity` bit is set can fail. After a
// failure `out` holds unspecified values. A call also fails with `kLengthMismatch`.
//
// The kernels are listed, each with its own rules, in `lanewise/span/tables/`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/views.h"

namespace lanewise::detail {

enum class ArithmeticOp : uint8_t {
#define LANEWISE_KERNEL(name, Op, Arity, domain) k##Op,
#include "lanewise/span/tables/all.inc"
#undef LANEWISE_KERNEL
};

/// The types that an operation takes.
enum class Domain : uint8_t { kIntegers, kNumbers };

constexpr bool takes(Domain domain, ValueType type) {
  return domain == Domain::kNumbers ? is_number(type) : is_integer(type);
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

template <ArithmeticOp kOp, Domain kDomain>
struct BinarySpanKernel {
  template <span::Values Out, span::ValuesOrScalar<span::ElementOf<Out>> Left,
            span::ValuesOrScalar<span::ElementOf<Out>> Right>
    requires(takes(kDomain, kValueTypeOf<span::ElementOf<Out>>))
  span::Status operator()(const Left& left, const Right& right, Out&& out,
                          span::BitSpan validity = {}) const {
    if (!all_have_length(out.size(), left, right, OptionalBits{validity})) {
      return fault(ErrorCode::kLengthMismatch);
    }
    return arithmetic<kOp>({kValueTypeOf<span::ElementOf<Out>>, input_of(left), input_of(right),
                            out.data(), out.size(), validity});
  }
};

template <ArithmeticOp kOp, Domain kDomain>
struct UnarySpanKernel {
  template <span::Values In, span::Values Out>
    requires std::invocable<BinarySpanKernel<kOp, kDomain>, const In&, const In&, Out&>
  span::Status operator()(const In& values, Out&& out, span::BitSpan validity = {}) const {
    return BinarySpanKernel<kOp, kDomain>()(values, values, out, validity);
  }
};

}  // namespace lanewise::detail

namespace lanewise::span {

#define LANEWISE_KERNEL(name, Op, Arity, domain)                                                  \
  inline constexpr detail::Arity##SpanKernel<detail::ArithmeticOp::k##Op, detail::Domain::domain> \
      name;
#include "lanewise/span/tables/all.inc"
#undef LANEWISE_KERNEL

}  // namespace lanewise::span
