#include "compute/sort/sort_plan.h"

#include <algorithm>
#include <utility>

#include "array/rows.h"
#include "base/errors.h"
#include "compute/indices.h"
#include "compute/select/gather.h"
#include "compute/sort/variable_keys.h"
#include "lanewise/compute/sort.h"
#include "lanewise/span/boolean.h"

#include "span/sort/value_keys.h"

namespace lanewise::detail {

Status SortPlan::add(const Array& column, Signs signs) {
  if (column.type().id() == TypeId::kNull) return {};
  span::BitSpan validity = column.validity().bits();
  if (has_hidden_nulls(column)) {
    LANEWISE_LET(logical, column.logical_validity(pool_));
    validity = logical.bits();
    held_.push_back(std::move(logical).release());
  }
  if (span::all(validity)) validity = {};

  const size_t index = levels_.size();
  levels_.push_back({validity, signs.null < 0, nullptr, signs.direction < 0, 0});
  if (column.type().id() == TypeId::kStruct) {
    for (size_t i = 0; i < column.children().size(); ++i) {
      LANEWISE_TRY(add(column_of(column, i), signs.inner()));
    }
  } else if (column.type().id() == TypeId::kBoolean) {
    // False is set apart from true just as a null is from a value.
    levels_.push_back({bits_of(column), signs.direction > 0, nullptr, false, index + 2});
  } else {
    LANEWISE_LET(keys, make_keys(column, signs));
    levels_[index].keys = keys;
  }
  levels_[index].after_nulls = levels_.size();
  return {};
}

Result<const SortKeys*> SortPlan::make_keys(const Array& column, Signs signs) {
  const DataType& type = column.type();
  if (is_bytes(type.id())) return make_bytes_keys(column, &arena_);
  if (is_list(type.id())) return list_keys(column, signs);
  if (type.layout() == Layout::kPrimitive) {
    return KeyAllocator(&arena_).new_object<ValueKeys>(
        type.value_type(), slot_bytes(column, slot_width(type)), signs.floats);
  }
  LANEWISE_LET(integers,
               is_union(type.id()) ? union_ranks(column, signs) : encoded_ranks(column, signs));
  held_.push_back(integers.buffer(0));
  return make_keys(integers, signs);
}

Result<const SortKeys*> SortPlan::list_keys(const Array& column, Signs signs) {
  // Only the items that this slice covers.
  const ListRanges ranges(column);
  size_t first = column.children()[0].length();
  size_t end = 0;
  for (size_t row = 0; row < column.length(); ++row) {
    first = std::min(first, ranges[row].start);
    end = std::max(end, ranges[row].start + ranges[row].size);
  }
  LANEWISE_LET(ranks, ascending_ranks(column.children()[0].slice(first, end - first), signs));
  held_.push_back(ranks.buffer(0));
  return make_list_keys(column, ranks.values(), first, &arena_);
}

Result<UInt32Array> SortPlan::ascending_ranks(const Array& values, Signs signs) const {
  // Descending will reverse these ranks, nulls and all.
  return rank(values,
              {.nulls_first = signs.inner_null * signs.direction < 0, .floats = signs.floats},
              pool_);
}

Result<Array> SortPlan::encoded_ranks(const Array& column, Signs signs) const {
  const Array& values = column.children().back();
  if (values.length() / 2 <= column.length()) {
    LANEWISE_LET(ranks, ascending_ranks(values, signs));
    return decode(column, ranks, pool_);
  }

  // Most of the values are not used by these rows, so only those that are get a rank.

  LANEWISE_LET(positions, value_positions(column, pool_));
  LANEWISE_LET(is_used, indices_to_mask(positions, values.length(), pool_));
  LANEWISE_LET(used, mask_to_indices(is_used, pool_));
  LANEWISE_LET(used_values, gather(values, Picks::of(used), pool_));
  LANEWISE_LET(used_ranks, ascending_ranks(used_values, signs));
  LANEWISE_LET(ranks, allocate_indices(values.length(), pool_));
  writable(ranks)[0] = 0;  // For the null keys.
  for (size_t i = 0; i < used.length(); ++i) {
    writable(ranks)[used.values()[i]] = used_ranks.values()[i];
  }
  return gather(ranks, Picks::of(positions), pool_);
}

Result<Array> SortPlan::union_ranks(const Array& column, Signs signs) const {
  const UnionRows rows(column);
  std::vector<UInt32Array> ranks;
  std::vector<size_t> first_rows;
  for (size_t i = 0; i < column.children().size(); ++i) {
    const RowRange used = rows.used(column.type().type_ids()[i]);
    LANEWISE_LET(of_child,
                 ascending_ranks(column.children()[i].slice(used.start, used.size), signs));
    ranks.push_back(std::move(of_child));
    first_rows.push_back(used.start);
  }
  LANEWISE_LET(keys, allocate_flat(TypeId::kUInt64, column.length(), false, pool_));
  for (size_t row = 0; row < column.length(); ++row) {
    const int8_t id = rows.type_id(row);
    const auto field = static_cast<size_t>(column.type().field_of(id));
    const uint32_t rank = ranks[field].values()[rows.child_row(row) - first_rows[field]];
    fresh<uint64_t>(keys.buffer(0))[row] = uint64_t{static_cast<uint8_t>(id)} << 32 | rank;
  }
  return std::move(keys);
}

}  // namespace lanewise::detail
