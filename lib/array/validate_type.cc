// Which parameters a type may have.
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/errors.h"
#include "lanewise/array/data_type.h"

namespace lanewise {
namespace {

int most_digits(TypeId decimal) {
  switch (decimal) {
    case TypeId::kDecimal32:
      return 9;
    case TypeId::kDecimal64:
      return 18;
    case TypeId::kDecimal128:
      return 38;
    default:
      return 76;
  }
}

bool has_distinct_type_ids(const DataType& type) {
  const std::span<const int8_t> ids = type.type_ids();
  for (size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] < 0 || type.field_of(ids[i]) != static_cast<int>(i)) return false;
  }
  return ids.size() == type.fields().size();
}

/// What is wrong with `type` itself, or null.
const char* flaw_of(const DataType& type) {
  using enum TypeId;
  const TypeId id = type.id();
  const std::span<const Field> fields = type.fields();
  if (id == kStruct) return nullptr;
  if (is_union(id)) {
    return has_distinct_type_ids(type) ? nullptr : "each field needs its own type id from 0 to 127";
  }
  const size_t field_count = id == kRunEndEncoded ? 2 : (is_list(id) || id == kDictionary ? 1 : 0);
  if (fields.size() != field_count) return "it has the wrong number of fields";
  if (is_decimal(id) && (type.precision() < 1 || type.precision() > most_digits(id))) {
    return "its precision is out of range";
  }
  if (id == kTime64 && type.unit() < TimeUnit::kMicrosecond) return "its unit is too coarse";
  if ((id == kFixedSizeBinary || id == kFixedSizeList) && type.fixed_size() > INT32_MAX) {
    return "its size is negative";
  }
  if (id == kMap && (fields[0].type.id() != kStruct || fields[0].type.fields().size() != 2)) {
    return "its entries must be a struct of a key and a value";
  }
  if (id == kDictionary && !is_integer(type.key_type())) return "its keys must be integers";
  if (id == kRunEndEncoded && (fields[0].type.id() < kInt16 || fields[0].type.id() > kInt64)) {
    return "its run ends must be int16, int32 or int64";
  }
  return nullptr;
}

Status validate_at(const DataType& type, size_t level) {
  if (level > kMaxNesting) {
    return detail::failure(ErrorCode::kInvalid, "the type nests more than ", kMaxNesting,
                           " levels");
  }
  for (const Field& field : type.fields()) LANEWISE_TRY(validate_at(field.type, level + 1));
  if (const char* flaw = flaw_of(type)) {
    return detail::failure(ErrorCode::kInvalid, "type ", type, " is invalid: ", flaw);
  }
  return {};
}

}  // namespace

Status DataType::validate() const { return validate_at(*this, 1); }

}  // namespace lanewise
