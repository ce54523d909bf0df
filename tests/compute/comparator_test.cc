#include "lanewise/compute/comparator.h"

#include <algorithm>
#include <numeric>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/comparison.h"
#include "support/expect.h"
#include "support/generate.h"
#include "support/order.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

using enum TypeId;

int sign(std::weak_ordering order) { return order < 0 ? -1 : (order > 0 ? 1 : 0); }

DataType type_for(size_t seed, Random& random) {
  return seed % 2 == 0 ? all_types()[seed / 2 % all_types().size()] : random_type(random);
}

TEST(Comparator, AgreesWithTheReferenceOnePairAtATimeAndInBatches) {
  for (size_t seed = 0; seed < scaled(1'500); ++seed) {
    Random random(seed);
    const DataType type = type_for(seed, random);
    Rows left = random_rows(random, type, random.between(1, 40));
    Rows right = similar_rows(random, type, left);
    const Encoding encoding{.guard = Placement::kPageEnd};
    Array left_array = encode(random, type, left, seed % 3 == 0 ? encoding : Encoding());
    Array right_array =
        encode(random, random.one_in(2) ? type : comparable_type(random, type), right);
    if (random.one_in(2)) {
      std::swap(left, right);
      std::swap(left_array, right_array);
    }
    const SortOptions options = random_options(random);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << left_array.type() << " and "
                                    << right_array.type() << ", " << to_string(options));
    const Comparator compare = must(make_comparator(left_array, right_array, options));

    std::vector<uint32_t> left_rows;
    std::vector<uint32_t> right_rows;
    std::vector<int8_t> expected;
    for (size_t count = random.pick({0, 1, 60, 60, 60, 256, 257, 600}); count > 0; --count) {
      const auto i = left_rows.emplace_back(random.below(left.size()));
      const auto j = right_rows.emplace_back(random.one_in(2) ? i : random.below(right.size()));
      expected.push_back(static_cast<int8_t>(order_of(left[i], right[j], options)));
      ASSERT_EQ(sign(compare(i, j)), expected.back()) << left[i] << " and " << right[j];
    }
    for_each_target([&] {
      std::vector<int8_t> orders(expected.size(), 9);
      must(compare(left_rows, right_rows, orders));
      EXPECT_EQ(orders, expected);
    });
    if (HasFailure()) return;
  }
}

