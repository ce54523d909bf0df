// Turns columns of any type into levels of sort keys. Structs are flattened; the values of a
// dictionary, a run-end array, a union or a list's items are ranked first, and their ranks sorted.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compute/order/row_order.h"
#include "lanewise/array/primitive_array.h"
#include "span/sort/sorter.h"

namespace lanewise::detail {

class SortPlan {
 public:
  explicit SortPlan(MemoryPool* pool) : pool_(pool) {}

  /// Adds a less significant column, whose buffers must outlive the plan.
  Status add(const Array& column, Signs signs);

  [[nodiscard]] std::span<const SortLevel> levels() const { return levels_; }

 private:
  Result<std::unique_ptr<SortKeys>> make_keys(const Array& column, Signs signs);
  Result<std::unique_ptr<SortKeys>> list_keys(const Array& column, Signs signs);
  // These two give integers in the same ascending order, wherever `column` is not null.
  Result<Array> encoded_ranks(const Array& column, Signs signs) const;
  Result<Array> union_ranks(const Array& column, Signs signs) const;
  Result<UInt32Array> ascending_ranks(const Array& values, Signs signs) const;

  MemoryPool* pool_;
  std::vector<SortLevel> levels_;
  std::vector<std::unique_ptr<SortKeys>> keys_;
  /// What the levels read that the columns do not hold.
  std::vector<Buffer> held_;
};

}  // namespace lanewise::detail
