// Which memory a kernel reuses and shares, case by case. The registered kernels and the model test
// cover the same rules at random.
#include <utility>
#include <vector>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/bitwise.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/selection.h"
#include "lanewise/compute/try_closure.h"
#include "lanewise/interop/c_data.h"
#include "support/expect.h"
#include "support/heap.h"

namespace lanewise::test {
namespace {

// These tests look at arrays after moving them, which the library defines.
// NOLINTBEGIN(bugprone-use-after-move)

constexpr auto kIncrement = [](int32_t x) { return x + 1; };
constexpr auto kPlus = [](int32_t x, int32_t y) { return x + y; };

TARGET_TEST(Ownership, AMutKernelRefusesWhileACopyLivesAndThenSucceeds) {
  Float32Array a = must(make_array<float>({5.1F, null, 6.8F}));
  const Int32Array b = ints({1, null, 2});
  const void* address = address_of(a);
  const auto plus = [](float x, int32_t y) { return x + static_cast<float>(y); };

  Float32Array held = a;
  auto refused = binary_mut(std::move(a), b, plus);
  ASSERT_TRUE(fails(refused, ErrorCode::kShared));
  a = std::move(refused.error().array);
  EXPECT_EQ(to_string(a), "float32 [5.1, null, 6.8]");

  held = {};
  const Float32Array total = must(binary_mut(std::move(a), b, plus));
  EXPECT_EQ(to_string(total), "float32 [6.1, null, 8.8]");
  EXPECT_EQ(address_of(total), address);
}

TARGET_TEST(Ownership, FourMasksCostOneAllocationOrNone) {
  const auto plain = [] { return BooleanArray(must(Bitmap::filled(8'192, true))); };
  BooleanArray a = plain();
  const BooleanArray b = plain();
  const BooleanArray c = plain();
  const BooleanArray d = plain();
  TestPool pool;
  const size_t heap_before = heap_allocations();
  EXPECT_EQ(true_count(must(all_of({a, b, c, d}, &pool))), 8'192U);
  EXPECT_EQ(pool.allocations(), 1U);
  a = must(all_of({std::move(a), b, c, d}, &pool));
  a = must(and_(must(and_(must(and_(std::move(a), b, &pool)), c, &pool)), d, &pool));
  EXPECT_EQ(true_count(a), 8'192U);
  EXPECT_EQ(pool.allocations(), 1U);
  EXPECT_EQ(heap_allocations(), heap_before);
}

TEST(Ownership, ASharedValidityCostsAnAllocationOnlyIfBothSidesHaveNulls) {
  const auto allocations = [](Int32Array left, const Int32Array& right) {
    TestPool pool;
    const Bitmap held = left.validity();
    const void* address = address_of(left);
    EXPECT_EQ(address_of(must(binary_mut(std::move(left), right, kPlus, &pool))), address);
    return pool.allocations();
  };
  EXPECT_EQ(allocations(ints({1, null}), ints({1, 2})), 0U);
  EXPECT_EQ(allocations(ints({1, 2}), ints({null, 2})), 0U);
  EXPECT_EQ(allocations(ints({1, null}), ints({1, 2, null}).slice(0, 2)), 0U);
  EXPECT_EQ(allocations(ints({1, null}), ints({null, 2})), 1U);
}

TEST(Ownership, AResultSharesTheOnlyValidity) {
  const Int32Array values = ints({1, null, 3}).slice(1, 2);
  const uint8_t* validity = values.validity().buffer().data();
  EXPECT_EQ(must(unary(values, kIncrement)).validity().buffer().data(), validity);
  EXPECT_EQ(must(add(ints({1, 2}), values)).validity().buffer().data(), validity);
  EXPECT_EQ(must(lt(values, 2)).validity().buffer().data(), validity);
  EXPECT_EQ(address_of(must(is_not_null(values))), validity);
}

TEST(Ownership, ASharedLeftSideLetsTheRightOneBeReused) {
  const Int32Array held = ints({10});
  Int32Array right = ints({3});
  const void* address = address_of(right);
  const Int32Array result = must(sub(Int32Array(held), std::move(right)));
  EXPECT_EQ(to_string(result), "int32 [7]");
  EXPECT_EQ(address_of(result), address);
  EXPECT_EQ(to_string(held), "int32 [10]");
}

TARGET_TEST(Ownership, AnArrayMayBeMovedInAndAlsoBeAnotherInput) {
  Int32Array values = ints({3, null, 4});
  values = must(mul(std::move(values), values));
  EXPECT_EQ(to_string(values), "int32 [9, null, 16]");
  EXPECT_EQ(show(binary_mut(std::move(values), values, kPlus)), "int32 [18, null, 32]");
  BooleanArray mask = bools("TnFT");
  EXPECT_EQ(show(filter(std::move(mask), mask)), "boolean [true, true]");
  mask = bools("TnFT");
  EXPECT_EQ(show(narrow(std::move(mask), mask, CompareOp::kEq, true)),
            "boolean [true, false, false, true]");
  mask = bools("TnFT");
  EXPECT_EQ(show(or_kleene(std::move(mask), mask)), "boolean [true, null, false, true]");
}

TEST(Ownership, ARefusalLeavesTheArrayAndAnErrorInMidWorkConsumesIt) {
  Int32Array values = ints({1, INT32_MAX});
  EXPECT_TRUE(fails(add(std::move(values), longs({1, 2})), ErrorCode::kTypeMismatch));
  EXPECT_TRUE(fails(add(std::move(values), 0.5), ErrorCode::kInexact));
  EXPECT_EQ(to_string(values), "int32 [1, 2147483647]");
  EXPECT_EQ(show(add(std::move(values), 1)), "overflow at 1");
  EXPECT_EQ(values.length(), 0U);

  const auto refuse = [](int32_t) -> Result<int32_t> { return fail(ErrorCode::kInvalid, "no"); };
  const auto failed = try_unary_mut(ints({null, 1}, TypeId::kDate32), refuse);
  ASSERT_EQ(show(failed), "invalid input at 1");
  EXPECT_EQ(failed.error().message, "no");
  EXPECT_EQ(to_string(failed.error().array), "date32 []");
}

TEST(Ownership, AResultDoesNotKeepItsInputsField) {
  EXPECT_EQ(must(neg(ints({1}).with_field("id", false))).field().name, "");
  EXPECT_EQ(must(filter(ints({1}).with_field("id"), bools("T"))).field().name, "");
  EXPECT_TRUE(must(nullif(ints({1}).with_field("id", false), bools("T"))).field().nullable);
}

TEST(Ownership, ExportedAndImportedMemoryCountsAsShared) {
  const Int32Array original = ints({1});
  ArrowArray c_array;
  ArrowSchema c_schema;
  must(export_array(original, &c_array, &c_schema));
  EXPECT_FALSE(original.is_reusable());
  Int32Array imported = must(must(import_array(&c_array, &c_schema)).as<int32_t>());
  EXPECT_TRUE(fails(unary_mut(std::move(imported), kIncrement), ErrorCode::kShared));
  EXPECT_TRUE(original.is_reusable());
}

TARGET_TEST(Ownership, BitmapsFollowTheSameRules) {
  const auto and_not = [](uint64_t left, uint64_t right) { return left & ~right; };
  const auto invert = [](uint64_t word) { return ~word; };
  Bitmap bits = bitmap("11100").slice(1, 4);
  const Bitmap other = bitmap("1010");
  const uint8_t* address = bits.buffer().data();
  EXPECT_EQ(show(bitwise_binary(bits, other, and_not)), "0100");
  EXPECT_EQ(show(bitwise_binary_mut_or_clone(Bitmap(bits), other, and_not)), "0100");
  EXPECT_EQ(show(bitwise_unary_mut_or_clone(Bitmap(bits), invert)), "0011");
  EXPECT_EQ(to_string(bitwise_unary_mut(Bitmap(bits), invert).error().array), "1100");
  EXPECT_TRUE(
      fails(bitwise_binary(bits, bitmap("1"), and_not), ErrorCode::kLengthMismatch, {"4", "1"}));
  bits = bitwise_binary_mut(std::move(bits), bitmap("1"), and_not).error().array;
  bits = must(bitwise_binary_mut_or_clone(std::move(bits), other, and_not));
  EXPECT_EQ(bits.buffer().data(), address);
  EXPECT_EQ(*address, 0b00101) << "the bit before the slice must stay";
}

TEST(Ownership, SelectionKeepsSharingViewsAndDictionaries) {
  const Array views = texts({"longer than twelve bytes", "short"}, TypeId::kStringView);
  const Array dictionary = must(make_dictionary(ints({1, 0}), texts({"a", "b"})));
  const Array lists = must(make_list(ints({1, 2}), {1, 1}, TypeId::kListView));
  const auto data_of = [](const Array& array) {
    return array.children().empty() ? array.buffer(1).data() : address_of(array.children()[0]);
  };
  for (const Array& array : {views, dictionary, lists}) {
    SCOPED_TRACE(to_string(array));
    EXPECT_EQ(data_of(must(filter(array, bools("TF")))), data_of(array));
    EXPECT_EQ(data_of(must(take(array, ints({0, 0})))), data_of(array));
    EXPECT_EQ(address_of(must(nullif(array, bools("FT")))), address_of(array));
  }
}

TEST(Ownership, APreparedMaskFiltersManyColumnsAndCompactsInPlace) {
  const PreparedMask mask = must(prepare_mask(bools("TnFT")));
  EXPECT_EQ(to_string(mask.bits()), "1001");
  EXPECT_EQ(to_string(mask.indices()), "uint32 [0, 3]");
  EXPECT_EQ(show(filter(texts({"a", "b", "c", null}), mask)), R"(string ["a", null])");
  TestPool pool;
  Int32Array values = ints({1, 2, 3, 4});
  const void* address = address_of(values);
  const Int32Array kept = must(filter(std::move(values), mask, &pool));
  EXPECT_EQ(to_string(kept), "int32 [1, 4]");
  EXPECT_EQ(address_of(kept), address);
  EXPECT_EQ(pool.allocations(), 0U);
}

// NOLINTEND(bugprone-use-after-move)

}  // namespace
}  // namespace lanewise::test
