// Children that are shared, or far larger than the rows that use them.
#include <string>
#include <vector>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

constexpr size_t kLongText = size_t{1} << 16;

TEST(SharedChild, BatchesOverOneDictionaryKeepIt) {
  const Array values = texts({"p", "q", "r"});
  const Array first = must(make_dictionary(ints({2}), values));
  const Array second = must(make_dictionary(ints({0}), values));
  for (const Array& result :
       {must(concat({first, second})), must(if_else(bools("T"), first, second)),
        must(take(first.slice(0, 0), ints({null})))}) {
    EXPECT_EQ(result.children()[0].buffer(1).data(), values.buffer(1).data());
    EXPECT_EQ(result.children()[0].length(), 3U);
  }
}

TEST(SharedChild, ListViewsDoNotGrowWhenJoinedWithThemselves) {
  Array lists = must(make_list(ints({1, 2, 3}), {2, 1}, TypeId::kListView));
  for (int i = 0; i < 4; ++i) lists = must(if_else(bools("TF"), lists, lists));
  EXPECT_EQ(to_string(lists), "list_view<int32> [[1, 2], [3]]");
  EXPECT_EQ(lists.children()[0].length(), 3U);
}

/// Refuses to hold more than a few copies of a long text.
class SmallPool final : public MemoryPool {
  void* allocate(size_t bytes) noexcept override {
    return bytes > 4 * kLongText ? nullptr : default_memory_pool()->allocate(bytes);
  }
  void deallocate(void* memory, size_t bytes) noexcept override {
    default_memory_pool()->deallocate(memory, bytes);
  }
};

TEST(LargeChild, SortingCopiesEachUsedValueOnce) {
  std::vector<std::string> values(1000, "b");
  values[7] = std::string(kLongText, 'c');
  std::vector<int32_t> keys(100, 7);
  keys.back() = 3;
  const Array column = must(
      make_dictionary(must(make_array<int32_t>(keys)), must(make_array<std::string_view>(values))));
  SmallPool pool;
  EXPECT_EQ(show(sort_to_indices(column, {}, 3, &pool)), "uint32 [99, 0, 1]");
}

TEST(LargeChild, NullIndicesCopyNoItemsOfAFixedSizeList) {
  const Array lists =
      must(make_list(texts({std::string(kLongText, 'a')}), {1}, TypeId::kFixedSizeList));
  SmallPool pool;
  EXPECT_EQ(must(take(lists, must(make_nulls(TypeId::kInt32, 100)), &pool)).null_count(), 100U);
}

TEST(LargeChild, ASparseMaskLooksUpOnlyItsOwnKeys) {
  std::vector<int32_t> keys(200, 0);
  keys[70] = 1;
  keys[130] = 2;
  const Array column =
      must(make_dictionary(must(make_array<int32_t>(keys)), texts({"a", null, "c"})));
  const Array mask = must(indices_to_mask(ints({5, 70, 130}), 200));
  EXPECT_EQ(show(mask_to_indices(must(narrow(mask, column, CompareOp::kNeq, "a")))),
            "uint32 [130]");
  EXPECT_EQ(show(mask_to_indices(must(narrow(mask, column, CompareOp::kEq, column)))),
            "uint32 [5, 130]");
}

}  // namespace
}  // namespace lanewise::test
