// Well-formed input from another producer: what it means, and who owns its memory.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "interop/columns.h"
#include "interop/exported.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/closure.h"
#include "lanewise/compute/comparator.h"
#include "support/pool.h"

namespace lanewise::test {
namespace {

/// What the column prints as, which must not depend on the validation.
std::string printed(const Column& column) {
  Producer checked(column);
  Producer trusted(column);
  std::string text = to_string(must(checked.import()));
  EXPECT_EQ(to_string(must(trusted.import(Validation::kTrusted))), text);
  EXPECT_TRUE(checked.is_released_once() && trusted.is_released_once()) << text;
  return text;
}

TEST(Import, TakesBothStructsAndReleasesTheArrayWithItsLastUser) {
  Producer producer({"+s", 2, {kNoBuffer}, {int32_column({1, 2}), int32_column({3, 4})}});
  Array batch = must(producer.import());
  EXPECT_EQ(producer.array.release, nullptr);
  EXPECT_EQ(producer.schema.release, nullptr);
  EXPECT_EQ(producer.schema_releases(), 1);

  Array last_row = batch.children()[1].slice(1, 1);
  batch = {};
  EXPECT_EQ(producer.array_releases(), 0);
  EXPECT_EQ(to_string(last_row), "int32 [4]");
  last_row = {};
  EXPECT_TRUE(producer.is_released_once());
}

TEST(Import, AnExportKeepsTheProducersMemoryAlive) {
  Producer producer(int32_column({1, 2}));
  const void* values = producer.array.buffers[1];
  Exported passed_on(must(producer.import()));
  EXPECT_EQ(passed_on.array.buffers[1], values);
  EXPECT_EQ(producer.array_releases(), 0);
  passed_on.array.release(&passed_on.array);
  EXPECT_TRUE(producer.is_released_once());
}

TEST(Import, ThreadsThatLetGoTogetherReleaseOnce) {
  Producer producer(int32_column({1, 2}));
  std::vector<Array> copies(4, must(producer.import()));
  std::vector<std::thread> threads;
  threads.reserve(copies.size());
  for (Array& copy : copies) threads.emplace_back([&copy] { copy = {}; });
  for (std::thread& thread : threads) thread.join();
  EXPECT_TRUE(producer.is_released_once());
}

TEST(Import, TheProducersMemoryIsNeverWritten) {
  Producer producer(int32_column({1, 2}));
  const auto* values = static_cast<const int32_t*>(producer.array.buffers[1]);
  auto refused =
      unary_mut(must(must(producer.import()).as<int32_t>()), [](int32_t x) { return -x; });
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, ErrorCode::kShared);
  EXPECT_EQ(refused.error().array.values().data(), values);

