// The instruction set that kernels run on, chosen once at run time.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <vector>

#include "lanewise/base/result.h"

namespace lanewise {

/// Within an architecture, later is better.
enum class Target : uint8_t {
  kScalar,
  kSse4,
  kAvx2,
  kAvx512,
  kAvx512Zen4,  ///< Adds VBMI2 and VPOPCNTDQ, which Intel has had since Ice Lake too.
  kNeon,
  kSve,
  kSve2,
};

/// "scalar", "sse4", "avx2", "avx512", "avx512_zen4", "neon", "sve" or "sve2".
std::string_view target_name(Target target);

/// The targets in this build of the library, best first.
std::vector<Target> compiled_targets();

/// The compiled targets that this CPU can run, best first. The last is `kScalar`.
std::vector<Target> supported_targets();

/// The target that the variable `LANEWISE_TARGET` names, or without it the best supported one.
/// Fails with `kUnsupportedTarget` if the variable names no supported target; kernels then run on
/// the best one.
Result<Target> default_target();

/// Makes every thread's later calls run on `target`. Highway's own choice for the rest of the
/// program is left alone. Fails with `kUnsupportedTarget`, changing nothing.
Status set_target(Target target);
Status set_target(std::string_view name);

namespace detail {
inline constexpr auto kNoTargetYet = static_cast<Target>(static_cast<int>(Target::kSve2) + 1);
extern std::atomic<Target> chosen_target;
[[gnu::cold]] Target choose_target();
}  // namespace detail

/// The target that kernels run on now.
inline Target active_target() {
  const Target target = detail::chosen_target.load(std::memory_order_relaxed);
  if (target == detail::kNoTargetYet) [[unlikely]] {
    return detail::choose_target();
  }
  return target;
}

}  // namespace lanewise
