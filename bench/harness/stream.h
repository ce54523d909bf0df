// `stream`: a loop that reads and writes as many bytes as a kernel must, and computes nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "harness/case.h"

namespace lanewise::bench {

struct Traffic {
  size_t read = 0;
  size_t written = 0;
  /// The bytes written are read first, and are not counted in `read`.
  bool in_place = false;

  [[nodiscard]] size_t total() const { return read + written * (in_place ? 2 : 1); }
};

/// A buffer that the result shares with an input counts as neither read nor written.
Traffic traffic_of(const Inputs& inputs, const Array& result, bool in_place);

/// The loop, to be told how often to run. It rotates through `variants` inputs, as the kernel does,
/// and uses whichever kinds of store and of read order are fastest here.
std::function<void(int64_t)> make_stream(Traffic traffic, size_t variants);

}  // namespace lanewise::bench
