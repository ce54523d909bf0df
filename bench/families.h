// The cases, one file under `compute/` or `span/` for each family.
#pragma once

#include "harness/case.h"

namespace lanewise::bench {

void add_bitmap_cases(Suite& suite);
void add_convert_cases(Suite& suite);
void add_closure_cases(Suite& suite);
void add_arithmetic_cases(Suite& suite);
void add_aggregate_cases(Suite& suite);
void add_compare_cases(Suite& suite);
void add_comparator_cases(Suite& suite);
void add_select_cases(Suite& suite);
void add_sort_cases(Suite& suite);

inline Suite make_suite() {
  Suite suite;
  add_bitmap_cases(suite);
  add_convert_cases(suite);
  add_closure_cases(suite);
  add_arithmetic_cases(suite);
  add_aggregate_cases(suite);
  add_compare_cases(suite);
  add_comparator_cases(suite);
  add_select_cases(suite);
  add_sort_cases(suite);
  return suite;
}

}  // namespace lanewise::bench
