#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

void add_sweep(Suite& suite, const NumberType& type, const std::string& op, auto kernel) {
  const auto add = [&](const char* shape, const std::vector<Source>& inputs) {
    const bool masked = inputs.size() == 2;
    suite.sweep({.name = "aggregate/" + op + "_" + type.name + shape,
                 .inputs = inputs,
                 .peer = op,
                 .lanewise = masked ? call<Array, Array>(kernel) : call<Array>(kernel),
                 .streams = true,
                 .branchy = masked});
  };
  // Small whole numbers have the same sum in every order, also as floats.
  const Column values = op == "sum" ? numbers(type.id, 0, 100) : numbers(type.id);
  add("", {nullable(values)});
  if (op == "max") return;  // It mirrors `min`.
  add("_no_nulls", {values});
  add("_masked", {sliced(nullable(values), 3), booleans()});
}

}  // namespace

void add_aggregate_cases(Suite& suite) {
  for (const NumberType& type : number_types()) {
    add_sweep(suite, type, "sum", sum);
    add_sweep(suite, type, "min", min);
    add_sweep(suite, type, "max", max);
  }
}

}  // namespace lanewise::bench
