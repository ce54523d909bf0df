#include "support/generate.h"

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace lanewise::test {
namespace {

/// Bits of an integer of `width` bits: small, near a power of two, of any magnitude, or any at all.
uint64_t random_integer(Random& random, size_t width) {
  const uint64_t nudge = random.below(5) - 2;
  const uint64_t word = random.next();
  switch (random.below(6)) {
    case 0:
      return nudge;
    case 1:
      return (uint64_t{1} << (width - 1)) + nudge;
    case 2:
      return (uint64_t{1} << random.below(width)) + nudge;
    case 3:
      return word;
    default:
      return static_cast<uint64_t>(static_cast<int64_t>(word) >> (63 - random.below(width)));
  }
}

/// Bits of a float: zeros, subnormals, infinities and NaNs of both signs as often as plain numbers.
uint64_t random_float(Random& random, size_t width) {
  const size_t fraction_bits = width == 16 ? 10 : (width == 32 ? 23 : 52);
  const uint64_t top = (uint64_t{1} << (width - 1 - fraction_bits)) - 1;
  const uint64_t ones = (uint64_t{1} << fraction_bits) - 1;
  const uint64_t sign = random.below(2);
  const auto exponent = random.pick<uint64_t>(
      {0, top, top - 1, top / 2, top / 2 + random.below(8), random.below(top)});
  const auto fraction = random.pick<uint64_t>({0, 0, 1, ones, ones / 2 + 1, random.next() & ones});
  return sign << (width - 1) | exponent << fraction_bits | fraction;
}

Value random_fixed(Random& random, ValueType type) {
  const size_t width = width_of(type);
  if (is_integer(type)) return Value::of_bits(type, random_integer(random, 8 * width));
  if (is_float(type)) return Value::of_bits(type, random_float(random, 8 * width));
  // Parts that often tie, so that the later ones decide.
  Value value = load_value(type, std::array<uint8_t, 32>{}.data());
  const size_t part_width =
      type == ValueType::kDayTime || type == ValueType::kMonthDayNano ? 32 : 64;
  for (Value& part : value.items) {
    part.bits = random.one_in(3) ? random_integer(random, part_width) : 0 - random.below(2);
  }
  std::array<uint8_t, 32> memory{};
  store_value(type, value, memory.data());
  return load_value(type, memory.data());
}

/// A shared prefix that ends near a word, a view's inline bytes or a vector, then a few characters.
Value random_bytes(Random& random, const DataType& type) {
  using namespace std::string_view_literals;
  constexpr std::string_view kPrefix =
      "https://example.org/a/long/path/that/many/rows/have/in/common/index.html";
  constexpr std::array kText{
      "a"sv, "b"sv, "z"sv, "\0"sv, "\x7F"sv, "\xC3\xA9"sv, "\xF0\x9F\x98\x80"sv};
  constexpr std::array kBinary{"a"sv, "b"sv, "\0"sv, "\x01"sv, "\x7F"sv, "\x80"sv, "\xFF"sv};
  const bool is_fixed = type.id() == TypeId::kFixedSizeBinary;
  size_t shared = random.pick({0, 0, 0, 2, 3, 6, 7, 10, 11, 15, 30, 63});
  if (is_fixed) shared = random.below(type.fixed_size() + 1);
  std::string bytes(kPrefix.substr(0, shared));
  const size_t count =
      is_fixed ? type.fixed_size() - bytes.size() : random.pick({0, 1, 1, 2, 3, 9});
  for (size_t i = 0; i < count; ++i) bytes += random.pick(is_string(type.id()) ? kText : kBinary);
  return Value::of_bytes(std::move(bytes));
}

Value random_item(Random& random, const Field& field) {
  if (field.nullable && random.one_in(6)) return {};
  if (!random.one_in(2)) return random_value(random, field.type);
  Random one_of_few(random.below(2));
  return random_value(one_of_few, field.type);
}

/// `value` with one part changed or, where its type allows, the last one dropped.
Value nudged(Random& random, const DataType& type, Value value) {
  const TypeId id = type.id();
  if (value.items.empty() || !(is_list(id) || id == TypeId::kStruct)) {
    return random_value(random, type);
  }
  if (is_list(id) && id != TypeId::kFixedSizeList && random.one_in(3)) {
    value.items.pop_back();
    return value;
  }
  const size_t part = random.below(value.items.size());
  value.items[part] = random_item(random, type.fields()[is_list(id) ? 0 : part]);
  return value;
}

size_t random_null_percent(Random& random) { return random.pick({0, 0, 0, 1, 15, 15, 50, 98}); }

}  // namespace

Value random_value(Random& random, const DataType& type) {
  const TypeId id = type.id();
  const auto fields = type.fields();
  if (id == TypeId::kNull) return {};
  if (id == TypeId::kBoolean) return Value::of_bool(random.one_in(2));
  if (type.layout() == Layout::kPrimitive) return random_fixed(random, type.value_type());
  if (is_bytes(id)) return random_bytes(random, type);
  if (id == TypeId::kRunEndEncoded) return random_value(random, fields[1].type);
  if (id == TypeId::kDictionary) {
    // So few distinct values that the keys can address those of several arrays.
    Random one_of_few(random.below(width_of(value_type_of(type.key_type())) == 1 ? 16 : 300));
    return random_value(one_of_few, fields[0].type);
  }
  if (is_union(id)) {
    const size_t field = random.below(fields.size());
    const Value value = random_value(random, fields[field].type);
    return value.is_null() ? value
                           : Value::of_items({Value::of_signed(type.type_ids()[field]), value});
  }
  size_t count = id == TypeId::kStruct ? fields.size() : type.fixed_size();
  if (is_list(id) && id != TypeId::kFixedSizeList) {
    count = random.one_in(40) ? random.below(40) : random.below(4);
  }
  Rows items;
  for (size_t i = 0; i < count; ++i) {
    items.push_back(random_item(random, fields[is_list(id) ? 0 : i]));
  }
  return Value::of_items(std::move(items));
}

Rows random_rows(Random& random, const DataType& type, size_t length,
                 std::optional<size_t> null_percent) {
  const size_t nulls = null_percent ? *null_percent : random_null_percent(random);
  const size_t repeats = random.pick({0, 10, 60});
  Rows rows;
  rows.reserve(length);
  while (rows.size() < length) {
    if (random.percent(nulls)) {
      rows.emplace_back();
    } else if (!rows.empty() && random.percent(repeats)) {
      rows.push_back(random.one_in(2) ? rows.back() : random.pick(rows));
    } else {
      rows.push_back(random_value(random, type));
    }
  }
  return rows;
}

Rows random_mask(Random& random, size_t length, std::optional<size_t> null_percent) {
  const size_t nulls = null_percent ? *null_percent : random_null_percent(random);
  const size_t stretch = random.pick({50, 300, 3000, 100'000});
  size_t trues = 0;
  Rows rows;
  rows.reserve(length);
  for (size_t row = 0; row < length; ++row) {
    if (row % stretch == 0) trues = random.pick({0, 1, 10, 50, 50, 90, 99, 100});
    rows.push_back(random.percent(nulls) ? Value() : Value::of_bool(random.percent(trues)));
  }
  return rows;
}

Rows similar_rows(Random& random, const DataType& type, Rows rows) {
  const size_t nulls = random_null_percent(random);
  for (Value& row : rows) {
    if (random.percent(nulls)) {
      row = {};
    } else if (row.is_null()) {
      row = random_value(random, type);
    } else if (random.one_in(2)) {
      row = nudged(random, type, std::move(row));
    }
  }
  return rows;
}

Array random_array(Random& random, const DataType& type, size_t length, const Encoding& encoding) {
  const Rows rows = random_rows(random, type, length);
  return encode(random, type, rows, encoding);
}

}  // namespace lanewise::test
