// From Highway's per-target namespaces to the active target.
//
// A kernel file includes itself once per target through <hwy/foreach_target.h>. Standard headers
// must come before HWY_BEFORE_NAMESPACE(), or their inline functions would be compiled with wide
// instructions and could be shared with baseline code.
#pragma once

#include <hwy/detect_targets.h>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "lanewise/base/target.h"

#if HWY_TARGETS & HWY_SSE4
#define LANEWISE_SSE4(...) &N_SSE4::__VA_ARGS__
#else
#define LANEWISE_SSE4(...) nullptr
#endif
#if HWY_TARGETS & HWY_AVX2
#define LANEWISE_AVX2(...) &N_AVX2::__VA_ARGS__
#else
#define LANEWISE_AVX2(...) nullptr
#endif
#if HWY_TARGETS & HWY_AVX3
#define LANEWISE_AVX512(...) &N_AVX3::__VA_ARGS__
#else
#define LANEWISE_AVX512(...) nullptr
#endif
#if HWY_TARGETS & HWY_AVX3_ZEN4
#define LANEWISE_AVX512_ZEN4(...) &N_AVX3_ZEN4::__VA_ARGS__
#else
#define LANEWISE_AVX512_ZEN4(...) nullptr
#endif
#if HWY_TARGETS & HWY_NEON_WITHOUT_AES
#define LANEWISE_NEON(...) &N_NEON_WITHOUT_AES::__VA_ARGS__
#else
#define LANEWISE_NEON(...) nullptr
#endif
#if HWY_TARGETS & HWY_SVE
#define LANEWISE_SVE(...) &N_SVE::__VA_ARGS__
#else
#define LANEWISE_SVE(...) nullptr
#endif
#if HWY_TARGETS & HWY_SVE2
#define LANEWISE_SVE2(...) &N_SVE2::__VA_ARGS__
#else
#define LANEWISE_SVE2(...) nullptr
#endif

namespace lanewise::detail {

template <class Function, Function*... kVersions>
class Versions;

/// One function for each `Target`. Until a target is chosen the index leads to a further one, which
/// chooses it, so that no caller has a branch, or saves its registers for one.
template <class Return, class... Args, Return (*... kVersions)(Args...)>
class Versions<Return(Args...), kVersions...> {
 public:
  static auto* active() { return of(chosen_target.load(std::memory_order_relaxed)); }

 private:
  static auto* of(Target target) { return kByTarget[static_cast<size_t>(target)]; }
  [[gnu::cold]] static Return first_call(Args... args) {
    return of(choose_target())(std::forward<Args>(args)...);
  }

  static_assert(sizeof...(kVersions) == static_cast<size_t>(kNoTargetYet));
  static constexpr std::array kByTarget{kVersions..., &first_call};
};

}  // namespace lanewise::detail

/// The active target's version of a function: `LANEWISE_DISPATCH(kernel<T>)(x)`. Highway's own
/// tables would follow, and change, the host program's choice of target.
#define LANEWISE_DISPATCH(...)                                                                  \
  (*::lanewise::detail::Versions<std::remove_pointer_t<decltype(&N_SCALAR::__VA_ARGS__)>,       \
                                 &N_SCALAR::__VA_ARGS__, LANEWISE_SSE4(__VA_ARGS__),            \
                                 LANEWISE_AVX2(__VA_ARGS__), LANEWISE_AVX512(__VA_ARGS__),      \
                                 LANEWISE_AVX512_ZEN4(__VA_ARGS__), LANEWISE_NEON(__VA_ARGS__), \
                                 LANEWISE_SVE(__VA_ARGS__), LANEWISE_SVE2(__VA_ARGS__)>::active())

/// Goes after the parameters of every lambda in per-target code.
#define LANEWISE_LAMBDA HWY_ATTR __attribute__((always_inline))
