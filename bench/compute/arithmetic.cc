#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

using enum TypeId;

/// Operands that no row of the operation fails on.
struct Sides {
  Column left;
  Column right;
};

size_t bits_in(TypeId type) { return 8 * width_of(value_type_of(type)); }
bool is_unsigned(TypeId type) { return type >= kUInt8 && type <= kUInt64; }

/// The left side is within `2^bits` of 0, or if unsigned above the right side.
Sides within(TypeId type, size_t bits) {
  if (!is_integer(type)) return {numbers(type), numbers(type)};
  const int64_t reach = int64_t{1} << bits;
  return {is_unsigned(type) ? numbers(type, reach, 2 * reach - 1) : numbers(type, -reach, reach),
          numbers(type, 1, reach - 1)};
}

Sides addends(TypeId type) { return within(type, bits_in(type) - 3); }
Sides factors(TypeId type) { return within(type, bits_in(type) / 2 - 1); }
Sides quotients(TypeId type) {
  return {numbers(type), numbers(type, 1, bits_in(type) > 8 ? 1000 : 100)};
}
Sides shifts(TypeId type) { return {numbers(type), numbers(type, 0, 6)}; }

/// Two arrays with nulls.
template <class T>
Case with_nulls(const std::string& name, const std::string& peer, const Sides& sides, auto kernel,
                auto span_kernel) {
  using A = PrimitiveArray<T>;
  return {.name = name,
          .inputs = {nullable(sides.left), nullable(sides.right)},
          .peer = peer,
          .lanewise = call<A, A>(kernel),
          .erased = call<Array, Array>(kernel),
          .span = call_span<T, A, A>([=](auto& out, auto& a, auto& b) {
            (void)span::and_(a.validity().bits(), b.validity().bits(), out.validity);
            return span_kernel(a.values(), b.values(), out.values, out.validity);
          }),
          .streams = true};
}

template <class T>
Case divided_by_seven(const std::string& name) {
  using A = PrimitiveArray<T>;
  return {.name = name,
          .inputs = {numbers(DataType::of<T>()), scalar(DataType::of<T>(), 7)},
          .peer = "div",
          .lanewise = call<A, T>(div),
          .erased = call<Array, Scalar>(div),
          .span = call_span<T, A, T>(
              [](auto& out, auto& a, T b) { return span::div(a.values(), b, out.values); }),
          .streams = true};
}

void add_headlines(Suite& suite) {
  suite.headline(with_nulls<int32_t>("arithmetic/add_wrapping_i32", "add_wrapping", addends(kInt32),
                                     add_wrapping, span::add_wrapping));
  suite.headline(with_nulls<int32_t>("arithmetic/add_i32", "add", addends(kInt32), add, span::add));
  suite.headline(with_nulls<int64_t>("arithmetic/add_i64", "add", addends(kInt64), add, span::add));
  suite.headline(
      {.name = "arithmetic/add_f64_moved",
       .inputs = {numbers(kFloat64), numbers(kFloat64)},
       .peer = "add",
       .lanewise = call_in_place<Float64Array, Float64Array>(add),
       .erased = call_in_place<Array, Array>(add),
       .span = call_span<double, Array, Float64Array>([](auto& out, auto& /*a*/, auto& b) {
         return span::add(out.values, b.values(), out.values);
       }),
       .streams = true,
       .in_place = true});
  suite.headline(divided_by_seven<int32_t>("arithmetic/div_i32_scalar"));
  suite.headline(divided_by_seven<int64_t>("arithmetic/div_i64_scalar"));
  suite.headline(
      with_nulls<int32_t>("arithmetic/div_i32", "div", quotients(kInt32), div, span::div));
}

enum class Takes { kNumbers, kIntegers, kSigned, kSignedIntegers };

