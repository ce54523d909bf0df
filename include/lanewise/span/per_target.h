// Compiles a loop once per target in the caller's own file, so that the caller's closure is inlined
// into it and vectorised at that target's width.
#pragma once

#include "lanewise/base/memory.h"
#include "lanewise/base/target.h"

#ifdef __clang__
#define LANEWISE_VECTORISE gnu::flatten
#define LANEWISE_PREFER_512
#define LANEWISE_UNROLL
#else
// At -O2 GCC vectorises only loops of known length. Fusing a * b + c would change results by CPU.
#define LANEWISE_VECTORISE \
  gnu::flatten, gnu::optimize("tree-vectorize", "vect-cost-model=dynamic", "fp-contract=off")
#define LANEWISE_PREFER_512 ",prefer-vector-width=512"
/// Goes before a loop. Clang unrolls the loops that it vectorises; GCC must be told to. GCC 16
/// takes the number as rows, not vectors, but a higher one would bloat every scalar loop.
#define LANEWISE_UNROLL _Pragma("GCC unroll 4")
#endif

/// Marks the lambda that is given to `run_on_active_target`. Clang flattens one level at a time.
#define LANEWISE_LOOP __attribute__((always_inline, flatten))

namespace lanewise::detail {

// Each runs a copy of the loop, which no store can be feared to change. Passing that copy itself
// would stall on the stores that have just built it.

template <class Loop>
[[gnu::flatten, gnu::noinline]] auto run_scalar(const Loop& loop) {
  return Loop(loop)();
}

#ifdef __x86_64__

template <class Loop>
[[LANEWISE_VECTORISE, gnu::target("sse4.2")]] auto run_sse4(const Loop& loop) {
  return Loop(loop)();
}

template <class Loop>
[[LANEWISE_VECTORISE, gnu::target("avx2,bmi,bmi2,fma")]] auto run_avx2(const Loop& loop) {
  return Loop(loop)();
}

template <class Loop>
[[LANEWISE_VECTORISE,
  gnu::target("avx512f,avx512cd,avx512vl,avx512dq,avx512bw,bmi,bmi2,fma" LANEWISE_PREFER_512)]] auto
run_avx512(const Loop& loop) {
  return Loop(loop)();
}

#else

template <class Loop>
[[LANEWISE_VECTORISE]] auto run_neon(const Loop& loop) {
  return Loop(loop)();
}

template <class Loop>
[[LANEWISE_VECTORISE, gnu::target("+sve")]] auto run_sve(const Loop& loop) {
  return Loop(loop)();
}

template <class Loop>
[[LANEWISE_VECTORISE, gnu::target("+sve2")]] auto run_sve2(const Loop& loop) {
  return Loop(loop)();
}

#endif

/// Runs `loop`, which should capture by value: a store through a reference might change anything.
template <class Loop>
LANEWISE_INLINE auto run_on_active_target(const Loop& loop) {
  switch (active_target()) {
#ifdef __x86_64__
    case Target::kAvx512Zen4:
    case Target::kAvx512:
      return run_avx512(loop);
    case Target::kAvx2:
      return run_avx2(loop);
    case Target::kSse4:
      return run_sse4(loop);
#else
    case Target::kSve2:
      return run_sve2(loop);
    case Target::kSve:
      return run_sve(loop);
    case Target::kNeon:
      return run_neon(loop);
#endif
    default:
      return run_scalar(loop);
  }
}

}  // namespace lanewise::detail

#undef LANEWISE_VECTORISE
#undef LANEWISE_PREFER_512
