#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

void add_sweep(Suite& suite, const std::string& op, auto kernel) {
  for (const auto& [name, type] : number_types()) {
    // Small whole numbers have the same sum in every order, also as floats.
    const Column values = op == "sum" ? numbers(type, 0, 100) : numbers(type);
    const auto add = [&, stem = "aggregate/" + op + "_" + name](const char* shape,
                                                                std::vector<Source> inputs) {
      const bool masked = inputs.size() == 2;
      suite.sweep({.name = stem + shape,
                   .inputs = std::move(inputs),
                   .peer = op,
                   .lanewise = masked ? call<Array, Array>(kernel) : call<Array>(kernel),
                   .streams = true,
                   .branchy = masked});
    };
    add("", {nullable(values)});
    if (op == "max") continue;  // It mirrors `min`.
    add("_no_nulls", {values});
    add("_masked", {sliced(nullable(values), 3), booleans()});
  }
}

}  // namespace

void add_aggregate_cases(Suite& suite) {
  add_sweep(suite, "sum", sum);
  add_sweep(suite, "min", min);
  add_sweep(suite, "max", max);
}

}  // namespace lanewise::bench
