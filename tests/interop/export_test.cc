// What a consumer finds in the structs, and when their memory is freed.
#include <gtest/gtest.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "interop/exported.h"
#include "lanewise/array/make.h"
#include "lanewise/array/make_nested.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/closure.h"
#include "lanewise/compute/selection.h"
#include "support/pool.h"

namespace lanewise::test {
namespace {

Int32Array numbers(MemoryPool* pool = nullptr) {
  return must(make_array<int32_t>({1, 2, null, null}, TypeId::kInt32, pool));
}

/// A kernel's result, whose values start at row 0 and whose shared validity starts at bit 1.
Int32Array with_two_offsets() {
  const Int32Array slice = numbers().slice(1, 3);
  return must(neg(slice));
}

TEST(Export, TheNullCountFitsEachExportedLength) {
  const Array whole = must(make_struct({{"n", numbers()}}, {true, true, true, false}));
  const Exported exported(whole.slice(0, 3));
  EXPECT_EQ(exported.array.length, 3);
  EXPECT_EQ(exported.array.null_count, 0);
  const ArrowArray& child = *exported.array.children[0];
  EXPECT_EQ(child.null_count, 1);

  EXPECT_EQ(Exported(numbers().slice(0, 3)).array.null_count, 1);
  EXPECT_EQ(Exported(must(make_nulls(TypeId::kNull, 5))).array.null_count, 5);
}

TEST(Export, ASliceOfAStructIsARecordBatch) {
  Exported exported(must(make_struct({{"n", numbers()}})).slice(1, 2));
  EXPECT_EQ(exported.array.offset, 0);
  EXPECT_EQ(exported.array.children[0]->length, 2);
  EXPECT_EQ(to_string(must(exported.import())), "struct<n: int32> [{n: 2}, {n: null}]");
}

TEST(Export, AnEmptySliceHasNoOffset) {
  const Buffer offsets = must(make_array<int32_t>({2, 3})).buffer(0);
  const Array texts =
      must(Array::make({TypeId::kString, 1, 0, {}, {offsets, Buffer::borrow("abc", 3)}}));
  for (const size_t start : {0, 1}) {
    const Exported exported(texts.slice(start, 0));
    EXPECT_EQ(exported.array.offset, 0);
    EXPECT_EQ(*static_cast<const int32_t*>(exported.array.buffers[1]), 0);
  }
}

TEST(Export, RunsHaveNoSpareValues) {
  const Exported exported(must(make_run_ends(must(make_array<int32_t>({2, 4})), numbers())));
  EXPECT_EQ(exported.array.children[1]->length, 2);
}

TEST(Export, TheNullCountLeavesOutLogicalNulls) {
  const Array keys = must(make_array<int8_t>({2, null}));
  const Array ends = must(make_array<int32_t>({1, 2, 3, 4}));
  EXPECT_EQ(Exported(must(make_dictionary(keys, numbers()))).array.null_count, 1);
  EXPECT_EQ(Exported(must(make_run_ends(ends, numbers()))).array.null_count, 0);
  EXPECT_EQ(Exported(must(make_union({{"n", numbers()}}, {0, 0, 0, 0}))).array.null_count, 0);
}

TEST(Export, ViewsEndWithTheSizesOfTheirDataBuffers) {
  const Array views =
      must(make_array<std::string_view>({"longer than twelve"}, TypeId::kStringView));
  const Exported exported(views);
  ASSERT_EQ(exported.array.n_buffers, 4);
  EXPECT_EQ(exported.array.buffers[2], views.buffer(1).data());
  EXPECT_EQ(*static_cast<const int64_t*>(exported.array.buffers[3]), 18);
}

TEST(Export, MemoryIsSharedUntilTheConsumerReleasesIt) {
  const auto negate = [](int32_t x) { return -x; };
  Int32Array array = numbers();
  Exported exported(array);
  const void* values = exported.array.buffers[1];

  auto refused = unary_mut(std::move(array), negate);
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, ErrorCode::kShared);

