#include "lanewise/base/target.h"

#include <algorithm>
#include <cstdlib>

#include "lanewise/base/cpu_info.h"
#include "lanewise/span/boolean.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

bool is_supported(Target target) { return std::ranges::count(supported_targets(), target) == 1; }

/// Sets `LANEWISE_TARGET` for a scope.
class Variable {
 public:
  explicit Variable(const char* value) {
    if (const char* old = std::getenv(kName)) old_ = old;
    setenv(kName, value, 1);
  }
  ~Variable() { old_ ? setenv(kName, old_->c_str(), 1) : unsetenv(kName); }

 private:
  static constexpr const char* kName = "LANEWISE_TARGET";
  std::optional<std::string> old_;
};

TEST(Target, Names) {
  std::string names;
  for (int i = 0; i <= static_cast<int>(Target::kSve2); ++i) {
    names += std::string(target_name(static_cast<Target>(i))) + ' ';
  }
  EXPECT_EQ(names, "scalar sse4 avx2 avx512 avx512_zen4 neon sve sve2 ");
}

TEST(Target, ListsGoFromTheBestToScalar) {
  for (const std::vector<Target>& targets : {compiled_targets(), supported_targets()}) {
    EXPECT_TRUE(std::ranges::is_sorted(targets, std::greater()));
    EXPECT_EQ(targets.back(), Target::kScalar);
  }
  EXPECT_TRUE(std::ranges::includes(compiled_targets(), supported_targets(), std::greater()));
}

TEST(Target, EachSupportedOneCanBeSetByValueAndByName) {
  const Target before = active_target();
  for (const Target target : supported_targets()) {
    must(set_target(target));
    EXPECT_EQ(active_target(), target);
  }
  for (const Target target : supported_targets()) {
    must(set_target(target_name(target)));
    EXPECT_EQ(active_target(), target);
  }
  must(set_target(before));
}

TEST(Target, AnyOtherIsAnErrorThatChangesNothing) {
  const Target before = active_target();
  EXPECT_TRUE(fails(set_target("avx1024"), ErrorCode::kUnsupportedTarget, {"avx1024", "scalar"}));
  EXPECT_TRUE(fails(set_target(""), ErrorCode::kUnsupportedTarget));
  EXPECT_TRUE(fails(set_target(static_cast<Target>(200)), ErrorCode::kUnsupportedTarget));
  for (int i = 0; i <= static_cast<int>(Target::kSve2); ++i) {
    const auto target = static_cast<Target>(i);
    if (is_supported(target)) continue;
    EXPECT_TRUE(fails(set_target(target), ErrorCode::kUnsupportedTarget, {target_name(target)}));
  }
  EXPECT_EQ(active_target(), before);
}

TEST(Target, TheVariableNamesTheDefault) {
  const auto default_with = [](const char* value) {
    const Variable variable(value);
    return default_target();
  };
  EXPECT_EQ(must(default_with("scalar")), Target::kScalar);
  EXPECT_EQ(must(default_with("")), supported_targets().front());
  EXPECT_TRUE(fails(default_with("mmx"), ErrorCode::kUnsupportedTarget, {"mmx"}));
}

TEST(Target, TheFirstCallChoosesTheDefaultOrElseTheBest) {
  const Target before = active_target();
  const auto first_choice_with = [](const char* value) {
    const Variable variable(value);
    detail::chosen_target = detail::kNoTargetYet;
    return active_target();
  };
  EXPECT_EQ(first_choice_with("scalar"), Target::kScalar);
  EXPECT_EQ(first_choice_with("mmx"), supported_targets().front());
  must(set_target(before));
}

TEST(Target, AKernelMayBeThatFirstCall) {
  const Target before = active_target();
  const Variable variable("scalar");
  const Bitmap bits = bitmap("0111");
  detail::chosen_target = detail::kNoTargetYet;
  EXPECT_EQ(span::true_count(bits.bits()), 3U);
  EXPECT_EQ(detail::chosen_target, Target::kScalar);
  must(set_target(before));
}

TEST(CpuInfo, AgreesWithTheCompilerAndTheTargets) {
  const CpuInfo cpu = cpu_info();
  const auto has = [&](std::string_view feature) {
    return std::ranges::count(cpu.features, feature) == 1;
  };
#ifdef __x86_64__
  EXPECT_EQ(cpu.architecture, "x86_64");
#else
  EXPECT_EQ(cpu.architecture, "aarch64");
#endif
  EXPECT_TRUE(!is_supported(Target::kAvx2) || has("avx2"));
  EXPECT_TRUE(!is_supported(Target::kSve) || has("sve"));
  EXPECT_TRUE(!cpu.fast_pext || has("bmi2"));
  EXPECT_TRUE(to_string(cpu).contains(cpu.architecture));
}

}  // namespace
}  // namespace lanewise::test
