// C++ literals as values of a column's type.
#pragma once

#include "lanewise/compute/operand.h"

namespace lanewise::detail {

/// Writes the value of `type`, which is boolean or primitive, that `literal` stands for. Fails with
/// `kInexact` or `kTypeMismatch`.
Status convert_literal(const Operand::Literal& literal, const DataType& type, void* out);

Failure literal_mismatch(const Operand::Literal& literal, const DataType& type);

}  // namespace lanewise::detail
