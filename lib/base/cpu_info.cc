#include "lanewise/base/cpu_info.h"

#ifdef __x86_64__
#include <cpuinfo_x86.h>
#elif defined(__aarch64__)
#include <cpuinfo_aarch64.h>
#else
#error "Lanewise runs on x86-64 and AArch64"
#endif

#include <utility>

#include "base/cpu_traits.h"
#include "base/errors.h"

namespace lanewise {
namespace {

namespace cf = cpu_features;

template <class Features, class Feature>
std::vector<std::string> feature_names(const Features& features, Feature end,
                                       int (*has)(const Features*, Feature),
                                       const char* (*name)(Feature)) {
  std::vector<std::string> names;
  for (int i = 0; i < end; ++i) {
    const auto feature = static_cast<Feature>(i);
    if (has(&features, feature) != 0) names.emplace_back(name(feature));
  }
  return names;
}

}  // namespace

#ifdef __x86_64__

namespace {

const cf::X86Info& this_cpu() {
  static const cf::X86Info cpu = cf::GetX86Info();
  return cpu;
}

size_t data_cache_bytes(const cf::CacheInfo& caches, int level) {
  for (int i = 0; i < caches.size; ++i) {
    const cf::CacheLevelInfo& cache = caches.levels[i];
    const bool holds_data = cache.cache_type == cf::CPU_FEATURE_CACHE_DATA ||
                            cache.cache_type == cf::CPU_FEATURE_CACHE_UNIFIED;
    if (holds_data && cache.level == level) return static_cast<size_t>(cache.cache_size);
  }
  return 0;
}

}  // namespace

size_t detail::last_cache_bytes() {
  static const size_t bytes = data_cache_bytes(cf::GetX86CacheInfo(), 3);
  return bytes;
}

bool detail::has_fast_pext() {
  static const bool fast =
      this_cpu().features.bmi2 != 0 && !microcodes_pext(this_cpu().vendor, this_cpu().family);
  return fast;
}

// The lists are those of Highway's target attributes. Zen 4's is built without BF16, its only
// instruction beyond Ice Lake's, and its way of compressing is no slower on Intel.
bool detail::can_run(Target target) {
  const cf::X86Features& has = this_cpu().features;
  const auto all = [](auto... features) { return ((features != 0) && ...); };
  switch (target) {
    case Target::kSse4:
      return all(has.ssse3, has.sse4_1, has.sse4_2, has.popcnt, has.pclmulqdq, has.aes);
    case Target::kAvx2:
      return can_run(Target::kSse4) &&
             all(has.avx, has.avx2, has.bmi1, has.bmi2, has.fma3, has.f16c);
    case Target::kAvx512:
      return can_run(Target::kAvx2) &&
             all(has.avx512f, has.avx512cd, has.avx512vl, has.avx512dq, has.avx512bw);
    case Target::kAvx512Zen4:
      return can_run(Target::kAvx512) &&
             all(has.vpclmulqdq, has.avx512vbmi, has.avx512vbmi2, has.vaes, has.avx512vnni,
                 has.avx512bitalg, has.avx512vpopcntdq, has.gfni);
    default:
      return target == Target::kScalar;
  }
}

CpuInfo cpu_info() {
  const cf::X86Info& cpu = this_cpu();
  const cf::CacheInfo caches = cf::GetX86CacheInfo();
  std::string brand = cpu.brand_string;
  brand.erase(brand.find_last_not_of(' ') + 1);
  return {
      .architecture = "x86_64",
      .vendor = cpu.vendor,
      .model = detail::text(brand, " (family ", cpu.family, ", model ", cpu.model, ")"),
      .features = feature_names(cpu.features, cf::X86_LAST_, cf::GetX86FeaturesEnumValue,
                                cf::GetX86FeaturesEnumName),
      .l1_bytes = data_cache_bytes(caches, 1),
      .l2_bytes = data_cache_bytes(caches, 2),
      .l3_bytes = data_cache_bytes(caches, 3),
      .fast_pext = detail::has_fast_pext(),
  };
}

#else

size_t detail::last_cache_bytes() { return 0; }
bool detail::has_fast_pext() { return false; }

bool detail::can_run(Target target) {
  static const cf::Aarch64Features has = cf::GetAarch64Info().features;
  if (target == Target::kSve2) return has.sve != 0 && has.sve2 != 0;
  if (target == Target::kSve) return has.sve != 0;
  return target == Target::kNeon || target == Target::kScalar;
}

CpuInfo cpu_info() {
  const cf::Aarch64Info cpu = cf::GetAarch64Info();
  return {
      .architecture = "aarch64",
      .vendor = detail::text("implementer ", cpu.implementer),
      .model = detail::text("part ", cpu.part, " r", cpu.variant, "p", cpu.revision),
      .features = feature_names(cpu.features, cf::AARCH64_LAST_, cf::GetAarch64FeaturesEnumValue,
                                cf::GetAarch64FeaturesEnumName),
  };
}

#endif

std::string to_string(const CpuInfo& cpu) {
  std::string report = detail::text(cpu.model, ", ", cpu.vendor, ", ", cpu.architecture);
  if (cpu.l1_bytes != 0) {
    report += detail::text("\ncaches: L1d ", cpu.l1_bytes / 1024, " KiB, L2 ", cpu.l2_bytes / 1024,
                           " KiB, L3 ", cpu.l3_bytes / 1024, " KiB");
  }
  report += "\nfeatures:";
  for (const std::string& feature : cpu.features) report += detail::text(" ", feature);
  return report;
}

}  // namespace lanewise
