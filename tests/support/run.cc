#include "support/run.h"

#include <algorithm>
#include <bitset>

#include "support/must.h"

namespace lanewise::test {
namespace {

std::bitset<256> targets_run;

struct RestoreTarget {
  Target previous = active_target();
  ~RestoreTarget() { EXPECT_TRUE(set_target(previous)); }
};

}  // namespace

RunOptions& run_options() {
  static RunOptions options;
  return options;
}

size_t scaled(size_t count) {
  return std::max<size_t>(1, count * run_options().scale_percent / 100);
}

void for_each_target(const std::function<void()>& body) {
  const RestoreTarget restore;
  for (const Target target : run_options().targets) {
    SCOPED_TRACE("target " + std::string(target_name(target)));
    must(set_target(target));
    body();
    targets_run.set(static_cast<size_t>(active_target()));
  }
}

bool has_run(Target target) { return targets_run[static_cast<size_t>(target)]; }

}  // namespace lanewise::test
