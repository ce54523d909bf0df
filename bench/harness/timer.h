// Timing with Google Benchmark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "lanewise/base/target.h"

namespace lanewise::bench {

struct Contender {
  std::string impl;
  Target target;
  /// Runs the kernel this many times.
  std::function<void(int64_t)> repeat;
  /// How many inputs its calls go round.
  size_t variants;
};

/// Times one case at a time, so that only its inputs are in memory, into one JSON file.
class Timer {
 public:
  explicit Timer(const std::optional<std::string>& json_path);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  /// Interleaves the contenders' repetitions, and returns their medians as a line of text.
  /// `bytes` is what one call reads and writes.
  std::string time(const std::string& name, size_t bytes, std::span<const Contender> contenders);

  /// Completes the file.
  void finish();

 private:
  class Reporter;
  std::unique_ptr<Reporter> reporter_;
};

}  // namespace lanewise::bench
