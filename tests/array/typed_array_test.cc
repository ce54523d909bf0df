// Making arrays from C++ values, reading them through the typed arrays, and printing them.
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>
#include <string>

#include "lanewise/array/make_nested.h"
#include "lanewise/array/scalar.h"
#include "support/expect.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

using enum TypeId;
constexpr std::string_view kLongText = "longer than twelve bytes";

TEST(TypedArray, Primitives) {
  const Int32Array array = ints({0, 1, null, 3}).slice(1, 3);
  EXPECT_EQ(array[0], 1);
  EXPECT_EQ(array[1], null);
  EXPECT_EQ(array.values()[2], 3);
  EXPECT_FALSE(ints({1}).has_validity());
  EXPECT_EQ(show(make_array<int32_t>(std::vector<int32_t>{4, 5})), "int32 [4, 5]");
  EXPECT_EQ(to_string(Float32Array()), "float32 []");
  EXPECT_TRUE(
      fails(make_array<int32_t>({1}, kInt64), ErrorCode::kTypeMismatch, {"int32", "int64"}));
  EXPECT_TRUE(fails(make_array<int32_t>({1}, DataType::decimal32(0, 0)), ErrorCode::kInvalid));
}

TEST(TypedArray, Booleans) {
  const BooleanArray array = must(make_array<bool>({false, true, null, false})).slice(1, 3);
  EXPECT_EQ(array[0], true);
  EXPECT_EQ(array[1], null);
  EXPECT_EQ(array[2], false);
  EXPECT_EQ(to_string(BooleanArray(bitmap("001").slice(1, 2))), "boolean [false, true]");
}

TEST(TypedArray, BytesInEveryLayout) {
  for (const TypeId id : {kString, kLargeString, kStringView, kBinary, kLargeBinary, kBinaryView}) {
    const BytesArray array =
        texts({"skipped", "", null, "twelve bytes", kLongText}, id).slice(1, 4);
    require_well_formed(array);
    EXPECT_EQ(array[0], "");
    EXPECT_EQ(array[1], null);
    EXPECT_EQ(array[2], "twelve bytes");
    EXPECT_EQ(array[3], kLongText);
    EXPECT_EQ(make_array<std::string_view>({"\xC3"}, id).has_value(), is_binary(id))
        << "invalid UTF-8";
  }
  EXPECT_EQ(texts({null, "ab"}, DataType::fixed_size_binary(2))[1], "ab");
  EXPECT_TRUE(fails(make_array<std::string_view>({"abc"}, DataType::fixed_size_binary(2)),
                    ErrorCode::kInvalid));
}

TEST(TypedArray, ListsInEveryLayout) {
  for (const TypeId kind : {kList, kLargeList, kListView, kLargeListView}) {
    const ListArray lists = must(make_list(ints({1, 2, 3}), {2, null, 0, 1}, kind));
    EXPECT_EQ(to_string(lists), to_string(list_of(kInt32, kind)) + " [[1, 2], null, [], [3]]");
    EXPECT_FALSE(lists[1].has_value());
    EXPECT_EQ(to_string(*lists.slice(3, 1)[0]), "int32 [3]");
    EXPECT_TRUE(fails(make_list(ints({1}), {2}, kind), ErrorCode::kInvalid));
  }
  EXPECT_EQ(show(make_list(ints({1, 2, 3, 4}), {null, 2}, kFixedSizeList)),
            "fixed_size_list<int32>[2] [null, [3, 4]]");
  EXPECT_TRUE(fails(make_list(ints({1, 2, 3}), {1, 2}, kFixedSizeList), ErrorCode::kInvalid));
  EXPECT_TRUE(fails(make_list(ints({1}), {SIZE_MAX, 2}), ErrorCode::kInvalid));
}

TEST(TypedArray, Maps) {
  EXPECT_EQ(show(make_map(texts({"k"}), ints({null}), {1, null})),
            R"(map<struct<key: string, value: int32>> [[{key: "k", value: null}], null])");
  EXPECT_TRUE(fails(make_map(texts({null}), ints({1}), {1}), ErrorCode::kInvalid, {"null key"}));
}

TEST(TypedArray, Structs) {
  const StructArray rows =
      must(make_struct({{"id", ints({1, 2})}, {"name", texts({"a", "b"})}}, {true, false}));
  EXPECT_EQ(to_string(rows), R"(struct<id: int32, name: string> [{id: 1, name: "a"}, null])");
  EXPECT_EQ(to_string(rows.slice(1, 1).column(0)), "int32 [2]");
  EXPECT_EQ(show(rows.column("name")), R"(string ["a", "b"])");
  EXPECT_TRUE(fails(rows.column("age"), ErrorCode::kInvalid, {"age"}));
  EXPECT_TRUE(
      fails(make_struct({{"a", ints({1})}, {"b", ints({1, 2})}}), ErrorCode::kLengthMismatch));
  EXPECT_TRUE(fails(make_struct({{"a", ints({1})}}, {true, true}), ErrorCode::kLengthMismatch));
}

