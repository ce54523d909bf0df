// A pool that counts, and fails on demand.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "lanewise/array/memory_pool.h"

namespace lanewise::test {

/// Its memory is never zero, so a slot that a kernel forgets shows. It fails the test on a wrong
/// size in `deallocate`, on a write past the end of a block, and on a block that outlives it.
class TestPool final : public MemoryPool {
 public:
  TestPool() = default;
  TestPool(const TestPool&) = delete;
  TestPool& operator=(const TestPool&) = delete;
  ~TestPool();

  void* allocate(size_t bytes) noexcept override;
  void deallocate(void* memory, size_t bytes) noexcept override;

  /// Grants `count` more requests, refuses one, and then grants again.
  void fail_after(size_t count) { refused_request_ = requests_ + count; }
  [[nodiscard]] bool has_refused() const { return requests_ > refused_request_; }

  /// Requests so far, granted or not.
  [[nodiscard]] size_t allocations() const { return requests_; }
  [[nodiscard]] size_t live_blocks() const { return live_blocks_; }
  /// The bytes of all requests so far.
  [[nodiscard]] size_t total_bytes() const { return total_bytes_; }

 private:
  std::atomic<size_t> requests_ = 0;
  std::atomic<size_t> live_blocks_ = 0;
  std::atomic<size_t> total_bytes_ = 0;
  size_t refused_request_ = SIZE_MAX;
};

}  // namespace lanewise::test