  exported.array.release(&exported.array);
  EXPECT_EQ(must(unary_mut(std::move(refused.error().array), negate)).values().data(), values);
}

TEST(Export, TheStructsOutliveTheArrayAndMayBeMoved) {
  TestPool pool;
  Exported exported(numbers(&pool).with_field("n"));
  ArrowArray array = std::exchange(exported.array, {});
  ArrowSchema schema = std::exchange(exported.schema, {});
  EXPECT_EQ(static_cast<const int32_t*>(array.buffers[1])[1], 2);
  EXPECT_EQ(pool.live_blocks(), 2U);

  array.release(&array);
  EXPECT_EQ(array.release, nullptr);
  EXPECT_EQ(pool.live_blocks(), 0U);
  EXPECT_STREQ(schema.name, "n");
  schema.release(&schema);
  EXPECT_EQ(schema.release, nullptr);
}

TEST(Export, AMovedChildOutlivesItsParent) {
  TestPool pool;
  Exported parent(must(make_struct({{"kept", numbers(&pool)}, {"dropped", numbers(&pool)}})));
  ArrowArray array = std::exchange(*parent.array.children[0], {});
  ArrowSchema schema = std::exchange(*parent.schema.children[0], {});
  parent.array.release(&parent.array);
  parent.schema.release(&parent.schema);
  EXPECT_EQ(pool.live_blocks(), 2U);

  Array child = must(import_array(&array, &schema));
  EXPECT_EQ(child.field().name, "kept");
  EXPECT_EQ(to_string(child), "int32 [1, 2, null, null]");
  child = {};
  EXPECT_EQ(pool.live_blocks(), 0U);
}

TEST(Export, CopiesOnlyAValidityThatNoOffsetDescribes) {
  const Int32Array array = with_two_offsets();
  ASSERT_LT(array.offset(), array.validity().offset());
  TestPool pool;
  Exported exported(array, &pool);
  EXPECT_EQ(pool.allocations(), 1U);
  EXPECT_EQ(exported.array.buffers[1], array.values().data());
  EXPECT_EQ(to_string(must(exported.import())), "int32 [-2, null, null]");
}

TEST(Export, CostsNoMoreForASliceFarIntoItsArray) {
  constexpr size_t kOffset = 1'000'003;
  const Array flags = BooleanArray(must(Bitmap::filled(2 * kOffset + 4, true)));
  const Array columns = must(make_struct({{"flag", flags}}));
  const Array pairs = must(Array::make(
      {DataType::fixed_size_list({"item", TypeId::kBoolean}, 2), kOffset + 2, 0, {}, {}, {flags}}));
  const Array mask = must(make_array<bool>({true, false}));
  for (const Array& whole : {flags, columns, pairs}) {
    const Array slice = must(nullif(whole.slice(kOffset, 2), mask));
    TestPool pool;
    EXPECT_EQ(to_string(must(Exported(slice, &pool).import())), to_string(slice));
    EXPECT_LT(pool.total_bytes(), 100U) << whole.type();
  }
}

TEST(Export, APoolThatRefusesLeavesTheStructsUntouched) {
  const Array batch = must(make_struct({{"a", with_two_offsets()}, {"b", with_two_offsets()}}));
  for (size_t granted = 0; granted < 2; ++granted) {
    TestPool pool;
    pool.fail_after(granted);
    ArrowArray array{};
    ArrowSchema schema{};
    const Status status = export_array(batch, &array, &schema, &pool);
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().code, ErrorCode::kOutOfMemory);
    EXPECT_TRUE(array.release == nullptr && array.length == 0 && array.children == nullptr);
    EXPECT_TRUE(schema.release == nullptr && schema.format == nullptr);
    EXPECT_EQ(pool.live_blocks(), 0U);
  }
}

TEST(Export, NeedsBothStructs) {
  ArrowArray array{};
  ArrowSchema schema{};
  EXPECT_FALSE(export_array(numbers(), &array, nullptr));
  EXPECT_FALSE(export_array(numbers(), nullptr, &schema));
  EXPECT_TRUE(array.release == nullptr && schema.release == nullptr);
}

TEST(Export, DefaultArraysAreEmptyOnes) {
  EXPECT_EQ(to_string(must(Exported(Array()).import())), "null []");
  EXPECT_EQ(to_string(must(Exported(Int32Array()).import())), "int32 []");
  EXPECT_EQ(to_string(must(Exported(BooleanArray()).import())), "boolean []");
}

}  // namespace
}  // namespace lanewise::test
