// One comparison, or the two of a range, of operands of any type.
#pragma once

#include <array>
#include <cstddef>

#include "compute/compare/narrow.h"
#include "compute/side.h"

namespace lanewise::detail {

class Predicate {
 public:
  Predicate(CompareOptions options, MemoryPool* pool) : options_(options), pool_(pool) {}

  /// These resolve and check the operands.
  Status bind(const Operand& left, CompareOp op, const Operand& right);
  Status bind_range(const Array& values, const Operand& low, const Operand& high);

  [[nodiscard]] size_t length() const { return length_; }

  /// Whether it needs no scratch memory, and so cannot fail, and does not read `mask` as a column.
  [[nodiscard]] bool can_overwrite(const Array& mask) const;

  /// Clears the rows of `mask` for which it is false or null.
  [[nodiscard]] Status narrow(span::MutableBitSpan mask) const;

  /// Writes the answers, and makes `validity` theirs.
  [[nodiscard]] Status evaluate(span::MutableBitSpan out, Bitmap& validity) const;

  /// For `kEq` and `kNeq`, with null as a value.
  [[nodiscard]] Status evaluate_with_nulls(span::MutableBitSpan out) const;

 private:
  [[nodiscard]] const Side& side(size_t index) const { return *holders_[index]; }
  [[nodiscard]] Comparison first() const { return {side(0), op_, side(1), options_, pool_}; }

  Status bind_right(const Operand& left, const Operand& right);
  [[nodiscard]] Status narrow_to_valid(span::MutableBitSpan mask) const;
  [[nodiscard]] Status narrow_valid_rows(span::MutableBitSpan mask) const;
  [[nodiscard]] Status store_validity(Bitmap& validity) const;

  std::array<SideHolder, 3> holders_;
  size_t count_ = 1;
  size_t length_ = 0;
  CompareOp op_ = CompareOp::kEq;
  CompareOptions options_;
  MemoryPool* pool_;
};

}  // namespace lanewise::detail
