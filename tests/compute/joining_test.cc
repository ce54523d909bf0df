// What `concat` and `if_else` make of arrays whose dictionaries or nullable fields differ.
#include <array>
#include <numeric>
#include <vector>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/selection.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

using enum ErrorCode;

/// The numbers from `first`, each once, behind 8-bit keys.
Array counting(int32_t first, size_t count) {
  std::vector<int8_t> keys(count);
  std::vector<int32_t> values(count);
  for (size_t i = 0; i < count; ++i) keys[i] = static_cast<int8_t>(i);
  std::iota(values.begin(), values.end(), first);
  return must(make_dictionary(must(make_array<int8_t>(keys)), must(make_array<int32_t>(values))));
}

Array ordered(const Array& keys, const Array& values) {
  const DataType type = DataType::dictionary(TypeId::kInt32, {"", TypeId::kString}, true);
  return must(must(make_dictionary(keys, values)).with_type(type));
}

Array mask_at(const Array& rows, size_t length) { return must(indices_to_mask(rows, length)); }

TEST(FullDictionary, EqualValuesShareAKey) {
  const Array first = must(nullif(counting(0, 100), mask_at(ints({0, 50}), 100)));
  const Array second = counting(25, 100);
  const Array joined = must(concat({first, second}));
  EXPECT_EQ(joined.slice(0, 100), first);
  EXPECT_EQ(joined.slice(100, 100), second);
  EXPECT_EQ(joined.children()[0].length(), 124U);
}

TEST(FullDictionary, OnlyValuesInUseCount) {
  const Array first = counting(0, 100);
  const Array second = counting(100, 100);
  EXPECT_EQ(must(concat({first, first.slice(1, 99)})).length(), 199U);
  EXPECT_EQ(must(concat({first, second.slice(72, 28)})).slice(100, 28), second.slice(72, 28));
  EXPECT_TRUE(fails(concat({first, second.slice(71, 29)}), kTooLarge, {"129 distinct"}));
  const Array nulls = must(take(first, ints({null})));
  EXPECT_EQ(must(concat({nulls, must(take(second, ints({null})))})).null_count(), 2U);
}

TEST(FullDictionary, OnlyChosenRowsCount) {
  const Array first = counting(0, 128);
  const Array second = counting(200, 128);
  const Array none = mask_at(ints({}), 128);
  const Array one = mask_at(ints({1}), 128);
  EXPECT_EQ(must(if_else(none, first, second)), second);
  EXPECT_EQ(must(if_else(none, 999, first)), first);
  EXPECT_EQ(to_string(must(if_else(one, first, second)).slice(0, 3)),
            "dictionary<int8, int32> [200, 1, 202]");
  EXPECT_EQ(to_string(must(if_else(one, 999, first)).slice(0, 3)),
            "dictionary<int8, int32> [0, 999, 2]");

  const Array twice = must(concat({first, first}));
  EXPECT_TRUE(fails(if_else(mask_at(ints({1}), 256), 999, twice), kTooLarge));
}

TEST(OrderedDictionary, TheLongestServesThoseThatAgreeWithIt) {
  const Array longest = ordered(ints({2, 0}), texts({"lo", "mid", "hi"}));
  for (const Array& other : {ordered(ints({null, 1}), texts({"lo", "mid", "hi"})),
                             ordered(ints({null, 1}), texts({"lo", "mid"})),
                             ordered(ints({null, 1}), texts({"lo", "hi"}))}) {
    const Array joined = must(concat({other, longest}));
    EXPECT_EQ(joined.slice(0, 2), other);
    EXPECT_EQ(joined.slice(2, 2), longest);
    EXPECT_EQ(joined.children()[0], longest.children()[0]);
  }
  for (const Array& values : {texts({"hi", "lo"}), texts({"lo", "top"}), texts({"lo", "lo"})}) {
    EXPECT_TRUE(fails(concat({longest, ordered(ints({0}), values)}), kInvalid, {"ordered"}));
  }
}

