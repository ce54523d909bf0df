// C++ literals as values of a column's type.
#pragma once

#include <cstdint>
#include <variant>

#include "lanewise/compute/operand.h"

namespace lanewise::detail {

/// A value that is stored must fit a decimal's precision, or be a time of day or a whole date64.
/// One that is compared need only fit its width.
enum class LiteralUse : uint8_t { kCompared, kStored };

/// The usual cases of `convert_literal`, inline: an integer that fits, or a double for
/// float64. Returns false for any other. It may write eight bytes.
inline bool store_plain_literal(const Operand::Literal& literal, TypeId id, void* out) {
  const ValueType type = value_type_of(id);
  if (const auto* value = std::get_if<double>(&literal)) {
    store(out, 0, *value);
    return type == ValueType::kFloat64;
  }
  const auto* value = std::get_if<int64_t>(&literal);
  if (value == nullptr || !is_integer(type) || is_decimal(id)) return false;
  store(out, 0, *value);
  const int64_t beyond = *value >> (8 * width_of(type) - 1);
  return is_signed_integer(type) ? beyond == 0 || beyond == -1 : beyond == 0 || beyond == 1;
}

/// Writes the value of `type`, which is boolean or primitive, that `literal` stands for. `out` has
/// room for any value. Fails with `kInexact` or `kTypeMismatch`.
Status convert_literal(const Operand::Literal& literal, const DataType& type, LiteralUse use,
                       void* out);

Failure literal_mismatch(const Operand::Literal& literal, const DataType& type);

}  // namespace lanewise::detail
