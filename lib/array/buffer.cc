#include "lanewise/array/buffer.h"

#include <array>
#include <cstring>
#include <new>

#include "array/default_pool.h"
#include "base/errors.h"

namespace lanewise {
namespace detail {
namespace {

/// Lies before a buffer's bytes, in the same allocation.
struct alignas(kBufferAlignment) Header : Counted {
  MemoryPool* pool;
  size_t bytes;
};

void free_buffer(Counted* counted) {
  auto* header = static_cast<Header*>(counted);
  if (header->pool == nullptr) {
    block_cache.deallocate(header, header->bytes);
  } else {
    header->pool->deallocate(header, header->bytes);
  }
}

alignas(kBufferAlignment) constexpr std::array<uint8_t, 1> kNothing{};

}  // namespace

void Hold::release(Counted* counted) {
  // A sole holder skips the atomic write: nobody is left to copy it meanwhile.
  if (counted->holders.load(std::memory_order_acquire) == 1 ||
      counted->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    counted->destroy(counted);
  }
}

Buffer try_allocate(size_t size, MemoryPool* pool) {
  if (size == 0) return Buffer::borrow(kNothing.data(), 0);
  if (size > PTRDIFF_MAX - sizeof(Header)) return {};
  const size_t bytes = sizeof(Header) + size;
  void* memory = pool == nullptr ? block_cache.allocate(bytes) : pool->allocate(bytes);
  if (memory == nullptr) return {};
  auto* header = new (memory) Header{{1, free_buffer, true}, pool, bytes};
  return {header + 1, size, Hold(header)};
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
