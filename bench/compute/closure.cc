// Plain lambdas, compiled as a user's are: at -O2, and with no -march.
#include "families.h"
#include "harness/bind.h"

namespace lanewise::bench {
namespace {

using enum TypeId;

constexpr auto kAddMixed = [](float x, int32_t y) { return x + static_cast<float>(y); };
constexpr auto kAffine = [](uint32_t x) { return x * 3 + 1; };
constexpr auto kNetPrice = [](double price, double discount, double tax) {
  return price * (1 - discount) * (1 + tax);
};
constexpr auto kLess = [](int32_t x, int32_t y) { return x < y; };
constexpr auto kCheckedAdd = [](int32_t x, int32_t y) -> Result<int32_t> {
  int32_t sum = 0;
  if (__builtin_add_overflow(x, y, &sum)) return fail(ErrorCode::kOverflow, "overflow");
  return sum;
};
constexpr auto kHalveIfEven = [](uint32_t x) {
  return x % 2 == 0 ? std::optional(x / 2) : std::nullopt;
};

void add_headlines(Suite& suite) {
  suite.headline(
      {.name = "closure/binary_mut",
       .inputs = {nullable(numbers(kFloat32)), nullable(numbers(kInt32))},
       .peer = "add_mixed_mut",
       .lanewise = call_in_place<Float32Array, Int32Array>(
           [](Float32Array&& x, auto& y) { return binary_mut(std::move(x), y, kAddMixed); }),
       .span = call_span<float, Array, Int32Array>([](auto& out, auto& /*x*/, auto& y) {
         (void)span::and_(out.validity, y.validity().bits(), out.validity);
         return span::map_in_place(kAddMixed, out.values, y.values());
       }),
       .streams = true,
       .in_place = true});
  suite.headline({.name = "closure/unary_mut",
                  .inputs = {numbers(kUInt32)},
                  .peer = "affine_mut",
                  .lanewise = call_in_place<UInt32Array>(
                      [](UInt32Array&& x) { return unary_mut(std::move(x), kAffine); }),
                  .span = call_span<uint32_t, Array>([](auto& out, auto& /*x*/) {
                    return span::map_in_place(kAffine, out.values);
                  }),
                  .streams = true,
                  .in_place = true});
  using F64 = Float64Array;
  suite.headline(
      {.name = "closure/map3",
       .inputs = {numbers(kFloat64), numbers(kFloat64), numbers(kFloat64)},
       .peer = "net_price",
       .lanewise = call<F64, F64, F64>([](auto&... in) { return map(kNetPrice, in...); }),
       .span = call_span<double, F64, F64, F64>(
           [](auto& out, auto&... in) { return span::map(kNetPrice, out.values, in.values()...); }),
       .streams = true});
}

void add_sweep(Suite& suite) {
  const Column small = nullable(numbers(kInt32, -1'000'000, 1'000'000));
  suite.sweep({.name = "closure/unary",
               .inputs = {numbers(kUInt32)},
               .peer = "affine",
               .lanewise = call<UInt32Array>([](auto& x) { return unary(x, kAffine); }),
               .streams = true});
  suite.sweep({.name = "closure/binary",
               .inputs = {nullable(numbers(kFloat32)), small},
               .peer = "add_mixed",
               .lanewise = call<Float32Array, Int32Array>(
                   [](auto& x, auto& y) { return binary(x, y, kAddMixed); }),
               .streams = true});
  suite.sweep({.name = "closure/binary_to_bool",
               .inputs = {small, small},
               .peer = "lt",
               .lanewise = call<Int32Array, Int32Array>(
                   [](auto& x, auto& y) { return binary(x, y, kLess); }),
               .streams = true});
  suite.sweep({.name = "closure/try_binary",
               .inputs = {small, small},
               .peer = "try_add",
               .lanewise = call<Int32Array, Int32Array>(
                   [](auto& x, auto& y) { return try_binary(x, y, kCheckedAdd); }),
               .branchy = true});
  suite.sweep({.name = "closure/unary_opt",
               .inputs = {nullable(numbers(kUInt32))},
               .peer = "halve_if_even",
               .lanewise = call<UInt32Array>([](auto& x) { return unary_opt(x, kHalveIfEven); }),
               .branchy = true});
}

}  // namespace

void add_closure_cases(Suite& suite) {
  add_headlines(suite);
  add_sweep(suite);
}

}  // namespace lanewise::bench