bool takes(Takes kind, TypeId type) {
  const bool integers_only = kind == Takes::kIntegers || kind == Takes::kSignedIntegers;
  const bool signed_only = kind == Takes::kSigned || kind == Takes::kSignedIntegers;
  return (!integers_only || is_integer(type)) && (!signed_only || !is_unsigned(type));
}

struct Sweep {
  Suite& suite;

  void add(const std::string& op, const std::string& rest, std::vector<Source> inputs,
           Bind bind) const {
    suite.sweep({.name = "arithmetic/" + op + "_" + rest,
                 .inputs = std::move(inputs),
                 .peer = op,
                 .lanewise = std::move(bind),
                 .streams = true});
  }

  void unary(const std::string& op, auto kernel, Takes kind) const {
    for (const auto& [name, type] : number_types()) {
      if (takes(kind, type)) add(op, name, {nullable(addends(type).left)}, call<Array>(kernel));
    }
  }

  void binary(const std::string& op, auto kernel, Takes kind, Sides (*sides)(TypeId)) const {
    for (const auto& [name, type] : number_types()) {
      const auto [left, right] = sides(type);
      if (takes(kind, type)) {
        add(op, name, {nullable(left), nullable(right)}, call<Array, Array>(kernel));
      }
    }
  }

  /// Also the other shapes of input, which the remaining operations handle with the same code.
  void binary_in_all_shapes(const std::string& op, auto kernel, Sides (*sides)(TypeId)) const {
    binary(op, kernel, Takes::kNumbers, sides);
    for (const auto& [name, type] : number_types()) {
      const auto [left, right] = sides(type);
      add(op, name + "_scalar", {left, scalar(right)}, call<Array, Scalar>(kernel));
      if (type != kInt32 && type != kInt64 && type != kFloat64) continue;
      add(op, name + "_no_nulls", {left, right}, call<Array, Array>(kernel));
      add(op, name + "_sliced", {sliced(nullable(left), 3), sliced(nullable(right), 5)},
          call<Array, Array>(kernel));
    }
  }
};

void add_sweep(const Sweep& sweep) {
  using enum Takes;
  sweep.binary_in_all_shapes("add", add, addends);
  sweep.binary_in_all_shapes("mul", mul, factors);
  sweep.binary_in_all_shapes("div", div, quotients);
  sweep.binary_in_all_shapes("rem", rem, quotients);
  sweep.binary("sub", sub, kNumbers, addends);
  sweep.binary("least", least, kNumbers, addends);
  sweep.binary("greatest", greatest, kNumbers, addends);
  sweep.binary("add_wrapping", add_wrapping, kIntegers, addends);
  sweep.binary("sub_wrapping", sub_wrapping, kIntegers, addends);
  sweep.binary("mul_wrapping", mul_wrapping, kIntegers, factors);
  sweep.binary("div_wrapping", div_wrapping, kSignedIntegers, quotients);
  sweep.binary("shift_left", shift_left, kIntegers, shifts);
  sweep.binary("shift_right", shift_right, kIntegers, shifts);
  sweep.binary("shift_left_wrapping", shift_left_wrapping, kIntegers, shifts);
  sweep.binary("shift_right_wrapping", shift_right_wrapping, kIntegers, shifts);
  // Sign is nothing to these.
  sweep.binary("bit_and", bit_and, kSignedIntegers, addends);
  sweep.binary("bit_or", bit_or, kSignedIntegers, addends);
  sweep.binary("bit_xor", bit_xor, kSignedIntegers, addends);
  sweep.unary("bit_not", bit_not, kSignedIntegers);
  sweep.unary("neg", neg, kSigned);
  sweep.unary("abs", abs, kSigned);
  sweep.unary("neg_wrapping", neg_wrapping, kSignedIntegers);
  sweep.unary("abs_wrapping", abs_wrapping, kSignedIntegers);
}

}  // namespace

void add_arithmetic_cases(Suite& suite) {
  add_headlines(suite);
  add_sweep({suite});
}

}  // namespace lanewise::bench
