#include <gtest/gtest.h>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/must.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

constexpr std::string_view kUsage = R"(Flags besides GoogleTest's:
  --scale=PERCENT       scale the number of random cases: down for emulators, up for a soak
  --targets=A,B         test these targets; the default is all that this CPU supports
  --expect-targets=A,B  fail unless all of these ran
)";

using Targets = std::vector<Target>;

bool contains(const Targets& targets, Target target) {
  return std::ranges::find(targets, target) != targets.end();
}

Targets parse_targets(std::string_view list) {
  const Targets compiled = compiled_targets();
  Targets targets;
  for (size_t start = 0; start <= list.size();) {
    const std::string_view name = list.substr(start, list.find(',', start) - start);
    const auto found = std::ranges::find(compiled, name, target_name);
    if (found == compiled.end()) {
      throw std::invalid_argument("this build has no target '" + std::string(name) + "'");
    }
    targets.push_back(*found);
    start += name.size() + 1;
  }
  return targets;
}

size_t parse_percent(const std::string& text) {
  size_t percent = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, percent).ptr != end || percent == 0) {
    throw std::invalid_argument("the scale must be a positive whole number");
  }
  return percent;
}

/// Sets `run_options()`, and returns the expected targets.
Targets parse_flags(int argc, char** argv) {
  RunOptions& options = run_options();
  Targets expected;
  for (int i = 1; i < argc; ++i) {
    const std::string_view flag = argv[i];
    const std::string_view value = flag.substr(flag.find('=') + 1);
    if (flag.starts_with("--scale=")) {
      options.scale_percent = parse_percent(std::string(value));
    } else if (flag.starts_with("--targets=")) {
      const Targets wanted = parse_targets(value);
      std::erase_if(options.targets, [&](Target target) { return !contains(wanted, target); });
    } else if (flag.starts_with("--expect-targets=")) {
      expected = parse_targets(value);
    } else if (flag != "--help") {
      throw std::invalid_argument("unknown flag " + std::string(flag));
    }
  }
  if (options.targets.empty()) {
    throw std::invalid_argument("this CPU supports none of those targets");
  }
  must(set_target(options.targets.front()));
  return expected;
}

/// Returns whether all that were expected ran.
bool report_targets(const Targets& expected) {
  std::string ran;
  std::string skipped;
  std::string missing;
  for (const Target target : compiled_targets()) {
    const std::string name = ' ' + std::string(target_name(target));
    (has_run(target) ? ran : skipped) += name;
    if (!has_run(target) && contains(expected, target)) missing += name;
  }
  std::cout << "Targets run:" << (ran.empty() ? " none" : ran) << '\n';
  std::cout << "Targets skipped:" << (skipped.empty() ? " none" : skipped) << '\n';
  if (!missing.empty()) {
    std::cout << "FAILED: these targets were expected to run:" << missing << '\n';
  }
  return missing.empty();
}

}  // namespace
}  // namespace lanewise::test

int main(int argc, char** argv) {
  using namespace lanewise::test;
  testing::InitGoogleTest(&argc, argv);
  Targets expected;
  try {
    expected = parse_flags(argc, argv);
  } catch (const std::invalid_argument& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n' << kUsage;
    return 2;
  }
  const int status = RUN_ALL_TESTS();
  if (argc > 1 && std::string_view(argv[1]) == "--help") {
    std::cout << '\n' << kUsage;
    return status;
  }
  if (GTEST_FLAG_GET(list_tests)) return status;
  return report_targets(expected) ? status : 1;
}
