// C++ literals as the values of a column's type.
#include <cmath>
#include <limits>
#include <vector>

#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/selection.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

using enum ErrorCode;

TEST(Literal, MustBeExactForAnIntegerColumn) {
  const Array bytes = must(make_array<uint8_t>({1}));
  EXPECT_EQ(show(add(bytes, 254)), "uint8 [255]");
  EXPECT_EQ(show(sub(2.0, bytes)), "uint8 [1]");
  EXPECT_TRUE(fails(add_wrapping(bytes, 300), kInexact, {"300", "uint8"}));
  EXPECT_TRUE(fails(lt(bytes, -1), kInexact, {"-1"}));
  EXPECT_TRUE(fails(if_else(bools("T"), bytes, 256), kInexact));
  const Array wide = longs({0});
  EXPECT_EQ(show(add(wide, -0x1p63)), "int64 [-9223372036854775808]");
  for (const double inexact : {0.5, 0x1p63, 1e300, double{INFINITY}, double{NAN}}) {
    EXPECT_TRUE(fails(add(wide, inexact), kInexact)) << inexact;
  }
  EXPECT_TRUE(fails(add(wide, uint64_t{1} << 63), kInexact));
}

TEST(Literal, NullTakesTheOtherSidesType) {
  static_assert(!std::convertible_to<std::nullptr_t, Operand>);
  EXPECT_EQ(show(add(ints({1, 2}), null)), "int32 [null, null]");
  EXPECT_EQ(show(eq(texts({"a"}), null)), "boolean [null]");
  EXPECT_EQ(show(not_distinct(texts({"a", null}), null)), "boolean [false, true]");
  EXPECT_EQ(show(and_kleene(bools("TF"), null)), "boolean [null, false]");
  EXPECT_EQ(show(if_else(bools("TF"), texts({"a", "b"}), null)), R"(string ["a", null])");
}

TEST(Literal, ThatIsStoredMustFitADecimalsPrecision) {
  const Array prices = longs({5}, DataType::decimal64(4, 2));
  EXPECT_EQ(show(if_else(bools("T"), 99.99, prices)), "decimal64(4, 2) [99.99]");
  EXPECT_TRUE(fails(if_else(bools("T"), 100, prices), kInexact));
  EXPECT_EQ(show(lt(prices, 100)), "boolean [true]");
  EXPECT_EQ(show(eq(prices, 0.05F)), "boolean [true]");
}

TEST(Literal, ThatIsStoredMustSuitTheCalendar) {
  const Array times = ints({0}, DataType::time(TimeUnit::kSecond));
  const Array nanoseconds = longs({0}, DataType::time(TimeUnit::kNanosecond));
  const Array dates = longs({0}, TypeId::kDate64);
  EXPECT_TRUE(if_else(bools("T"), 86'399, times));
  EXPECT_TRUE(if_else(bools("T"), 86'399'999'999'999, nanoseconds));
  EXPECT_TRUE(if_else(bools("T"), -86'400'000, dates));
  EXPECT_TRUE(fails(if_else(bools("T"), 86'400, times), kInexact));
  EXPECT_TRUE(fails(if_else(bools("T"), -1.0, nanoseconds), kInexact));
  EXPECT_TRUE(fails(if_else(bools("T"), 1, dates), kInexact));
  EXPECT_EQ(show(lt(times, 86'400)), "boolean [true]");
}

TEST(Literal, InAWideArrayKeepsAllOfItsBits) {
  constexpr __int128_t kLarge = __int128_t{1} << 70;
  EXPECT_EQ(show(make_array<Int128>({uint64_t{1} << 63, -kLarge, -1, 0U})),
            "decimal128(38, 0) [9223372036854775808, -1180591620717411303424, -1, 0]");
  EXPECT_EQ(show(make_array<Int256>({-kLarge, __uint128_t{1} << 127})),
            "decimal256(76, 0) [-1180591620717411303424, 170141183460469231731687303715884105728]");
  EXPECT_TRUE(fails(make_array<Int128>({__uint128_t{1} << 127}), kInexact));
  EXPECT_TRUE(fails(make_array<int64_t>({kLarge}), kInexact));
}

TEST(Literal, InAnArrayMustBeExactToo) {
  EXPECT_TRUE(fails(make_array<int8_t>({1, 300}), kInexact, {"int8", "row 1"}));
  EXPECT_TRUE(fails(make_array<uint32_t>({-1}), kInexact));
  EXPECT_TRUE(fails(make_array<int32_t>({2.7}), kInexact));
  EXPECT_TRUE(fails(Scalar::of<int8_t>(300), kInexact));
  const std::vector<std::optional<uint8_t>> flags{0, null, 1};
  EXPECT_EQ(show(make_array<bool>(flags)), "boolean [false, null, true]");
}

TEST(Literal, IsRoundedOnceForAFloatColumn) {
  const Array floats = must(make_array<float>({0.1F, 0x1p60F}));
  EXPECT_EQ(show(eq(floats, 0.1)), "boolean [true, false]");
  // By way of a double this would become a tie, and round down.
  EXPECT_EQ(show(eq(floats, (int64_t{1} << 60) + (int64_t{1} << 36) + 1)),
            "boolean [false, false]");
  EXPECT_EQ(show(eq(must(make_array<Float16>({Float16::from(0.1)})), 0.1)), "boolean [true]");
}

TEST(Literal, IsTheNumberMeantForADecimalColumn) {
  const Array discounts = longs({5, 7, -300}, DataType::decimal64(15, 2));
  EXPECT_EQ(show(between(discounts, 0.05, 0.06)), "boolean [true, false, false]");
  EXPECT_EQ(show(eq(discounts, 0.07)), "boolean [false, true, false]");
  EXPECT_EQ(show(eq(discounts, -3)), "boolean [false, false, true]");
  EXPECT_TRUE(fails(eq(discounts, 0.055), kInexact, {"0.055"}));
  EXPECT_TRUE(fails(eq(discounts, 1e30), kInexact));
  const Array hundreds = must(make_array<Int256>({Int256(-12)}, DataType::decimal256(40, -2)));
  EXPECT_EQ(show(eq(hundreds, -1'200)), "boolean [true]");
  EXPECT_TRUE(fails(eq(hundreds, 1'250), kInexact));
}

TEST(Literal, OfAnotherKindIsATypeError) {
  EXPECT_TRUE(fails(eq(ints({1}), "1"), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(eq(ints({1}), true), kTypeMismatch));
  EXPECT_TRUE(fails(eq(texts({"1"}), 1), kTypeMismatch, {"string"}));
  EXPECT_TRUE(fails(and_(bools("T"), 1), kTypeMismatch));
}

template <class... T>
void expect_exact_limits() {
  const auto check = []<class U>(U /*type*/) {
    const Array column = must(make_array<U>({0}));
    constexpr int64_t kLeast = std::numeric_limits<U>::min();
    constexpr int64_t kGreatest = std::numeric_limits<U>::max();
    EXPECT_EQ(show(between(column, kLeast, kGreatest)), "boolean [true]");
    EXPECT_TRUE(fails(eq(column, kLeast - 1), kInexact));
    EXPECT_TRUE(fails(eq(column, kGreatest + 1), kInexact));
  };
  (check(T()), ...);
}

TEST(Literal, FitsUpToTheLimitsOfEachType) {
  expect_exact_limits<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t>();
  EXPECT_EQ(show(between(longs({0}), INT64_MIN, INT64_MAX)), "boolean [true]");
  EXPECT_TRUE(fails(eq(must(make_array<uint64_t>({0})), -1), kInexact));
}

}  // namespace
}  // namespace lanewise::test
