#include "harness/timer.h"

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <cerrno>
#include <cstring>
#include <format>
#include <fstream>
#include <map>
#include <utility>
#include <vector>

#include "harness/die.h"

namespace lanewise::bench {
namespace {

std::string format_time(double nanoseconds) {
  const char* unit = "ns";
  for (const char* larger : {"us", "ms", "s"}) {
    if (nanoseconds < 999.5) break;
    nanoseconds /= 1000;
    unit = larger;
  }
  return std::format("{:.3g} {}", nanoseconds, unit);
}

long page_faults() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

/// Takes the caches back from the last contender, and runs on until no call touches new memory.
/// glibc's aligned allocation grows the heap for several calls before it reuses a freed block.
void warm_up(const Contender& contender) {
  constexpr int kMostRounds = 16;
  for (int round = 0; round < kMostRounds; ++round) {
    const long before = page_faults();
    contender.repeat(static_cast<int64_t>(contender.variants));
    if (page_faults() == before) return;
  }
}

}  // namespace

/// Joins many of Google Benchmark's runs into one document, and keeps the medians.
class Timer::Reporter final : public benchmark::BenchmarkReporter {
 public:
  explicit Reporter(const std::optional<std::string>& path) : path_(path.value_or("/dev/null")) {
    file_.open(path_);
    if (!file_) die("cannot write " + path_ + ": " + std::strerror(errno));
    json_.SetOutputStream(&file_);
  }

  bool ReportContext(const Context& context) override {
    return std::exchange(started_, true) || json_.ReportContext(context);
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    json_.ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.aggregate_name == "median" || run.repetitions == 1) {
        medians_[run.run_name.function_name] = run.GetAdjustedCPUTime();
      }
    }
  }

  double median(const std::string& name) const {
    if (!medians_.contains(name)) die(name + " was not timed");
    return medians_.at(name);
  }

  void close() {
    if (!started_) die("nothing was timed");
    json_.Finalize();
    file_.close();
    if (!file_) die("cannot write " + path_);
  }

 private:
  std::string path_;
  std::ofstream file_;
  benchmark::JSONReporter json_;
  bool started_ = false;
  std::map<std::string, double> medians_;
};

Timer::Timer(const std::optional<std::string>& json_path)
    : reporter_(std::make_unique<Reporter>(json_path)) {}

Timer::~Timer() = default;

std::string Timer::time(const std::string& name, size_t bytes,
                        std::span<const Contender> contenders) {
  for (const Contender& contender : contenders) {
    const auto repetition = [&contender, bytes, first = true](benchmark::State& state) mutable {
      must(set_target(contender.target));
      // A call that fills a repetition by itself is too long to gain from it each time.
      if (std::exchange(first, false) || state.max_iterations > 1) warm_up(contender);
      // One batch, so the only loop is the contender's own.
      while (state.KeepRunningBatch(state.max_iterations)) contender.repeat(state.max_iterations);
      state.counters["bytes"] = static_cast<double>(bytes);
    };
    benchmark::RegisterBenchmark(name + "/" + contender.impl, repetition);
  }
  benchmark::RunSpecifiedBenchmarks(reporter_.get(), "all");
  benchmark::ClearRegisteredBenchmarks();

  std::string line;
  for (const Contender& contender : contenders) {
    if (!line.empty()) line += ", ";
    line += contender.impl + " " + format_time(reporter_->median(name + "/" + contender.impl));
  }
  return line;
}

void Timer::finish() { reporter_->close(); }

}  // namespace lanewise::bench