TEST(TypedArray, AColumnCarriesItsFieldOutOfAStructAndBack) {
  const Array id = ints({1}).with_field("old", false, {{"unit", "m"}});
  const Array column = must(make_struct({{"id", id}})).column(0);
  for (const Field& field :
       {column.field(), must(make_struct({{"id", column}})).type().fields()[0]}) {
    EXPECT_EQ(field.name, "id");
    EXPECT_FALSE(field.nullable);
    EXPECT_EQ(field.metadata, id.field().metadata);
  }
  EXPECT_FALSE(must(make_list(id, {1})).type().fields()[0].nullable);
  EXPECT_TRUE(must(make_struct({{"id", id}}, {false})).column(0).field().nullable);
}

TEST(TypedArray, StringsMayComeFromARangeThatMakesThem) {
  const auto repeated = [](char letter) { return std::string(20, letter); };
  const BytesArray array =
      must(make_array<std::string_view>(std::string_view("ab") | std::views::transform(repeated)));
  EXPECT_EQ(array[0], repeated('a'));
  EXPECT_EQ(array[1], repeated('b'));
}

TEST(TypedArray, Unions) {
  const NamedArrays fields{{"n", ints({1, null, 3})}, {"s", texts({"a", "b", "c"})}};
  const UnionArray dense = must(make_union(fields, {1, 0, 0}));
  EXPECT_EQ(to_string(dense), R"(dense_union<0 n: int32, 1 s: string> [<s: "a">, <n: 1>, null])");
  const UnionArray sparse = must(make_union(fields, {1, 0, 0}, kSparseUnion)).slice(1, 2);
  EXPECT_EQ(sparse.type_id(0), 0);
  EXPECT_TRUE(sparse.is_null(0));
  EXPECT_EQ(to_string(sparse.value(1)), "int32 [3]");
  EXPECT_TRUE(fails(make_union(fields, {2}), ErrorCode::kInvalid));
  EXPECT_TRUE(fails(make_union(fields, {0, 0, 0, 0}), ErrorCode::kInvalid));
}

TEST(TypedArray, Dictionaries) {
  const DictionaryArray array =
      must(make_dictionary(ints({9, 1, null, 0}).slice(1, 3), texts({null, "x"})));
  EXPECT_EQ(to_string(array), R"(dictionary<int32, string> ["x", null, null])");
  EXPECT_EQ(to_string(array.keys()), "int32 [1, null, 0]");
  EXPECT_EQ(array.dictionary().length(), 2U);
  EXPECT_TRUE(fails(make_dictionary(ints({-1}), texts({"x"})), ErrorCode::kInvalid));
  EXPECT_TRUE(fails(make_dictionary(doubles({0}), texts({"x"})), ErrorCode::kTypeMismatch));
}

TEST(TypedArray, Runs) {
  const RunEndArray runs = must(make_run_ends(ints({3, 5}), longs({40, null}))).slice(2, 2);
  EXPECT_EQ(to_string(runs), "run_end_encoded<int32, int64> [40, null]");
  EXPECT_EQ(runs.run_of(0), 0U);
  EXPECT_EQ(runs.run_of(1), 1U);
  EXPECT_EQ(to_string(runs.run_ends()), "int32 [3, 5]");
  EXPECT_TRUE(fails(make_run_ends(ints({3, 3}), ints({1, 2})), ErrorCode::kInvalid));
  EXPECT_TRUE(fails(make_run_ends(ints({3, 4}), ints({1})), ErrorCode::kInvalid));
}

TEST(TypedArray, MakingOneSurvivesEachFailedAllocation) {
  const Array items = ints({1, 2});
  const std::function<Result<Array>(MemoryPool*)> makers[] = {
      [](MemoryPool* pool) { return make_array<int32_t>({1, null}, kInt32, pool); },
      [](MemoryPool* pool) {
        return make_array<std::string_view>({kLongText, null}, kString, pool);
      },
      [](MemoryPool* pool) {
        return make_array<std::string_view>({kLongText, null}, kStringView, pool);
      },
      [&](MemoryPool* pool) { return make_list(items, {2, null}, kListView, pool); },
      [&](MemoryPool* pool) { return make_map(items, items, {2, null}, pool); },
      [&](MemoryPool* pool) { return make_struct({{"a", items}}, {true, false}, pool); },
      [&](MemoryPool* pool) { return make_union({{"a", items}}, {0, 0}, kDenseUnion, pool); },
  };
  for (const auto& make : makers) {
    TestPool counter;
    must(make(&counter));
    EXPECT_GT(counter.allocations(), 0U);
    for (size_t granted = 0; granted < counter.allocations(); ++granted) {
      TestPool pool;
      pool.fail_after(granted);
      EXPECT_TRUE(fails(make(&pool), ErrorCode::kOutOfMemory));
    }
  }
}

