#include <cstdio>
#include <cstdlib>
#include <print>
#include <string>
#include <vector>

#include "families.h"
#include "harness/die.h"
#include "harness/lineup.h"
#include "harness/machine.h"

namespace lanewise::bench {
namespace {

void list(const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) {
    for (const Implementation& impl : trial.impls) {
      std::println("{}/{}", trial.name, impl.name);
    }
  }
}

std::string names_of(const std::vector<Contender>& contenders) {
  std::string names = "ready:";
  for (const Contender& contender : contenders) names += " " + contender.impl;
  return names;
}

void run(const std::vector<Trial>& trials, const Options& options) {
  keep_freed_memory();
  describe_machine();
  Timer timer(options.out);
  size_t done = 0;
  size_t failures = 0;
  for (const Trial& trial : trials) {
    const Result<Lineup> lineup = line_up(trial);
    std::string outcome;
    if (!lineup) {
      ++failures;
      outcome = "FAILED: " + lineup.error().message;
    } else if (options.action == Options::Action::kCheck || lineup->contenders.empty()) {
      outcome = names_of(lineup->contenders);
    } else {
      outcome = timer.time(trial.name, lineup->bytes, lineup->contenders);
    }
    std::println(stderr, "[{}/{}] {}  {}", ++done, trials.size(), trial.name, outcome);
  }
  if (options.action == Options::Action::kTime && failures < done) timer.finish();
  if (failures > 0) die(std::to_string(failures) + " failed the check and were not timed");
}

}  // namespace
}  // namespace lanewise::bench

int main(int argc, char** argv) {
  namespace bench = lanewise::bench;
  const bench::Options options = bench::parse_options(argc, argv);
  const bench::Suite suite = bench::make_suite();
  const std::vector<bench::Trial> trials = bench::plan_trials(suite, options);
  if (trials.empty()) {
    bench::die("nothing matches '" + options.filter + "'; see --list, and --all for the sweep");
  }
  if (options.action == bench::Options::Action::kList) {
    bench::list(trials);
  } else {
    bench::run(trials, options);
  }
}
