#include "lanewise/array/array.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lanewise/compute/equality.h"
#include "support/expect.h"
#include "support/generate.h"
#include "support/kernel.h"
#include "support/order.h"

namespace lanewise::test {
namespace {

// These tests look at arrays after moving them, which the library defines.
// NOLINTBEGIN(bugprone-use-after-move)

Result<Array> validity_as_booleans(ArrayCall& call) {
  Result<Bitmap> validity = call.arrays[0].logical_validity(call.pool);
  if (validity && validity->buffer().data() == nullptr) {
    validity = Bitmap::filled(call.inputs.length(), true, call.pool);
  }
  if (!validity) return tl::unexpected(validity.error());
  return BooleanArray(*validity);
}

const Family kAnyType{.types = all_types(), .draw = one_column, .nests = true};
const Registered kKernels(
    "Array", 0x399A'DB2F'7407'6BDA,
    {
        {"logical_validity", kAnyType,
         each_row([](const Row& row) { return Value::of_bool(!row.has_null()); }, TypeId::kBoolean),
         validity_as_booleans},
        {"make_nulls", kAnyType, each_row([](const Row&) { return Value(); }),
         [](ArrayCall& call) {
           return make_nulls(call.inputs[0].type, call.inputs.length(), call.pool);
         }},
    });

/// Calls `check` with the listed types and with random ones, in turn.
void for_each_type(void (*check)(Random&, const DataType&)) {
  for (size_t seed = 0; seed < scaled(8 * all_types().size()) && !testing::Test::HasFailure();
       ++seed) {
    Random random(seed);
    const DataType type =
        seed % 2 == 0 ? all_types()[seed / 2 % all_types().size()] : random_type(random);
    SCOPED_TRACE(to_string(type) + ", seed " + std::to_string(seed));
    check(random, type);
  }
}

TEST(Array, SlicesOfEveryTypeKnowTheirRowsAndLogicalNulls) {
  for_each_type([](Random& random, const DataType& type) {
    Rows rows = random_rows(random, type, random.below(150));
    Array array = encode(random, type, rows);
    for (int depth = 0; depth < 3; ++depth) {
      ASSERT_EQ(difference(rows_of(array), rows), "");
      ASSERT_EQ(array.null_count(), static_cast<size_t>(std::ranges::count(rows, Value())));
      for (size_t row = 0; row < rows.size(); ++row) {
        ASSERT_EQ(array.is_null(row), rows[row].is_null()) << row;
      }
      const size_t start = random.below(rows.size() / 2);
      const size_t count = random.below(rows.size() + 5);
      array = array.slice(start, count);
      rows.erase(rows.begin(), rows.begin() + static_cast<ptrdiff_t>(start));
      rows.resize(std::min(rows.size(), count));
    }
  });
}

TEST(Array, EqualityAndPrintingOfEveryTypeIgnoreTheLayout) {
  for_each_type([](Random& random, const DataType& type) {
    Rows rows = random_rows(random, type, random.between(1, 100));
    const Array array = encode(random, type, rows);
    const Array twin = encode(random, type, rows);
    EXPECT_EQ(array, twin);
    EXPECT_EQ(to_string(array), to_string(twin));
    EXPECT_NE(array, twin.slice(0, rows.size() - 1));
    Value& row = rows[random.below(rows.size())];
    const Value old = std::exchange(row, similar_rows(random, type, {row})[0]);
    EXPECT_EQ(array == encode(random, type, rows), order_of(old, row) == 0)
        << old << " and " << row;
  });
}

TEST(Array, EqualityNeedsEqualTypesButNotEqualBits) {
  EXPECT_EQ(doubles({-0.0, NAN, null}), doubles({0.0, -NAN, null}));
  EXPECT_NE(ints({1}), ints({1}, TypeId::kDate32));
  EXPECT_NE(texts({"a"}), texts({"a"}, TypeId::kLargeString));
}

TEST(Array, ASliceSharesItsBuffersAndIsCutAtTheEnd) {
  const Int32Array array = ints({1, null, 3});
  EXPECT_EQ(array.slice(1, 1).values().data(), array.values().data() + 1);
  EXPECT_EQ(to_string(array.slice(1, SIZE_MAX)), "int32 [null, 3]");
  EXPECT_EQ(to_string(array.slice(SIZE_MAX, 2)), "int32 []");
}

TEST(Array, MovesKeepSoleOwnershipAndLeaveAnEmptyArray) {
  Array erased = ints({1, 2, 3});
  EXPECT_FALSE(erased.slice(1, 2).is_reusable());
  EXPECT_FALSE(must(erased.as<int32_t>()).is_reusable());
  const Int32Array typed = must(std::move(erased).slice(1, 2).as<Int32Array>());
  EXPECT_TRUE(typed.is_reusable());
  EXPECT_EQ(to_string(erased), "int32 []");

  BooleanArray flags = bools("TFT");
  const Bitmap bits = std::move(flags).slice(1, 2).values();
  EXPECT_EQ(to_string(bits), "01");
  EXPECT_TRUE(bits.buffer().is_sole_owner());
}

TEST(Array, AMovedFromArrayOfEveryTypeIsEmptyAndUsable) {
  for_each_type([](Random& random, const DataType& type) {
    Array array = random_array(random, type, 5);
    const Array taken = std::move(array);
    EXPECT_EQ(array.length(), 0U);
    EXPECT_EQ(array.null_count(), 0U);
    EXPECT_TRUE(to_string(array.slice(0, 1)).ends_with(" []"));
    EXPECT_EQ(array, array.slice(0, 0));
  });
}

TEST(Array, AWrongCastNamesBothTypesAndLeavesTheArray) {
  Array array = ints({1}, TypeId::kDate32);
  EXPECT_TRUE(
      fails(std::move(array).as<double>(), ErrorCode::kTypeMismatch, {"date32", "float64"}));
  EXPECT_TRUE(fails(array.as<ListArray>(), ErrorCode::kTypeMismatch, {"date32", "list"}));
  EXPECT_EQ(show(array.as<int32_t>()), "date32 [1970-01-02]");
}

TEST(Array, ChangesItsTypeOnlyForOneThatStoresTheSameValues) {
  const Array array = ints({1250});
  EXPECT_EQ(show(array.with_type(DataType::decimal32(7, 3))), "decimal32(7, 3) [1.250]");
  EXPECT_EQ(address_of(must(array.with_type(TypeId::kDate32))), address_of(array));
  EXPECT_TRUE(fails(array.with_type(TypeId::kInt64), ErrorCode::kTypeMismatch, {"int32", "int64"}));
  EXPECT_TRUE(fails(array.with_type(DataType::decimal32(10, 0)), ErrorCode::kInvalid));
  const Array words = texts({"abcd"}, DataType::fixed_size_binary(4));
  EXPECT_TRUE(fails(words.with_type(DataType::fixed_size_binary(2)), ErrorCode::kTypeMismatch));
}

TEST(Array, CopiesAndSlicesKeepTheField) {
  const Field field = ints({1, 2}).with_field("id", false, {{"unit", "m"}}).slice(1, 1).field();
  EXPECT_EQ(field.name, "id");
  EXPECT_FALSE(field.nullable);
  EXPECT_EQ(field.metadata, (Metadata{{"unit", "m"}}));
  EXPECT_EQ(must(ints({1}).with_field("day").with_type(TypeId::kDate32)).field().name, "day");
}

template <class T>
Buffer buffer_of(std::initializer_list<T> values) {
  return must(Buffer::copy_of(values.begin(), values.size() * sizeof(T)));
}

TEST(Array, MakeRefusesPartsThatAKernelCouldOverrun) {
  using enum TypeId;
  const auto refused = [](ArrayParts parts, std::string_view cause) {
    return fails(Array::make(std::move(parts)), ErrorCode::kInvalid, {cause});
  };
  const Buffer ab = buffer_of({'a', 'b'});
  const Array item = ints({1});
  EXPECT_TRUE(refused({kInt32, 1}, "buffers"));
  EXPECT_TRUE(refused({kInt32, 1, 1, {}, {buffer_of({7})}}, "too few"));
  EXPECT_TRUE(refused({kInt32, 1, SIZE_MAX, {}, {buffer_of({7})}}, "too large"));
  EXPECT_TRUE(refused({kInt32, 1, 0, bitmap("10"), {buffer_of({7})}}, "validity"));
  EXPECT_TRUE(refused({kString, 2, 0, {}, {buffer_of({0, 2, 1}), ab}}, "offsets fall"));
  EXPECT_TRUE(refused({kString, 1, 0, {}, {buffer_of({0, 3}), ab}}, "past the end"));
  EXPECT_TRUE(refused({kString, 1, 0, {}, {buffer_of({0, 1}), buffer_of({'\xFF'})}}, "UTF-8"));
  EXPECT_TRUE(refused({kBinaryView, 1, 0, {}, {buffer_of({13, 0, 0, 0}), ab}}, "view"));
  EXPECT_TRUE(refused({list_of(kInt32), 1, 0, {}, {buffer_of({0, 2})}, {item}}, "past the end"));
  EXPECT_TRUE(refused({list_of(kInt64), 1, 0, {}, {buffer_of({0, 1})}, {item}}, "int64"));
  EXPECT_TRUE(refused(
      {list_of(kInt32, kListView), 1, 0, {}, {buffer_of({1}), buffer_of({1})}, {item}}, "outside"));
  EXPECT_TRUE(refused({DataType::struct_({{"id", kInt32}}), 1, 1, {}, {}, {item}}, "'id'"));
  EXPECT_TRUE(
      refused({DataType::sparse_union({{"a", kInt32}}, {0}), 1, 0, {}, {ab}, {item}}, "type id"));
  EXPECT_TRUE(refused({dictionary_of(kInt32), 1, 0, {}, {buffer_of({1})}, {item}}, "key"));
  EXPECT_TRUE(refused({runs_of(kInt32), 2, 0, {}, {}, {item, item}}, "runs end"));
}

TEST(Array, MakeCopiesOnlyABufferThatIsNotAligned) {
  alignas(8) constexpr std::array<uint8_t, 8> kBytes{0, 1, 0, 0, 0};
  TestPool pool;
  const auto make_at = [&](size_t byte) {
    return must(Array::make({TypeId::kInt32, 1, 0, {}, {Buffer::borrow(&kBytes[byte], 4)}}, &pool));
  };
  EXPECT_EQ(address_of(make_at(0)), kBytes.data());
  EXPECT_FALSE(make_at(0).is_reusable());
  EXPECT_EQ(pool.allocations(), 0U);
  EXPECT_EQ(to_string(make_at(1)), "int32 [1]");
  EXPECT_EQ(pool.allocations(), 1U);
}

// NOLINTEND(bugprone-use-after-move)

}  // namespace
}  // namespace lanewise::test