TEST(Scalar, HoldsOneValueOfAnyType) {
  const Scalar date = must(Scalar::of<int32_t>(1, kDate32));
  EXPECT_EQ(to_string(date), "date32 1970-01-02");
  EXPECT_EQ(must(date.as<int32_t>()), 1);
  EXPECT_TRUE(fails(date.as<int64_t>(), ErrorCode::kTypeMismatch));
  EXPECT_TRUE(must(Scalar::of<int32_t>(null)).is_null());
  EXPECT_EQ(show(Scalar::null_of(list_of(kInt8))), "list<int8> null");
  EXPECT_EQ(show(Scalar::at(texts({"a", "b"}), 1)), R"(string "b")");
  EXPECT_TRUE(fails(Scalar::at(ints({1}), 1), ErrorCode::kIndexOutOfRange));
}

TEST(Scalar, GivesTheValueBehindAnEncoding) {
  const Array keyed = must(make_dictionary(ints({1, null}), texts({"a", "b"})));
  for (const Array& array : {keyed, Array(must(make_run_ends(ints({1, 2}), keyed)))}) {
    EXPECT_EQ(must(must(Scalar::at(array, 0)).as<std::string_view>()), "b");
    EXPECT_EQ(must(must(Scalar::at(array, 1)).as<std::string_view>()), null);
    EXPECT_TRUE(fails(must(Scalar::at(array, 1)).as<int32_t>(), ErrorCode::kTypeMismatch));
  }
}

TEST(Printing, Values) {
  EXPECT_EQ(to_string(doubles({0.1, -0.0, INFINITY, NAN})), "float64 [0.1, -0, inf, nan]");
  EXPECT_EQ(show(make_array<int8_t>({-128, 65})), "int8 [-128, 65]");
  EXPECT_EQ(show(make_array<Float16>({Float16::from(1.5)})), "float16 [1.5]");
  EXPECT_EQ(to_string(ints({-5, 0, 1250}, DataType::decimal32(7, 3))),
            "decimal32(7, 3) [-0.005, 0.000, 1.250]");
  EXPECT_EQ(to_string(ints({12}, DataType::decimal32(7, -2))), "decimal32(7, -2) [12e2]");
  EXPECT_EQ(show(make_array<Int128>({Int128({0, uint64_t{1} << 63})})),
            "decimal128(38, 0) [-170141183460469231731687303715884105728]");
  EXPECT_EQ(to_string(ints({-1, 11'016, INT32_MAX}, kDate32)),
            "date32 [1969-12-31, 2000-02-29, 2147483647d]");
  EXPECT_EQ(show(make_array<MonthDayNano>({MonthDayNano{1, -2, 3}})),
            "interval_month_day_nano [1mo-2d3ns]");
  EXPECT_EQ(to_string(texts({"\"\\\n\xC3\xA9"})), "string [\"\\\"\\\\\\x0a\xC3\xA9\"]");
  EXPECT_EQ(to_string(texts({"\xC3\xA9"}, kBinary)), R"(binary ["\xc3\xa9"])");
  EXPECT_EQ(show(make_nulls(kNull, 2)), "null [null, null]");
}

TEST(Printing, ALongArrayShowsItsEnds) {
  std::vector<int32_t> values(1'000);
  std::iota(values.begin(), values.end(), 0);
  const std::string text = show(make_array<int32_t>(values));
  EXPECT_TRUE(text.starts_with("int32 [0, 1, ") && text.ends_with(", 998, 999]")) << text;
  EXPECT_TRUE(text.contains("49, ... 900 more ..., 950")) << text;
}

TEST(Printing, GoogleTestUsesIt) {
  EXPECT_EQ(testing::PrintToString(ints({1, null})), "int32 [1, null]");
  EXPECT_EQ(testing::PrintToString(bitmap("0110")), "0110");
  EXPECT_EQ(testing::PrintToString(must(Scalar::of<int32_t>(7))), "int32 7");
}

}  // namespace
}  // namespace lanewise::test
