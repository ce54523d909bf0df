#include "compute/literal.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include <optional>
#include <string>
#include <utility>

#include "base/errors.h"

namespace lanewise::detail {
namespace {

using Literal = Operand::Literal;

/// The shortest digits that give a `float` or `double` literal back, or nothing for any other.
template <class... Format>
std::string shortest(const Literal& literal, Format... format) {
  std::array<char, 32> buffer{};
  const auto write = [&](auto value) {
    return std::string(
        buffer.data(),
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr);
  };
  if (const auto* value = std::get_if<float>(&literal)) return write(*value);
  if (const auto* value = std::get_if<double>(&literal)) return write(*value);
  return {};
}

std::string describe(const Literal& literal) {
  if (const auto* value = std::get_if<int64_t>(&literal)) return text(*value);
  if (const auto* value = std::get_if<uint64_t>(&literal)) return text(*value);
  if (std::holds_alternative<bool>(literal)) return "of type bool";
  return std::holds_alternative<std::string_view>(literal) ? "of type string" : shortest(literal);
}

/// Rounds once, straight from the literal's own type.
template <class T>
T rounded(const Literal& literal) {
  if (const auto* value = std::get_if<int64_t>(&literal)) return static_cast<T>(*value);
  if (const auto* value = std::get_if<uint64_t>(&literal)) return static_cast<T>(*value);
  if (const auto* value = std::get_if<float>(&literal)) return static_cast<T>(*value);
  return static_cast<T>(*std::get_if<double>(&literal));
}

/// `digits` times ten to the `exponent`.
struct Exact {
  __int128_t digits;
  int64_t exponent = 0;
};

/// An integer column takes a double's exact value; a decimal takes the digits that were written.
std::optional<Exact> exact_value(const Literal& literal, bool as_written) {
  if (const auto* value = std::get_if<int64_t>(&literal)) return Exact{*value};
  if (const auto* value = std::get_if<uint64_t>(&literal)) return Exact{*value};
  const auto value = rounded<double>(literal);
  if (!as_written) {
    if (value != std::trunc(value) || std::fabs(value) >= 0x1p64) return std::nullopt;
    return Exact{static_cast<__int128_t>(value)};
  }
  if (!std::isfinite(value)) return std::nullopt;

  // Such as "1.25e+02".
  const std::string written =
      shortest(literal, std::chars_format::scientific).substr(std::signbit(value) ? 1 : 0);
  const size_t e = written.find('e');
  Exact exact{0};
  std::from_chars(&written[e + (written[e + 1] == '+' ? 2 : 1)], written.data() + written.size(),
                  exact.exponent);
  for (size_t i = 0; i < e; ++i) {
    if (written[i] == '.') continue;
    exact.digits = exact.digits * 10 + (written[i] - '0');
    if (i > 0) --exact.exponent;
  }
  if (value < 0) exact.digits = -exact.digits;
  return exact;
}

int64_t digit_count(Exact exact) {
  int64_t count = exact.digits == 0 ? 0 : exact.exponent;
  for (; exact.digits != 0; exact.digits /= 10) ++count;
  return count;
}

/// Writes `exact` as an integer of `width` bytes, if it is one.
bool store_exact(Exact exact, size_t width, bool is_signed, void* out) {
  for (; exact.exponent < 0 && exact.digits != 0; ++exact.exponent, exact.digits /= 10) {
    if (exact.digits % 10 != 0) return false;
  }
  // One word more than the widest type, to see overflow in.
  const uint64_t sign = exact.digits < 0 ? ~uint64_t{0} : 0;
  std::array<uint64_t, 5> words{static_cast<uint64_t>(exact.digits),
                                static_cast<uint64_t>(exact.digits >> 64), sign, sign, sign};
  for (; exact.exponent > 0 && exact.digits != 0 && words.back() == sign; --exact.exponent) {
    __uint128_t carry = 0;
    for (uint64_t& word : words) {
      carry += __uint128_t{word} * 10;
      word = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
  }
  const uint8_t* bytes = bytes_of(words.data());
  const bool negative = is_signed && bytes[width - 1] >= 0x80;
  for (size_t i = width; i < sizeof(words); ++i) {
    if (bytes[i] != (negative ? 0xFF : 0)) return false;
  }
  std::memcpy(out, bytes, width);
  return true;
}

/// The Arrow format keeps a time within one day, and a date64 to whole days.
bool suits_calendar(const DataType& type, const void* value) {
  constexpr std::array<int64_t, 4> kUnitsPerDay{86'400, 86'400'000, 86'400'000'000,
                                                86'400'000'000'000};
  if (type.id() == TypeId::kDate64) return load<int64_t>(value) % kUnitsPerDay[1] == 0;
  if (type.id() != TypeId::kTime32 && type.id() != TypeId::kTime64) return true;
  const int64_t time = type.id() == TypeId::kTime32 ? load<int32_t>(value) : load<int64_t>(value);
  return time >= 0 && time < kUnitsPerDay[static_cast<size_t>(type.unit())];
}

}  // namespace

Failure literal_mismatch(const Literal& literal, const DataType& type) {
  return failure(ErrorCode::kTypeMismatch, "the literal ", describe(literal),
                 " is no value of type ", type);
}

Status convert_literal(const Literal& literal, const DataType& type, LiteralUse use, void* out) {
  const auto is_allowed = [&] { return use == LiteralUse::kCompared || suits_calendar(type, out); };
  if (store_plain_literal(literal, type.id(), out) && is_allowed()) return {};
  const bool* flag = std::get_if<bool>(&literal);
  if (flag != nullptr && type.id() == TypeId::kBoolean) {
    store(out, 0, *flag);
    return {};
  }
  const ValueType stored = type.value_type();
  if (flag != nullptr || std::holds_alternative<std::string_view>(literal) ||
      stored > ValueType::kInt256) {
    return literal_mismatch(literal, type);
  }
  if (stored == ValueType::kFloat64) {
    store(out, 0, rounded<double>(literal));
  } else if (stored == ValueType::kFloat32) {
    store(out, 0, rounded<float>(literal));
  } else if (stored == ValueType::kFloat16) {
    store(out, 0, Float16::from(rounded<double>(literal)));
  } else {
    const bool decimal = is_decimal(type.id());
    std::optional<Exact> exact = exact_value(literal, decimal);
    if (exact && decimal) exact->exponent += type.scale();
    const bool is_unsigned = stored >= ValueType::kUInt8 && stored <= ValueType::kUInt64;
    const bool too_long =
        exact && decimal && use == LiteralUse::kStored && digit_count(*exact) > type.precision();
    if (!exact || too_long || !store_exact(*exact, width_of(stored), !is_unsigned, out) ||
        !is_allowed()) {
      return failure(ErrorCode::kInexact, "type ", type, " cannot hold the literal ",
                     describe(literal));
    }
  }
  return {};
}

}  // namespace lanewise::detail