TEST(OrderedDictionary, TakesNullAndItsOwnValuesAsLiterals) {
  const Array values = texts({"lo", "hi"});
  const Array column = ordered(ints({0, 0}), values);
  EXPECT_EQ(must(if_else(bools("TF"), column, null)), ordered(ints({0, null}), values));
  const Array chosen = must(if_else(bools("TF"), "hi", column));
  EXPECT_EQ(chosen, ordered(ints({1, 0}), values));
  EXPECT_EQ(chosen.children()[0], values);
  EXPECT_TRUE(fails(if_else(bools("TF"), column, "top"), kInvalid, {"ordered"}));
}

/// Ways to put one row inside another type.
constexpr std::array<Array (*)(const Array&), 7> kParents{
    [](const Array& child) -> Array { return must(make_struct({{"s", child}})); },
    [](const Array& child) -> Array { return must(make_dictionary(ints({0}), child)); },
    [](const Array& child) -> Array { return must(make_list(child, {1})); },
    [](const Array& child) -> Array { return must(make_list(child, {1}, TypeId::kListView)); },
    [](const Array& child) -> Array { return must(make_list(child, {1}, TypeId::kFixedSizeList)); },
    [](const Array& child) -> Array { return must(make_union({{"u", child}}, {0})); },
    [](const Array& child) -> Array { return must(make_run_ends(ints({1}), child)); }};

TEST(OrderedDictionary, OutlastsItsRows) {
  const Array values = texts({"lo", "hi"});
  for (const auto parent : kParents) {
    const Array all = parent(ordered(ints({0}), values));
    const Array part = parent(ordered(ints({0}), texts({"hi"})));
    const Array none = must(concat({all, all})).slice(1, 0);
    EXPECT_EQ(must(concat({none, part, none})), part);
    for (const Array& result :
         {must(concat({part, none})), must(concat({none, none})),
          must(if_else(bools("T"), part, all)), must(sort(none)), must(take(none, ints({null})))}) {
      EXPECT_EQ(result.children().back().children()[0], values) << result;
    }
  }
  const Array empty = ordered(ints({}), values);
  EXPECT_EQ(must(if_else(bools(""), null, empty)).children()[0], values);
  EXPECT_TRUE(fails(if_else(bools(""), empty, "top"), kInvalid));
}

TEST(OrderedDictionary, InASharedChildStaysShared) {
  const Array items = ordered(ints({0, 1}), texts({"lo", "hi"}));
  const Array lists = must(make_list(items, {1, 1}, TypeId::kListView));
  const Array joined = must(concat({lists.slice(1, 1), lists.slice(0, 1)}));
  EXPECT_EQ(joined.children()[0].buffer(0).data(), items.buffer(0).data());
}

TEST(EncodedSide, TakesAPlainScalar) {
  const Array words = texts({"a", "b", null});
  for (const Array& column : {Array(must(make_dictionary(ints({0, 0}), words))),
                              Array(must(make_run_ends(ints({2}), words)))}) {
    const Scalar word = must(Scalar::at(words, 1));
    EXPECT_EQ(must(if_else(bools("TF"), column, word)), must(if_else(bools("TF"), column, "b")));
    EXPECT_EQ(must(if_else(bools("TF"), word, column)), must(if_else(bools("TF"), "b", column)));
    EXPECT_EQ(must(if_else(bools("TF"), must(Scalar::at(words, 2)), column)).null_count(), 1U);
    EXPECT_TRUE(fails(if_else(bools("TF"), column, must(Scalar::of<int32_t>(1))), kTypeMismatch));
  }
}

Array one_field(bool nullable) {
  const DataType type = DataType::struct_({{"a", TypeId::kInt32, nullable}});
  return must(must(make_struct({{"a", nullable ? ints({null}) : ints({1})}})).with_type(type));
}

/// Each way to get rows from both.
std::vector<Array> joins_of(const Array& a, const Array& b) {
  return {must(concat({a, b})),
          must(concat({b, a})),
          must(if_else(bools("F"), a, b)),
          must(if_else(bools("T"), b, a)),
          must(if_else(bools("T"), a, b)),
          must(concat({a, b.slice(0, 0)}))};
}

