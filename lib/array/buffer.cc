#include "lanewise/array/buffer.h"

#include <cstring>
#include <new>

#include "array/allocate.h"
#include "base/errors.h"

namespace lanewise {
namespace detail {
namespace {

void return_to_pool(Counted* counted) {
  auto* header = static_cast<Header*>(counted);
  header->pool->deallocate(header, header->size);
}

}  // namespace

void recycle_block(Counted* header) {
  block_cache.give(static_cast<Header*>(header)->size, header);
}

void Hold::release(Counted* counted) {
  // A sole holder skips the atomic write: nobody is left to copy it meanwhile.
  if (counted->holders.load(std::memory_order_acquire) == 1 ||
      counted->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    counted->destroy == recycle_block ? recycle_block(counted) : counted->destroy(counted);
  }
}

Header* allocate_header(size_t size, MemoryPool* pool) {
  if (size > PTRDIFF_MAX - sizeof(Header)) return nullptr;
  const size_t bytes = sizeof(Header) + size;
  const bool is_cached = pool == nullptr && bytes <= BlockCache::kLargestBlock;
  if (pool == nullptr) pool = default_memory_pool();
  void* memory = pool->allocate(bytes);
  if (memory == nullptr) return nullptr;
  if (is_cached)
    return new (memory) Header{{1, recycle_block, true}, nullptr, BlockCache::bin_of(bytes)};
  return new (memory) Header{{1, return_to_pool, true}, pool, bytes};
}

Failure out_of_memory(size_t size) {
  return failure(ErrorCode::kOutOfMemory, "the pool refused ", size, " bytes");
}

}  // namespace detail

Result<Buffer> Buffer::allocate(size_t size, MemoryPool* pool) {
  Buffer buffer = detail::try_allocate(size, pool);
  if (buffer.data() == nullptr) return detail::out_of_memory(size);
  return buffer;
}

Result<Buffer> Buffer::copy_of(const void* data, size_t size, MemoryPool* pool) {
  Result<Buffer> buffer = allocate(size, pool);
  if (buffer && size > 0) std::memcpy(buffer->mutable_data(), data, size);
  return buffer;
}

}  // namespace lanewise
