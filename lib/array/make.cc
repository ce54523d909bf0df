#include "lanewise/array/make.h"

#include <algorithm>
#include <cstring>

#include "array/allocate.h"
#include "array/offsets.h"
#include "array/retype.h"
#include "array/rows.h"
#include "base/errors.h"
#include "lanewise/array/scalar.h"

namespace lanewise {
namespace detail {
namespace {

Result<Buffer> zeros(size_t size, MemoryPool* pool) {
  Result<Buffer> buffer = Buffer::allocate(size, pool);
  if (buffer && size > 0) std::memset(buffer->mutable_data(), 0, size);
  return buffer;
}

using Texts = std::span<const std::optional<std::string_view>>;

Status fill_fixed(ArrayParts& parts, Texts values) {
  const size_t size = parts.type.fixed_size();
  for (size_t row = 0; row < values.size(); ++row) {
    const auto& value = values[row];
    if (!value) continue;
    if (value->size() != size) {
      return failure_at(row, ErrorCode::kInvalid, value->size(), " bytes for ", parts.type);
    }
    value->copy(fresh<char>(parts.buffers[0]) + row * size, size);
  }
  return {};
}

Status fill_variable(ArrayParts& parts, Texts values, MemoryPool* pool) {
  const bool has_views = parts.type.layout() == Layout::kByteViews;
  const size_t width = has_views ? sizeof(int32_t) : slot_width(parts.type);
  const auto stored = [&](const std::optional<std::string_view>& value) {
    const bool has_data = value && !(has_views && value->size() <= ByteView::kInlineBytes);
    return has_data ? *value : std::string_view();
  };
  size_t total = 0;
  for (const auto& value : values) total = saturating_sum(total, stored(value).size());
  LANEWISE_TRY(check_position(parts.type, width, total));
  LANEWISE_LET(data, Buffer::allocate(total, pool));

  size_t end = 0;
  for (size_t row = 0; row < values.size(); ++row) {
    if (has_views) {
      fresh<ByteView>(parts.buffers[0])[row] = ByteView::of(values[row].value_or(""), 0, end);
    }
    end += stored(values[row]).copy(fresh<char>(data) + end, total - end);
    if (!has_views) store_position(parts.buffers[0], width, row + 1, end);
  }
  parts.buffers.push_back(std::move(data));
  return {};
}

/// How many nulls a child of `length` nulls needs.
size_t null_child_rows(const DataType& type, size_t child, size_t length) {
  switch (type.layout()) {
    case Layout::kStruct:
    case Layout::kSparseUnion:
      return length;
    case Layout::kFixedList:
      return saturating_product(length, type.fixed_size());
    case Layout::kDenseUnion:
      return child == 0 ? std::min<size_t>(length, 1) : 0;
    case Layout::kRunEnds:
      return std::min<size_t>(length, 1);
    default:
      return 0;
  }
}

/// With the dictionaries of `model`, if there is one.
Result<Array> nulls_of(const DataType& type, const Array* model, size_t length, MemoryPool* pool) {
  if (length > INT64_MAX) return failure(ErrorCode::kTooLarge, length, " rows are too many");
  ArrayParts parts{type, length};
  if (has_validity_buffer(type.id()) && length > 0) {
    LANEWISE_LET(validity, Bitmap::filled(length, false, pool));
    parts.validity = std::move(validity);
  }
  for (size_t i = 0; i < fixed_buffer_count(type.layout()); ++i) {
    LANEWISE_LET(buffer, zeros(bytes_needed(type, i, length), pool));
    parts.buffers.push_back(std::move(buffer));
  }
  for (size_t i = 0; i < type.fields().size(); ++i) {
    const Array* own = model != nullptr ? &model->children()[i] : nullptr;
    LANEWISE_LET(
        child, own != nullptr && type.id() == TypeId::kDictionary
                   ? *own
                   : nulls_of(type.fields()[i].type, own, null_child_rows(type, i, length), pool));
    parts.children.push_back(std::move(child));
  }
  if (is_union(type.id()) && length > 0) {
    if (type.fields().empty()) {
      return failure(ErrorCode::kInvalid, "a union of no fields has no null");
    }
    std::memset(fresh<int8_t>(parts.buffers[0]), type.type_ids()[0], length);
  }
  if (type.id() == TypeId::kRunEndEncoded && length > 0) {
    ArrayData& ends = parts.children[0].data(Unchecked());
    LANEWISE_TRY(check_position(type, slot_width(ends.type), length));
    store_position(ends.values, slot_width(ends.type), 0, length);
    ends.validity = {};
  }
  return assemble(std::move(parts));
}

}  // namespace

Result<Array> nulls_like(const Array& model, size_t length, MemoryPool* pool) {
  return nulls_of(model.type(), &model, length, pool);
}

Failure inexact_element(size_t row, const DataType& type) {
  return failure_at(row, ErrorCode::kInexact, "type ", type, " cannot hold the value");
}

Result<Array> allocate_flat(DataType type, size_t length, bool nullable, MemoryPool* pool) {
  ArrayData data{std::move(type)};
  LANEWISE_TRY(allocate_values(data, length, pool));
  if (nullable) LANEWISE_TRY(allocate_into(data.validity, length, pool));
  return Result<Array>(tl::in_place, Unchecked(), std::move(data));
}

Result<Array> make_bytes(DataType type, Texts values, MemoryPool* pool) {
  LANEWISE_TRY(type.validate());
  ArrayParts parts{std::move(type), values.size()};
  if (!std::ranges::all_of(values, [](const auto& value) { return value.has_value(); })) {
    LANEWISE_LET(validity, allocate_bitmap(values.size(), pool));
    for (size_t row = 0; row < values.size(); ++row) {
      validity.mutable_bits().set(row, values[row].has_value());
    }
    parts.validity = std::move(validity);
  }
  LANEWISE_LET(first, zeros(bytes_needed(parts.type, 0, values.size()), pool));
  parts.buffers.push_back(std::move(first));
  LANEWISE_TRY(parts.type.layout() == Layout::kFixedBytes ? fill_fixed(parts, values)
                                                          : fill_variable(parts, values, pool));
  return Array::make(std::move(parts), pool);
}

}  // namespace detail

Result<Array> make_nulls(const DataType& type, size_t length, MemoryPool* pool) {
  LANEWISE_TRY(type.validate());
  return detail::nulls_of(length > 0 ? detail::type_with_nulls(type) : type, nullptr, length, pool);
}

Result<Scalar> Scalar::null_of(const DataType& type, MemoryPool* pool) {
  LANEWISE_LET(row, make_nulls(type, 1, pool));
  return Result<Scalar>(tl::in_place, detail::Unchecked(), std::move(row));
}

Array Scalar::decoded() const {
  if (!is_null()) {
    const detail::Slot slot = detail::plain_slot(row_);
    return slot.array->slice(slot.row, 1);
  }
  const Array* values = &row_;
  while (is_encoded(values->type().id())) values = &values->children().back();
  return values->slice(0, 0);
}

Result<Scalar> Scalar::at(const Array& array, size_t row) {
  if (row >= array.length()) {
    return detail::failure_at(row, ErrorCode::kIndexOutOfRange, "an array of ", array.length(),
                              " rows has no value");
  }
  return Result<Scalar>(tl::in_place, detail::Unchecked(), array.slice(row, 1));
}

}  // namespace lanewise
