#include "support/value.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <ostream>
#include <span>
#include <sstream>
#include <utility>

namespace lanewise::test {
namespace {

using Kind = Value::Kind;

/// One part of a composite fixed-width value.
struct Part {
  ValueType type;
  size_t offset;
};

/// Most significant first. A plain number has none.
std::span<const Part> parts_of(ValueType type) {
  using enum ValueType;
  static constexpr Part kOf128[] = {{kInt64, 8}, {kUInt64, 0}};
  static constexpr Part kOf256[] = {{kInt64, 24}, {kUInt64, 16}, {kUInt64, 8}, {kUInt64, 0}};
  static constexpr Part kOfDayTime[] = {{kInt32, 0}, {kInt32, 4}};
  static constexpr Part kOfMonthDayNano[] = {{kInt32, 0}, {kInt32, 4}, {kInt64, 8}};
  if (type == kInt128) return kOf128;
  if (type == kInt256) return kOf256;
  if (type == kDayTime) return kOfDayTime;
  if (type == kMonthDayNano) return kOfMonthDayNano;
  return {};
}

double half_to_double(uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double magnitude = std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 0) magnitude = std::ldexp(fraction, -24);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 != 0 ? -magnitude : magnitude;
}

Value make(Kind kind, uint64_t bits = 0, size_t width = 0) {
  Value value;
  value.kind = kind;
  value.bits = bits;
  value.width = static_cast<uint8_t>(width);
  return value;
}

}  // namespace

// Out of line, so that no other file has to compile them.
Value::Value() = default;
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

Value Value::of_signed(int64_t number) {
  return make(Kind::kSigned, static_cast<uint64_t>(number));
}
Value Value::of_unsigned(uint64_t number) { return make(Kind::kUnsigned, number); }

Value Value::of_float(double number, size_t width) {
  if (width == 4) return make(Kind::kFloat, std::bit_cast<uint32_t>(static_cast<float>(number)), 4);
  return make(Kind::kFloat, std::bit_cast<uint64_t>(number), 8);
}

Value Value::of_bytes(std::string bytes) {
  Value value = make(Kind::kBytes);
  value.bytes = std::move(bytes);
  return value;
}

Value Value::of_items(std::vector<Value> items) {
  Value value = make(Kind::kSequence);
  value.items = std::move(items);
  return value;
}

Value Value::of_bits(ValueType type, uint64_t bits) {
  const size_t spare = 64 - 8 * width_of(type);
  if (type <= ValueType::kInt64) return of_signed(static_cast<int64_t>(bits << spare) >> spare);
  if (is_integer(type)) return of_unsigned(bits << spare >> spare);
  return make(Kind::kFloat, bits << spare >> spare, width_of(type));
}

Value Value::null_over(Value hidden) {
  if (hidden.is_null()) return hidden;
  Value value;
  value.items.push_back(std::move(hidden));
  return value;
}

bool Value::is_nan() const { return kind == Kind::kFloat && std::isnan(real()); }

__int128_t Value::integer() const {
  return kind == Kind::kSigned ? __int128_t{static_cast<int64_t>(bits)} : __int128_t{bits};
}

double Value::real() const {
  if (width == 2) return half_to_double(bits);
  if (width == 4) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return std::bit_cast<double>(bits);
}

bool operator==(const Value& left, const Value& right) {
  if (left.kind != right.kind) return false;
  if (left.kind == Kind::kSequence) return left.items == right.items;
  if (left.kind == Kind::kBytes) return left.bytes == right.bytes;
  return left.bits == right.bits && left.width == right.width;
}

Value without_nan_payloads(Value value) {
  if (value.is_nan()) value.bits = ~uint64_t{0} >> (65 - 8 * value.width);
  for (Value& item : value.items) item = without_nan_payloads(std::move(item));
  return value;
}

Value load_value(ValueType type, const uint8_t* memory) {
  if (type <= ValueType::kFloat16) {
    uint64_t bits = 0;
    std::memcpy(&bits, memory, width_of(type));
    return Value::of_bits(type, bits);
  }
  Rows items;
  for (const Part part : parts_of(type)) {
    items.push_back(load_value(part.type, memory + part.offset));
  }
  return Value::of_items(std::move(items));
}

void store_value(ValueType type, const Value& value, uint8_t* memory) {
  const std::span<const Part> parts = parts_of(type);
  if (parts.empty()) std::memcpy(memory, &value.bits, width_of(type));
  for (size_t i = 0; i < parts.size(); ++i) {
    store_value(parts[i].type, value.items.at(i), memory + parts[i].offset);
  }
}

std::ostream& operator<<(std::ostream& stream, const Value& value) {
  switch (value.kind) {
    case Kind::kNull:
      return stream << "null";
    case Kind::kSigned:
      return stream << static_cast<int64_t>(value.bits);
    case Kind::kUnsigned:
      return stream << value.bits;
    case Kind::kFloat:
      return stream << value.real() << "(0x" << std::hex << value.bits << std::dec << ")";
    case Kind::kBytes:
      stream << '"';
      for (const char c : value.bytes) {
        if (c >= ' ' && c <= '~') {
          stream << c;
        } else {
          stream << "\\x" << std::hex << int{static_cast<uint8_t>(c)} << std::dec;
        }
      }
      return stream << '"';
    case Kind::kSequence:
      break;
  }
  stream << '[';
  for (size_t i = 0; i < value.items.size(); ++i) stream << (i > 0 ? ", " : "") << value.items[i];
  return stream << ']';
}

std::string to_string(const Value& value) {
  std::ostringstream stream;
  stream << value;
  return stream.str();
}

std::string difference(const Rows& actual, const Rows& expected) {
  if (actual.size() != expected.size()) {
    return std::to_string(actual.size()) + " rows, not " + std::to_string(expected.size());
  }
  for (size_t row = 0; row < actual.size(); ++row) {
    if (actual[row] == expected[row]) continue;
    return "row " + std::to_string(row) + " of " + std::to_string(actual.size()) + " is " +
           to_string(actual[row]) + ", not " + to_string(expected[row]);
  }
  return {};
}

}  // namespace lanewise::test
