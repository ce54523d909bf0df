// How much this run tests, and on which targets.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <vector>

#include "lanewise/base/target.h"

namespace lanewise::test {

struct RunOptions {
  size_t scale_percent = 100;
  /// Best first. Tests that do not loop over them run on the first.
  std::vector<Target> targets = supported_targets();
};

RunOptions& run_options();

/// `count` repetitions at this run's scale, and at least one.
size_t scaled(size_t count);
inline bool is_scaled_down() { return run_options().scale_percent < 100; }

/// Calls `body` with each target of this run active in turn. A failure names the target.
void for_each_target(const std::function<void()>& body);

/// Whether `for_each_target` has seen `target` active.
bool has_run(Target target);

}  // namespace lanewise::test

/// A `TEST` whose body runs in `for_each_target`.
#define TARGET_TEST(Suite, Name)                                              \
  void Suite##Name##Body();                                                   \
  TEST(Suite, Name) { ::lanewise::test::for_each_target(Suite##Name##Body); } \
  void Suite##Name##Body()
