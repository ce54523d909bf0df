#include "harness/options.h"

#include <benchmark/benchmark.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <vector>

#include "harness/die.h"

namespace lanewise::bench {
namespace {

void print_usage() {
  std::puts(R"(Usage: lanewise_bench [OPTION...]

  --all             Add the sweep of every kernel and type, and more sizes
  --filter REGEX    Run only what matches. Names are family/case/rows/impl
  --rows N          Run on N rows in place of the usual sizes; may be repeated
  --out FILE.json   Write every repetition, in Google Benchmark's format
  --check           Compare the implementations' results, and time nothing
  --list            Print the names, and run nothing

  --benchmark_repetitions=N      How often to time each implementation
  --benchmark_min_time=SECONDSs  How long one repetition lasts at least)");
}

size_t parse_rows(const std::string& text) {
  constexpr size_t kMostRows = size_t{1} << 24;
  size_t rows = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, rows).ptr != end || rows == 0 || rows > kMostRows) {
    die("--rows takes a number from 1 to " + std::to_string(kMostRows) + ", not '" + text + "'");
  }
  return rows;
}

}  // namespace

Filter::Filter(const std::string& pattern) {
  const int code = regcomp(&regex_, pattern.c_str(), REG_EXTENDED | REG_NOSUB);
  if (code == 0) return;
  std::array<char, 256> reason{};
  regerror(code, &regex_, reason.data(), reason.size());
  die("bad filter '" + pattern + "': " + reason.data());
}

Options parse_options(int argc, char** argv) {
  Options options;
  std::vector<std::string> forwarded;
  for (int i = 1; i < argc; ++i) {
    const std::string flag = argv[i];
    const auto value = [&] {
      if (++i == argc) die(flag + " needs a value");
      return std::string(argv[i]);
    };
    if (flag == "--all") {
      options.all = true;
    } else if (flag == "--filter") {
      options.filter = value();
    } else if (flag == "--rows") {
      options.rows.push_back(parse_rows(value()));
    } else if (flag == "--out") {
      options.out = value();
    } else if (flag == "--check") {
      options.action = Options::Action::kCheck;
    } else if (flag == "--list") {
      options.action = Options::Action::kList;
    } else if (flag == "--help" || flag.starts_with("--benchmark_repetitions=") ||
               flag.starts_with("--benchmark_min_time=")) {
      forwarded.push_back(flag);
    } else {
      die("there is no option " + flag + "; try --help");
    }
  }

  // Many short repetitions in random order expose every implementation to the same noise.
  std::vector<std::string> flags = {
      "--benchmark_enable_random_interleaving=true",
      options.all ? "--benchmark_repetitions=5" : "--benchmark_repetitions=9",
      options.all ? "--benchmark_min_time=0.003s" : "--benchmark_min_time=0.01s",
  };
  flags.insert(flags.end(), forwarded.begin(), forwarded.end());
  std::vector<char*> arguments = {argv[0]};
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data(), print_usage);
  return options;
}

}  // namespace lanewise::bench
