// What a run consists of.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/case.h"
#include "harness/options.h"
#include "lanewise/base/target.h"

namespace lanewise::bench {

struct Implementation {
  std::string name;
  Target target;
  /// Empty for `stream`.
  std::function<Result<std::unique_ptr<Call>>(Inputs)> prepare;
  bool is_peer = false;
};

/// One case at one size.
struct Trial {
  const Case* definition;
  size_t rows;
  /// `family/case/rows`.
  std::string name;
  std::vector<Implementation> impls;
};

/// What `options` selects. This generates no input.
std::vector<Trial> plan_trials(const Suite& suite, const Options& options);

}  // namespace lanewise::bench
