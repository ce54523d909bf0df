// The vector loop behind `stream`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lanewise::bench {

/// What the loop moves per step: one cache line, and a whole number of vectors on any CPU.
inline constexpr size_t kLineBytes = 64;

struct StreamPlan {
  /// Aligned to a line. They do not overlap.
  const uint8_t* in;
  uint8_t* out;
  size_t in_lines;
  size_t out_lines;
  /// `out` is read too, as an in-place kernel reads it.
  bool in_place;
  /// Use stores that bypass the cache.
  bool non_temporal = false;
  /// Read several parts of `in` side by side, which suits main memory but not the caches.
  bool split_reads = false;
};

/// Reads and writes each line of the plan once, `times` times over, with the CPU's widest vectors.
void run_stream(const StreamPlan& plan, int64_t times);

}  // namespace lanewise::bench
