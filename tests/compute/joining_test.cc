// What `concat` and `if_else` make of arrays whose dictionaries or nullable fields differ.
#include <numeric>
#include <vector>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/selection.h"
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

Array one_field(bool nullable) {
  const DataType type = DataType::struct_({{"a", TypeId::kInt32, nullable}});
  return must(must(make_struct({{"a", nullable ? ints({null}) : ints({1})}})).with_type(type));
}

/// Each way to get rows from both.
std::vector<Array> joins_of(const Array& a, const Array& b) {
  return {must(concat({a, b})), must(concat({b, a})), must(if_else(bools("F"), a, b)),
          must(if_else(bools("T"), b, a))};
}

TEST(JoinedField, IsNullableIfAnyWas) {
  for (const bool nullable : {false, true}) {
    for (const Array& joined : joins_of(one_field(false), one_field(nullable))) {
      EXPECT_EQ(joined.type().fields()[0].nullable, nullable);
    }
  }
}

TEST(JoinedField, SoIsAFieldInsideAnother) {
  const std::vector<Array (*)(const Array&)> parents{
      [](const Array& child) -> Array { return must(make_struct({{"s", child}})); },
      [](const Array& child) -> Array { return must(make_dictionary(ints({0}), child)); },
      [](const Array& child) -> Array { return must(make_list(child, {1})); },
      [](const Array& child) -> Array { return must(make_run_ends(ints({1}), child)); }};
  for (const auto parent : parents) {
    for (const bool nullable : {false, true}) {
      for (const Array& joined : joins_of(parent(one_field(false)), parent(one_field(nullable)))) {
        EXPECT_EQ(joined.type().fields().back().type.fields()[0].nullable, nullable) << joined;
        EXPECT_EQ(joined.children().back().type().fields()[0].nullable, nullable) << joined;
      }
    }
  }
}

}  // namespace
}  // namespace lanewise::test
