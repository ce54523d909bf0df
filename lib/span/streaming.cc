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

void stream_out(const uint8_t* buffer, size_t bytes, uint8_t* out) {
  const Tag<uint64_t> d;
  const size_t step = hn::Lanes(d) * sizeof(uint64_t);
  size_t done = 0;
  HWY_UNROLL(4)
  for (; done + step <= bytes; done += step) {
    hn::Stream(load_vector(d, buffer + done), d, reinterpret_cast<uint64_t*>(out + done));
  }
  if (done < bytes) std::memcpy(out + done, buffer + done, bytes - done);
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

void stream_out(const void* buffer, size_t bytes, void* out) {
  LANEWISE_DISPATCH(stream_out)(bytes_of(buffer), bytes, bytes_of(out));
}

void finish_streaming() { hwy::FlushStream(); }

}  // namespace lanewise::detail
#endif
