// What the named kernels make of scalars, typed arrays and wrong types.
#include "lanewise/compute/operand.h"

#include <utility>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/aggregate.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

using enum ErrorCode;

static_assert(std::same_as<decltype(add(1, Int32Array())), Result<Int32Array>>);
static_assert(std::same_as<decltype(add(Array(), Int32Array())), Result<Int32Array>>);
static_assert(std::same_as<decltype(neg(Array())), Result<Array>>);
static_assert(std::same_as<decltype(filter(Int32Array(), Array())), Result<Int32Array>>);
static_assert(std::same_as<decltype(sum(UInt8Array())), Result<std::optional<uint64_t>>>);
static_assert(std::same_as<decltype(max(Array())), Result<Scalar>>);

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
  EXPECT_EQ(show(merge_indices(keys, {2, 3})), "uint32 [2, 0, 1]");
  for (const std::vector<size_t>& ends : {std::vector<size_t>{}, {2}, {2, 4}, {2, 1, 3}, {4, 3}}) {
    EXPECT_TRUE(fails(merge_indices(keys, ends), kInvalid)) << testing::PrintToString(ends);
  }
}

TEST(Operand, MoreRowsThanRunEndsCanAddressAreAnError) {
  const Array runs = must(make_run_ends(must(make_array<int16_t>({int16_t{20'000}})), ints({1})));
  EXPECT_TRUE(fails(concat({runs, runs}), kTooLarge));
  EXPECT_TRUE(
      fails(take(runs, must(make_array<int32_t>(std::vector<int32_t>(40'000)))), kTooLarge));
}

}  // namespace
}  // namespace lanewise::test
