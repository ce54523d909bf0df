#include "support/types.h"

#include <string>
#include <utility>

namespace lanewise::test {
namespace {

using enum TypeId;

Types joined(Types types, const Types& more) {
  types.insert(types.end(), more.begin(), more.end());
  return types;
}

std::vector<Field> random_fields(Random& random, size_t count, size_t depth) {
  std::vector<Field> fields;
  for (size_t i = 0; i < count; ++i) {
    fields.push_back({std::string(1, static_cast<char>('a' + i)), random_type(random, depth)});
  }
  return fields;
}

DataType random_union(Random& random, size_t depth) {
  // Not ascending, so that an order by position differs from the order by id.
  std::vector<int8_t> ids{5, 127, 0};
  ids.resize(random.between(1, 3));
  std::vector<Field> fields = random_fields(random, ids.size(), depth);
  return random.one_in(2) ? DataType::sparse_union(fields, ids)
                          : DataType::dense_union(fields, ids);
}

TypeId random_list_kind(Random& random) {
  return random.pick({kList, kLargeList, kListView, kLargeListView});
}

DataType other_layout(Random& random, const DataType& type) {
  const TypeId id = type.id();
  if (is_encoded(id)) return other_layout(random, type.fields().back().type);
  if (is_string(id)) return random.pick({kString, kLargeString, kStringView});
  if (is_binary(id)) return random.pick({kBinary, kLargeBinary, kBinaryView});
  if (id == kTimestamp && !type.zone().empty()) {
    return DataType::timestamp(type.unit(), "Asia/Tokyo");
  }
  if (id == kDecimal128) return DataType::decimal128(30, type.scale());
  if (is_list(id) && id != kMap) {
    DataType item = comparable_type(random, type.fields()[0].type);
    return list_of(std::move(item), random_list_kind(random));
  }
  if (id != kStruct) return type;
  std::vector<Field> fields(type.fields().begin(), type.fields().end());
  for (Field& field : fields) field.type = comparable_type(random, field.type);
  return DataType::struct_(std::move(fields));
}

}  // namespace

const Types& integer_types() {
  static const Types types{kInt8, kInt16, kInt32, kInt64, kUInt8, kUInt16, kUInt32, kUInt64};
  return types;
}

const Types& number_types() {
  static const Types types = joined(integer_types(), {kFloat32, kFloat64});
  return types;
}

const Types& value_types() {
  static const Types types =
      joined(number_types(), {kFloat16, DataType::decimal128(38, 2), DataType::decimal256(76, 5),
                              kIntervalDayTime, kIntervalMonthDayNano});
  return types;
}

const Types& flat_types() {
  static const Types types =
      joined(value_types(), {kBoolean,
                             DataType::decimal32(7, 3),
                             DataType::decimal64(18, 0),
                             kDate32,
                             kDate64,
                             DataType::time(TimeUnit::kMillisecond),
                             DataType::time(TimeUnit::kNanosecond),
                             DataType::timestamp(TimeUnit::kSecond),
                             DataType::timestamp(TimeUnit::kMicrosecond, "UTC"),
                             DataType::duration(TimeUnit::kMillisecond),
                             kIntervalMonths,
                             DataType::fixed_size_binary(0),
                             DataType::fixed_size_binary(3),
                             DataType::fixed_size_binary(16),
                             DataType::fixed_size_binary(21),
                             kBinary,
                             kLargeBinary,
                             kBinaryView,
                             kString,
                             kLargeString,
                             kStringView,
                             kNull});
  return types;
}

const Types& all_types() {
  static const std::vector<Field> fields{{"a", kInt32}, {"b", kString}};
  static const Types types =
      joined(flat_types(),
             {list_of(kInt32), list_of(kString, kLargeList), list_of(kFloat64, kListView),
              list_of(kBoolean, kLargeListView), DataType::fixed_size_list({"item", kInt16}, 3),
              map_of(kString, kInt64), DataType::struct_(fields), DataType::struct_({}),
              DataType::sparse_union(fields, {7, 2}), DataType::dense_union(fields, {7, 2}),
              dictionary_of(kString), dictionary_of(kFloat32, kUInt8), runs_of(kInt64),
              runs_of(kStringView, kInt64),
              DataType::extension(DataType::fixed_size_binary(16), "arrow.uuid")});
  return types;
}

DataType random_type(Random& random, size_t depth) {
  if (depth == 0 || random.one_in(5)) return random.pick(flat_types());
  const size_t kind = random.below(9);
  if (kind < 2) return DataType::struct_(random_fields(random, random.between(1, 3), depth - 1));
  if (kind == 2) return random_union(random, depth - 1);
  DataType inner = random_type(random, depth - 1);
  if (kind == 3) {
    return DataType::fixed_size_list({"item", inner}, static_cast<int32_t>(random.below(4)));
  }
  if (kind == 4) return map_of(random.pick({kInt32, kString, kFloat64}), inner);
  if (kind == 5) return dictionary_of(inner, random.pick(integer_types()).id());
  if (kind == 6) return runs_of(inner, random.pick({kInt16, kInt32, kInt64}));
  return list_of(inner, random_list_kind(random));
}

DataType comparable_type(Random& random, const DataType& type) {
  DataType plain = other_layout(random, type);
  if (random.one_in(4)) return dictionary_of(plain, random.pick({kInt32, kUInt32, kInt64}));
  return random.one_in(4) ? runs_of(plain) : plain;
}

DataType list_of(DataType item, TypeId kind) {
  return DataType::list({"item", std::move(item)}, kind);
}

DataType map_of(DataType key, DataType value) {
  return DataType::map(
      {"entries", DataType::struct_({{"key", std::move(key), false}, {"value", std::move(value)}}),
       false});
}

DataType dictionary_of(DataType values, TypeId keys) {
  return DataType::dictionary(keys, {"", std::move(values)});
}

DataType runs_of(DataType values, TypeId run_ends) {
  return DataType::run_end_encoded({"run_ends", run_ends, false}, {"values", std::move(values)});
}

}  // namespace lanewise::test
