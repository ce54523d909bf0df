// Where a peer does not answer as Lanewise does. docs/semantics.md has the same list.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "peers/peers.h"

namespace lanewise::test {

/// The differential tests skip what a difference covers, so each must be shown by an example.
struct Difference {
  std::string_view peer;
  std::string_view summary;
  bool (*covers)(const peers::Request& request);
  peers::Request example;
  /// How the printed answers to the example end, or "error".
  std::string_view ours;
  /// Nothing if the peer would take the test program down.
  std::optional<std::string_view> theirs;
};

const std::vector<Difference>& known_differences();

}  // namespace lanewise::test
