// Nested arrays over child arrays, which are shared and not copied.
//
//     make_list(*make_array<int32_t>({1, 2, 3}), {2, null, 1});     // [[1, 2], null, [3]]
//     make_struct({{"id", ids}, {"name", names}});
//
// Except in a dictionary, a child's `field()` gives its nullability and metadata.
//
// Parts that do not fit together fail with `kLengthMismatch`, `kTypeMismatch` or `kInvalid`. Other
// errors: `kTooLarge`, `kOutOfMemory`. `Array::make` takes any other layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lanewise/array/nested_array.h"

namespace lanewise {

/// How many of the items each row takes in turn. A null takes none, or in a fixed-size list as many
/// as the other rows.
using ListSizes = std::vector<std::optional<size_t>>;
using NamedArrays = std::vector<std::pair<std::string, Array>>;

/// `kind` is `kList`, `kLargeList`, `kListView`, `kLargeListView` or `kFixedSizeList`.
Result<ListArray> make_list(Array items, const ListSizes& sizes, TypeId kind = TypeId::kList,
                            MemoryPool* pool = nullptr);

Result<ListArray> make_map(Array keys, Array values, const ListSizes& sizes,
                           MemoryPool* pool = nullptr);

/// `valid` has a flag for each row, or is empty if no row is null.
Result<StructArray> make_struct(NamedArrays columns, const std::vector<bool>& valid = {},
                                MemoryPool* pool = nullptr);

/// Each row names its field by position. In a `kSparseUnion` it takes the same row of that field,
/// and in a `kDenseUnion` the next one.
Result<UnionArray> make_union(NamedArrays fields, const std::vector<int8_t>& type_ids,
                              TypeId kind = TypeId::kDenseUnion, MemoryPool* pool = nullptr);

/// `keys` may be of any integer type.
Result<DictionaryArray> make_dictionary(const Array& keys, Array values);

/// `run_ends` is int16, int32 or int64. The last is the array's length.
Result<RunEndArray> make_run_ends(Array run_ends, Array values);

}  // namespace lanewise
