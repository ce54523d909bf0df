#include "engine.h"

#include <lanewise/lanewise.h>

#include <cstdint>
#include <iostream>
#include <string_view>

#ifdef __AVX__
#error "This must be built for the baseline CPU, to show that dispatch needs no -march"
#endif

namespace lw = lanewise;

namespace {

bool check(std::string_view what, bool passed) {
  std::cout << what << (passed ? ": ok\n" : ": FAILED\n");
  return passed;
}

}  // namespace

bool run_engine() {
  const auto column = *lw::make_array<int32_t>({3, lw::null, 5});
  const auto doubled = *lw::make_array<int32_t>({6, lw::null, 10});

  const lw::Target target = lw::active_target();
  const auto sum = lw::add(column, column);
  const auto mapped = lw::unary(column, [](int32_t x) { return x * 2; });
  const auto compare = lw::make_comparator(column, doubled, {});

  bool passed = check(lw::target_name(target), target != lw::Target::kScalar);
  passed &= check("named kernel", sum && *sum == doubled);
  passed &= check("own lambda", mapped && *mapped == doubled);
  passed &= check("comparator", compare && std::is_lt((*compare)(2, 0)));
  return passed;
}
