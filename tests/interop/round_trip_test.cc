// Seeded arrays of any type, out through the C Data Interface and back.
#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "interop/exported.h"
#include "lanewise/array/primitive_array.h"
#include "lanewise/compute/selection.h"
#include "support/generate.h"
#include "support/pool.h"
#include "support/run.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

/// Calls `body` with a slice of an array of each type, and then of random types.
void for_each_slice(const Encoding& encoding, const std::function<void(const Array&)>& body) {
  for (size_t seed = 0; seed < all_types().size() + scaled(400); ++seed) {
    Random random(seed);
    const DataType type = seed < all_types().size() ? all_types()[seed] : random_type(random);
    SCOPED_TRACE(to_string(type) + ", seed " + std::to_string(seed));
    const Array whole = random_array(random, type, random.below(80), encoding);
    const size_t start = random.below(whole.length() + 1);
    body(whole);
    body(whole.slice(start, random.below(whole.length() - start + 1)));
    if (testing::Test::HasFailure()) return;
  }
}

/// Whether `part` is memory of `whole`.
bool lies_in(const Buffer& part, const Buffer& whole) {
  const std::less_equal<> at_most;
  return part.size() == 0 || (at_most(whole.data(), part.data()) &&
                              at_most(part.data() + part.size(), whole.data() + whole.size()));
}

void expect_same_memory(const Array& back, const Array& original, bool with_validity) {
  if (original.length() == 0) return;
  EXPECT_TRUE(!with_validity || lies_in(back.validity().buffer(), original.validity().buffer()));
  ASSERT_EQ(back.buffer_count(), original.buffer_count());
  for (size_t i = 0; i < back.buffer_count(); ++i) {
    EXPECT_TRUE(lies_in(back.buffer(i), original.buffer(i))) << "buffer " << i;
  }
  for (size_t i = 0; i < back.children().size(); ++i) {
    expect_same_memory(back.children()[i], original.children()[i], with_validity);
  }
}

void expect_same_rows(const Array& back, const Array& original) {
  EXPECT_EQ(back.type(), original.type());
  EXPECT_EQ(difference(rows_of(back), rows_of(original)), "");
}

TEST(RoundTrip, CopiesNothing) {
  for_each_slice({.hostile = false}, [](const Array& original) {
    for (const Validation validation : {Validation::kFull, Validation::kTrusted}) {
      TestPool pool;
      const Array back = must(Exported(original, &pool).import(validation, &pool));
      expect_same_rows(back, original);
      expect_same_memory(back, original, true);
      EXPECT_EQ(pool.allocations(), 0U);
    }
  });
}

TEST(RoundTrip, CopiesAtMostValiditiesWithOffsetsOfTheirOwn) {
  TestPool pool;
  for_each_slice({.pool = &pool}, [&](const Array& original) {
    const Array back = must(Exported(original, &pool).import(Validation::kFull, &pool));
    expect_same_rows(back, original);
    expect_same_memory(back, original, false);
  });
}

// Such a result may share children, but a dense union's offsets must still not fall.
TEST(RoundTrip, AnArrayJoinedToItselfIsValid) {
  for (size_t seed = 0; seed < all_types().size(); ++seed) {
    Random random(seed);
    const Array array = random_array(random, all_types()[seed], 30);
    const Array joined = must(concat({array.slice(20, 10), array, array.slice(5, 10)}));
    expect_same_rows(must(Exported(joined).import()), joined);
    expect_same_rows(joined.slice(10, 30), array);
  }
}

TARGET_TEST(RoundTrip, TouchesNoByteOutsideTheBuffers) {
  for (const Placement placement : {Placement::kPageEnd, Placement::kPageStart}) {
    for (size_t seed = 0; seed < all_types().size(); ++seed) {
      Random random(seed);
      const Array original = random_array(random, all_types()[seed], 70, {.guard = placement});
      expect_same_rows(must(Exported(original).import()), original);
    }
  }
}

TEST(RoundTrip, EveryPairOfValueAndValidityOffsets) {
  constexpr size_t kLength = 11;
  Random random(1);
  const Bitmap bits =
      must(random_array(random, TypeId::kBoolean, 64, {.offset = 0}).as<bool>()).values();
  for (const DataType& type : {DataType(TypeId::kBoolean), DataType(TypeId::kInt16),
                               DataType(TypeId::kString), list_of(TypeId::kInt8, TypeId::kListView),
                               DataType::fixed_size_list({"item", TypeId::kInt8}, 2)}) {
    const Array values = encode(random, type, random_rows(random, type, 40, 0), {.offset = 0});
    ArrayParts parts{type, kLength};
    for (size_t i = 0; i < values.buffer_count(); ++i) parts.buffers.push_back(values.buffer(i));
    parts.children.assign(values.children().begin(), values.children().end());
    for (parts.offset = 0; parts.offset < 20; ++parts.offset) {
      for (size_t bit = 0; bit < 20; ++bit) {
        parts.validity = bits.slice(bit, kLength);
        const Array original = must(Array::make(parts));
        ASSERT_EQ(difference(rows_of(must(Exported(original).import())), rows_of(original)), "")
            << type << " at offset " << parts.offset << " with validity at " << bit;
      }
    }
  }
}

}  // namespace
}  // namespace lanewise::test
