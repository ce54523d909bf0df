// Types to test with.
#pragma once

#include <cstddef>
#include <vector>

#include "lanewise/array/data_type.h"
#include "support/random.h"

namespace lanewise::test {

using Types = std::vector<DataType>;

const Types& integer_types();
/// The ten types of arithmetic.
const Types& number_types();
/// One for each `ValueType`.
const Types& value_types();
/// Every `TypeId` without children.
const Types& flat_types();
/// Every `TypeId`, and an extension.
const Types& all_types();

/// Any type, with up to `depth` levels above the flat ones.
DataType random_type(Random& random, size_t depth = 3);

/// A type in other layouts and encodings that compares with `type` and holds all of its values.
DataType comparable_type(Random& random, const DataType& type);

/// Shorthands.
DataType list_of(DataType item, TypeId kind = TypeId::kList);
DataType map_of(DataType key, DataType value);
DataType dictionary_of(DataType values, TypeId keys = TypeId::kInt32);
DataType runs_of(DataType values, TypeId run_ends = TypeId::kInt32);

}  // namespace lanewise::test
