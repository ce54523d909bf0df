// Types that are equal may still differ in their fields' names, nullability and metadata. A child
// array has exactly the type that its parent declares for it.
#pragma once

#include <span>
#include <vector>

#include "lanewise/array/array.h"

namespace lanewise::detail {

/// Whether two equal types agree in those too, at every depth.
bool have_same_fields(const DataType& left, const DataType& right);

/// `array` as an equal type, at every depth.
Array retyped(Array array, const DataType& type);

/// Arrays of equal types as the type of the first, with each field nullable that is so in any.
std::vector<Array> of_joined_type(std::span<const Array> arrays);

/// `type` with one field's type replaced by an equal one.
DataType with_field_as(const DataType& type, size_t index, DataType inner, bool nullable);

/// For rows of `type` and nulls. Unions and runs keep theirs in fields, which must allow them, also
/// under a null parent.
DataType type_with_nulls(const DataType& type);

}  // namespace lanewise::detail
