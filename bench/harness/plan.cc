#include "harness/plan.h"

#include <algorithm>

#include "harness/die.h"

namespace lanewise::bench {
namespace {

constexpr size_t kBatchRows = 8192;

std::vector<size_t> row_counts(const Case& c, bool is_headline, const Options& options) {
  if (!options.rows.empty()) return options.rows;
  const size_t large = c.name.starts_with("sort/") ? 1 << 20 : 1 << 22;
  if (!options.all) return {kBatchRows, large};
  if (!is_headline) return {64, 1024, kBatchRows, large};
  // Two more points show where each cache runs out.
  return {64, 1024, kBatchRows, 1 << 16, 1 << 19, large};
}

std::vector<Implementation> implementations(const Case& c, bool on_every_target) {
  const Target usual = must(default_target());
  std::vector<Implementation> impls = {{"lanewise", usual, c.lanewise}};
  if (c.span) impls.push_back({"lanewise:span", usual, c.span});
  if (c.erased) impls.push_back({"lanewise:erased", usual, c.erased});
  if (on_every_target) {
    for (const Target target : supported_targets()) {
      impls.push_back({"lanewise:" + std::string(target_name(target)), target, c.lanewise});
    }
  }
  for (const peers::Peer& peer : peers::all_peers()) {
    const auto prepare = [&c, peer](Inputs inputs) {
      return peer.prepare({c.peer, std::move(inputs), c.limit});
    };
    impls.push_back({std::string(peer.name), usual, prepare, true});
  }
  if (c.streams) impls.push_back({"stream", usual, nullptr});
  return impls;
}

}  // namespace

std::vector<Trial> plan_trials(const Suite& suite, const Options& options) {
  const Filter filter(options.filter);
  std::vector<Trial> trials;
  const auto add = [&](const Case& c, bool is_headline) {
    for (const size_t rows : row_counts(c, is_headline, options)) {
      Trial trial{&c, rows, c.name + "/" + std::to_string(rows),
                  implementations(c, is_headline && rows == kBatchRows)};
      std::erase_if(trial.impls, [&](const Implementation& impl) {
        return !filter.matches(trial.name + "/" + impl.name);
      });
      if (!trial.impls.empty()) trials.push_back(std::move(trial));
    }
  };
  for (const Case& c : suite.headlines()) add(c, true);
  if (!options.all) return trials;
  for (const Case& c : suite.sweeps()) {
    if (std::ranges::count(suite.headlines(), c.name, &Case::name) == 0) add(c, false);
  }
  return trials;
}

}  // namespace lanewise::bench
