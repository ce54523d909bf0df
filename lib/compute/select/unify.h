// One dictionary for arrays whose own cannot be laid end to end.
#pragma once

#include <cstddef>
#include <span>

#include "compute/select/sharing.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {

/// How many values the keys of a dictionary type can address.
size_t key_count(const DataType& dictionary);

struct Unified {
  Array values;
  /// The new key for each value that a row uses, at its dictionary's start plus its old key. Empty
  /// if no key changes.
  UInt32Array keys;
};

/// Each value that a row uses, once. `values` are those of the distinct dictionaries in turn. Fails
/// with `kTooLarge` if even these are too many for the keys.
Result<Unified> unify_used(std::span<const Array> arrays, const Sharing& sharing,
                           const Array& values, MemoryPool* pool);

/// The longest of ordered dictionaries. Fails with `kInvalid` unless it has the values of each
/// other one, in the same order: no other result would keep the order that they claim.
Result<Unified> unify_ordered(const Sharing& sharing, MemoryPool* pool);

}  // namespace lanewise::detail
