#include "harness/stream_loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/stream_loop.cc"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanewise::bench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using D = hn::CappedTag<uint64_t, kLineBytes / sizeof(uint64_t)>;
using V = hn::Vec<D>;

constexpr size_t kLineWords = kLineBytes / sizeof(uint64_t);

/// The most sequences that are read side by side.
constexpr size_t kMaxWays = 4;

/// Writes `words` words, each from one word of `kWays` consecutive runs of `in`.
template <size_t kWays, bool kInPlace, bool kNonTemporal>
HWY_INLINE void combine(const uint64_t* in, uint64_t* out, size_t words) {
  const D d;
  HWY_UNROLL(4)
  for (size_t i = 0; i < words; i += hn::Lanes(d)) {
    // Neither a plain copy nor a fill, which the compiler would turn into a library call.
    V v = hn::Set(d, 1);
    if constexpr (kInPlace) v = hn::Xor(v, hn::Load(d, out + i));
    HWY_UNROLL(4)
    for (size_t way = 0; way < kWays; ++way) v = hn::Xor(v, hn::Load(d, in + way * words + i));
    if constexpr (kNonTemporal) {
      hn::Stream(v, d, out + i);
    } else {
      hn::Store(v, d, out + i);
    }
  }
  if constexpr (kNonTemporal) hwy::FlushStream();
}

/// Reads whole lines, and folds them into `sum` so that the reads cannot be dropped.
HWY_INLINE V read(const uint64_t* in, size_t lines, bool split, V sum) {
  const D d;
  const size_t run = lines / kMaxWays * kLineWords;
  const size_t gap = split ? run : hn::Lanes(d);
  const size_t vectors = split ? 1 : kMaxWays;
  V other = hn::Zero(d);
  for (const uint64_t* at = in; at < in + vectors * run; at += vectors * hn::Lanes(d)) {
    sum = hn::Xor(sum, hn::Xor(hn::Load(d, at), hn::Load(d, at + gap)));
    other = hn::Xor(other, hn::Xor(hn::Load(d, at + 2 * gap), hn::Load(d, at + 3 * gap)));
  }
  for (size_t i = kMaxWays * run; i < lines * kLineWords; i += hn::Lanes(d)) {
    sum = hn::Xor(sum, hn::Load(d, in + i));
  }
  return hn::Xor(sum, other);
}

template <size_t kWays, bool kInPlace, bool kNonTemporal>
void repeat(const StreamPlan plan, int64_t times) {
  const D d;
  const auto* in = reinterpret_cast<const uint64_t*>(plan.in);
  auto* out = reinterpret_cast<uint64_t*>(plan.out);
  const size_t combined = kWays * plan.out_lines;
  V sum = hn::Zero(d);
  for (int64_t i = 0; i < times; ++i) {
    combine<kWays, kInPlace, kNonTemporal>(in, out, plan.out_lines * kLineWords);
    sum = read(in + combined * kLineWords, plan.in_lines - combined, plan.split_reads, sum);
    asm volatile("" ::: "memory");
  }
  const uint64_t total = hn::ReduceSum(d, sum);
  asm volatile("" : : "r"(total));
}

/// Reads alongside the writes as far as the input reaches, as a kernel does.
template <size_t kWays = kMaxWays>
void repeat_widest(const StreamPlan& plan, int64_t times) {
  if constexpr (kWays > 0) {
    if (kWays * plan.out_lines > plan.in_lines) return repeat_widest<kWays - 1>(plan, times);
  }
  if (plan.in_place) return repeat<kWays, true, false>(plan, times);
  if (plan.non_temporal) return repeat<kWays, false, true>(plan, times);
  repeat<kWays, false, false>(plan, times);
}

}  // namespace

void stream(const StreamPlan& plan, int64_t times) { repeat_widest(plan, times); }

}  // namespace lanewise::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::bench {

HWY_EXPORT(stream);

void run_stream(const StreamPlan& plan, int64_t times) {
  HWY_DYNAMIC_DISPATCH(stream)(plan, times);
}

}  // namespace lanewise::bench
#endif
