// Output that would not stay in the caches anyway is written past them, which saves reading it
// first. A kernel fills a small buffer as it always does, and the buffer is streamed out; a plain
// copy needs no buffer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lanewise/span/words.h"

namespace lanewise::detail {

/// No cache that matters is smaller, so most calls decide without asking the CPU.
inline constexpr size_t kLeastStreamedBytes = size_t{4} << 20;

bool exceeds_caches(size_t bytes);

/// Whether to stream to `out` in a call that reads and writes `bytes` in all.
inline bool should_stream(const void* out, size_t bytes) {
  return bytes >= kLeastStreamedBytes && reinterpret_cast<uintptr_t>(out) % 64 == 0 &&
         exceeds_caches(bytes);
}

/// `out` is 64-byte aligned.
void stream_out(const void* from, size_t bytes, void* out);
void finish_streaming();

/// `memcpy`, as one part of a call that reads and writes `traffic` bytes in all.
void copy_bytes(const void* from, size_t bytes, void* out, size_t traffic);

/// Calls `fill(start, count, buffer)` on each chunk of `length` rows of `width` bytes, until it
/// returns false. Chunks are small, so that the reads of one overlap the writes of the last.
template <class Fill>
[[gnu::noinline]] void stream_rows(void* out, size_t length, size_t width, Fill fill) {
  alignas(64) std::array<uint8_t, 2048> buffer;
  const size_t rows = buffer.size() / width;
  for (size_t start = 0; start < length; start += rows) {
    const size_t count = smaller(rows, length - start);
    if (!fill(start, count, buffer.data())) break;
    stream_out(buffer.data(), count * width, bytes_of(out) + start * width);
  }
  finish_streaming();
}

}  // namespace lanewise::detail
