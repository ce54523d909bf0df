#include "harness/machine.h"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <functional>
#include <print>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "harness/die.h"
#include "lanewise/base/cpu_info.h"
#include "lanewise/base/target.h"
#include "peers/peers.h"

namespace lanewise::bench {
namespace {

template <class Range, class Text>
std::string join(const Range& items, const char* separator, Text text) {
  std::string joined;
  for (const auto& item : items) {
    if (!joined.empty()) joined += separator;
    joined += text(item);
  }
  return joined;
}

}  // namespace

void keep_freed_memory() {
#ifdef __GLIBC__
  // The mmap threshold cannot be raised past 32 MiB, which is the size of a large result.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

void describe_machine() {
  const CpuInfo cpu = cpu_info();
  const std::string active(target_name(must(default_target())));
  const std::string peer_names = join(peers::all_peers(), " and ", [](const peers::Peer& peer) {
    return std::string(peer.name) + " " + std::string(peer.version);
  });
  benchmark::AddCustomContext("cpu_model", cpu.model);
  benchmark::AddCustomContext("cpu_features", join(cpu.features, " ", std::identity()));
  benchmark::AddCustomContext("compiler", LANEWISE_COMPILER);
  benchmark::AddCustomContext("lanewise_version", LANEWISE_BENCH_VERSION);
  benchmark::AddCustomContext("targets", join(supported_targets(), " ", target_name));
  benchmark::AddCustomContext("active_target", active);
  benchmark::AddCustomContext("peers", peer_names);
  std::println(stderr, "{}, target {}. Peers: {}.", cpu.model, active,
               peer_names.empty() ? "none" : peer_names);
}

}  // namespace lanewise::bench