TEST(Comparator, OrdersArraysThatAreTooLargeForACache) {
  std::vector<std::optional<int8_t>> values(600'000, 7);
  values[1] = -2;
  values[2] = std::nullopt;
  const Array array = must(make_array<int8_t>(values));
  // Rows 0 to 2 are 7, -2 and null.
  const auto expect_ranks = [&](SortOptions options, std::vector<int> ranks) {
    const Comparator compare = must(make_comparator(array, array, options));
    for (size_t i = 0; i < 9; ++i)
      EXPECT_EQ(compare(i / 3, i % 3), ranks[i / 3] <=> ranks[i % 3]) << i;
  };
  expect_ranks({}, {2, 1, 0});
  expect_ranks({.descending = true, .nulls_first = false}, {0, 1, 2});
}

TEST(Comparator, OrdersHalvesAsTheFloatsThatTheyAre) {
  std::vector<Float16> halves;
  std::vector<float> floats;
  for (const int sign_bit : {0, 0x8000}) {
    for (const int size : {0, 1, 0x3FF, 0x400, 0x7BFF, 0x7C00, 0x7C01, 0x7FFF}) {
      floats.push_back(
          halves.emplace_back(Float16{static_cast<uint16_t>(sign_bit | size)}).to_float());
    }
  }
  const Array narrow = must(make_array<Float16>(halves));
  const Array wide = must(make_array<float>(floats));
  const Comparator actual = must(make_comparator(narrow, narrow));
  const Comparator expected = must(make_comparator(wide, wide));
  for (size_t i = 0; i < halves.size(); ++i) {
    for (size_t j = 0; j < halves.size(); ++j)
      EXPECT_EQ(actual(i, j), expected(i, j)) << i << ", " << j;
  }
}

// This needs no reference, so it would also catch a rule that both have wrong.
TEST(Comparator, IsATotalOrder) {
  constexpr size_t kRows = 12;
  for (size_t seed = 0; seed < scaled(400); ++seed) {
    Random random(seed);
    const DataType type = type_for(seed, random);
    Rows rows = random_rows(random, type, kRows / 2);
    for (const Value& row : similar_rows(random, type, rows)) rows.push_back(row);
    const Array array = encode(random, type, rows);
    const Comparator compare = must(make_comparator(array, array, random_options(random)));
    int orders[kRows][kRows];
    for (size_t i = 0; i < kRows * kRows; ++i) {
      orders[i / kRows][i % kRows] = sign(compare(i / kRows, i % kRows));
    }
    for (size_t a = 0; a < kRows; ++a) {
      for (size_t b = 0; b < kRows; ++b) {
        ASSERT_EQ(orders[a][b], -orders[b][a]) << array << ", rows " << a << " and " << b;
        for (size_t c = 0; c < kRows; ++c) {
          if (orders[a][b] > 0 || orders[b][c] > 0) continue;
          ASSERT_EQ(orders[a][c], std::min(orders[a][b], orders[b][c]))
              << array << ", rows " << a << ", " << b << ", " << c;
        }
      }
    }
  }
}

TEST(Comparator, PutsNullsFirstByDefault) {
  const Comparator compare = must(make_comparator(ints({1, null}), ints({null, 2})));
  EXPECT_EQ(sign(compare(0, 1)), -1);
  EXPECT_EQ(sign(compare(1, 1)), -1);
  EXPECT_EQ(sign(compare(1, 0)), 0);
  EXPECT_EQ(sign(compare(0, 0)), 1);
}

/// The rows in the comparator's order, after checking that the reference gives the same.
std::string in_order(const Array& array, SortOptions options) {
  const Comparator compare = must(make_comparator(array, array, options));
  const Rows rows = rows_of(array);
  std::vector<size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    EXPECT_EQ(sign(compare(a, b)), order_of(rows[a], rows[b], options));
    return compare(a, b) < 0;
  });
  std::string text;
  for (const size_t row : order) text += (text.empty() ? "" : " ") + to_string(rows[row]);
  return text;
}

TEST(Comparator, PlacesNullsInsideLists) {
  using enum NestedNulls;
  const Array lists = must(make_list(ints({2, 5, null, 2, 2, null}), {2, 1, null, 1, 0, 2}));
  EXPECT_EQ(in_order(lists, {false, true, kFollow}), "null [] [null] [2] [2, null] [2, 5]");
  EXPECT_EQ(in_order(lists, {false, false, kFollow}), "[] [2] [2, 5] [2, null] [null] null");
  EXPECT_EQ(in_order(lists, {true, true, kFollow}), "null [null] [2, null] [2, 5] [2] []");
  EXPECT_EQ(in_order(lists, {true, false, kFollow}), "[2, 5] [2, null] [2] [null] [] null");
  EXPECT_EQ(in_order(lists, {false, true, kGreatest}), "null [] [2] [2, 5] [2, null] [null]");
  EXPECT_EQ(in_order(lists, {true, false, kGreatest}), "[null] [2, null] [2, 5] [2] [] null");
  EXPECT_EQ(in_order(lists, {false, false, kLeast}), "[] [null] [2] [2, null] [2, 5] null");
  EXPECT_EQ(in_order(lists, {true, true, kLeast}), "null [2, 5] [2, null] [2] [null] []");
}

TEST(Comparator, OrdersBytesUnsignedAndAPrefixFirst) {
  using namespace std::string_view_literals;
  EXPECT_EQ(in_order(texts({"\xFF", "a\0"sv, "a", "", "b"}, kBinaryView), {}),
            R"("" "a" "a\x0" "b" "\xff")");
}

