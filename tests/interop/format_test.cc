// Format strings, names, flags and metadata, against the specification's own spelling.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "interop/columns.h"
#include "interop/exported.h"
#include "lanewise/array/make.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

using enum TypeId;
using enum TimeUnit;
using namespace std::string_literals;

Array empty(const DataType& type) { return must(make_nulls(type, 0)); }

std::vector<std::pair<const char*, DataType>> spellings() {
  const std::vector<Field> fields{{"a", kInt32}, {"b", kString}};
  return {
      {"n", kNull},
      {"b", kBoolean},
      {"c", kInt8},
      {"C", kUInt8},
      {"s", kInt16},
      {"S", kUInt16},
      {"i", kInt32},
      {"I", kUInt32},
      {"l", kInt64},
      {"L", kUInt64},
      {"e", kFloat16},
      {"f", kFloat32},
      {"g", kFloat64},
      {"z", kBinary},
      {"Z", kLargeBinary},
      {"vz", kBinaryView},
      {"u", kString},
      {"U", kLargeString},
      {"vu", kStringView},
      {"d:9,2,32", DataType::decimal32(9, 2)},
      {"d:18,0,64", DataType::decimal64(18, 0)},
      {"d:19,10", DataType::decimal128(19, 10)},
      {"d:76,-3,256", DataType::decimal256(76, -3)},
      {"w:0", DataType::fixed_size_binary(0)},
      {"w:42", DataType::fixed_size_binary(42)},
      {"tdD", kDate32},
      {"tdm", kDate64},
      {"tts", DataType::time(kSecond)},
      {"ttm", DataType::time(kMillisecond)},
      {"ttu", DataType::time(kMicrosecond)},
      {"ttn", DataType::time(kNanosecond)},
      {"tss:", DataType::timestamp(kSecond)},
      {"tsm:UTC", DataType::timestamp(kMillisecond, "UTC")},
      {"tsu:Europe/Paris", DataType::timestamp(kMicrosecond, "Europe/Paris")},
      {"tsn:+07:30", DataType::timestamp(kNanosecond, "+07:30")},
      {"tDs", DataType::duration(kSecond)},
      {"tDm", DataType::duration(kMillisecond)},
      {"tDu", DataType::duration(kMicrosecond)},
      {"tDn", DataType::duration(kNanosecond)},
      {"tiM", kIntervalMonths},
      {"tiD", kIntervalDayTime},
      {"tin", kIntervalMonthDayNano},
      {"+l", list_of(kInt8)},
      {"+L", list_of(kInt8, kLargeList)},
      {"+vl", list_of(kInt8, kListView)},
      {"+vL", list_of(kInt8, kLargeListView)},
      {"+w:123", DataType::fixed_size_list({"item", kInt8}, 123)},
      {"+s", DataType::struct_(fields)},
      {"+m", map_of(kString, kFloat64)},
      {"+us:", DataType::sparse_union({}, {})},
      {"+us:4,5", DataType::sparse_union(fields, {4, 5})},
      {"+ud:127,0", DataType::dense_union(fields, {127, 0})},
      {"+r", runs_of(kFloat32)},
      {"s", dictionary_of(kString, kInt16)},
  };
}

TEST(Format, EveryTypeIsWrittenAndReadAsSpecified) {
  for (const auto& [format, type] : spellings()) {
    Exported exported(empty(type));
    EXPECT_STREQ(exported.schema.format, format);
    EXPECT_EQ(must(exported.import()).type(), type);
  }
}

TEST(Format, ADecimalMayStateItsDefaultWidth) {
  Producer producer({"d:19,10,128", 0, {kNoBuffer, kNoBuffer}});
  EXPECT_EQ(must(producer.import()).type(), DataType::decimal128(19, 10));
}

TEST(Format, MalformedStringsAreRefusedAndQuoted) {
  for (const std::string format :
       {"",       "?",         "ii",   "i ",     "v",       "t",
        "td",     "tdDx",      "tt",   "ttx",    "ttss",    "ts",
        "tss",    "tsx:",      "tD",   "tDs:",   "ti",      "+",
        "+sx",    "+u",        "+us",  "+us:,",  "+us:128", "+ud:x",
        "w",      "w:",        "w:x",  "w:1,2",  "w: 1",    "w:2147483648",
        "d:",     "d:9",       "d:9,", "d:9,2,", "d:9,,2",  "d:9,2,16",
        "d:+9,2", "d:9,2,32,1"}) {
    const Result<Array> result = Producer({format}).import();
    ASSERT_FALSE(result) << format;
    EXPECT_TRUE(result.error().message.ends_with(" format '" + format + "'"))
        << result.error().message;
  }
}

