// A model of rows of every type, which shares no code with the library's accessors or kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "lanewise/array/array.h"

namespace lanewise::test {

/// One logical value, with no trace of its layout. A default `Value` is null.
///
/// Whatever is ordered part by part is a sequence: a list, a struct, an interval, a union's type id
/// and value, and a wide decimal's words from the most significant down.
struct Value {
  enum class Kind : uint8_t { kNull, kSigned, kUnsigned, kFloat, kBytes, kSequence };

  Kind kind = Kind::kNull;
  /// The size of a float in bytes.
  uint8_t width = 0;
  /// An integer, sign-extended; 0 or 1 for a boolean; the bits of a float.
  uint64_t bits = 0;
  std::string bytes;
  std::vector<Value> items;

  Value();
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  static Value of_signed(int64_t number);
  static Value of_unsigned(uint64_t number);
  static Value of_bool(bool flag) { return of_unsigned(flag ? 1 : 0); }
  static Value of_float(double number, size_t width);
  static Value of_bytes(std::string bytes);
  static Value of_items(std::vector<Value> items);
  /// The low bits of `bits` as an integer or float of `type`.
  static Value of_bits(ValueType type, uint64_t bits);
  /// A null that `encode` stores over `hidden`.
  static Value null_over(Value hidden);

  [[nodiscard]] bool is_null() const { return kind == Kind::kNull; }
  /// As a mask has it: a null is not true.
  [[nodiscard]] bool is_true() const { return !is_null() && bits != 0; }
  [[nodiscard]] bool is_nan() const;
  [[nodiscard]] __int128_t integer() const;
  [[nodiscard]] double real() const;
};

using Rows = std::vector<Value>;

/// Identity: floats are equal if their bits are.
bool operator==(const Value& left, const Value& right);

/// `value` with one NaN for all, since CPUs differ in the sign and payload of a computed one.
Value without_nan_payloads(Value value);

/// One value of `type` in memory of any alignment.
Value load_value(ValueType type, const uint8_t* memory);
void store_value(ValueType type, const Value& value, uint8_t* memory);

/// Decodes the array's buffers as the Arrow format describes them.
Value value_at(const Array& array, size_t row);
Rows rows_of(const Array& array);

std::string to_string(const Value& value);
std::ostream& operator<<(std::ostream& stream, const Value& value);

/// Empty if the two are identical, and otherwise their first difference in words.
std::string difference(const Rows& actual, const Rows& expected);

}  // namespace lanewise::test
