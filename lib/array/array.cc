#include "lanewise/array/array.h"

#include <algorithm>

#include "array/layout.h"
#include "base/errors.h"

namespace lanewise {

using detail::ArrayExtras;

Failure detail::not_a(const DataType& type, std::string_view wanted) {
  return failure(ErrorCode::kTypeMismatch, "expected ", wanted, " values, got type ", type);
}

Result<Array> Array::make(ArrayParts parts, MemoryPool* pool) {
  LANEWISE_TRY(parts.type.validate());
  Result<Array> array = detail::check_shape(std::move(parts), pool);
  if (array) LANEWISE_TRY(detail::check_contents(*array));
  return array;
}

size_t Array::buffer_count() const {
  const size_t first = std::min<size_t>(detail::fixed_buffer_count(type().layout()), 1);
  return first + (data_.extras ? data_.extras->buffers.size() : 0);
}

Array Array::slice(size_t start, size_t count) const& { return Array(*this).slice(start, count); }

Array Array::slice(size_t start, size_t count) && {
  Array slice = std::move(*this);
  detail::ArrayData& data = slice.data_;
  start = std::min(start, data.length);
  data.offset += start;
  data.length = std::min(count, data.length - start);
  if (slice.has_validity()) {
    const size_t offset = data.validity.offset() + start;
    data.validity = {detail::Unchecked(), std::move(data.validity).release(), offset, data.length};
  }
  return slice;
}

Result<Array> Array::with_type(DataType new_type) const {
  const bool same_slots =
      new_type.layout() == type().layout() && new_type.value_type() == type().value_type() &&
      new_type.key_type() == type().key_type() &&
      (type().layout() == Layout::kPrimitive || new_type.fixed_size() == type().fixed_size());
  if (!same_slots) {
    return detail::failure(ErrorCode::kTypeMismatch, "the buffers of ", type(), " do not hold ",
                           new_type);
  }
  ArrayParts parts = detail::parts_of(*this);
  parts.type = std::move(new_type);
  Result<Array> result = make(std::move(parts));
  if (!result || !data_.extras || !data_.extras->field) return result;
  const Field& own = *data_.extras->field;
  return result->with_field(own.name, own.nullable, own.metadata);
}

Field Array::field() const {
  Field field = data_.extras ? data_.extras->field.value_or(Field{}) : Field{};
  field.type = type();
  return field;
}

Array Array::with_field(std::string name, bool nullable, Metadata metadata) const {
  ArrayExtras extras = data_.extras ? *data_.extras : ArrayExtras{};
  extras.field = Field{std::move(name), {}, nullable, std::move(metadata)};
  Array named = *this;
  named.data_.extras = detail::Shared<ArrayExtras>(std::move(extras));
  return named;
}

}  // namespace lanewise
