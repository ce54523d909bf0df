// Inputs that other columnar libraries have got wrong. Each stands for a kind of fault, which the
// registered kernels rule out for every type and offset.
#include <cmath>
#include <utility>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/closure.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

constexpr auto kIncrement = [](int32_t x) { return x + 1; };

TARGET_TEST(Pitfall, ReusingASlice) {
  for (const auto& [start, expected] :
       {std::pair(2, "int32 [31, 41]"), std::pair(0, "int32 [11, 21]")}) {
    Int32Array slice = ints({10, 20, 30, 40, 50}).slice(start, 2);
    const int32_t* address = slice.values().data();
    const Int32Array result = must(unary_mut(std::move(slice), kIncrement));
    EXPECT_EQ(to_string(result), expected);
    EXPECT_EQ(result.values().data(), address);
  }
}

TARGET_TEST(Pitfall, AKernelsOwnReferenceBlocksReuse) {
  for (const bool left_has_bitmap : {false, true}) {
    for (const bool right_has_bitmap : {false, true}) {
      Array left = left_has_bitmap ? ints({8, null, 2}) : ints({8, 5, 2});
      const Array right =
          right_has_bitmap ? with_validity(ints({1, 1, 1}), "111") : ints({1, 1, 1});
      const void* address = address_of(left);
      const Array result = must(add(std::move(left), right));
      EXPECT_EQ(to_string(result), left_has_bitmap ? "int32 [9, null, 3]" : "int32 [9, 6, 3]");
      EXPECT_EQ(address_of(result), address);
    }
  }
}

TEST(Pitfall, TypeParametersLost) {
  const Int32Array held = ints({1250}, DataType::decimal32(7, 3));
  EXPECT_EQ(to_string(unary_mut(Int32Array(held), kIncrement).error().array),
            "decimal32(7, 3) [1.250]");
  EXPECT_EQ(show(unary_mut(ints({1250}, held.type()), kIncrement)), "decimal32(7, 3) [1.251]");
  EXPECT_EQ(show(unary_mut_or_clone(held.slice(0, 0), kIncrement)), "decimal32(7, 3) []");
}

TARGET_TEST(Pitfall, OffsetAppliedToValuesOnly) {
  EXPECT_EQ(show(neg(ints({null, 4, 7, null}).slice(1, 3))), "int32 [-4, -7, null]");
}

TARGET_TEST(Pitfall, PaddingCounted) {
  for (const Array& result :
       {must(nullif(ints({4, 5, 6}), bools("FTF"))),
        must(nullif(ints({3, 4, 5, 6, 7}).slice(1, 3), bools("TTFTFT").slice(2, 3)))}) {
    EXPECT_EQ(to_string(result), "int32 [4, null, 6]");
    EXPECT_EQ(result.null_count(), 1U);
  }
}

TARGET_TEST(Pitfall, DivisionUnderANull) {
  EXPECT_EQ(show(div(ints({18, 7, INT32_MIN}), with_validity(ints({6, 0, -1}), "100"))),
            "int32 [3, null, null]");
}

TARGET_TEST(Pitfall, IndexUnderANull) {
  const Array indices = with_validity(ints({2, 77, 1}), "101");
  const Array values = texts({"p", null, "r"});
  EXPECT_EQ(show(take(values, indices)), R"(string ["r", null, null])");
  EXPECT_EQ(show(eq(must(make_dictionary(indices, values)), "r")), "boolean [true, null, null]");
}

TARGET_TEST(Pitfall, ValueBitUnderANull) {
  EXPECT_EQ(show(if_else(bools("TnF"), ints({1, 2, 3}), ints({7, 8, 9}))), "int32 [1, 8, 9]");
}

TARGET_TEST(Pitfall, NegativeZero) {
  EXPECT_EQ(show(lt(doubles({-0.0, 1.5}), 0.0)), "boolean [false, false]");
  EXPECT_EQ(show(lt(doubles({-0.0, 1.5}), 0.0, {.floats = FloatOrder::kTotal})),
            "boolean [true, false]");
}

TARGET_TEST(Pitfall, NanLostInAPartialSort) {
  std::vector<double> values;
  for (int i = 0; i < 64; ++i) values.insert(values.end(), {NAN, 6, INFINITY, 1});
  std::vector<double> expected(64, 1);
  expected.resize(128, 6);
  expected.resize(192, INFINITY);
  expected.resize(200, NAN);
  EXPECT_EQ(must(sort(must(make_array<double>(values)), {}, 200)),
            must(make_array<double>(expected)));
}

TARGET_TEST(Pitfall, TieBrokenTooEarly) {
  EXPECT_EQ(show(sort_to_indices(must(make_list(ints({4, 9, 4, 2, 3, 8}), {2, 2, 2})))),
            "uint32 [2, 1, 0]");
}

TARGET_TEST(Pitfall, DescendingMovesNulls) {
  const SortOptions options{.descending = true, .nulls_first = true};
  const Array key = ints({5, null, 8});
  EXPECT_EQ(show(lexsort_to_indices({{key, options}, {ints({0, 0, 0}), options}})),
            "uint32 [1, 2, 0]");
  EXPECT_EQ(show(sort_to_indices(key, options)), "uint32 [1, 2, 0]");
}

TARGET_TEST(Pitfall, LogicalNullsIgnored) {
  EXPECT_EQ(show(eq(must(make_dictionary(ints({1, 0}), ints({null, 12}))), 12)),
            "boolean [true, null]");
}

TARGET_TEST(Pitfall, RunEndOffsetIgnored) {
  const Array runs = must(make_run_ends(ints({3, 5}), ints({40, 70}))).slice(2, 3);
  EXPECT_EQ(show(filter(runs, bools("TFT"))), "run_end_encoded<int32, int32> [40, 70]");
}

TEST(Pitfall, RawDecimalsCompared) {
  EXPECT_TRUE(
      fails(lt(ints({30}, DataType::decimal32(5, 1)), ints({45}, DataType::decimal32(5, 2))),
            ErrorCode::kTypeMismatch));
}

TEST(Pitfall, UnitsCut) {
  const Array seconds = longs({9}, DataType::duration(TimeUnit::kSecond));
  EXPECT_TRUE(fails(eq(seconds, longs({9'400}, DataType::duration(TimeUnit::kMillisecond))),
                    ErrorCode::kTypeMismatch));
}

}  // namespace
}  // namespace lanewise::test
