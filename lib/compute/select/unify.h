// Dictionaries that together have more values than their keys can address.
#pragma once

#include <cstddef>

#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {

/// How many values the keys of a dictionary type can address.
size_t key_count(const DataType& dictionary);

struct Unified {
  /// Each distinct value once.
  Array values;
  /// The place among them of each original value.
  UInt32Array keys;
};

/// Fails with `kTooLarge` if even the distinct values are too many for `dictionary`.
Result<Unified> unify(const Array& values, const DataType& dictionary, MemoryPool* pool);

}  // namespace lanewise::detail
