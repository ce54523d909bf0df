// Two operands whose rows go into one result.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "compute/side.h"

namespace lanewise::detail {

/// Gives both the very same type, and holds the arrays that this takes.
class MatchedSides {
 public:
  /// A literal or a plain scalar takes the other side's layout and encoding. Fails with
  /// `kTypeMismatch` if the types still differ.
  Status resolve(const Operand& first, const Operand& second, MemoryPool* pool);

  const Side& operator[](size_t index) const { return sides_[index]; }

 private:
  Status convert(Side& side, bool is_literal, const DataType& type, MemoryPool* pool);

  std::array<SideHolder, 2> holders_;
  std::array<Side, 2> sides_;
  Array converted_;
  std::vector<Array> retyped_;
};

}  // namespace lanewise::detail
