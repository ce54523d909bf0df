#include "lanewise/base/target.h"

#include <hwy/detect_targets.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/cpu_traits.h"
#include "base/errors.h"

namespace lanewise {
namespace {

struct TargetInfo {
  Target target;
  std::string_view name;
  int64_t compiled_as;
};

// Best first.
constexpr std::array<TargetInfo, 8> kTargets{{
    {Target::kSve2, "sve2", HWY_SVE2},
    {Target::kSve, "sve", HWY_SVE},
    {Target::kNeon, "neon", HWY_NEON_WITHOUT_AES},
    {Target::kAvx512Zen4, "avx512_zen4", HWY_AVX3_ZEN4},
    {Target::kAvx512, "avx512", HWY_AVX3},
    {Target::kAvx2, "avx2", HWY_AVX2},
    {Target::kSse4, "sse4", HWY_SSE4},
    {Target::kScalar, "scalar", HWY_SCALAR},
}};

bool is_compiled(const TargetInfo& info) { return (HWY_TARGETS & info.compiled_as) != 0; }

bool is_supported(const TargetInfo& info) {
  return is_compiled(info) && detail::can_run(info.target);
}

std::vector<Target> targets_where(bool (*predicate)(const TargetInfo&)) {
  std::vector<Target> targets;
  for (const TargetInfo& info : kTargets) {
    if (predicate(info)) targets.push_back(info.target);
  }
  return targets;
}

Target best_target() { return std::ranges::find_if(kTargets, is_supported)->target; }

std::string_view wanted_name() {
  const char* name = std::getenv("LANEWISE_TARGET");
  return name != nullptr ? name : "";
}

Result<Target> find_supported(std::string_view name) {
  const auto* info = std::ranges::find(kTargets, name, &TargetInfo::name);
  if (info != kTargets.end() && is_supported(*info)) return info->target;

  const char* reason = "is unknown";
  if (info != kTargets.end()) {
    reason = is_compiled(*info) ? "is beyond this CPU" : "is not in this build";
  }
  std::string choices;
  for (const Target target : supported_targets()) choices += detail::text(" ", target_name(target));
  return detail::failure(ErrorCode::kUnsupportedTarget, "target '", name, "' ", reason,
                         "; supported:", choices);
}

}  // namespace

constinit std::atomic<Target> detail::chosen_target{detail::kNoTargetYet};

Target detail::choose_target() {
  // Not by `default_target`, whose error message a span kernel must not allocate.
  const auto* named = std::ranges::find(kTargets, wanted_name(), &TargetInfo::name);
  const Target target =
      named != kTargets.end() && is_supported(*named) ? named->target : best_target();
  // A `set_target` that raced with this first call wins.
  Target current = kNoTargetYet;
  return chosen_target.compare_exchange_strong(current, target) ? target : current;
}

std::string_view target_name(Target target) {
  const auto* info = std::ranges::find(kTargets, target, &TargetInfo::target);
  return info == kTargets.end() ? "unknown" : info->name;
}

std::vector<Target> compiled_targets() { return targets_where(is_compiled); }

std::vector<Target> supported_targets() { return targets_where(is_supported); }

Result<Target> default_target() {
  return wanted_name().empty() ? best_target() : find_supported(wanted_name());
}

Status set_target(Target target) { return set_target(target_name(target)); }

Status set_target(std::string_view name) {
  LANEWISE_LET(target, find_supported(name));
  detail::chosen_target.store(target, std::memory_order_relaxed);
  return {};
}

}  // namespace lanewise
