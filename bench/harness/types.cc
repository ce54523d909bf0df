#include "harness/types.h"

namespace lanewise::bench {

using enum TypeId;

std::vector<NumberType> number_types() {
  return {{"i8", kInt8},     {"i16", kInt16},  {"i32", kInt32},  {"i64", kInt64},
          {"u8", kUInt8},    {"u16", kUInt16}, {"u32", kUInt32}, {"u64", kUInt64},
          {"f32", kFloat32}, {"f64", kFloat64}};
}

std::vector<NamedColumn> every_type() {
  std::vector<NamedColumn> types;
  for (const auto& [name, id] : number_types()) types.push_back({name, numbers(id), true});
  const std::string prefix = "warehouse/events/year=2024/month=06/part";
  const std::vector<NamedColumn> others = {
      {"bool", booleans(), true},
      {"f16", numbers(kFloat16), true},
      {"decimal128", numbers(DataType::decimal128(38, 2)), true},
      {"decimal256", numbers(DataType::decimal256(76, 2)), true},
      {"utf8", strings()},
      {"large_utf8", strings(kLargeString)},
      {"view", strings(kStringView)},
      {"utf8_prefix", strings(kString, 4, 20, prefix)},
      {"view_prefix", strings(kStringView, 4, 20, prefix)},
      {"fixed16", strings(DataType::fixed_size_binary(16), 16, 16)},
      {"dictionary", dictionary(strings(), 50)},
      {"runs", runs(numbers(kInt64), 32)},
      {"list", lists(numbers(kInt32), 8)},
      {"struct", structs({numbers(kInt32, 0, 99), numbers(kInt64)})},
  };
  types.insert(types.end(), others.begin(), others.end());
  return types;
}

}  // namespace lanewise::bench
