#include <array>

#include "families.h"
#include "harness/bind.h"

namespace lanewise::bench {
namespace {

using Mask = BooleanArray;

constexpr auto kAndWords = [](uint64_t left, uint64_t right) { return left & right; };
constexpr auto kAllOf = [](const auto&... masks) { return all_of({masks...}); };
constexpr auto kAnyOf = [](const auto&... masks) { return any_of({masks...}); };

Column mask_at(size_t offset) { return sliced(booleans(), offset); }

void add_headlines(Suite& suite) {
  for (const bool shifted : {false, true}) {
    suite.headline({.name = shifted ? "bitmap/and_offset" : "bitmap/and",
                    .inputs = {mask_at(shifted ? 3 : 0), mask_at(shifted ? 5 : 0)},
                    .peer = "and",
                    .lanewise = call<Mask, Mask>(LANEWISE_LIFT(and_)),
                    .erased = call<Array, Array>(LANEWISE_LIFT(and_)),
                    .span = call_span<bool, Mask, Mask>([](auto& out, auto& a, auto& b) {
                      return span::and_(a.bits(), b.bits(), out.values);
                    }),
                    .streams = true});
  }
  suite.headline({.name = "bitmap/and_mut_offset",
                  .inputs = {booleans(), mask_at(5)},
                  .peer = "and_mut",
                  .lanewise = call_in_place<Mask, Mask>([](Mask&& a, const Mask& b) {
                    return bitwise_binary_mut(std::move(a), b, kAndWords);
                  }),
                  .span = call_span<bool, Mask, Mask>([](auto& out, auto& /*a*/, auto& b) {
                    return span::bitwise_in_place(kAndWords, out.values, b.bits());
                  }),
                  .streams = true,
                  .in_place = true});
  for (const size_t step : {0, 1}) {
    suite.headline(
        {.name = step != 0 ? "bitmap/all_of4_offset" : "bitmap/all_of4",
         .inputs = {mask_at(step), mask_at(3 * step), mask_at(5 * step), mask_at(7 * step)},
         .peer = "all_of",
         .lanewise = call<Mask, Mask, Mask, Mask>(kAllOf),
         .erased = call<Array, Array, Array, Array>(kAllOf),
         .span = call_span<bool, Mask, Mask, Mask, Mask>([](auto& out, auto&... masks) {
           return span::all_of(std::array{masks.bits()...}, out.values);
         }),
         .streams = true});
  }
  suite.headline({.name = "bitmap/and_kleene",
                  .inputs = {nullable(booleans()), nullable(booleans())},
                  .peer = "and_kleene",
                  .lanewise = call<Mask, Mask>(LANEWISE_LIFT(and_kleene)),
                  .erased = call<Array, Array>(LANEWISE_LIFT(and_kleene)),
                  .span = call_span<bool, Mask, Mask>([](auto& out, auto&... masks) {
                    const std::array inputs{
                        span::NullableBits{masks.bits(), masks.validity().bits()}...};
                    return span::all_of(inputs, out.values, out.validity);
                  }),
                  .streams = true});
  suite.headline(
      {.name = "bitmap/true_count",
       .inputs = {booleans()},
       .peer = "true_count",
       .lanewise = call<Mask>(LANEWISE_LIFT(true_count)),
       .span = call<Mask>([](const Mask& mask) { return span::true_count(mask.bits()); }),
       .streams = true});
}

struct Kernel {
  std::string name;
  std::string peer;
  size_t arity;
  Bind bind;
  /// `any` and `all` get masks that do not let them stop early.
  double share_true = 0.5;
};

void add_sweep(Suite& suite) {
  const auto bitwise_and = [](const Mask& a, const Mask& b) {
    return bitwise_binary(a, b, kAndWords);
  };
  const auto bitwise_not = [](const Mask& a) {
    return bitwise_unary(a, [](uint64_t w) { return ~w; });
  };
  const std::vector<Kernel> kernels = {
      {"and", "and", 2, call<Array, Array>(LANEWISE_LIFT(and_))},
      {"or", "or", 2, call<Array, Array>(LANEWISE_LIFT(or_))},
      {"xor", "xor", 2, call<Array, Array>(LANEWISE_LIFT(xor_))},
      {"and_not", "and_not", 2, call<Array, Array>(LANEWISE_LIFT(and_not))},
      {"not", "not", 1, call<Array>(LANEWISE_LIFT(not_))},
      {"and_kleene", "and_kleene", 2, call<Array, Array>(LANEWISE_LIFT(and_kleene))},
      {"or_kleene", "or_kleene", 2, call<Array, Array>(LANEWISE_LIFT(or_kleene))},
      {"all_of4", "all_of", 4, call<Array, Array, Array, Array>(kAllOf)},
      {"any_of4", "any_of", 4, call<Array, Array, Array, Array>(kAnyOf)},
      {"bitwise_binary", "and", 2, call<Mask, Mask>(bitwise_and)},
      {"bitwise_unary", "not", 1, call<Mask>(bitwise_not)},
      {"true_count", "true_count", 1, call<Mask>(LANEWISE_LIFT(true_count))},
      {"any", "any", 1, call<Mask>(LANEWISE_LIFT(any)), 0},
      {"all", "all", 1, call<Mask>(LANEWISE_LIFT(all)), 1},
  };
  for (const Kernel& kernel : kernels) {
    for (const std::string_view shape : {"", "_offset", "_nulls", "_nulls_offset"}) {
      Case c{.name = "bitmap/" + kernel.name + std::string(shape),
             .inputs = {},
             .peer = kernel.peer,
             .lanewise = kernel.bind,
             .streams = true};
      for (size_t i = 0; i < kernel.arity; ++i) {
        Column mask = booleans(kernel.share_true);
        if (shape.starts_with("_nulls")) mask = nullable(mask);
        c.inputs.emplace_back(sliced(mask, shape.ends_with("_offset") ? 2 * i + 3 : 0));
      }
      suite.sweep(std::move(c));
    }
  }
  suite.sweep({.name = "bitmap/is_null",
               .inputs = {nullable(booleans())},
               .peer = "is_null",
               .lanewise = call<Array>(LANEWISE_LIFT(is_null))});
  suite.sweep({.name = "bitmap/is_not_null",
               .inputs = {nullable(booleans())},
               .peer = "is_not_null",
               .lanewise = call<Array>(LANEWISE_LIFT(is_not_null))});
}

}  // namespace

void add_bitmap_cases(Suite& suite) {
  add_headlines(suite);
  add_sweep(suite);
}

}  // namespace lanewise::bench
