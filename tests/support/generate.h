// Seeded rows of any type, and arrays that hold them as awkwardly as the Arrow format allows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "lanewise/array/array.h"
#include "support/guarded.h"
#include "support/random.h"
#include "support/value.h"

namespace lanewise::test {

/// A value that is not null, unless `type` has no other. Edge values, near-equal values and shared
/// prefixes are common, and so are nulls inside it.
Value random_value(Random& random, const DataType& type);

/// Rows with duplicates and runs, of which `null_percent` are null; by default none, few or most.
Rows random_rows(Random& random, const DataType& type, size_t length,
                 std::optional<size_t> null_percent = std::nullopt);

/// Booleans in stretches that are all false, sparse, mixed, dense or all true.
Rows random_mask(Random& random, size_t length, std::optional<size_t> null_percent = std::nullopt);

/// `rows` with about half of them replaced, so that a comparison finds ties and long common parts.
Rows similar_rows(Random& random, const DataType& type, Rows rows);

struct Encoding {
  /// Rows before the first, which is also the bit offset of booleans. By default random.
  std::optional<size_t> offset = std::nullopt;
  /// Whether keys and views under nulls point nowhere, and the validity has an offset of its own.
  bool hostile = true;
  /// Borrows each buffer from guarded pages. Without it the array is the sole owner of pool memory.
  std::optional<Placement> guard = std::nullopt;
  MemoryPool* pool = nullptr;
};

/// An array of `rows`, sliced at every level, with other values around it and under its nulls.
Array encode(Random& random, const DataType& type, const Rows& rows, const Encoding& encoding = {});

/// `encode` of `random_rows`.
Array random_array(Random& random, const DataType& type, size_t length,
                   const Encoding& encoding = {});

}  // namespace lanewise::test