TEST(JoinedField, IsNullableIfAnyWas) {
  for (const bool nullable : {false, true}) {
    for (const Array& joined : joins_of(one_field(false), one_field(nullable))) {
      EXPECT_EQ(joined.type().fields()[0].nullable, nullable);
    }
  }
}

TEST(JoinedField, SoIsAFieldInsideAnother) {
  for (const auto parent : kParents) {
    for (const bool nullable : {false, true}) {
      for (const Array& joined : joins_of(parent(one_field(false)), parent(one_field(nullable)))) {
        EXPECT_EQ(joined.type().fields().back().type.fields()[0].nullable, nullable) << joined;
        EXPECT_EQ(joined.children().back().type().fields()[0].nullable, nullable) << joined;
      }
    }
  }
}

TEST(JoinedField, KeepsTheFirstNameAndMetadata) {
  const Array plain = must(make_struct({{"l", must(make_list(ints({1}), {1}))}}));
  const Field element{"element", TypeId::kInt32, false, {{"id", "7"}}};
  const Array named = must(plain.with_type(DataType::struct_({{"l", DataType::list(element)}})));
  for (const Array& other : {named, plain}) {
    for (const Array& joined :
         {must(concat({named, other})), must(if_else(bools("F"), named, other))}) {
      for (const DataType& list : {joined.type().fields()[0].type, joined.children()[0].type()}) {
        EXPECT_EQ(list.fields()[0].name, "element");
        EXPECT_EQ(list.fields()[0].metadata, element.metadata);
        EXPECT_EQ(list.fields()[0].nullable, other.children()[0].type().fields()[0].nullable);
      }
    }
  }
}

TEST(JoinedField, MapsNeedNotAgreeOnTheNamesOfTheirEntries) {
  const Array usual = must(make_map(ints({1}), ints({2}), {1}));
  ArrayParts parts{{},
                   1,
                   0,
                   {},
                   {usual.buffer(0)},
                   {must(make_struct({{"keys", ints({3})}, {"values", ints({4})}}))}};
  parts.type = DataType::map({"entries", parts.children[0].type()});
  const Array other = must(Array::make(parts));
  EXPECT_EQ(show(concat({usual, other})),
            "map<struct<key: int32, value: int32>> [[{key: 1, value: 2}], [{key: 3, value: 4}]]");
  EXPECT_EQ(must(if_else(bools("F"), usual, other)), other);
  EXPECT_EQ(must(other.with_type(usual.type())).children()[0].type(), usual.children()[0].type());
}

TEST(FieldThatGetsANull, BecomesNullable) {
  const Array strict = ints({1}).with_field("", false);
  const Array runs = must(make_run_ends(ints({1}), strict));
  for (const Array& array : {runs, Array(must(make_union({{"a", strict}}, {0}))),
                             Array(must(make_union({{"a", runs}}, {0}, TypeId::kSparseUnion)))}) {
    const auto allows_nulls = [](const Array& result) {
      const Field* field = &result.type().fields().back();
      while (!field->type.fields().empty()) field = &field->type.fields().back();
      return field->nullable;
    };
    EXPECT_FALSE(allows_nulls(must(take(array, ints({0}))))) << array;
    for (const Array& result :
         {must(take(array, ints({null}))), must(nullif(array, bools("T"))),
          must(if_else(bools("F"), array, null)), must(make_nulls(array.type(), 1))}) {
      EXPECT_TRUE(result.is_null(0) && allows_nulls(result)) << result;
    }
    for (const Array& parent : {Array(must(make_struct({{"s", array}}))),
                                Array(must(make_list(array, {1}, TypeId::kFixedSizeList)))}) {
      EXPECT_TRUE(allows_nulls(must(take(parent, ints({null}))).children()[0])) << parent;
      EXPECT_TRUE(allows_nulls(must(make_nulls(parent.type(), 1)))) << parent;
    }
  }
}

}  // namespace
}  // namespace lanewise::test
