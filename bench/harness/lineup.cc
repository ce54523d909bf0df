#include "harness/lineup.h"

#include <algorithm>
#include <memory>

#include "harness/die.h"
#include "harness/stream.h"
#include "lanewise/lanewise.h"

namespace lanewise::bench {
namespace {

using Calls = std::vector<std::shared_ptr<Call>>;

/// One set of inputs, and Lanewise's result for it.
struct Variant {
  Inputs inputs;
  Array expected;
};

size_t variant_count(const Trial& trial) {
  // A recent CPU learns some tens of thousands of branches.
  constexpr size_t kUnlearnableRows = 1 << 17;
  if (!trial.definition->branchy) return 1;
  return std::clamp<size_t>(kUnlearnableRows / trial.rows, 1, trial.definition->most_variants);
}

Failure blame(const std::string& impl, const Error& error) {
  return fail(error.code, impl + ": " + error.message);
}

/// Binds an implementation to each variant, and checks its results.
Result<Calls> bind_checked(const Trial& trial, const Implementation& impl,
                           const std::vector<Variant>& variants) {
  const Case& c = *trial.definition;
  must(set_target(impl.target));
  Calls calls;
  for (const auto& [inputs, expected] : variants) {
    // A peer makes its own copy.
    const bool needs_copy = c.in_place && !impl.is_peer;
    auto call = impl.prepare(needs_copy ? generate(c, trial.rows, calls.size()) : inputs);
    if (!call) return Failure(call.error());
    const Result<Array> result = (*call)->result();
    if (!result) return Failure(result.error());
    if (c.canonical ? c.canonical(inputs, *result) != c.canonical(inputs, expected)
                    : *result != expected) {
      return fail(ErrorCode::kInvalid,
                  "gives " + to_string(*result) + ", but lanewise gives " + to_string(expected));
    }
    calls.push_back(*std::move(call));
  }
  return calls;
}

std::function<void(int64_t)> rotate(Calls calls) {
  if (calls.size() == 1) return [call = calls[0]](int64_t times) { call->repeat(times); };
  return [calls = std::move(calls), next = size_t{0}](int64_t times) mutable {
    for (int64_t i = 0; i < times; ++i) {
      next = next + 1 == calls.size() ? 0 : next + 1;
      calls[next]->repeat(1);
    }
  };
}

}  // namespace

Result<Lineup> line_up(const Trial& trial) {
  const Case& c = *trial.definition;
  must(set_target(must(default_target())));
  std::vector<Variant> variants;
  for (size_t i = 0; i < variant_count(trial); ++i) {
    Inputs inputs = generate(c, trial.rows, i);
    Result<Array> result = c.lanewise(c.in_place ? generate(c, trial.rows, i) : inputs)->result();
    if (!result) return blame("lanewise", result.error());
    variants.push_back({std::move(inputs), *std::move(result)});
  }

  const Traffic traffic = traffic_of(variants[0].inputs, variants[0].expected, c.in_place);
  Lineup lineup{{}, traffic.total()};
  for (const Implementation& impl : trial.impls) {
    if (!impl.prepare) {
      lineup.contenders.push_back(
          {impl.name, impl.target, make_stream(traffic, variants.size()), variants.size()});
      continue;
    }
    Result<Calls> calls = bind_checked(trial, impl, variants);
    if (impl.is_peer && peers::is_unsupported(calls)) continue;
    if (!calls) return blame(impl.name, calls.error());
    lineup.contenders.push_back(
        {impl.name, impl.target, rotate(*std::move(calls)), variants.size()});
  }
  return lineup;
}

}  // namespace lanewise::bench
