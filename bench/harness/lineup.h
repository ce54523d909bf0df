// A trial made ready to be timed.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/plan.h"
#include "harness/timer.h"

namespace lanewise::bench {

struct Lineup {
  /// Without the peers that have no such kernel.
  std::vector<Contender> contenders;
  /// What one call reads and writes.
  size_t bytes = 0;
};

/// Generates the inputs and binds each implementation to them. Fails if one of them fails, or gives
/// another result than `lanewise` does.
Result<Lineup> line_up(const Trial& trial);

}  // namespace lanewise::bench
