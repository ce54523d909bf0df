#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

using enum TypeId;
using Limit = std::optional<size_t>;

/// The keys in the order given. An unstable peer may put tied rows in another order.
Array keys_in_order(const Inputs& inputs, const Array& rows) {
  NamedArrays columns;
  for (const peers::Input& key : inputs) columns.emplace_back("key", must(take(key.array, rows)));
  return must(make_struct(std::move(columns)));
}

Case sorted(const std::string& name, Column key, Limit limit = std::nullopt) {
  return {
      .name = "sort/" + name,
      .inputs = {std::move(key)},
      .peer = "sort_to_indices",
      .limit = limit,
      .lanewise = call<Array>([limit](auto& values) { return sort_to_indices(values, {}, limit); }),
      .branchy = true,
      .canonical = keys_in_order};
}

/// The same, and the span kernel with its scratch memory allocated once.
template <class T>
Case sorted_numbers(const std::string& name, Limit limit = std::nullopt) {
  struct State {
    PrimitiveArray<T> key;
    std::vector<uint32_t> rows;
    std::vector<uint8_t> scratch;
  };
  const auto start = [limit](const Inputs& inputs) {
    const size_t length = inputs[0].array.length();
    return State{must(inputs[0].array.as<T>()),
                 std::vector<uint32_t>(std::min(length, limit.value_or(length))),
                 std::vector<uint8_t>(span::sort_scratch_bytes(length))};
  };
  const auto step = [](State& s) {
    return span::sort_to_indices(s.key.values(), s.rows, s.scratch);
  };
  const auto finish = [](const State& s, const span::Status& status) -> Result<Array> {
    if (!status) return failure_of(status.error());
    return make_array<uint32_t>(s.rows);
  };
  Case c = sorted(name, numbers(DataType::of<T>()), limit);
  c.span = loop(start, step, finish);
  return c;
}

Case lexsorted(const std::string& name, Column first, Column second, Limit limit = std::nullopt) {
  return {.name = "sort/" + name,
          .inputs = {std::move(first), std::move(second)},
          .peer = "lexsort_to_indices",
          .limit = limit,
          .lanewise = call<Array, Array>(
              [limit](auto& a, auto& b) { return lexsort_to_indices({{a}, {b}}, limit); }),
          .branchy = true,
          .canonical = keys_in_order};
}

/// Neither peer merges, so they sort.
Case merged(const std::string& name, const Column& key) {
  constexpr size_t kRuns = 8;
  Case c = sorted(name, ascending(key, kRuns));
  c.lanewise = call<Array>([](const Array& values) {
    std::array<size_t, kRuns> ends{};
    for (size_t run = 0; run < kRuns; ++run) ends[run] = values.length() * (run + 1) / kRuns;
    return merge_indices({{values}}, ends);
  });
  return c;
}

/// `key` must keep the order of its keys.
void add_distribution_sweep(Suite& suite, const std::string& name, const Column& key) {
  suite.sweep(sorted(name + "_sorted", ascending(key)));
  suite.sweep(sorted(name + "_reversed", descending(key)));
  suite.sweep(sorted(name + "_all_equal", few_valued(key, 1)));
  suite.sweep(sorted(name + "_few_valued", few_valued(key, 10)));
  suite.sweep(sorted(name + "_sliced", sliced(nullable(key), 3)));
  suite.sweep(sorted("top_k_" + name, key, 100));
  suite.sweep(sorted("top_k_" + name + "_reversed", descending(key), 100));
  suite.sweep(merged("merge_" + name, key));
  suite.sweep({.name = "sort/values_" + name,
               .inputs = {key},
               .peer = "sort",
               .lanewise = call<Array>(LANEWISE_LIFT(sort)),
               .branchy = true});
  suite.sweep({.name = "sort/rank_" + name,
               .inputs = {nullable(few_valued(key, 1000))},
               .peer = "rank",
               .lanewise = call<Array>(LANEWISE_LIFT(rank)),
               .branchy = true});
  suite.sweep({.name = "sort/partition_" + name,
               .inputs = {few_valued(ascending(key), 1000)},
               .peer = "partition",
               .lanewise = call<Array>([](auto& values) { return partition({{values}}); }),
               .branchy = true});
}

}  // namespace

void add_sort_cases(Suite& suite) {
  const Column category = numbers(kInt32, 0, 99);
  suite.headline(sorted_numbers<int32_t>("i32"));
  suite.headline(sorted_numbers<double>("f64"));
  suite.headline(sorted("utf8", strings()));
  suite.headline(lexsorted("lexsort", category, numbers(kInt64)));
  suite.headline(sorted_numbers<int64_t>("top_k", 100));

  for (const NamedColumn& type : every_type()) suite.sweep(sorted(type.name, type.column));
  add_distribution_sweep(suite, "i32", numbers(kInt32));
  add_distribution_sweep(suite, "f64", numbers(kFloat64));
  add_distribution_sweep(suite, "utf8", strings(kString, 12, 12));
  suite.sweep(lexsorted("lexsort_nulls", nullable(category), nullable(numbers(kInt64))));
  suite.sweep(lexsorted("lexsort_utf8", few_valued(strings(), 100), strings()));
  suite.sweep(lexsorted("lexsort_top_k", category, numbers(kInt64), 100));
}

}  // namespace lanewise::bench
