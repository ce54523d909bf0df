// The types that sweeps run over.
#pragma once

#include <string>
#include <vector>

#include "harness/columns.h"

namespace lanewise::bench {

struct NumberType {
  std::string name;
  TypeId id;
};

struct NamedColumn {
  std::string name;
  Column column;
  /// Fixed-width, so kernels read it in order and do not branch on it.
  bool is_flat = false;
};

/// The ten types of arithmetic, named `i8` to `f64`.
std::vector<NumberType> number_types();

/// Random values of the numbers, and of one type for each other layout and width.
std::vector<NamedColumn> every_type();

}  // namespace lanewise::bench
