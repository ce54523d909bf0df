#include "lanewise/array/data_type.h"

#include "support/expect.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

using enum TypeId;

TEST(DataType, EachEqualsAndPrintsAsOnlyItself) {
  for (const DataType& left : all_types()) {
    EXPECT_EQ(show(left.validate()), "ok") << left;
    for (const DataType& right : all_types()) {
      ASSERT_EQ(left == right, &left == &right) << left << " and " << right;
      ASSERT_EQ(to_string(left) == to_string(right), &left == &right) << left;
    }
  }
}

TEST(DataType, ParametersCountInEquality) {
  EXPECT_NE(DataType::decimal128(9, 2), DataType::decimal128(9, 3));
  EXPECT_NE(DataType::decimal128(9, 2), DataType::decimal128(10, 2));
  EXPECT_NE(DataType::timestamp(TimeUnit::kSecond, "UTC"), DataType::timestamp(TimeUnit::kSecond));
  EXPECT_NE(DataType::duration(TimeUnit::kSecond), DataType::duration(TimeUnit::kNanosecond));
  EXPECT_NE(dictionary_of(kString, kInt8), dictionary_of(kString, kInt32));
  EXPECT_NE(DataType::struct_({{"a", kInt8}}), DataType::struct_({{"b", kInt8}}));
  EXPECT_NE(DataType::dense_union({{"a", kInt8}}, {0}), DataType::dense_union({{"a", kInt8}}, {1}));
  EXPECT_EQ(DataType::list({"item", kInt8}),
            DataType::list({"element", kInt8, false, {{"k", "v"}}}));
}

TEST(DataType, KeepsItsParameters) {
  const DataType decimal = DataType::decimal64(12, -3);
  EXPECT_EQ(decimal.precision(), 12);
  EXPECT_EQ(decimal.scale(), -3);
  EXPECT_EQ(DataType::timestamp(TimeUnit::kNanosecond, "Asia/Tokyo").zone(), "Asia/Tokyo");
  EXPECT_EQ(DataType::time(TimeUnit::kMillisecond).id(), kTime32);
  EXPECT_EQ(DataType::time(TimeUnit::kMicrosecond).id(), kTime64);
  EXPECT_TRUE(DataType::dictionary(kUInt8, {"", kString}, true).is_ordered());
  const DataType choice = DataType::sparse_union({{"a", kInt8}, {"b", kString}}, {9, 4});
  EXPECT_EQ(choice.field_of(4), 1);
  EXPECT_EQ(choice.field_of(0), -1);
  EXPECT_EQ(choice.field_of(-1), -1);
  const DataType extension = DataType::extension(decimal, "money", "EUR");
  EXPECT_EQ(extension.scale(), -3);
  EXPECT_EQ(extension.extension_metadata(), "EUR");
}

TEST(DataType, Prints) {
  EXPECT_EQ(to_string(list_of(DataType::timestamp(TimeUnit::kMillisecond, "UTC"))),
            "list<timestamp[ms, UTC]>");
  EXPECT_EQ(to_string(DataType::decimal32(7, 3)), "decimal32(7, 3)");
  EXPECT_EQ(to_string(DataType::fixed_size_list({"item", kInt8}, 3)), "fixed_size_list<int8>[3]");
  EXPECT_EQ(to_string(map_of(kString, kInt8)), "map<struct<key: string, value: int8>>");
  EXPECT_EQ(to_string(DataType::dense_union({{"a", kInt8}}, {5})), "dense_union<5 a: int8>");
  EXPECT_EQ(to_string(dictionary_of(kString)), "dictionary<int32, string>");
  EXPECT_EQ(to_string(DataType::extension(kString, "arrow.json")), "extension<arrow.json, string>");
}

TEST(DataType, PrintsAllThatCountsInEquality) {
  EXPECT_EQ(to_string(DataType::dictionary(kInt8, {"", kString}, true)),
            "dictionary<int8, string, ordered>");
  EXPECT_EQ(to_string(DataType::map(map_of(kInt8, kInt8).fields()[0], true)),
            "map<struct<key: int8, value: int8>, sorted>");
  EXPECT_EQ(to_string(DataType::extension(kInt8, "money", "EUR")), "extension<money(EUR), int8>");
}

TEST(DataType, FieldsThatTheFormatKeepsFromNullsSaySo) {
  const DataType map = DataType::map({"entries", DataType::struct_({{"k", kInt8}, {"v", kInt8}})});
  EXPECT_FALSE(map.fields()[0].nullable);
  EXPECT_FALSE(map.fields()[0].type.fields()[0].nullable);
  EXPECT_TRUE(map.fields()[0].type.fields()[1].nullable);
  EXPECT_FALSE(DataType::run_end_encoded({"ends", kInt32}, {"values", kInt8}).fields()[0].nullable);
}

TEST(DataType, ImpossibleParametersAreErrorsAtAnyDepth) {
  const Types invalid{DataType::decimal32(10, 0),
                      DataType::decimal128(0, 0),
                      DataType::decimal256(77, 0),
                      DataType::decimal128(256 + 10, 0),
                      DataType::fixed_size_binary(-1),
                      DataType::fixed_size_list({"item", kInt8}, -1),
                      DataType::map({"entries", kInt8}),
                      DataType::dense_union({{"a", kInt8}, {"b", kInt8}}, {1, 1}),
                      DataType::sparse_union({{"a", kInt8}}, {-1}),
                      DataType::sparse_union({{"a", kInt8}}, {}),
                      dictionary_of(kString, kFloat32),
                      runs_of(kString, kInt8),
                      runs_of(kString, kUInt32),
                      kList,
                      kDictionary};
  for (const DataType& type : invalid) {
    EXPECT_TRUE(fails(type.validate(), ErrorCode::kInvalid)) << type;
    EXPECT_TRUE(fails(make_nulls(list_of(type), 1), ErrorCode::kInvalid)) << type;
  }
}

TEST(DataType, NestsAtMost64Levels) {
  DataType type = kInt8;
  for (size_t level = 1; level < kMaxNesting; ++level) type = list_of(type);
  EXPECT_EQ(show(type.validate()), "ok");
  EXPECT_TRUE(fails(list_of(type).validate(), ErrorCode::kInvalid, {"64"}));
}

}  // namespace
}  // namespace lanewise::test
