// Runs two queries over TPC-H's lineitem on every target of this CPU.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <print>

#include "queries.h"

namespace demo {
namespace {

/// Counts for one thread.
class CountingPool final : public lw::MemoryPool {
 public:
  void* allocate(size_t bytes) noexcept override {
    ++allocations;
    return lw::default_memory_pool()->allocate(bytes);
  }
  void deallocate(void* memory, size_t bytes) noexcept override {
    lw::default_memory_pool()->deallocate(memory, bytes);
  }

  size_t allocations = 0;
};

using Query = std::string(const Lineitem&, lw::MemoryPool*);

/// The best of a few runs, each of which must give `answer`.
double seconds_for(Query query, const Lineitem& table, const std::string& answer) {
  auto best = std::chrono::duration<double>::max();
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const std::string result = query(table, nullptr);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    if (result != answer) throw std::runtime_error("a target disagrees:\n" + result);
  }
  return best.count();
}

void show(const char* title, Query query, const Lineitem& table, size_t rows) {
  CountingPool pool;
  const std::string answer = query(table, &pool);
  std::println("\n{}\n{}{:.1f} allocations per batch. The same answer on each target:", title,
               answer, static_cast<double>(pool.allocations) / static_cast<double>(table.size()));

  const lw::Target chosen = lw::active_target();
  for (const lw::Target target : lw::supported_targets()) {
    must(lw::set_target(target));
    const double rate = static_cast<double>(rows) / seconds_for(query, table, answer);
    std::println("{:>13}{:9.1f} million rows/s", lw::target_name(target), rate / 1e6);
  }
  must(lw::set_target(chosen));
}

Lineitem load(int argc, char** argv) {
  if (argc == 1) return generate_lineitem();
  if (argc > 2) throw std::runtime_error("takes one lineitem Parquet file at most");
#if LANEWISE_DEMO_PARQUET
  return read_parquet(argv[1]);
#else
  throw std::runtime_error(std::string("to read ") + argv[1] + ", build with -Dparquet=enabled");
#endif
}

void run(int argc, char** argv) {
  const lw::Target target = must(lw::default_target());
  const Lineitem table = load(argc, argv);
  size_t rows = 0;
  for (const Batch& batch : table) rows += batch.price.length();

  std::println("{}\nTarget: {}", lw::to_string(lw::cpu_info()), lw::target_name(target));
  std::println("Input: {} rows in batches of {}", rows, kBatchRows);
  show("TPC-H Q6", forecast_revenue, table, rows);
  show("The ten largest sales of 1998", top_sales, table, rows);
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  try {
    demo::run(argc, argv);
  } catch (const std::exception& error) {
    std::println(stderr, "lanewise_demo: {}", error.what());
    return 1;
  }
}
