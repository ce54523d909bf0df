// The second half of a counting sort.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lanewise/base/memory.h"

namespace lanewise::detail {

/// Writes `value(i)` at the next place of `bucket(i)`, for each `i` below `count`.
///
/// Once a CPU has seen a load meet a store, it holds that load back until all earlier stores have
/// their addresses. So several places are claimed before any of them is written to.
template <class T, class Bucket, class Value>
LANEWISE_INLINE void scatter(size_t count, uint32_t* places, Bucket bucket, Value value, T* out) {
  constexpr size_t kGroup = 8;
  size_t first = 0;
  for (; first + kGroup <= count; first += kGroup) {
    std::array<uint32_t, kGroup> claimed;
#pragma GCC unroll 8
    for (size_t i = 0; i < kGroup; ++i) claimed[i] = places[bucket(first + i)]++;
#pragma GCC unroll 8
    for (size_t i = 0; i < kGroup; ++i) store<T>(out, claimed[i], value(first + i));
  }
  for (; first < count; ++first) store<T>(out, places[bucket(first)]++, value(first));
}

}  // namespace lanewise::detail
