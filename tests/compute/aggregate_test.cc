// What the shared checks of `aggregate_kernels.cc` do not reach.
#include "lanewise/compute/aggregate.h"

#include <cmath>
#include <string>
#include <vector>

#include "support/expect.h"
#include "support/heap.h"

namespace lanewise::test {
namespace {

using enum ErrorCode;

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

TARGET_TEST(Aggregate, AnExtremeIsFoundInEachRowAndNotBesideTheSlice) {
  for (const size_t length : {63, 64, 65, 128, 200, 321}) {
    for (size_t row = 0; row < length; ++row) {
      std::vector<int8_t> values(length + 2, 5);
      values.front() = values.back() = -9;
      values[1 + row] = -3;
      ASSERT_EQ(must(span::min(std::span(values).subspan(1, length))), -3)
          << row << " of " << length;
    }
  }
}

TARGET_TEST(Aggregate, AnIntegerSumFailsOnlyIfTheTotalDoesNotFit) {
  std::vector<int64_t> values(1'000, INT64_MAX);
  values.resize(2'000, -INT64_MAX);
  values.push_back(INT64_MIN);
  EXPECT_EQ(must(sum(must(make_array<int64_t>(values)))), INT64_MIN);
  values.push_back(-1);
  EXPECT_TRUE(fails(sum(must(make_array<int64_t>(values))), kOverflow));
}

TARGET_TEST(Aggregate, NegativeZerosSumToAPositiveOneAtAnyLength) {
  for (const size_t rows : {1, 63, 64, 65, 200}) {
    const std::vector<float> floats(rows, -0.0F);
    const std::vector<double> doubles(rows, -0.0);
    EXPECT_FALSE(std::signbit(must(span::sum(floats)).value_or(-1))) << rows << " floats";
    EXPECT_FALSE(std::signbit(must(span::sum(doubles)).value_or(-1))) << rows << " doubles";
  }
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

TEST(Aggregate, TheResultHasNoField) {
  EXPECT_EQ(must(max(texts({"a"}).with_field("name"))).array().field().name, "");
}

}  // namespace
}  // namespace lanewise::test
