#include "lanewise/array/data_type.h"

#include <algorithm>

#include "array/retype.h"

namespace lanewise {

namespace {

using detail::TypeDetails;

TypeDetails union_details(std::vector<Field> fields, std::vector<int8_t> type_ids) {
  std::vector<int8_t> by_type_id(256, -1);
  for (size_t i = 0; i < type_ids.size(); ++i) {
    by_type_id[static_cast<uint8_t>(type_ids[i])] = static_cast<int8_t>(i);
  }
  return {std::move(fields), std::move(type_ids), std::move(by_type_id)};
}

}  // namespace

DataType::DataType(TypeId id, TypeDetails details) : id_(id), details_(std::move(details)) {}

const TypeDetails& DataType::details() const {
  if (details_) return *details_;
  static const TypeDetails none;
  return none;
}

DataType DataType::decimal(TypeId id, int precision, int32_t scale) {
  DataType type(id);
  type.precision_ = static_cast<uint8_t>(std::clamp(precision, 0, 255));
  type.size_or_scale_ = scale;
  return type;
}

DataType DataType::decimal32(int precision, int32_t scale) {
  return decimal(TypeId::kDecimal32, precision, scale);
}
DataType DataType::decimal64(int precision, int32_t scale) {
  return decimal(TypeId::kDecimal64, precision, scale);
}
DataType DataType::decimal128(int precision, int32_t scale) {
  return decimal(TypeId::kDecimal128, precision, scale);
}
DataType DataType::decimal256(int precision, int32_t scale) {
  return decimal(TypeId::kDecimal256, precision, scale);
}

DataType DataType::time(TimeUnit unit) {
  DataType type(unit <= TimeUnit::kMillisecond ? TypeId::kTime32 : TypeId::kTime64);
  type.unit_ = unit;
  return type;
}

DataType DataType::timestamp(TimeUnit unit, std::string zone) {
  DataType type = zone.empty() ? DataType(TypeId::kTimestamp)
                               : DataType(TypeId::kTimestamp, {.zone = std::move(zone)});
  type.unit_ = unit;
  return type;
}

DataType DataType::duration(TimeUnit unit) {
  DataType type(TypeId::kDuration);
  type.unit_ = unit;
  return type;
}

DataType DataType::fixed_size_binary(int32_t bytes) {
  DataType type(TypeId::kFixedSizeBinary);
  type.size_or_scale_ = bytes;
  return type;
}

DataType DataType::list(Field item, TypeId kind) { return {kind, {.fields = {std::move(item)}}}; }

DataType DataType::fixed_size_list(Field item, int32_t size) {
  DataType type = list(std::move(item), TypeId::kFixedSizeList);
  type.size_or_scale_ = size;
  return type;
}

DataType DataType::map(Field entries, bool keys_sorted) {
  entries.nullable = false;
  if (const std::span pair = entries.type.fields(); pair.size() == 2) {
    entries.type = detail::with_field_as(entries.type, 0, pair[0].type, false);
  }
  return {TypeId::kMap, {.fields = {std::move(entries)}, .is_ordered = keys_sorted}};
}

DataType DataType::struct_(std::vector<Field> fields) {
  return {TypeId::kStruct, {.fields = std::move(fields)}};
}

DataType DataType::sparse_union(std::vector<Field> fields, std::vector<int8_t> type_ids) {
  return {TypeId::kSparseUnion, union_details(std::move(fields), std::move(type_ids))};
}

DataType DataType::dense_union(std::vector<Field> fields, std::vector<int8_t> type_ids) {
  return {TypeId::kDenseUnion, union_details(std::move(fields), std::move(type_ids))};
}

DataType DataType::dictionary(DataType keys, Field values, bool ordered) {
  return {TypeId::kDictionary,
          {.fields = {std::move(values)}, .key_type = keys.id(), .is_ordered = ordered}};
}

DataType DataType::run_end_encoded(Field run_ends, Field values) {
  run_ends.nullable = false;
  return {TypeId::kRunEndEncoded, {.fields = {std::move(run_ends), std::move(values)}}};
}

DataType DataType::extension(DataType storage, std::string name, std::string metadata) {
  TypeDetails details = storage.details();
  details.extension_name = std::move(name);
  details.extension_metadata = std::move(metadata);
  storage.details_ = detail::Shared<TypeDetails>(std::move(details));
  return storage;
}

DataType DataType::with_fields(std::vector<Field> fields) const {
  TypeDetails changed = details();
  changed.fields = std::move(fields);
  DataType type = *this;
  type.details_ = detail::Shared<TypeDetails>(std::move(changed));
  return type;
}

std::string_view DataType::zone() const { return details().zone; }
std::span<const int8_t> DataType::type_ids() const { return details().type_ids; }
bool DataType::is_ordered() const { return details().is_ordered; }
std::string_view DataType::extension_name() const { return details().extension_name; }
std::string_view DataType::extension_metadata() const { return details().extension_metadata; }

int DataType::field_of(int8_t type_id) const {
  const std::vector<int8_t>& fields = details().fields_by_type_id;
  return fields.empty() ? -1 : fields[static_cast<uint8_t>(type_id)];
}

bool DataType::equals(const DataType& other, bool names_count) const {
  if (id_ != other.id_ || unit_ != other.unit_ || precision_ != other.precision_ ||
      size_or_scale_ != other.size_or_scale_) {
    return false;
  }
  if (details_.hold().get() == other.details_.hold().get()) return true;
  const TypeDetails& a = details();
  const TypeDetails& b = other.details();
  names_count = names_count && (id_ == TypeId::kStruct || is_union(id_));
  const auto same_field = [&](const Field& x, const Field& y) {
    return x.type.equals(y.type, id_ != TypeId::kMap) && (!names_count || x.name == y.name);
  };
  return a.type_ids == b.type_ids && a.key_type == b.key_type && a.is_ordered == b.is_ordered &&
         a.zone == b.zone && a.extension_name == b.extension_name &&
         a.extension_metadata == b.extension_metadata &&
         std::ranges::equal(a.fields, b.fields, same_field);
}

}  // namespace lanewise
