// An operand with its literal given a type.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "array/layout.h"
#include "compute/literal.h"
#include "lanewise/compute/operand.h"
#include "lanewise/compute/output.h"
#include "lanewise/span/views.h"

namespace lanewise::detail {

/// A column, or a scalar as an array of one row.
struct Side {
  const Array* array;
  bool is_scalar;

  const Array* operator->() const { return array; }
  /// For layouts with a `slot_width`.
  [[nodiscard]] Input input(size_t width) const { return {slot_bytes(*array, width), is_scalar}; }
};

/// Resolves one operand, and holds its literal.
class SideHolder {
 public:
  SideHolder() {}  // NOLINT(modernize-use-equals-default): a default would zero the storage
  SideHolder(const SideHolder&) = delete;
  SideHolder& operator=(const SideHolder&) = delete;

  /// A literal takes the decoded type of `other`; text becomes a fixed-size binary of its length.
  /// Only `null`, which takes the very type of `other`, allocates.
  Status resolve(const Operand& operand, const Operand& other, MemoryPool* pool,
                 LiteralUse use = LiteralUse::kCompared) {
    side_ = {operand.array(), !operand.is_column()};
    return side_.array != nullptr ? Status() : resolve_literal(operand.literal(), other, pool, use);
  }

  const Side& operator*() const { return side_; }
  const Array* operator->() const { return side_.array; }

 private:
  Status resolve_literal(const Operand::Literal& literal, const Operand& other, MemoryPool* pool,
                         LiteralUse use);

  Side side_;
  alignas(8) std::array<uint8_t, sizeof(Int256)> bytes_;
  std::optional<Array> row_;
};

/// The length of a result: that of the columns, or 1 for two scalars.
inline Result<size_t> common_length(const Side& left, const Side& right) {
  if (left.is_scalar) return right->length();
  if (!right.is_scalar && left->length() != right->length()) {
    return lengths_differ(left->length(), right->length());
  }
  return left->length();
}

Failure types_differ(const DataType& left, const DataType& right);

}  // namespace lanewise::detail
