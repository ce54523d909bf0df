// Closures over values and words. The reference calls the same closure on one row at a time. This
// file keeps the build's optimisation level, since the vector loops are compiled into it.
#include <utility>

#include "lanewise/compute/bitwise.h"
#include "lanewise/compute/try_closure.h"
#include "support/expect.h"
#include "support/kernel.h"

namespace lanewise::test {
namespace {

// The fixtures have checked the types, and these conversions are cheap to compile.
template <class T>
ArrayOf<T> copy(const ArrayCall& call, size_t index) {
  return {detail::Unchecked(), Array(call.arrays[index])};
}

template <class T>
ArrayOf<T> moved(ArrayCall& call) {
  return {detail::Unchecked(), std::move(call.arrays[0])};
}

/// Puts a refused array back where the fixtures look for it.
template <class A>
Result<Array> settle(ArrayCall& call, MutResult<A> result) {
  if (result) return std::move(*result);
  call.arrays[0] = std::move(result.error().array);
  return tl::unexpected<Error>(std::move(result.error()));
}

template <class T>
T as(const Value& value) {
  T typed;
  store_value(kValueTypeOf<T>, value, detail::bytes_of(&typed));
  return typed;
}

Cell cell_of(bool flag) { return Value::of_bool(flag); }
template <FixedWidth T>
Cell cell_of(T typed) {
  return load_value(kValueTypeOf<T>, detail::bytes_of(&typed));
}
template <class T>
Cell cell_of(const std::optional<T>& typed) {
  return typed ? cell_of(*typed) : Value();
}
template <class T>
Cell cell_of(const Result<T>& typed) {
  return typed ? cell_of(*typed) : tl::unexpected(typed.error().code);
}

/// The closure on each valid row of columns of `In`.
template <class... In, class Closure>
Reference applied(Closure closure, DataType type) {
  return each_valid_row(
      [closure](const Row& row) {
        return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
          return cell_of(closure(as<In>(row[kIndex])...));
        }(std::index_sequence_for<In...>());
      },
      std::move(type));
}

Family columns(const Types& types, std::optional<InPlace> in_place = std::nullopt) {
  const auto draw = [types](Random& random, const Request& request) {
    Case inputs;
    for (const DataType& type : types) {
      inputs.columns.push_back(draw_column(random, {type, request.length}));
    }
    return inputs;
  };
  Family family{.types = {types[0]}, .draw = draw, .most_allocations = 2, .accepts = any_nan};
  if (in_place) {
    family.donors = {0};
    family.reused_layout = types[0].layout();
    family.in_place = *in_place;
    // With one input there is no validity to join.
    if (types.size() == 1 && in_place == InPlace::kOnly) family.most_allocations = 0;
  }
  return family;
}

constexpr auto kScramble = [](uint8_t x) { return static_cast<uint8_t>(x * 7 + (x >> 3)); };
constexpr auto kWiden = [](int16_t x) { return x * 0.1; };
constexpr auto kPlus = [](float x, int32_t y) { return x + static_cast<float>(y); };
constexpr auto kNet = [](double price, double discount, double tax) {
  return price * (1 - discount) + price * tax;
};
constexpr auto kIsLess = [](int64_t x, int8_t y) { return x < y; };
constexpr auto kSwapWords = [](Int128 x) { return Int128({x.words[1], x.words[0]}); };
constexpr auto kHalve = [](int32_t x) { return x % 2 == 0 ? std::optional(x / 2) : std::nullopt; };
constexpr auto kIsOddUnlessNegative = [](int32_t x) {
  return x >= 0 ? std::optional(x % 2 != 0) : std::nullopt;
};
// These fail about once in 256 rows.
constexpr auto kTryShift = [](int32_t x) -> Result<int32_t> {
  if ((x & 255) == 77) return fail(ErrorCode::kInvalid, "unlucky");
  return x >> 1;
};
constexpr auto kTryXor = [](int32_t x, uint8_t y) -> Result<int32_t> {
  if (y == 77) return fail(ErrorCode::kOverflow, "unlucky");
  return x ^ y;
};
constexpr auto kTryIsOdd = [](int32_t x) -> Result<bool> {
  if ((x & 255) == 77) return fail(ErrorCode::kInvalid, "unlucky");
  return (x & 1) != 0;
};
constexpr auto kInvert = [](uint64_t word) { return ~word; };
constexpr auto kImplies = [](uint64_t left, uint64_t right) { return ~left | right; };

using enum TypeId;
using enum InPlace;
const DataType kDecimal = DataType::decimal128(20, 3);
const Reference kScrambled = applied<uint8_t>(kScramble, kUInt8);
const Reference kSum = applied<float, int32_t>(kPlus, kFloat32);
const Reference kShifted = applied<int32_t>(kTryShift, kDate32);
const Reference kXored = applied<int32_t, uint8_t>(kTryXor, kInt32);
const Reference kInverted =
    each_valid_row([](const Row& row) { return Value::of_bool(!row[0].is_true()); });
const Reference kImplied = each_valid_row(
    [](const Row& row) { return Value::of_bool(!row[0].is_true() || row[1].is_true()); });

const Registered kClosures(
    "Closure", 0x9812'5D5B'1AB0'401F,
    {
        {"unary", columns({kUInt8}), kScrambled,
         [](ArrayCall& call) { return unary(copy<uint8_t>(call, 0), kScramble, call.pool); },
         [](SpanCall& call) {
           return span::map(kScramble, call.out_as<uint8_t>(), call.as<uint8_t>(0));
         }},
        {"unary_to_wider", columns({kInt16}), applied<int16_t>(kWiden, kFloat64),
         [](ArrayCall& call) { return unary(copy<int16_t>(call, 0), kWiden, call.pool); },
         [](SpanCall& call) {
           return span::map(kWiden, call.out_as<double>(), call.as<int16_t>(0));
         }},
        {"unary_on_decimals", columns({kDecimal}), applied<Int128>(kSwapWords, kDecimal),
         [](ArrayCall& call) { return unary(copy<Int128>(call, 0), kSwapWords, call.pool); }},
        {"binary", columns({kFloat32, kInt32}), kSum,
         [](ArrayCall& call) {
           return binary(copy<float>(call, 0), copy<int32_t>(call, 1), kPlus, call.pool);
         },
         [](SpanCall& call) {
           return span::map(kPlus, call.out_as<float>(), call.as<float>(0), call.as<int32_t>(1));
         }},
        {"binary_to_bits", columns({kInt64, kInt8}), applied<int64_t, int8_t>(kIsLess, kBoolean),
         [](ArrayCall& call) {
           return binary(copy<int64_t>(call, 0), copy<int8_t>(call, 1), kIsLess, call.pool);
         },
         [](SpanCall& call) {
           return span::map(kIsLess, call.out_bits, call.as<int64_t>(0), call.as<int8_t>(1));
         }},
        {"map", columns({kFloat64, kFloat64, kFloat64}),
         applied<double, double, double>(kNet, kFloat64),
         [](ArrayCall& call) {
           return map(call.pool, kNet, copy<double>(call, 0), copy<double>(call, 1),
                      copy<double>(call, 2));
         }},
        {"unary_mut", columns({kUInt8}, kOnly), kScrambled,
         [](ArrayCall& call) { return settle(call, unary_mut(moved<uint8_t>(call), kScramble)); },
         [](SpanCall& call) { return span::map_in_place(kScramble, call.out_as<uint8_t>()); }},
        {"unary_mut_or_clone", columns({kUInt8}, kOrClone), kScrambled,
         [](ArrayCall& call) {
           return settle(call, unary_mut_or_clone(moved<uint8_t>(call), kScramble, call.pool));
         }},
        {"binary_mut", columns({kFloat32, kInt32}, kOnly), kSum,
         [](ArrayCall& call) {
           return settle(call,
                         binary_mut(moved<float>(call), copy<int32_t>(call, 1), kPlus, call.pool));
         },
         [](SpanCall& call) {
           return span::map_in_place(kPlus, call.out_as<float>(), call.as<int32_t>(1));
         }},
        {"binary_mut_or_clone", columns({kFloat32, kInt32}, kOrClone), kSum,
         [](ArrayCall& call) {
           return settle(call, binary_mut_or_clone(moved<float>(call), copy<int32_t>(call, 1),
                                                   kPlus, call.pool));
         }},
        {"unary_opt", columns({kInt32}), applied<int32_t>(kHalve, kInt32),
         [](ArrayCall& call) { return unary_opt(copy<int32_t>(call, 0), kHalve, call.pool); }},
        {"unary_opt_to_bits", columns({kInt32}), applied<int32_t>(kIsOddUnlessNegative, kBoolean),
         [](ArrayCall& call) {
           return unary_opt(copy<int32_t>(call, 0), kIsOddUnlessNegative, call.pool);
         }},
        {"try_unary", columns({kDate32}), kShifted,
         [](ArrayCall& call) { return try_unary(copy<int32_t>(call, 0), kTryShift, call.pool); }},
        {"try_unary_to_bits", columns({kInt32}), applied<int32_t>(kTryIsOdd, kBoolean),
         [](ArrayCall& call) { return try_unary(copy<int32_t>(call, 0), kTryIsOdd, call.pool); }},
        {"try_unary_mut", columns({kDate32}, kOnly), kShifted,
         [](ArrayCall& call) {
           return settle(call, try_unary_mut(moved<int32_t>(call), kTryShift));
         }},
        {"try_unary_mut_or_clone", columns({kDate32}, kOrClone), kShifted,
         [](ArrayCall& call) {
           return settle(call, try_unary_mut_or_clone(moved<int32_t>(call), kTryShift, call.pool));
         }},
        {"try_binary", columns({kInt32, kUInt8}), kXored,
         [](ArrayCall& call) {
           return try_binary(copy<int32_t>(call, 0), copy<uint8_t>(call, 1), kTryXor, call.pool);
         }},
        {"try_binary_mut", columns({kInt32, kUInt8}, kOnly), kXored,
         [](ArrayCall& call) {
           return settle(call, try_binary_mut(moved<int32_t>(call), copy<uint8_t>(call, 1), kTryXor,
                                              call.pool));
         }},
        {"try_binary_mut_or_clone", columns({kInt32, kUInt8}, kOrClone), kXored,
         [](ArrayCall& call) {
           return settle(call, try_binary_mut_or_clone(moved<int32_t>(call), copy<uint8_t>(call, 1),
                                                       kTryXor, call.pool));
         }},
    });

const Registered kBitwise(
    "Bitwise", 0x4698'B916'38A1'DB58,
    {
        {"bitwise_unary", columns({kBoolean}), kInverted,
         [](ArrayCall& call) { return bitwise_unary(copy<bool>(call, 0), kInvert, call.pool); },
         [](SpanCall& call) { return span::bitwise(kInvert, call.out_bits, call.bits(0)); }},
        {"bitwise_unary_mut", columns({kBoolean}, kOnly), kInverted,
         [](ArrayCall& call) {
           return settle(call, bitwise_unary_mut(moved<bool>(call), kInvert));
         },
         [](SpanCall& call) { return span::bitwise_in_place(kInvert, call.out_bits); }},
        {"bitwise_unary_mut_or_clone", columns({kBoolean}, kOrClone), kInverted,
         [](ArrayCall& call) {
           return settle(call, bitwise_unary_mut_or_clone(moved<bool>(call), kInvert, call.pool));
         }},
        {"bitwise_binary", columns({kBoolean, kBoolean}), kImplied,
         [](ArrayCall& call) {
           return bitwise_binary(copy<bool>(call, 0), copy<bool>(call, 1), kImplies, call.pool);
         },
         [](SpanCall& call) {
           return span::bitwise(kImplies, call.out_bits, call.bits(0), call.bits(1));
         }},
        {"bitwise_binary_mut", columns({kBoolean, kBoolean}, kOnly), kImplied,
         [](ArrayCall& call) {
           return settle(call, bitwise_binary_mut(moved<bool>(call), copy<bool>(call, 1), kImplies,
                                                  call.pool));
         },
         [](SpanCall& call) {
           return span::bitwise_in_place(kImplies, call.out_bits, call.bits(1));
         }},
        {"bitwise_binary_mut_or_clone", columns({kBoolean, kBoolean}, kOrClone), kImplied,
         [](ArrayCall& call) {
           return settle(call, bitwise_binary_mut_or_clone(moved<bool>(call), copy<bool>(call, 1),
                                                           kImplies, call.pool));
         }},
    });

// A fused multiply-add would keep the 2^-54 that rounding the product loses.
TARGET_TEST(Pitfall, FusedMultiplyAdd) {
  const auto filled = [](double value) {
    return *make_array<double>(std::vector<double>(100, value));
  };
  const auto result = map([](double a, double b, double c) { return a * b + c; },
                          filled(1 + 0x1p-27), filled(1 - 0x1p-27), filled(-1));
  EXPECT_EQ(difference(rows_of(result.value()), Rows(100, Value::of_float(0, sizeof(double)))), "");
}

TARGET_TEST(Closure, ATryClosureMayHaveStateAndSeesOnlyValidRowsInOrder) {
  const std::vector<int32_t> table{10, 20, 30};
  std::string seen;
  const auto look_up = [table, &seen](int32_t index) -> Result<int32_t> {
    seen += std::to_string(index);
    return table.at(static_cast<size_t>(index));
  };
  const Int32Array indices = must(with_validity(ints({2, 9, 0}), "101").as<int32_t>());
  EXPECT_EQ(show(try_unary(indices, look_up)), "int32 [30, null, 10]");
  EXPECT_EQ(seen, "20");
}

}  // namespace
}  // namespace lanewise::test
