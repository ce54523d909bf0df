#include "lanewise/array/buffer.h"

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "lanewise/array/bitmap.h"
#include "support/expect.h"
#include "support/heap.h"

namespace lanewise::test {
namespace {

TEST(Buffer, IsOneAlignedAllocationThatTheLastHolderFrees) {
  TestPool pool;
  const size_t heap_before = heap_allocations();
  Buffer buffer = must(Buffer::allocate(100, &pool));
  EXPECT_EQ(heap_allocations(), heap_before);
  EXPECT_EQ(pool.allocations(), 1U);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(buffer.data()) % 64, 0U);
  Buffer copy = buffer;
  buffer = {};
  EXPECT_EQ(pool.live_blocks(), 1U);
  copy = {};
  EXPECT_EQ(pool.live_blocks(), 0U);
}

TEST(Buffer, OnlyASoleOwnerMayWrite) {
  Buffer buffer = must(Buffer::copy_of("abc", 3));
  EXPECT_EQ(buffer.mutable_data(), buffer.data());
  Buffer copy = buffer;
  EXPECT_EQ(buffer.mutable_data(), nullptr);
  EXPECT_FALSE(copy.is_sole_owner());
  copy = {};
  EXPECT_TRUE(buffer.is_sole_owner());
}

TEST(Buffer, BorrowedMemoryIsNeverWritableAndKeepsItsOwner) {
  auto memory = std::make_shared<int64_t>(7);
  const std::weak_ptr<int64_t> watcher = memory;
  EXPECT_FALSE(Buffer::borrow(memory.get(), 8).is_sole_owner());
  Buffer buffer = Buffer::borrow(memory.get(), 8, memory);
  memory.reset();
  EXPECT_FALSE(buffer.is_sole_owner());
  EXPECT_FALSE(watcher.expired());
  buffer = {};
  EXPECT_TRUE(watcher.expired());
}

TEST(Buffer, ARefusalOrAnImpossibleSizeIsAnError) {
  TestPool pool;
  pool.fail_after(0);
  EXPECT_TRUE(fails(Buffer::allocate(123, &pool), ErrorCode::kOutOfMemory, {"123"}));
  EXPECT_TRUE(fails(Buffer::allocate(SIZE_MAX - 8, &pool), ErrorCode::kOutOfMemory));
  EXPECT_TRUE(fails(Buffer::allocate(SIZE_MAX), ErrorCode::kOutOfMemory));
}

TEST(DefaultPool, LiveBlocksOfEverySizeAreAlignedAndDoNotOverlap) {
  MemoryPool* pool = default_memory_pool();
  // The second round is served from the cache.
  for (int round = 0; round < 2; ++round) {
    std::vector<std::span<uint8_t>> blocks;
    for (size_t power = 1; power <= (is_scaled_down() ? 1U << 16 : 1U << 22); power *= 2) {
      for (const size_t bytes : {power, power + 1, power + 64, power + 65, power + power / 2}) {
        blocks.emplace_back(static_cast<uint8_t*>(pool->allocate(bytes)), bytes);
        ASSERT_EQ(reinterpret_cast<uintptr_t>(blocks.back().data()) % kBufferAlignment, 0U);
        std::memset(blocks.back().data(), static_cast<int>(blocks.size()), bytes);
      }
    }
    for (size_t i = 0; i < blocks.size(); ++i) {
      EXPECT_EQ(blocks[i].front(), i + 1);
      EXPECT_EQ(blocks[i].back(), i + 1);
      pool->deallocate(blocks[i].data(), blocks[i].size());
    }
  }
}

TEST(Bitmap, ViewsABufferFromAnyBit) {
  constexpr std::array<uint8_t, 2> kBytes{0xB4, 0x01};
  const Buffer buffer = Buffer::borrow(kBytes.data(), kBytes.size());
  const Bitmap bits = must(Bitmap::make(buffer, 2, 8));
  EXPECT_EQ(to_string(bits), "10110110");
  EXPECT_EQ(bits.true_count(), 5U);
  EXPECT_EQ(to_string(bits.slice(6, 100)), "10");
  EXPECT_EQ(bits.slice(9, 1).length(), 0U);
  EXPECT_EQ(must(Bitmap::copy_of(bits.bits())).offset(), 0U);
  EXPECT_EQ(must(Bitmap::copy_of(bits.bits())), bits);
  EXPECT_NE(bits, bitmap("10110111"));
  EXPECT_NE(bits, bitmap("1011011"));
  EXPECT_TRUE(fails(Bitmap::make(buffer, 2, 15), ErrorCode::kInvalid));
  EXPECT_TRUE(fails(Bitmap::make(buffer, SIZE_MAX, 2), ErrorCode::kInvalid));
}

TEST(Bitmap, OnlyASoleOwnerMayWrite) {
  Bitmap bits = must(Bitmap::filled(3, true));
  bits.mutable_bits().set(1, false);
  const Bitmap copy = bits;
  EXPECT_EQ(bits.mutable_bits().size(), 0U);
  EXPECT_EQ(to_string(copy), "101");
}

}  // namespace
}  // namespace lanewise::test
