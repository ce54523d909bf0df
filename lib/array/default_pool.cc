#include "array/default_pool.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "lanewise/array/memory_pool.h"

namespace lanewise {
namespace detail {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

constexpr size_t round_up(size_t bytes, size_t step) { return (bytes + step - 1) / step * step; }

/// Sizes step by a quarter of the power of two below them, and by 64 at least.
constexpr size_t block_size(size_t bytes) {
  return round_up(bytes, std::bit_floor((bytes - 1) | 256) / 4);
}

constexpr bool has_one_size_in_each_bin() {
  for (size_t bytes = 64; bytes < BlockCache::kLargestBlock; bytes += 64) {
    const bool is_one_bin = BlockCache::bin_of(bytes) == BlockCache::bin_of(bytes + 1);
    if (is_one_bin != (block_size(bytes) == block_size(bytes + 1))) return false;
  }
  return true;
}
static_assert(has_one_size_in_each_bin());

// By hand, with the byte before the block saying how far it was moved. glibc's `aligned_alloc`
// cannot reuse a large block that it has just freed, and faults in new memory instead.
void* allocate_aligned(size_t bytes) {
  auto* start = static_cast<uint8_t*>(std::malloc(bytes + kBufferAlignment));
  if (start == nullptr) return nullptr;
  const size_t skip = kBufferAlignment - reinterpret_cast<uintptr_t>(start) % kBufferAlignment;
  start[skip - 1] = static_cast<uint8_t>(skip);
  return start + skip;
}

void* allocate_large(size_t bytes) {
  if (bytes > PTRDIFF_MAX - kBufferAlignment) return nullptr;
  void* block = allocate_aligned(bytes);
#ifdef MADV_HUGEPAGE
  // Huge pages save faults and TLB misses. Only those wholly inside the block, so none is wasted.
  if (block != nullptr) {
    const auto address = reinterpret_cast<uintptr_t>(block);
    const size_t skip = round_up(address, kHugePage) - address;
    madvise(static_cast<char*>(block) + skip, (bytes - skip) / kHugePage * kHugePage,
            MADV_HUGEPAGE);
  }
#endif
  return block;
}

}  // namespace

constinit thread_local BlockCache block_cache;

void BlockCache::open() {
  struct Closer {
    ~Closer() { block_cache.close(); }
  };
  static thread_local const Closer closer;
  opened_ = true;
  for (Bin& bin : bins_) bin.room = kBlocksPerBin;
}

void BlockCache::close() {
  for (size_t index = 0; index < bins_.size(); ++index) {
    while (void* block = take(index)) free_block(block);
    bins_[index].room = 0;
  }
}

void* BlockCache::allocate(size_t bytes) {
  static_assert(bin_of(kLargestBlock) + 1 == std::tuple_size_v<decltype(bins_)>);
  if (bytes >= 2 * kHugePage) return allocate_large(bytes);
  if (bytes <= kLargestBlock) {
    if (void* block = take(bin_of(bytes))) return block;
    if (!opened_) open();
  }
  // Given few sizes, `malloc` too returns the block just freed, which is still in the CPU's cache.
  return allocate_aligned(block_size(bytes));
}

void BlockCache::deallocate(void* block, size_t bytes) {
  bytes > kLargestBlock ? free_block(block) : give(bin_of(bytes), block);
}

void BlockCache::free_block(void* block) {
  auto* bytes = static_cast<uint8_t*>(block);
  std::free(bytes - bytes[-1]);
}

}  // namespace detail

MemoryPool* default_memory_pool() {
  struct DefaultPool final : MemoryPool {
    void* allocate(size_t bytes) noexcept override {
      return detail::block_cache.allocate(std::max<size_t>(bytes, 1));
    }
    void deallocate(void* memory, size_t bytes) noexcept override {
      detail::block_cache.deallocate(memory, std::max<size_t>(bytes, 1));
    }
  };
  static constinit DefaultPool pool;
  return &pool;
}

}  // namespace lanewise
