#include "support/heap.h"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local size_t calls = 0;

void* try_allocate(size_t bytes,
                   std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) {
  ++calls;
  void* memory = nullptr;
  const size_t boundary = std::max(static_cast<size_t>(alignment), sizeof(void*));
  return posix_memalign(&memory, boundary, std::max<size_t>(bytes, 1)) == 0 ? memory : nullptr;
}

void* or_throw(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

size_t lanewise::test::heap_allocations() { return calls; }

// The array forms call these.
void* operator new(size_t bytes) { return or_throw(try_allocate(bytes)); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return or_throw(try_allocate(bytes, alignment));
}
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return try_allocate(bytes);
}
void* operator new(size_t bytes, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  return try_allocate(bytes, alignment);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
