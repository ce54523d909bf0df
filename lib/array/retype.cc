#include "array/retype.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "array/layout.h"

namespace lanewise::detail {
namespace {

DataType joined_type(const DataType& first, const DataType& other) {
  if (have_same_fields(first, other)) return first;
  std::vector<Field> fields(first.fields().begin(), first.fields().end());
  for (size_t i = 0; i < fields.size(); ++i) {
    fields[i].nullable |= other.fields()[i].nullable;
    fields[i].type = joined_type(fields[i].type, other.fields()[i].type);
  }
  return first.with_fields(std::move(fields));
}

}  // namespace

bool have_same_fields(const DataType& left, const DataType& right) {
  return left.fields().data() == right.fields().data() ||
         std::ranges::equal(left.fields(), right.fields(), [](const Field& a, const Field& b) {
           return a.nullable == b.nullable && a.name == b.name && a.metadata == b.metadata &&
                  have_same_fields(a.type, b.type);
         });
}

Array retyped(Array array, const DataType& type) {
  if (have_same_fields(array.type(), type)) return array;
  ArrayParts parts = parts_of(array);
  parts.type = type;
  for (size_t i = 0; i < parts.children.size(); ++i) {
    parts.children[i] = retyped(std::move(parts.children[i]), type.fields()[i].type);
  }
  return assemble(std::move(parts));
}

std::vector<Array> of_joined_type(std::span<const Array> arrays) {
  DataType type = arrays[0].type();
  for (const Array& array : arrays) type = joined_type(type, array.type());
  std::vector<Array> joinable;
  joinable.reserve(arrays.size());
  for (const Array& array : arrays) joinable.push_back(retyped(array, type));
  return joinable;
}

DataType with_field_as(const DataType& type, size_t index, DataType inner, bool nullable) {
  const Field& field = type.fields()[index];
  if (field.nullable == nullable && have_same_fields(field.type, inner)) return type;
  std::vector<Field> fields(type.fields().begin(), type.fields().end());
  fields[index].type = std::move(inner);
  fields[index].nullable = nullable;
  return type.with_fields(std::move(fields));
}

DataType type_with_nulls(const DataType& type) {
  const TypeId id = type.id();
  const bool is_in_fields = !has_validity_buffer(id);
  if (!is_in_fields && !has_rows_in_children(id)) return type;
  DataType open = type;
  for (size_t i = id == TypeId::kRunEndEncoded ? 1 : 0; i < type.fields().size(); ++i) {
    const Field& field = type.fields()[i];
    open = with_field_as(open, i, type_with_nulls(field.type), field.nullable || is_in_fields);
  }
  return open;
}

}  // namespace lanewise::detail
