#include "lanewise/span/streaming.h"

#include <hwy/cache_control.h>

#include <cstring>

#include "base/cpu_traits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/streaming.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// `out` starts a cache line. `memcpy` is a string instruction at these sizes, which on Zen takes up
// to half as long again.
template <bool kStreams>
void copy_to_lines(const uint8_t* from, size_t bytes, uint8_t* out) {
  const Tag<uint64_t> d;
  const size_t step = hn::Lanes(d) * sizeof(uint64_t);
  size_t done = 0;
  HWY_UNROLL(4)
  for (; !kIsScalar && done + step <= bytes; done += step) {
    auto* words = reinterpret_cast<uint64_t*>(out + done);
    const Vec<uint64_t> v = load_vector(d, from + done);
    kStreams ? hn::Stream(v, d, words) : store_vector(d, v, words);
  }
  if (done < bytes) std::memcpy(out + done, from + done, bytes - done);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

bool exceeds_caches(size_t bytes) {
  // Where the CPU does not tell, as on Arm, it notices streams by itself. A cache starts to
  // lose lines well before it is full.
  const size_t cache = last_cache_bytes();
  return cache != 0 && bytes > cache / 3 * 2 && active_target() != Target::kScalar;
}

void stream_out(const void* from, size_t bytes, void* out) {
  LANEWISE_DISPATCH(copy_to_lines<true>)(bytes_of(from), bytes, bytes_of(out));
}

void copy_bytes(const void* from, size_t bytes, void* out, size_t traffic) {
  if (bytes == 0) return;
  const size_t head = (0 - reinterpret_cast<uintptr_t>(out)) % 64;
  // A short copy would repay neither the dispatch nor the fence that ends a stream.
  constexpr size_t kLeastBytes = 4096;
  if (bytes < kLeastBytes) {
    std::memcpy(out, from, bytes);
    return;
  }
  std::memcpy(out, from, head);
  if (!should_stream(bytes_of(out) + head, traffic)) {
    return LANEWISE_DISPATCH(copy_to_lines<false>)(bytes_of(from) + head, bytes - head,
                                                   bytes_of(out) + head);
  }
  stream_out(bytes_of(from) + head, bytes - head, bytes_of(out) + head);
  finish_streaming();
}

void finish_streaming() { hwy::FlushStream(); }

}  // namespace lanewise::detail
#endif
