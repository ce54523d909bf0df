#include "interop/format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "base/errors.h"
#include "lanewise/base/memory.h"

namespace lanewise::detail {
namespace {

using enum TypeId;

struct Format {
  std::string_view prefix;
  TypeId id;
};

// No prefix begins another. Parameters follow it.
constexpr auto kFormats = std::to_array<Format>({
    {"n", kNull},
    {"b", kBoolean},
    {"c", kInt8},
    {"C", kUInt8},
    {"s", kInt16},
    {"S", kUInt16},
    {"i", kInt32},
    {"I", kUInt32},
    {"l", kInt64},
    {"L", kUInt64},
    {"e", kFloat16},
    {"f", kFloat32},
    {"g", kFloat64},
    {"z", kBinary},
    {"Z", kLargeBinary},
    {"vz", kBinaryView},
    {"u", kString},
    {"U", kLargeString},
    {"vu", kStringView},
    {"w:", kFixedSizeBinary},
    {"d:", kDecimal128},
    {"tdD", kDate32},
    {"tdm", kDate64},
    {"tt", kTime32},
    {"tt", kTime64},
    {"ts", kTimestamp},
    {"tD", kDuration},
    {"tiM", kIntervalMonths},
    {"tiD", kIntervalDayTime},
    {"tin", kIntervalMonthDayNano},
    {"+l", kList},
    {"+L", kLargeList},
    {"+vl", kListView},
    {"+vL", kLargeListView},
    {"+w:", kFixedSizeList},
    {"+s", kStruct},
    {"+m", kMap},
    {"+us:", kSparseUnion},
    {"+ud:", kDenseUnion},
    {"+r", kRunEndEncoded},
});

constexpr std::string_view kUnits = "smun";

/// Integers between commas, or nothing if `list` is anything else.
template <class T>
std::optional<std::vector<T>> parse_integers(std::string_view list) {
  std::vector<T> values;
  const char* end = list.data() + list.size();
  for (const char* next = list.data(); next != end;) {
    if (!values.empty() && *next++ != ',') return std::nullopt;
    const auto [stop, error] = std::from_chars(next, end, values.emplace_back());
    if (error != std::errc()) return std::nullopt;
    next = stop;
  }
  return values;
}

std::optional<DataType> parse_decimal(std::string_view parameters) {
  const auto numbers = parse_integers<int32_t>(parameters).value_or(std::vector<int32_t>());
  if (numbers.size() != 2 && numbers.size() != 3) return std::nullopt;
  switch (numbers.size() == 3 ? numbers[2] : 128) {
    case 32:
      return DataType::decimal32(numbers[0], numbers[1]);
    case 64:
      return DataType::decimal64(numbers[0], numbers[1]);
    case 128:
      return DataType::decimal128(numbers[0], numbers[1]);
    case 256:
      return DataType::decimal256(numbers[0], numbers[1]);
    default:
      return std::nullopt;
  }
}

std::optional<DataType> parse_temporal(TypeId id, std::string_view parameters) {
  const size_t index = parameters.empty() ? std::string_view::npos : kUnits.find(parameters[0]);
  if (index == std::string_view::npos) return std::nullopt;
  const auto unit = static_cast<TimeUnit>(index);
  parameters.remove_prefix(1);
  if (id == kTimestamp) {
    if (!parameters.starts_with(':')) return std::nullopt;
    return DataType::timestamp(unit, std::string(parameters.substr(1)));
  }
  if (!parameters.empty()) return std::nullopt;
  return id == kDuration ? DataType::duration(unit) : DataType::time(unit);
}

/// `fields` are as many as the type takes.
std::optional<DataType> parse_type(TypeId id, std::string_view parameters,
                                   std::vector<Field> fields, bool keys_sorted) {
  if (id == kDecimal128) return parse_decimal(parameters);
  if (id >= kTime32 && id <= kDuration) return parse_temporal(id, parameters);
  if (id == kFixedSizeBinary || id == kFixedSizeList) {
    const auto size = parse_integers<int32_t>(parameters);
    if (!size || size->size() != 1) return std::nullopt;
    if (id == kFixedSizeBinary) return DataType::fixed_size_binary(size->front());
    return DataType::fixed_size_list(std::move(fields[0]), size->front());
  }
  if (is_union(id)) {
    auto ids = parse_integers<int8_t>(parameters);
    if (!ids) return std::nullopt;
    return (id == kDenseUnion ? DataType::dense_union : DataType::sparse_union)(std::move(fields),
                                                                                std::move(*ids));
  }
  if (!parameters.empty()) return std::nullopt;
  if (id == kStruct) return DataType::struct_(std::move(fields));
  if (id == kMap) return DataType::map(std::move(fields[0]), keys_sorted);
  if (is_list(id)) return DataType::list(std::move(fields[0]), id);
  if (id == kRunEndEncoded) {
    return DataType::run_end_encoded(std::move(fields[0]), std::move(fields[1]));
  }
  return id;
}

}  // namespace

Result<DataType> parse_format(std::string_view format, std::vector<Field> fields,
                              bool keys_sorted) {
  const auto* known =
      std::ranges::find_if(kFormats, [&](const Format& f) { return format.starts_with(f.prefix); });
  if (known == kFormats.end()) return failure(ErrorCode::kInvalid, "unknown format '", format, "'");
  const TypeId id = known->id;
  const size_t children = id == kRunEndEncoded ? 2 : (is_list(id) ? 1 : 0);
  if (id != kStruct && !is_union(id) && fields.size() != children) {
    return failure(ErrorCode::kInvalid, "format '", format, "' takes ", children, " children, got ",
                   fields.size());
  }
  std::optional<DataType> type =
      parse_type(id, format.substr(known->prefix.size()), std::move(fields), keys_sorted);
  if (!type) return failure(ErrorCode::kInvalid, "malformed format '", format, "'");
  return std::move(*type);
}

std::string format_of(const DataType& type) {
  const TypeId id = type.id() == kDictionary ? type.key_type() : type.id();
  if (is_decimal(id)) {
    const std::string bits = id == kDecimal128 ? "" : text(",", 8 * width_of(type.value_type()));
    return text("d:", type.precision(), ",", type.scale(), bits);
  }
  std::string format(std::ranges::find(kFormats, id, &Format::id)->prefix);
  if (id >= kTime32 && id <= kDuration) format += kUnits[static_cast<size_t>(type.unit())];
  if (id == kTimestamp) format += text(":", type.zone());
  if (id == kFixedSizeBinary || id == kFixedSizeList) format += text(type.fixed_size());
  for (const int8_t type_id : type.type_ids()) {
    format += text(format.back() == ':' ? "" : ",", int{type_id});
  }
  return format;
}

// A count, then each key and each value after its length; all three are native int32.
Result<Metadata> decode_metadata(const char* encoded) {
  Metadata metadata;
  if (encoded == nullptr) return metadata;
  const auto read_size = [&] {
    return load<int32_t>(std::exchange(encoded, encoded + sizeof(int32_t)));
  };
  const auto read_text = [&](std::string& out) {
    const int32_t size = read_size();
    if (size >= 0) out.assign(std::exchange(encoded, encoded + size), static_cast<size_t>(size));
    return size >= 0;
  };
  int32_t count = read_size();
  for (; count > 0; --count) {
    auto& [key, value] = metadata.emplace_back();
    if (!read_text(key) || !read_text(value)) break;
  }
  if (count != 0) return fail(ErrorCode::kInvalid, "the metadata has a negative count or length");
  return metadata;
}

std::string encode_metadata(const Metadata& metadata) {
  std::string encoded;
  const auto write_size = [&](size_t size) {
    encoded.resize(encoded.size() + sizeof(int32_t));
    store(&encoded[encoded.size() - sizeof(int32_t)], 0, static_cast<int32_t>(size));
  };
  write_size(metadata.size());
  for (const auto& [key, value] : metadata) {
    write_size(key.size());
    encoded += key;
    write_size(value.size());
    encoded += value;
  }
  return encoded;
}

std::string_view value_of(const Metadata& metadata, std::string_view key) {
  const auto found = std::ranges::find(metadata, key, &Metadata::value_type::first);
  return found == metadata.end() ? std::string_view() : found->second;
}

}  // namespace lanewise::detail