TEST(Schema, MetadataIsEncodedAsSpecified) {
  const std::string encoded = "\x01\0\0\0\x04\0\0\0key1\x06\0\0\0value1"s;
  const Metadata metadata{{"key1", "value1"}};
  Column column = int32_column({});
  column.metadata = encoded;
  column.misalignment = 1;
  Producer producer(column);
  EXPECT_EQ(must(producer.import()).field().metadata, metadata);

  const Exported exported(empty(kInt32).with_field("", true, metadata));
  EXPECT_EQ(std::string(exported.schema.metadata, encoded.size()), encoded);
  EXPECT_EQ(Exported(empty(kInt32)).schema.metadata, nullptr);
}

TEST(Schema, FlagsAreWrittenAsSpecified) {
  const auto flags_of = [](const DataType& type, bool nullable) {
    return Exported(empty(type).with_field("", nullable)).schema.flags;
  };
  EXPECT_EQ(flags_of(kInt32, false), 0);
  EXPECT_EQ(flags_of(kInt32, true), 2);
  EXPECT_EQ(flags_of(DataType::dictionary(kInt8, {"", kString}, true), false), 1);
  EXPECT_EQ(flags_of(DataType::map(map_of(kInt8, kInt8).fields()[0], true), true), 6);
}

/// `==` on types ignores most of this.
void expect_identical(const Field& actual, const Field& expected) {
  SCOPED_TRACE(expected.name);
  EXPECT_EQ(actual.name, expected.name);
  EXPECT_EQ(actual.nullable, expected.nullable);
  EXPECT_EQ(actual.metadata, expected.metadata);
  ASSERT_EQ(actual.type, expected.type);
  for (size_t i = 0; i < expected.type.fields().size(); ++i) {
    expect_identical(actual.type.fields()[i], expected.type.fields()[i]);
  }
}

TEST(Schema, NamesFlagsAndMetadataSurviveAtEveryDepth) {
  const Metadata awkward{{"", ""}, {"twice", "1"}, {"binary", "\0\xFF"s}, {"twice", "2"}};
  const DataType ordered = DataType::dictionary(kUInt8, {"words", kString, false, awkward}, true);
  const DataType entries = DataType::struct_({{"k", kInt8, false}, {"v", ordered, true, awkward}});
  const DataType batch = DataType::struct_({
      {"same", DataType::map({"pairs", entries, false}, true), false},
      {"same", DataType::list({"\xC3\xA9l\xC3\xA9ment", kDate32, false, {{"unit", "day"}}})},
      {"", DataType::run_end_encoded({"ends", kInt16, false}, {"runs", kBoolean})},
  });
  const Array original = empty(batch).with_field("batch", false, awkward);
  expect_identical(must(Exported(original).import()).field(), {"batch", batch, false, awkward});
  expect_identical(must(Exported(original.slice(0, 0)).import()).field(), original.field());
}

TEST(Schema, AnExtensionTravelsAsMetadataOnItsStorage) {
  const DataType point = DataType::extension(list_of(kFloat64), "geo.point", "{\"crs\":4326}");
  Exported exported(empty(DataType::struct_({{"at", point, true, {{"source", "gps"}}}})));
  EXPECT_STREQ(exported.schema.children[0]->format, "+l");

  const Array once = must(exported.import());
  const Field expected{"at",
                       point,
                       true,
                       {{"source", "gps"},
                        {"ARROW:extension:name", "geo.point"},
                        {"ARROW:extension:metadata", "{\"crs\":4326}"}}};
  expect_identical(once.type().fields()[0], expected);
  expect_identical(must(Exported(once).import()).type().fields()[0], expected);
}

TEST(Schema, TheTypeOverrulesExtensionKeysInTheMetadata) {
  const Metadata stale{{"ARROW:extension:name", "old"}, {"kept", "yes"}};
  const DataType renamed = DataType::extension(kInt32, "new", "v2");
  EXPECT_EQ(must(Exported(empty(renamed).with_field("x", true, stale)).import()).type(), renamed);
  expect_identical(must(Exported(empty(kInt32).with_field("x", true, stale)).import()).field(),
                   {"x", kInt32, true, {{"kept", "yes"}}});
}

}  // namespace
}  // namespace lanewise::test
