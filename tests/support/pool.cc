#include "support/pool.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>

namespace lanewise::test {
namespace {

// The address sanitizer sees more without a trailer: reads past the end too.
#ifdef __SANITIZE_ADDRESS__
constexpr size_t kTrailerBytes = 0;
#else
constexpr size_t kTrailerBytes = sizeof(size_t);
#endif

}  // namespace

TestPool::~TestPool() { EXPECT_EQ(live_blocks(), 0U) << "blocks leaked"; }

void* TestPool::allocate(size_t bytes) noexcept {
  total_bytes_ += bytes;
  if (requests_++ == refused_request_) return nullptr;
  void* memory = nullptr;
  if (posix_memalign(&memory, kBufferAlignment, bytes + kTrailerBytes) != 0) return nullptr;
  std::memset(memory, 0xA5, bytes);
  const size_t trailer = ~bytes;
  std::memcpy(static_cast<char*>(memory) + bytes, &trailer, kTrailerBytes);
  ++live_blocks_;
  return memory;
}

void TestPool::deallocate(void* memory, size_t bytes) noexcept {
  size_t trailer = ~bytes;
  std::memcpy(&trailer, static_cast<char*>(memory) + bytes, kTrailerBytes);
  EXPECT_EQ(~trailer, bytes) << "a block was overrun, or freed with another size";
  --live_blocks_;
  std::free(memory);
}

}  // namespace lanewise::test
