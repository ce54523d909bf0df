// `==` on arrays and scalars.
#pragma once

#include "lanewise/array/scalar.h"

namespace lanewise {

/// Whether the types are equal and so are all rows, as `make_comparator` has it by default: a null
/// equals a null, a NaN a NaN, and -0 equals +0. Offsets and whatever lies under nulls do not
/// count.
bool operator==(const Array& left, const Array& right);

inline bool operator==(const Scalar& left, const Scalar& right) {
  return left.array() == right.array();
}

}  // namespace lanewise