  const Int32Array sum = must(add(std::move(refused.error().array), 10));
  EXPECT_EQ(to_string(sum), "int32 [11, 12]");
  EXPECT_TRUE(producer.is_released_once()) << "the result is in other memory";
}

TEST(Import, AnEmptyArrayNeedsNoBuffers) {
  EXPECT_EQ(printed({"i", 0, {kNoBuffer, kNoBuffer}}), "int32 []");
  EXPECT_EQ(printed({"u", 0, {kNoBuffer, kNoBuffer, kNoBuffer}}), "string []");
  EXPECT_EQ(printed({"vu", 0, {kNoBuffer, kNoBuffer, kNoBuffer}}), "string_view []");
  EXPECT_EQ(printed({"+L", 0, {kNoBuffer, kNoBuffer}, {int32_column({})}}), "large_list<int32> []");
  EXPECT_EQ(printed(sliced({"U", 0, {kNoBuffer, kNoBuffer, kNoBuffer}}, 9, 0)), "large_string []");
}

TEST(Import, AnEmptyStringArrayIsExportedWithOneZeroOffset) {
  Producer producer({"u", 0, {kNoBuffer, kNoBuffer, kNoBuffer}});
  const Exported exported(must(producer.import()));
  ASSERT_NE(exported.array.buffers[1], nullptr);
  EXPECT_EQ(exported.array.offset, 0);
  EXPECT_EQ(*static_cast<const int32_t*>(exported.array.buffers[1]), 0);
}

TEST(Import, ABufferOfNoBytesMayBeNull) {
  EXPECT_EQ(printed({"u", 2, {kNoBuffer, int32s({0, 0, 0}), kNoBuffer}}), R"(string ["", ""])");
  EXPECT_EQ(printed({"w:0", 1, {kNoBuffer, kNoBuffer}}), R"(fixed_size_binary[0] [""])");
  EXPECT_EQ(printed({"vu", 1, {kNoBuffer, short_view("a"), kNoBuffer}}), R"(string_view ["a"])");
}

// Under the address sanitizer: the comparator reads through a temporary slice of the child.
TEST(Import, ViewsWithoutADataBufferCompareInsideAStruct) {
  const Column views{"vu", 2, {kNoBuffer, short_view("b") + short_view("a"), kNoBuffer}};
  Producer producer({"+s", 2, {kNoBuffer}, {views}});
  const Array array = must(producer.import());
  EXPECT_TRUE(must(make_comparator(array, array))(0, 1) > 0);
}

TEST(Import, ANullArrayMayHaveAnUnusedValiditySlot) {
  EXPECT_EQ(printed({"n", 2}), "null [null, null]");
  EXPECT_EQ(printed({"n", 2, {kNoBuffer}}), "null [null, null]");
}

TEST(Import, AnUnknownNullCountIsCounted) {
  for (const Validation validation : {Validation::kFull, Validation::kTrusted}) {
    Producer with_bitmap(int32_column({1, 2, 3, 4, 5}, bytes({0xF5})));
    Producer without_bitmap(int32_column({1, 2, 3, 4, 5}));
    ASSERT_EQ(with_bitmap.array.null_count, -1);
    EXPECT_EQ(must(with_bitmap.import(validation)).null_count(), 2U);
    EXPECT_EQ(must(without_bitmap.import(validation)).null_count(), 0U);
  }
}

TEST(Import, AParentsOffsetAddsToItsChildrensAtEveryDepth) {
  // Row 0 is row 1 of the inner struct, row 3 of the pairs, and items 6 and 7 of the numbers.
  const Column numbers = sliced(
      int32_column({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, bytes({0xFF, 0xFB})), 4, 10);
  const Column pairs = sliced({"+w:2", 0, {bytes({0x0F})}, {numbers}}, 1, 4);
  const Column inner = sliced({"+s", 0, {kNoBuffer}, {named("p", pairs)}}, 1, 3);
  const Column outer = sliced({"+s", 0, {kNoBuffer}, {named("s", inner)}}, 1, 2);
  EXPECT_TRUE(printed(outer).ends_with(" [{s: {p: [null, 11]}}, {s: {p: null}}]"))
      << printed(outer);
}

TEST(Import, AnOffsetMeansWhatEachLayoutSays) {
  const Column items = sliced(named("a", int32_column({0, 1, 2, 3, 4})), 1, 4);
  const auto rows_from_one = [](const Column& column) {
    const std::string text = printed(sliced(column, 1, 2));
    return text.substr(text.find(" [") + 1);
  };
  EXPECT_EQ(rows_from_one({"b", 3, {bytes({0x03}), bytes({0x02})}}), "[true, null]");
  EXPECT_EQ(rows_from_one(string_column({0, 1, 3, 4}, "abcd")), R"(["bc", "d"])");
  EXPECT_EQ(rows_from_one({"+l", 3, {kNoBuffer, int32s({0, 1, 3, 4})}, {items}}), "[[2, 3], [4]]");
  EXPECT_EQ(rows_from_one({"+vl", 3, {kNoBuffer, int32s({0, 3, 0}), int32s({0, 1, 2})}, {items}}),
            "[[4], [1, 2]]");
  EXPECT_EQ(rows_from_one({"+us:7", 3, {bytes({7, 7, 7})}, {items}}), "[<a: 2>, <a: 3>]");
  EXPECT_EQ(rows_from_one({"+ud:7", 3, {bytes({7, 7, 7}), int32s({0, 0, 3})}, {items}}),
            "[<a: 1>, <a: 4>]");
  EXPECT_EQ(rows_from_one(dictionary_column(int32_column({0, 3, 0}), items)), "[4, 1]");
  EXPECT_EQ(rows_from_one(run_end_column(3, sliced(int32_column({9, 2, 5}), 1, 2), items)),
            "[1, 2]");
}

TEST(Import, WhatLiesUnderANullOrOutsideTheSliceIsNotChecked) {
  const RawBuffer second_only = bytes({0x02});
  EXPECT_EQ(printed(string_column({0, 1, 2}, "\xFFz", second_only)), R"(string [null, "z"])");
  EXPECT_EQ(printed(view_column(long_view(-1, "????", 9, -9) + short_view("z"), second_only)),
            R"(string_view [null, "z"])");
  EXPECT_EQ(printed(dictionary_column(int32_column({77, 0}, second_only), int32_column({5}))),
            "dictionary<int32, int32> [null, 5]");
  EXPECT_EQ(printed(sliced(string_column({-5, 1, 2, 0}, "\xFFz"), 1, 1)), R"(string ["z"])");
}

TEST(Import, AcceptsTheEdgesOfUtf8) {
  for (const std::string text : {"\x7F", "\xC2\x80", "\xDF\xBF", "\xE0\xA0\x80", "\xED\x9F\xBF",
                                 "\xEE\x80\x80", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"}) {
    EXPECT_TRUE(Producer(string_column({0, static_cast<int32_t>(text.size())}, text)).import())
        << testing::PrintToString(text);
  }
}

TEST(Import, TrustedModeReadsNoRows) {
  // Only the last offset is read, for the size of the data.
  Producer producer(string_column({0, 9, 2}, "\xFF\xFF"));
  producer.array.buffers[0] = "";
  producer.array.null_count = 1;
  EXPECT_TRUE(producer.import(Validation::kTrusted));
  EXPECT_TRUE(producer.is_released_once());
}

TEST(Import, OnlyAMisalignedBufferIsCopied) {
  for (size_t misalignment = 0; misalignment <= 8; ++misalignment) {
    SCOPED_TRACE(misalignment);
    Column column = sliced({"U", 3, {bytes({0x03}), int64s({0, 1, 3, 3}), "abc"}}, 1, 2);
    column.misalignment = misalignment;
    TestPool pool;
    Producer producer(column);
    const std::vector<const void*> given(producer.array.buffers, producer.array.buffers + 3);
    const Array array = must(producer.import(Validation::kFull, &pool));

    const bool is_aligned = misalignment % 8 == 0;
    EXPECT_EQ(to_string(array), R"(large_string ["bc", null])");
    EXPECT_EQ(pool.allocations(), is_aligned ? 0U : 1U);
    EXPECT_EQ(array.validity().buffer().data(), given[0]);
    EXPECT_EQ(array.buffer(0).data() == given[1], is_aligned);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(array.buffer(0).data()) % 8, 0U);
    EXPECT_EQ(array.buffer(1).data(), given[2]);
  }
}

TEST(Import, ViewsAndTheirSizesMayBeMisaligned) {
  Column column = view_column(long_view(13, "defg", 0, 3));
  column.misalignment = 3;
  EXPECT_EQ(printed(column), R"(string_view ["defghijklmnop"])");
}

TEST(Import, APoolThatRefusesToRealignLeaksNothing) {
  Column numbers = named("n", int32_column({1, 2}));
  numbers.misalignment = 1;
  for (size_t granted = 0; granted < 3; ++granted) {
    TestPool pool;
    pool.fail_after(granted);
    Producer producer({"+s", 2, {kNoBuffer}, {numbers, numbers, numbers}});
    const Result<Array> result = producer.import(Validation::kFull, &pool);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().code, ErrorCode::kOutOfMemory);
    EXPECT_EQ(pool.live_blocks(), 0U);
    EXPECT_TRUE(producer.is_released_once());
  }
}

TEST(Import, NestsUpTo64Levels) {
  Column column = int32_column({7});
  for (int level = 1; level < 64; ++level) column = {"+w:1", 1, {kNoBuffer}, {column}};
  EXPECT_TRUE(printed(column).ends_with(std::string(64, '[') + "7" + std::string(64, ']')));

  Producer too_deep({"+w:1", 1, {kNoBuffer}, {column}});
  const Result<Array> result = too_deep.import();
  ASSERT_FALSE(result);
  EXPECT_TRUE(result.error().message.ends_with("the type nests more than 64 levels"));
  EXPECT_TRUE(too_deep.is_released_once());
}

}  // namespace
}  // namespace lanewise::test
