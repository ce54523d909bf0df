// Where the bytes of arrays come from.
#pragma once

#include <cstddef>

namespace lanewise {

inline constexpr size_t kBufferAlignment = 64;

/// An engine's allocator. It must be thread-safe, and outlive the buffers that it gave.
///
/// Every call that allocates takes a `MemoryPool*`, last except in `map`; null stands for
/// `default_memory_pool()`. Values, bitmaps and scratch memory come from the pool, each in one
/// request that includes a 64-byte header. Descriptions (parameters of types, lists of children,
/// comparators, error messages) come from `operator new`.
class MemoryPool {
 public:
  /// `bytes` bytes aligned to `kBufferAlignment`, or null, which the caller sees as `kOutOfMemory`.
  virtual void* allocate(size_t bytes) noexcept = 0;

  /// Frees what `allocate(bytes)` returned, possibly on another thread.
  virtual void deallocate(void* memory, size_t bytes) noexcept = 0;

 protected:
  constexpr MemoryPool() = default;
  ~MemoryPool() = default;
};

/// `malloc`, behind a per-thread cache of batch-sized blocks. The cache holds under 5 MiB, and is
/// freed when its thread ends.
MemoryPool* default_memory_pool();

}  // namespace lanewise
