// C++ literals as values of a column's type.
#pragma once

#include "lanewise/compute/operand.h"

namespace lanewise::detail {

/// A value that is stored must fit a decimal's precision; one that is compared need only fit its
/// width.
enum class LiteralUse : uint8_t { kCompared, kStored };

/// Writes the value of `type`, which is boolean or primitive, that `literal` stands for. Fails with
/// `kInexact` or `kTypeMismatch`.
Status convert_literal(const Operand::Literal& literal, const DataType& type, LiteralUse use,
                       void* out);

Failure literal_mismatch(const Operand::Literal& literal, const DataType& type);

}  // namespace lanewise::detail
