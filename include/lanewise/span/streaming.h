// Output that would not stay in the caches anyway is written past them, which saves reading it
// first. A kernel fills a small buffer as it always does, and the buffer is streamed out; a plain
// copy needs no buffer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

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

/// An input of a kernel. The `width` of a scalar is 0.
struct StreamedInput {
  const void* data;
  size_t width;
};

/// Calls `fill(start, count, buffer)` on each chunk of `length` rows of `width` bytes, until it
/// returns false. The CPU stops fetching ahead while a chunk is written, so later rows of the
/// `inputs` are asked for between the writes.
template <class Fill>
[[gnu::noinline]] void stream_rows(void* out, size_t length, size_t width,
                                   std::initializer_list<StreamedInput> inputs, Fill fill) {
  constexpr size_t kPieces = 8;
  constexpr size_t kChunksAhead = 4;
  alignas(64) std::array<uint8_t, 2048> buffer;
  const size_t rows = buffer.size() / width;
  const size_t piece = rows / kPieces;
  for (size_t start = 0; start < length; start += rows) {
    const size_t count = smaller(rows, length - start);
    if (!fill(start, count, buffer.data())) break;
    for (size_t done = 0; done < count; done += piece) {
      const size_t later = smaller(start + done + kChunksAhead * rows, length - piece);
      for (const StreamedInput& input : inputs) {
        for (size_t byte = 0; byte < piece * input.width; byte += 64) {
          __builtin_prefetch(bytes_of(input.data) + later * input.width + byte);
        }
      }
      stream_out(&buffer[done * width], smaller(piece, count - done) * width,
                 bytes_of(out) + (start + done) * width);
    }
  }
  finish_streaming();
}

}  // namespace lanewise::detail
