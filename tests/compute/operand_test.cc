// What the named kernels make of literals, scalars, typed arrays and wrong types.
#include "lanewise/compute/operand.h"

#include <cmath>
#include <utility>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/aggregate.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"
#include "support/heap.h"

namespace lanewise::test {
namespace {

using enum ErrorCode;

static_assert(std::same_as<decltype(add(1, Int32Array())), Result<Int32Array>>);
static_assert(std::same_as<decltype(add(Array(), Int32Array())), Result<Int32Array>>);
static_assert(std::same_as<decltype(neg(Array())), Result<Array>>);
static_assert(std::same_as<decltype(filter(Int32Array(), Array())), Result<Int32Array>>);
static_assert(std::same_as<decltype(sum(UInt8Array())), Result<std::optional<uint64_t>>>);
static_assert(std::same_as<decltype(max(Array())), Result<Scalar>>);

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

TEST(Literal, InAnArrayMustBeExactToo) {
  EXPECT_TRUE(fails(make_array<int8_t>({1, 300}), kInexact, {"int8", "row 1"}));
  EXPECT_TRUE(fails(make_array<uint32_t>({-1}), kInexact));
  EXPECT_TRUE(fails(make_array<int32_t>({2.7}), kInexact));
  EXPECT_TRUE(fails(Scalar::of<int8_t>(300), kInexact));
  const std::vector<std::optional<uint8_t>> flags{0, null, 1};
  EXPECT_EQ(show(make_array<bool>(flags)), "boolean [false, null, true]");
}

TEST(Operand, ANullScalarKeepsTheMemoryOfAMovedInArray) {
  Int32Array values = ints({1, null});
  const int32_t* memory = values.values().data();
  const Int32Array nulls = must(add(std::move(values), null));
  EXPECT_EQ(nulls.values().data(), memory);
  EXPECT_EQ(nulls.null_count(), 2U);
}

TEST(Operand, TheTypeOfALogicalResultDoesNotDependOnOwnership) {
  const auto flags = [] {
    return must(bools("TF").with_type(DataType::extension(TypeId::kBoolean, "flag")));
  };
  const Array kept = flags();
  EXPECT_EQ(show(not_(kept)), "boolean [false, true]");
  EXPECT_EQ(show(not_(flags())), "boolean [false, true]");
  EXPECT_EQ(show(and_(flags(), true)), "boolean [true, false]");
  EXPECT_EQ(show(narrow(flags(), ints({1, 1}), CompareOp::kEq, 1)), "boolean [true, false]");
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

TEST(Operand, ScalarsAloneGiveOneRow) {
  const Scalar unknown = must(Scalar::of<bool>(null));
  EXPECT_EQ(show(add(must(Scalar::of<int32_t>(2)), 3)), "int32 [5]");
  EXPECT_EQ(show(and_not(true, false)), "boolean [true]");
  EXPECT_EQ(show(all_of({true, unknown})), "boolean [null]");
  EXPECT_EQ(show(all_of({unknown, false})), "boolean [false]");
  EXPECT_EQ(show(any_of({false, true})), "boolean [true]");
}

TEST(Operand, WrongTypesAreErrorsThatNameThem) {
  const Array numbers = ints({1});
  const Array words = texts({"a"});
  EXPECT_TRUE(fails(add(numbers, longs({1})), kTypeMismatch, {"int32", "int64"}));
  EXPECT_TRUE(fails(add(words, words), kTypeMismatch, {"string"}));
  EXPECT_TRUE(fails(neg(ints({1}, TypeId::kDate32)), kTypeMismatch, {"date32"}));
  EXPECT_TRUE(fails(bit_and(doubles({1}), doubles({1})), kTypeMismatch, {"float64"}));
  EXPECT_TRUE(fails(sum(words), kTypeMismatch, {"string"}));
  EXPECT_TRUE(fails(sum(ints({1}, TypeId::kDate32)), kTypeMismatch, {"date32"}));
  EXPECT_TRUE(fails(min(numbers, numbers), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(not_(numbers), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(all_of({bools("T"), numbers}), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(narrow(numbers, numbers, CompareOp::kEq, 1), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(filter(words, numbers), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(prepare_mask(numbers), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(nullif(words, numbers), kTypeMismatch, {"int32"}));
  EXPECT_TRUE(fails(take(numbers, doubles({0})), kTypeMismatch, {"float64"}));
  EXPECT_TRUE(fails(indices_to_mask(words, 1), kTypeMismatch, {"string"}));
  EXPECT_TRUE(fails(if_else(bools("T"), numbers, words), kTypeMismatch, {"int32", "string"}));
  EXPECT_TRUE(fails(concat({numbers, words}), kTypeMismatch, {"int32", "string"}));
}

TEST(Operand, NoInputAtAllIsAnError) {
  EXPECT_TRUE(fails(all_of(std::span<const BooleanArray>()), kInvalid));
  EXPECT_TRUE(fails(any_of(std::span<const Array>()), kInvalid));
  EXPECT_TRUE(fails(concat(std::span<const Array>()), kInvalid));
  EXPECT_TRUE(fails(lexsort_to_indices(std::span<const SortColumn>()), kInvalid));
  EXPECT_TRUE(fails(partition(std::span<const SortColumn>()), kInvalid));
}

TEST(Operand, ErrorsInARowNameIt) {
  EXPECT_TRUE(fails(add(ints({1, INT32_MAX}), 1), kOverflow, {"overflow", "row 1"}));
  EXPECT_TRUE(fails(rem(1, ints({1, 1, 0})), kDivisionByZero, {"zero", "row 2"}));
  EXPECT_TRUE(fails(shift_left(ints({1}), 32), kShiftOutOfRange, {"shift", "row 0"}));
  EXPECT_TRUE(fails(take(ints({1, 2, 3}), ints({0, 77})), kIndexOutOfRange, {"77", "3", "row 1"}));
}

TEST(Operand, MergingChecksItsRunEnds) {
  const std::vector<SortColumn> keys{{ints({1, 2, 0})}};
  for (const std::vector<size_t>& ends : {std::vector<size_t>{}, {2}, {2, 4}, {2, 1, 3}, {4, 3}}) {
    EXPECT_TRUE(fails(merge_indices(keys, ends), kInvalid)) << testing::PrintToString(ends);
  }
}

TEST(Operand, DictionariesThatTheKeysCannotAddressTogetherAreAnError) {
  const auto hundred_from = [](int32_t first) -> Array {
    std::vector<int8_t> keys;
    std::vector<int32_t> values;
    for (int8_t key = 0; key < 100; ++key) {
      keys.push_back(key);
      values.push_back(first + key);
    }
    return must(make_dictionary(must(make_array<int8_t>(keys)), must(make_array<int32_t>(values))));
  };
  const Array array = hundred_from(0);
  EXPECT_EQ(must(concat({array, array.slice(1, 99)})).length(), 199U);
  EXPECT_TRUE(fails(concat({array, hundred_from(100)}), kTooLarge));
}

TEST(Operand, MoreRowsThanRunEndsCanAddressAreAnError) {
  const Array runs = must(make_run_ends(must(make_array<int16_t>({int16_t{20'000}})), ints({1})));
  EXPECT_TRUE(fails(concat({runs, runs}), kTooLarge));
  EXPECT_TRUE(
      fails(take(runs, must(make_array<int32_t>(std::vector<int32_t>(40'000)))), kTooLarge));
}

TARGET_TEST(Aggregate, TypedArraysGivePlainValuesWithoutAllocating) {
  const Int32Array values = ints({4, null, -9, 7});
  const Array mask = bools("TTnT");
  TestPool pool;
  const size_t heap_before = heap_allocations();
  EXPECT_EQ(must(sum(values, &pool)), 2);
  EXPECT_EQ(must(sum(values, mask, &pool)), 11);
  EXPECT_EQ(must(min(values, mask, FloatOrder::kSql, &pool)), 4);
  EXPECT_EQ(must(max(values)), 7);
  EXPECT_EQ(must(max(values.slice(1, 1))), std::nullopt);
  EXPECT_EQ(heap_allocations(), heap_before);
  EXPECT_EQ(pool.allocations(), 0U);
}

TARGET_TEST(Aggregate, AnIntegerSumFailsOnlyIfTheTotalDoesNotFit) {
  std::vector<int64_t> values(1'000, INT64_MAX);
  values.resize(2'000, -INT64_MAX);
  values.push_back(INT64_MIN);
  EXPECT_EQ(must(sum(must(make_array<int64_t>(values)))), INT64_MIN);
  values.push_back(-1);
  EXPECT_TRUE(fails(sum(must(make_array<int64_t>(values))), kOverflow));
}

TARGET_TEST(Aggregate, NarrowLanesDoNotOverflowInALongSum) {
  const size_t rows = scaled(5'000'000);
  const std::vector<uint8_t> ones(4 * rows, 0xFF);
  const auto sum_as = [&](TypeId id) {
    return show(
        sum(must(Array::make({id, rows, 0, {}, {Buffer::borrow(ones.data(), ones.size())}}))));
  };
  EXPECT_EQ(sum_as(TypeId::kUInt8), "uint64 " + std::to_string(rows * UINT8_MAX));
  EXPECT_EQ(sum_as(TypeId::kUInt16), "uint64 " + std::to_string(rows * UINT16_MAX));
  EXPECT_EQ(sum_as(TypeId::kUInt32), "uint64 " + std::to_string(rows * UINT32_MAX));
  EXPECT_EQ(sum_as(TypeId::kInt16), "int64 -" + std::to_string(rows));
}

TARGET_TEST(Comparison, NullsInsideAStructAreValues) {
  const Array left = must(make_struct({{"a", ints({1, 1, 1})}, {"b", ints({null, null, null})}}));
  const Array right = must(
      make_struct({{"a", ints({1, 1, 1})}, {"b", ints({null, 1, null})}}, {true, true, false}));
  EXPECT_EQ(show(eq(left, right)), "boolean [true, false, null]");
  EXPECT_EQ(show(lt(left, right)), "boolean [false, true, null]");
  EXPECT_EQ(show(lt(left, right, {NestedNulls::kGreatest})), "boolean [false, false, null]");
}

}  // namespace
}  // namespace lanewise::test
