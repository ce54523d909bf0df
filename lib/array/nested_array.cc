#include "lanewise/array/nested_array.h"

#include <algorithm>

#include "array/rows.h"
#include "base/errors.h"

namespace lanewise {

std::optional<std::string_view> BytesArray::operator[](size_t row) const {
  if (is_null(row)) return std::nullopt;
  return detail::bytes_at(*this, row);
}

std::optional<Array> ListArray::operator[](size_t row) const {
  if (is_null(row)) return std::nullopt;
  const detail::RowRange items = detail::ListRanges(*this)[row];
  return children()[0].slice(items.start, items.size);
}

Array StructArray::column(size_t index) const {
  const Field& field = type().fields()[index];
  return detail::column_of(*this, index)
      .with_field(field.name, field.nullable || has_validity(), field.metadata);
}

Result<Array> StructArray::column(std::string_view name) const {
  const std::span<const Field> fields = type().fields();
  const auto found = std::ranges::find(fields, name, &Field::name);
  if (found == fields.end()) {
    return detail::failure(ErrorCode::kInvalid, "no field '", name, "' in ", type());
  }
  return column(static_cast<size_t>(found - fields.begin()));
}

int8_t UnionArray::type_id(size_t row) const { return detail::UnionRows(*this).type_id(row); }

Array UnionArray::value(size_t row) const {
  const detail::Slot slot = detail::indirect_slot(*this, row);
  return slot.array->slice(slot.row, 1);
}

Array DictionaryArray::keys() const { return detail::key_array(*this); }

size_t RunEndArray::run_of(size_t row) const { return detail::Runs(*this).run_of(row); }

}  // namespace lanewise
