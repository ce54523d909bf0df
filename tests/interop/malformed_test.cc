// Each kind of malformed input: the error names the field and the cause, and nothing leaks.
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "interop/columns.h"

namespace lanewise::test {
namespace {

using Tamper = std::function<void(ArrowSchema&, ArrowArray&)>;

/// Imports `column` as the second field of a struct, so that the error has a path to name and a
/// good sibling to let go of.
void expect_refused(const Column& column, const std::string& cause, Validation validation,
                    const Tamper& tamper = {}) {
  SCOPED_TRACE(cause);
  Producer producer(
      named("batch", {"+s", 0, {kNoBuffer}, {int32_column({1}), named("x", column)}}));
  if (tamper) tamper(*producer.schema.children[1], *producer.array.children[1]);
  const Result<Array> result = producer.import(validation);
  ASSERT_FALSE(result);
  const Error& error = result.error();
  EXPECT_EQ(error.code, ErrorCode::kInvalid);
  EXPECT_EQ(error.message, "field 'batch': field 'x': " + cause);
  EXPECT_EQ(error.row.has_value(), cause.contains(" at row "));
  EXPECT_TRUE(!error.row || cause.ends_with(" at row " + std::to_string(*error.row)));
  EXPECT_TRUE(producer.is_released_once());
}

/// A fault that both modes find.
void expect_bad_shape(const Column& column, const std::string& cause, const Tamper& tamper = {}) {
  expect_refused(column, cause, Validation::kFull, tamper);
  expect_refused(column, cause, Validation::kTrusted, tamper);
}

/// A fault that takes reading the rows.
void expect_bad_rows(const Column& column, const std::string& cause) {
  expect_refused(column, cause, Validation::kFull);
  EXPECT_TRUE(Producer(column).import(Validation::kTrusted)) << cause;
}

Column three() { return named("a", int32_column({1, 2, 3})); }
Column struct_of_three() { return {"+s", 3, {kNoBuffer}, {three()}}; }

Column with_null_count(Column column, int64_t null_count) {
  column.null_count = null_count;
  return column;
}

TEST(Malformed, AMissingStructStillReleasesTheOther) {
  Producer no_schema(three());
  const Result<Array> first = import_array(&no_schema.array, nullptr);
  ASSERT_FALSE(first);
  EXPECT_EQ(first.error().message, "the schema is null or released");
  EXPECT_EQ(no_schema.array_releases(), 1);

  Producer no_array(three());
  const Result<Array> second = import_array(nullptr, &no_array.schema);
  ASSERT_FALSE(second);
  EXPECT_EQ(second.error().message, "field 'a': the array is null or released");
  EXPECT_EQ(no_array.schema_releases(), 1);
}

TEST(Malformed, ASecondImportReleasesNothingAgain) {
  Producer producer(three());
  EXPECT_TRUE(producer.import());
  EXPECT_FALSE(producer.import());
  EXPECT_TRUE(producer.is_released_once());
}

TEST(Malformed, Schemas) {
  expect_bad_shape(three(), "the format is null",
                   [](ArrowSchema& schema, ArrowArray&) { schema.format = nullptr; });
  expect_bad_shape(three(), "the schema has no list of its 2 children",
                   [](ArrowSchema& schema, ArrowArray&) { schema.n_children = 2; });
  expect_bad_shape(three(), "the schema has no list of its -1 children",
                   [](ArrowSchema& schema, ArrowArray&) { schema.n_children = -1; });
  expect_bad_shape(struct_of_three(), "child 0: the schema is null or released",
                   [](ArrowSchema& schema, ArrowArray&) { schema.children[0] = nullptr; });
  expect_bad_shape(struct_of_three(), "child 0: the schema is null or released",
                   [](ArrowSchema& schema, ArrowArray&) { schema.children[0]->release = nullptr; });
  expect_bad_shape(struct_of_three(), "field 'x': the schema is the child of two parents",
                   [](ArrowSchema& schema, ArrowArray&) { schema.children[0] = &schema; });
}

TEST(Malformed, Metadata) {
  for (const std::string& metadata : {int32s({-1}), int32s({1, -1}), int32s({1, 0, INT32_MIN})}) {
    Column column = three();
    column.metadata = metadata;
    expect_bad_shape(column, "the metadata has a negative count or length");
  }
}

TEST(Malformed, Types) {
  expect_bad_shape({"q"}, "unknown format 'q'");
  expect_bad_shape({"d:9"}, "malformed format 'd:9'");
  expect_bad_shape({"+l"}, "format '+l' takes 1 children, got 0");
  expect_bad_shape({"i", 0, {}, {three()}}, "format 'i' takes 0 children, got 1");
  expect_bad_shape({"+r", 0, {}, {three()}}, "format '+r' takes 2 children, got 1");
  expect_bad_shape({"d:0,0"}, "type decimal128(0, 0) is invalid: its precision is out of range");
  expect_bad_shape({"d:10,0,32"},
                   "type decimal32(10, 0) is invalid: its precision is out of range");
  expect_bad_shape({"w:-1"}, "type fixed_size_binary[-1] is invalid: its size is negative");
  expect_bad_shape({"+w:-1", 0, {}, {three()}},
                   "type fixed_size_list<int32>[-1] is invalid: its size is negative");
  expect_bad_shape({"+m", 0, {}, {three()}},
                   "type map<int32> is invalid: its entries must be a struct of a key and a value");
  expect_bad_shape(dictionary_column({"f"}, three()),
                   "type dictionary<float32, int32> is invalid: its keys must be integers");
  expect_bad_shape(run_end_column(0, {"I"}, three()),
                   "type run_end_encoded<uint32, int32> is invalid: its run ends must be int16, "
                   "int32 or int64");
}

TEST(Malformed, UnionTypes) {
  const std::string cause = "> is invalid: each field needs its own type id from 0 to 127";
  expect_bad_shape({"+us:", 0, {}, {three()}}, "type sparse_union<a: int32" + cause);
  expect_bad_shape({"+us:1,2", 0, {}, {three()}}, "type sparse_union<1 a: int32" + cause);
  expect_bad_shape({"+ud:-1", 0, {}, {three()}}, "type dense_union<-1 a: int32" + cause);
  expect_bad_shape({"+ud:1,1", 0, {}, {three(), three()}},
                   "type dense_union<1 a: int32, 1 a: int32" + cause);
}

TEST(Malformed, LengthsAndOffsets) {
  expect_bad_shape(sliced(three(), 0, -1), "length -1 or offset 0 is out of range");
  expect_bad_shape(sliced(three(), -1, 1), "length 1 or offset -1 is out of range");
  expect_bad_shape(sliced(three(), INT64_MAX, 1),
                   "length 1 or offset 9223372036854775807 is out of range");
  expect_bad_shape(sliced(three(), int64_t{1} << 62, 1),
                   "buffer 1 would have a negative or impossible size");
}

TEST(Malformed, NullCounts) {
  expect_bad_shape(with_null_count(three(), -2), "null count -2 is impossible for 3 rows");
  expect_bad_shape(with_null_count(three(), 4), "null count 4 is impossible for 3 rows");
  expect_bad_shape(with_null_count(int32_column({1, 2, 3, 4, 5}), 2),
                   "the null count is 2, but there is no validity bitmap");
  expect_bad_rows(with_null_count(int32_column({1, 2, 3}, bytes({0x05})), 0),
                  "the null count is 0, but the validity bitmap has 1 nulls");
}

TEST(Malformed, Buffers) {
  expect_bad_shape({"i", 0, {kNoBuffer}}, "int32 needs 2 buffers, got 1");
  expect_bad_shape({"n", 0, {kNoBuffer, kNoBuffer}}, "null needs 0 buffers, got 2");
  expect_bad_shape({"vu", 0, {kNoBuffer, kNoBuffer}},
                   "string_view needs at least 3 buffers, got 2");
  expect_bad_shape({"+us:1", 0, {kNoBuffer, kNoBuffer}, {three()}},
                   "sparse_union<1 a: int32> needs 1 buffers, got 2");
  expect_bad_shape(three(), "the list of buffers is null",
                   [](ArrowSchema&, ArrowArray& array) { array.buffers = nullptr; });
  expect_bad_shape({"i", 3, {kNoBuffer, kNoBuffer}}, "buffer 1 is null, but needs 12 bytes");
  expect_bad_shape({"u", 1, {kNoBuffer, kNoBuffer, "a"}}, "buffer 1 is null, but needs 8 bytes");
  expect_bad_shape({"u", 1, {kNoBuffer, int32s({0, 5}), kNoBuffer}},
                   "buffer 2 is null, but needs 5 bytes");
}

TEST(Malformed, Children) {
  expect_bad_shape(struct_of_three(), "struct<a: int32> needs 1 children, got 0",
                   [](ArrowSchema&, ArrowArray& array) { array.n_children = 0; });
  expect_bad_shape(struct_of_three(), "the array has no list of its 1 children",
                   [](ArrowSchema&, ArrowArray& array) { array.children = nullptr; });
  expect_bad_shape(struct_of_three(), "field 'a': the array is null or released",
                   [](ArrowSchema&, ArrowArray& array) { array.children[0] = nullptr; });
  expect_bad_shape(struct_of_three(), "field 'a': the array is null or released",
                   [](ArrowSchema&, ArrowArray& array) { array.children[0]->release = nullptr; });
  expect_bad_shape(sliced(struct_of_three(), 1, 3), "child 'a' has 3 rows but needs 4");
  expect_bad_shape({"+w:2", 2, {kNoBuffer}, {three()}}, "child 'a' has 3 rows but needs 4");
  expect_bad_shape({"+us:1", 4, {bytes({1, 1, 1, 1})}, {three()}},
                   "child 'a' has 3 rows but needs 4");
  // The product is 2^64, which must not wrap to 0.
  expect_bad_shape({"+w:16", int64_t{1} << 60, {kNoBuffer}, {three()}},
                   "child 'a' has 3 rows but needs 18446744073709551615");
}

TEST(Malformed, AnUnnamedChildIsNamedByItsPosition) {
  expect_bad_rows({"+s", 1, {kNoBuffer}, {three(), string_column({0, 1}, "\xFF")}},
                  "child 1: invalid UTF-8 at row 0");
}

TEST(Malformed, Offsets) {
  expect_bad_rows(string_column({-1, 1}, "a"), "negative offset -1 at row 0");
  expect_bad_rows(string_column({0, 2, 1, 2}, "ab"), "offsets fall from 2 to 1 at row 1");
  expect_bad_rows(string_column({0, 2, 1, 2}, "ab", bytes({0x05})),
                  "offsets fall from 2 to 1 at row 1");
  expect_bad_rows(string_column({0, 9, 2}, "ab"), "offset 9 is past the end, 2, at row 0");
  expect_bad_shape(string_column({0, -1}, ""), "buffer 2 would have a negative or impossible size");
  expect_bad_rows({"Z", 2, {kNoBuffer, int64s({0, int64_t{1} << 32, 1}), "a"}},
                  "offset 4294967296 is past the end, 1, at row 0");
  expect_bad_rows({"+l", 2, {kNoBuffer, int32s({0, 3, 4})}, {three()}},
                  "offset 4 is past the end, 3, at row 1");
  expect_bad_rows({"+L", 1, {kNoBuffer, int64s({3, 2})}, {three()}},
                  "offsets fall from 3 to 2 at row 0");
}

TEST(Malformed, Utf8) {
  // A stray continuation, overlong forms, a surrogate, past U+10FFFF, cut short, interrupted.
  for (const std::string text : {"\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF",
                                 "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\xC3z"}) {
    const auto size = static_cast<int32_t>(text.size());
    expect_bad_rows(string_column({0, 8, 8 + size}, "12345678" + text), "invalid UTF-8 at row 1");
    expect_bad_rows(view_column(short_view(text)), "invalid UTF-8 at row 0");
  }
  expect_bad_rows(string_column({0, 1, 2}, "\xC3\xA9"), "invalid UTF-8 at row 0");
}

TEST(Malformed, Views) {
  const auto bad_view = [](const std::string& view, const std::string& cause) {
    expect_bad_rows(view_column(short_view("ok") + view), cause + " at row 1");
  };
  bad_view(long_view(-1, "abcd", 0, 0), "negative size or offset in the view");
  bad_view(long_view(13, "abcd", 0, -1), "negative size or offset in the view");
  bad_view(long_view(13, "abcd", 1, 0), "view into buffer 1 of 1");
  bad_view(long_view(13, "efgh", 0, 4), "view past the end of its buffer");
  bad_view(long_view(INT32_MAX, "abcd", 0, INT32_MAX), "view past the end of its buffer");
  bad_view(long_view(13, "abcX", 0, 0), "wrong prefix or padding in the view");
  bad_view(long_view(4, "abcd", 0, 1), "wrong prefix or padding in the view");
  expect_bad_shape({"vz", 1, {kNoBuffer, short_view(""), "a", kNoBuffer}},
                   "the sizes of the data buffers are null");
  expect_bad_shape({"vz", 1, {kNoBuffer, short_view(""), "a", int64s({-1})}},
                   "buffer 2 would have a negative or impossible size");
}

TEST(Malformed, ListViews) {
  const auto list_view = [](int32_t offset, int32_t size, const RawBuffer& validity = kNoBuffer) {
    return Column{"+vl", 1, {validity, int32s({offset}), int32s({size})}, {three()}};
  };
  expect_bad_rows(list_view(2, 2), "offset 2 and size 2 are outside the 3 items at row 0");
  expect_bad_rows(list_view(-1, 1), "offset -1 and size 1 are outside the 3 items at row 0");
  expect_bad_rows(list_view(1, -1), "offset 1 and size -1 are outside the 3 items at row 0");
  expect_bad_rows(list_view(4, 0, bytes({0})),
                  "offset 4 and size 0 are outside the 3 items at row 0");
  expect_bad_rows({"+vL", 1, {kNoBuffer, int64s({2}), int64s({INT64_MAX})}, {three()}},
                  "offset 2 and size 9223372036854775807 are outside the 3 items at row 0");
}

TEST(Malformed, Maps) {
  const auto map = [](const RawBuffer& valid_entries, const RawBuffer& valid_keys) {
    const Column entries{"+s", 2, {valid_entries}, {int32_column({1, 2}, valid_keys), three()}};
    return Column{"+m", 1, {kNoBuffer, int32s({0, 2})}, {entries}};
  };
  expect_bad_rows(map(bytes({0x01}), kNoBuffer), "a map has a null entry");
  expect_bad_rows(map(kNoBuffer, bytes({0x01})), "a map has a null key");
}

TEST(Malformed, Unions) {
  const auto dense = [](int32_t first, int32_t second) {
    return Column{"+ud:1", 2, {bytes({1, 1}), int32s({first, second})}, {three()}};
  };
  expect_bad_rows({"+us:1", 2, {bytes({1, 0})}, {three()}}, "unknown type id 0 at row 1");
  expect_bad_rows({"+us:1", 1, {bytes({0x81})}, {three()}}, "unknown type id -127 at row 0");
  expect_bad_rows({"+us:", 1, {bytes({0})}}, "unknown type id 0 at row 0");
  expect_bad_rows(dense(0, 3), "union offset 3 is outside its child of 3 rows at row 1");
  expect_bad_rows(dense(-1, 0), "union offset -1 is outside its child of 3 rows at row 0");
  expect_bad_rows(dense(2, 1), "union offsets fall from 2 to 1 at row 1");
}

TEST(Malformed, Dictionaries) {
  const std::string outside = "key outside the dictionary of 3 values at row 1";
  expect_bad_rows(dictionary_column(int32_column({2, 3}), three()), outside);
  expect_bad_rows(dictionary_column({"c", 2, {kNoBuffer, bytes({0, 0xFF})}}, three()), outside);
  expect_bad_rows(dictionary_column({"L", 2, {kNoBuffer, int64s({0, int64_t{1} << 32})}}, three()),
                  outside);
  expect_bad_rows(dictionary_column(int32_column({0}), int32_column({})),
                  "key outside the dictionary of 0 values at row 0");
  expect_bad_rows(dictionary_column(int32_column({0}), string_column({0, 0, 1}, "\xFF")),
                  "dictionary: invalid UTF-8 at row 1");
  const Column good = dictionary_column(int32_column({0}), three());
  expect_bad_shape(good, "the dictionary is missing",
                   [](ArrowSchema&, ArrowArray& array) { array.dictionary = nullptr; });
  expect_bad_shape(good, "only the array has a dictionary, not the schema",
                   [](ArrowSchema& schema, ArrowArray&) { schema.dictionary = nullptr; });
}

TEST(Malformed, RunEnds) {
  expect_bad_rows(run_end_column(2, int32_column({0, 2}), three()), "run end 0 does not exceed 0");
  expect_bad_rows(run_end_column(2, int32_column({2, 2}), three()), "run end 2 does not exceed 2");
  expect_bad_rows(run_end_column(2, int32_column({1, 2}, bytes({0x02})), three()),
                  "a run end is null");
  expect_bad_rows(run_end_column(1, int32_column({}), three()), "the runs end at 0, before row 1");
  expect_bad_rows(sliced(run_end_column(0, int32_column({1, 2}), three()), 1, 2),
                  "the runs end at 2, before row 3");
  expect_bad_shape(run_end_column(4, int32_column({1, 2, 3, 4}), three()),
                   "child 'values' has 3 rows but needs 4");
}

}  // namespace
}  // namespace lanewise::test
