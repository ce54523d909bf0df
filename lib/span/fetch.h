// Asks for memory before a kernel reads it, where the CPU's prefetcher would be late.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/base/memory.h"
#include "lanewise/span/interleave.h"

namespace lanewise::detail {

inline constexpr size_t kLineBytes = 64;

/// Starts fetching memory some way after `data`.
LANEWISE_INLINE void fetch_after(const void* data, uintptr_t ahead = 2048) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): as a pointer it could not pass the end of the data
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(data) + ahead));
}

/// Keeps a distant input coming, for a loop that is about to read `kBytes` at `data`.
template <size_t kBytes>
LANEWISE_INLINE void fetch_later(const void* data) {
  constexpr size_t kAhead = 8192;
#pragma GCC unroll 8
  for (size_t line = 0; line < kBytes; line += kLineBytes) fetch_after(data, kAhead + line);
}

}  // namespace lanewise::detail
