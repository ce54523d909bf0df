// Buffers for the library's hot paths: inline, and with no `Result` to build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "array/default_pool.h"
#include "array/layout.h"

namespace lanewise::detail {

/// Lies before a buffer's bytes, in the same allocation.
struct alignas(kBufferAlignment) Header : Counted {
  /// Null for a block that `block_cache` can take back.
  MemoryPool* pool;
  /// The bytes that `pool` gave, or the block's bin.
  size_t size;
};

void recycle_block(Counted* header);

/// Null if the pool refuses.
Header* allocate_header(size_t size, MemoryPool* pool);

/// On failure `data()` is null.
LANEWISE_INLINE Buffer try_allocate(size_t size, MemoryPool* pool) {
  if (size == 0) [[unlikely]] {
    alignas(kBufferAlignment) static constexpr uint8_t kNothing = 0;
    return Buffer::borrow(&kNothing, 0);
  }
  Header* header = nullptr;
  if (pool == nullptr && size <= BlockCache::kLargestBlock - sizeof(Header)) [[likely]] {
    const size_t bin = BlockCache::bin_of(sizeof(Header) + size);
    if (void* block = block_cache.take(bin); block != nullptr) [[likely]] {
      header = new (block) Header{{1, recycle_block, true}, nullptr, bin};
    }
  }
  if (header == nullptr) header = allocate_header(size, pool);
  if (header == nullptr) return {};
  return {header + 1, size, Hold(header)};
}

/// Room for `bits` bits, of which the last byte is zeroed so that no padding is left undefined.
/// On failure `data()` is null.
LANEWISE_INLINE Buffer try_allocate_bits(size_t bits, MemoryPool* pool) {
  Buffer buffer = try_allocate(span::bytes_for(bits), pool);
  if (bits % 8 != 0 && buffer.data() != nullptr) writable(buffer.data())[bits / 8] = 0;
  return buffer;
}

[[gnu::cold]] Failure out_of_memory(size_t size);

/// `allocate_bitmap`, into a bitmap that is unchanged if it fails.
LANEWISE_INLINE Status allocate_into(Bitmap& bitmap, size_t length, MemoryPool* pool) {
  Buffer buffer = try_allocate_bits(length, pool);
  if (buffer.data() == nullptr) return out_of_memory(span::bytes_for(length));
  bitmap = {Unchecked(), std::move(buffer), 0, length};
  return {};
}

/// Gives an empty array of booleans, fixed-width values or fixed-size binaries `length` unwritten
/// rows.
LANEWISE_INLINE Status allocate_values(ArrayData& data, size_t length, MemoryPool* pool) {
  const bool is_boolean = data.type.id() == TypeId::kBoolean;
  const ValueType type = data.type.value_type();
  const size_t width = type != ValueType::kNone ? width_of(type) : data.type.fixed_size();
  const size_t bytes = is_boolean ? span::bytes_for(length) : saturating_product(length, width);
  data.values = is_boolean ? try_allocate_bits(length, pool) : try_allocate(bytes, pool);
  if (data.values.data() == nullptr) return out_of_memory(bytes);
  data.length = length;
  return {};
}

}  // namespace lanewise::detail
