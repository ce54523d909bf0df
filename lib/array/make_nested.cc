#include "lanewise/array/make_nested.h"

#include <algorithm>
#include <numeric>

#include "array/offsets.h"
#include "array/rows.h"
#include "base/errors.h"

namespace lanewise {
namespace {

using detail::failure;
using detail::typed;

/// A bit for each flag that is true or has a value, or no bitmap if all do.
template <class Flags>
Result<Bitmap> validity_of(const Flags& flags, MemoryPool* pool) {
  if (std::ranges::all_of(flags, [](const auto& flag) { return static_cast<bool>(flag); })) {
    return Bitmap();
  }
  LANEWISE_LET(validity, detail::allocate_bitmap(flags.size(), pool));
  for (size_t row = 0; row < flags.size(); ++row) {
    validity.mutable_bits().set(row, static_cast<bool>(flags[row]));
  }
  return std::move(validity);
}

Field field_for(const Array& child, std::string name) {
  Field field = child.field();
  field.name = std::move(name);
  return field;
}

std::vector<Field> split(NamedArrays named, std::vector<Array>& children) {
  std::vector<Field> fields;
  for (auto& [name, array] : named) {
    fields.push_back(field_for(array, std::move(name)));
    children.push_back(std::move(array));
  }
  return fields;
}

Result<DataType> fixed_list_type(Field item, const ListSizes& sizes, size_t items) {
  const size_t size = sizes.empty() ? 0 : items / sizes.size();
  const bool even =
      std::ranges::all_of(sizes, [&](auto each) { return each.value_or(size) == size; });
  if (!even || size * sizes.size() != items || size > INT32_MAX) {
    return failure(ErrorCode::kInvalid, sizes.size(), " fixed-size lists must share ", items,
                   " items equally");
  }
  return DataType::fixed_size_list(std::move(item), static_cast<int32_t>(size));
}

Result<Array> make_lists(const DataType& type, Array items, const ListSizes& sizes,
                         MemoryPool* pool) {
  LANEWISE_LET(validity, validity_of(sizes, pool));
  ArrayParts parts{type, sizes.size(), 0, std::move(validity)};
  if (const size_t width = detail::slot_width(type); width > 0) {
    LANEWISE_TRY(detail::check_position(type, width, items.length()));
    for (size_t i = 0; i < detail::fixed_buffer_count(type.layout()); ++i) {
      LANEWISE_LET(buffer, Buffer::allocate((sizes.size() + 1) * width, pool));
      parts.buffers.push_back(std::move(buffer));
    }
    size_t end = 0;
    for (size_t row = 0; row <= sizes.size(); ++row) {
      const size_t size = row < sizes.size() ? sizes[row].value_or(0) : 0;
      detail::store_position(parts.buffers[0], width, row, end);
      if (parts.buffers.size() > 1) detail::store_position(parts.buffers[1], width, row, size);
      end = detail::saturating_sum(end, size);
    }
    if (end != items.length()) {
      return failure(ErrorCode::kInvalid, "the sizes add up to ", end, ", but there are ",
                     items.length(), " items");
    }
  }
  parts.children.push_back(std::move(items));
  return Array::make(std::move(parts), pool);
}

}  // namespace

Result<ListArray> make_list(Array items, const ListSizes& sizes, TypeId kind, MemoryPool* pool) {
  if (!is_list(kind) || kind == TypeId::kMap) return detail::not_a(kind, "list");
  Field item = field_for(items, "item");
  LANEWISE_LET(type, kind == TypeId::kFixedSizeList
                         ? fixed_list_type(std::move(item), sizes, items.length())
                         : DataType::list(std::move(item), kind));
  return typed<ListArray>(make_lists(type, std::move(items), sizes, pool));
}

Result<ListArray> make_map(Array keys, Array values, const ListSizes& sizes, MemoryPool* pool) {
  LANEWISE_LET(entries, make_struct({{"key", std::move(keys)}, {"value", std::move(values)}}));
  const DataType type = DataType::map({"entries", entries.type()});
  return typed<ListArray>(make_lists(type, std::move(entries), sizes, pool));
}

Result<StructArray> make_struct(NamedArrays columns, const std::vector<bool>& valid,
                                MemoryPool* pool) {
  ArrayParts parts{{},
                   valid.empty() && !columns.empty() ? columns[0].second.length() : valid.size()};
  for (const auto& [name, column] : columns) {
    if (column.length() != parts.length) {
      return failure(ErrorCode::kLengthMismatch, "column '", name, "' has ", column.length(),
                     " rows, not ", parts.length);
    }
  }
  LANEWISE_LET(validity, validity_of(valid, pool));
  parts.validity = std::move(validity);
  parts.type = DataType::struct_(split(std::move(columns), parts.children));
  return typed<StructArray>(Array::make(std::move(parts), pool));
}

Result<UnionArray> make_union(NamedArrays fields, const std::vector<int8_t>& type_ids, TypeId kind,
                              MemoryPool* pool) {
  if (!is_union(kind)) return detail::not_a(kind, "union");
  ArrayParts parts{{}, type_ids.size()};
  std::vector<int8_t> ids(fields.size());
  std::iota(ids.begin(), ids.end(), int8_t{0});
  const auto type_of = kind == TypeId::kDenseUnion ? DataType::dense_union : DataType::sparse_union;
  parts.type = type_of(split(std::move(fields), parts.children), std::move(ids));

  LANEWISE_LET(id_buffer, Buffer::copy_of(type_ids.data(), type_ids.size(), pool));
  parts.buffers.push_back(std::move(id_buffer));
  if (kind == TypeId::kDenseUnion) {
    LANEWISE_TRY(detail::check_position(parts.type, sizeof(int32_t), type_ids.size()));
    LANEWISE_LET(offsets, detail::allocate_slots<int32_t>(type_ids.size(), pool));
    std::array<int32_t, 256> next{};
    std::ranges::transform(type_ids, detail::fresh<int32_t>(offsets),
                           [&](int8_t id) { return next[static_cast<uint8_t>(id)]++; });
    parts.buffers.push_back(std::move(offsets));
  }
  return typed<UnionArray>(Array::make(std::move(parts), pool));
}

Result<DictionaryArray> make_dictionary(const Array& keys, Array values) {
  if (!is_integer(keys.type().id())) return detail::not_a(keys.type(), "integer");
  ArrayParts parts = detail::parts_of(keys);
  parts.type = DataType::dictionary(keys.type(), {"", values.type()});
  parts.children.push_back(std::move(values));
  return typed<DictionaryArray>(Array::make(std::move(parts)));
}

Result<RunEndArray> make_run_ends(Array run_ends, Array values) {
  DataType type =
      DataType::run_end_encoded(field_for(run_ends, "run_ends"), field_for(values, "values"));
  LANEWISE_TRY(type.validate());
  const size_t runs = run_ends.length();
  const size_t length =
      runs == 0 ? 0 : detail::Positions(run_ends, run_ends.type().value_type())[runs - 1];
  return typed<RunEndArray>(
      Array::make({std::move(type), length, 0, {}, {}, {std::move(run_ends), std::move(values)}}));
}

}  // namespace lanewise
