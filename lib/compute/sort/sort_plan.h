// Turns columns of any type into levels of sort keys. Structs are flattened; the values of a
// dictionary, a run-end array, a union or a list's items are ranked first, and their ranks sorted.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include "compute/order/row_order.h"
#include "lanewise/array/primitive_array.h"
#include "span/sort/sorter.h"

namespace lanewise::detail {

class SortPlan {
 public:
  explicit SortPlan(MemoryPool* pool) : pool_(pool) { levels_.reserve(kUsualLevels); }

  /// Adds a less significant column, whose buffers must outlive the plan.
  Status add(const Array& column, Signs signs);

  [[nodiscard]] std::span<const SortLevel> levels() const { return levels_; }

 private:
  static constexpr size_t kUsualLevels = 4;

  Result<const SortKeys*> make_keys(const Array& column, Signs signs);
  Result<const SortKeys*> list_keys(const Array& column, Signs signs);
  // These two give integers in the same ascending order, wherever `column` is not null.
  Result<Array> encoded_ranks(const Array& column, Signs signs) const;
  Result<Array> union_ranks(const Array& column, Signs signs) const;
  Result<UInt32Array> ascending_ranks(const Array& values, Signs signs) const;

  MemoryPool* pool_;
  /// Holds the levels and their keys, so that a few columns need no heap.
  std::array<std::byte, 1024> space_;
  std::pmr::monotonic_buffer_resource arena_{space_.data(), space_.size(),
                                             std::pmr::new_delete_resource()};
  std::pmr::vector<SortLevel> levels_{&arena_};
  /// What the levels read that the columns do not hold.
  std::vector<Buffer> held_;
};

}  // namespace lanewise::detail