TEST(Comparator, TypesThatDoNotCompareAreAnErrorThatNamesBoth) {
  const DataType seconds = DataType::timestamp(TimeUnit::kSecond);
  const std::pair<DataType, DataType> pairs[] = {
      {kInt32, kInt64},
      {kInt32, kUInt32},
      {kInt32, kDate32},
      {kString, kBinary},
      {DataType::decimal128(9, 1), DataType::decimal128(9, 2)},
      {seconds, DataType::timestamp(TimeUnit::kMillisecond)},
      {seconds, DataType::timestamp(TimeUnit::kSecond, "UTC")},
      {seconds, DataType::duration(TimeUnit::kSecond)},
      {list_of(kInt32), list_of(kInt64)},
      {list_of(kInt32), kInt32},
      {dictionary_of(kString), kInt32},
      {DataType::struct_({{"a", kInt32}}), DataType::struct_({{"a", kInt32}, {"b", kInt32}})},
      {DataType::dense_union({{"a", kInt32}}, {0}), DataType::dense_union({{"a", kString}}, {0})},
  };
  for (const auto& [left_type, right_type] : pairs) {
    const Array left = must(make_nulls(left_type, 1));
    const Array right = must(make_nulls(right_type, 1));
    const std::string names[] = {to_string(left_type), to_string(right_type)};
    SCOPED_TRACE(names[0] + " and " + names[1]);
    EXPECT_TRUE(
        fails(make_comparator(left, right), ErrorCode::kTypeMismatch, {names[0], names[1]}));
    EXPECT_TRUE(
        fails(make_comparator(right, left), ErrorCode::kTypeMismatch, {names[0], names[1]}));
    EXPECT_TRUE(fails(lt(left, right), ErrorCode::kTypeMismatch, {names[0], names[1]}));
    EXPECT_TRUE(fails(distinct(left, right), ErrorCode::kTypeMismatch, {names[0], names[1]}));
    EXPECT_TRUE(fails(between(left, left, right), ErrorCode::kTypeMismatch, {names[0], names[1]}));
  }
}

TEST(Comparator, ABatchChecksItsRows) {
  const Comparator compare = must(make_comparator(ints({1, 2, 3}), ints({2})));
  using Indices = std::vector<uint32_t>;
  std::vector<int8_t> out(2);
  EXPECT_TRUE(fails(compare(Indices{0, 1}, Indices{0}, out), ErrorCode::kLengthMismatch));
  EXPECT_TRUE(fails(compare(Indices{0}, Indices{0}, out), ErrorCode::kLengthMismatch));
  EXPECT_EQ(show(compare(Indices{0, 3}, Indices{0, 0}, out)), "index out of range at 1");
  EXPECT_EQ(show(compare(Indices{0, 2}, Indices{1, 0}, out)), "index out of range at 0");
}

TEST(Comparator, ACopyKeepsTheArraysAliveAndShared) {
  TestPool pool;
  std::optional<Comparator> copy;
  {
    const Array array = ints({1, 2}, kInt32, &pool);
    const Comparator original = must(make_comparator(array, array));
    copy = original;
    EXPECT_FALSE(array.is_reusable());
  }
  EXPECT_EQ(pool.live_blocks(), 1U);
  EXPECT_EQ(sign((*copy)(0, 1)), -1);
}

TARGET_TEST(Comparison, NullsInsideAStructAreValues) {
  const Array left = must(make_struct({{"a", ints({1, 1, 1})}, {"b", ints({null, null, null})}}));
  const Array right = must(
      make_struct({{"a", ints({1, 1, 1})}, {"b", ints({null, 1, null})}}, {true, true, false}));
  EXPECT_EQ(show(eq(left, right)), "boolean [true, false, null]");
  EXPECT_EQ(show(lt(left, right)), "boolean [false, true, null]");
  EXPECT_EQ(show(lt(left, right, {NestedNulls::kGreatest})), "boolean [false, false, null]");
}

TEST(Comparator, ReportsTheFirstPairThatIsOutOfRangeOnEitherSide) {
  const Comparator comparator = must(make_comparator(ints({1}), ints({1})));
  const std::vector<uint32_t> early{0, 9, 0};
  const std::vector<uint32_t> late{0, 0, 9};
  std::vector<int8_t> out(3);
  EXPECT_EQ(show(comparator(early, late, out)), "index out of range at 1");
  EXPECT_EQ(show(comparator(late, early, out)), "index out of range at 1");
}

}  // namespace
}  // namespace lanewise::test
