// `gather` for the layouts whose rows differ in size.
#include <algorithm>
#include <vector>

#include "array/offsets.h"
#include "array/rows.h"
#include "compute/indices.h"
#include "compute/select/gather.h"
#include "compute/select/write_bytes.h"
#include "lanewise/span/boolean.h"

namespace lanewise::detail {
namespace {

bool is_set(const Bitmap& validity, size_t row) { return validity.length() == 0 || validity[row]; }

template <class Offset>
Result<Array> gather_with(const Array& values, const Picks& picks, Bitmap validity,
                          MemoryPool* pool) {
  constexpr size_t kCachedBytes = size_t{256} << 10;
  // A filter's rows ascend, which the CPU notices by itself.
  const bool ascends = std::ranges::is_sorted(picks.rows.first(std::min<size_t>(picks.size(), 8)));
  return write_bytes<Offset>(
      values.type(), picks.size(), std::move(validity), pool,
      [bytes = offset_bytes<Offset>(values), rows = picks.rows](size_t i) {
        return Piece{bytes[rows[i]], bytes.end};
      },
      values.buffer(1).size() > kCachedBytes && !ascends);
}

/// Collects picks of a child, some of which may be null.
class PickList {
 public:
  static Result<PickList> allocate(size_t capacity, bool nullable, MemoryPool* pool) {
    LANEWISE_LET(rows, allocate_indices(capacity, pool));
    LANEWISE_LET(validity, nullable ? Bitmap::filled(capacity, true, pool) : Bitmap());
    return PickList(std::move(rows), std::move(validity));
  }

  [[nodiscard]] size_t size() const { return size_; }
  void add(size_t row, bool is_valid) {
    if (!is_valid) writable(validity_.bits()).set(size_, false);
    writable(rows_)[size_++] = static_cast<uint32_t>(row);
  }
  [[nodiscard]] Result<Array> gather_from(const Array& child, MemoryPool* pool) const {
    LANEWISE_TRY(check_indexable(child.length()));
    return gather(child, {rows_.values().first(size_), validity_.slice(0, size_)}, pool);
  }

 private:
  PickList(UInt32Array rows, Bitmap validity)
      : rows_(std::move(rows)), validity_(std::move(validity)) {}

  UInt32Array rows_;
  Bitmap validity_;
  size_t size_ = 0;
};

}  // namespace

Result<Array> gather_bytes(const Array& values, const Picks& picks, Bitmap validity,
                           MemoryPool* pool) {
  return (values.type().layout() == Layout::kBytes
              ? gather_with<int32_t>
              : gather_with<int64_t>)(values, picks, std::move(validity), pool);
}

Result<Array> gather_lists(const Array& values, const Picks& picks, Bitmap validity,
                           MemoryPool* pool) {
  const Array& items = values.children()[0];
  LANEWISE_TRY(check_indexable(items.length()));
  const ListRanges ranges(values);
  const size_t width = slot_width(values.type());
  // A null takes no items, unless every row takes as many.
  const auto range_of = [&](size_t i) {
    return width == 0 || is_set(validity, i) ? ranges[picks.rows[i]] : RowRange{0, 0};
  };

  ArrayParts parts{values.type(), picks.size()};
  size_t total = saturating_product(picks.size(), values.type().fixed_size());
  if (width > 0) {
    LANEWISE_LET(offsets, Buffer::allocate((picks.size() + 1) * width, pool));
    store_position(offsets, width, 0, 0);
    for (size_t i = 0; i < picks.size(); ++i) {
      total = saturating_sum(total, range_of(i).size);
      store_position(offsets, width, i + 1, total);
    }
    LANEWISE_TRY(check_position(values.type(), width, total));
    parts.buffers.push_back(std::move(offsets));
  }

  LANEWISE_LET(item_rows, allocate_indices(saturating_sum(total, kIndexSlack), pool));
  uint32_t* next = writable(item_rows).data();
  for (size_t i = 0; i < picks.size(); ++i) {
    const RowRange range = range_of(i);
    write_range<1>(next, range.start, range.size);
    next += range.size;
  }
  // The items of a null index are nulls, and not copies of the first row's.
  const bool has_null_items = width == 0 && picks.validity.length() > 0;
  LANEWISE_LET(item_validity, has_null_items ? Bitmap::filled(total, true, pool) : Bitmap());
  for (size_t i = 0, size = values.type().fixed_size(); has_null_items && i < picks.size(); ++i) {
    if (!picks.validity[i]) {
      span::fill_bits(item_validity.mutable_bits().subspan(i * size, size), false);
    }
  }
  LANEWISE_LET(child,
               gather(items, {item_rows.values().first(total), std::move(item_validity)}, pool));
  parts.children.push_back(std::move(child));
  parts.validity = std::move(validity);
  return assemble(std::move(parts));
}

Result<Array> gather_dense_union(const Array& values, const Picks& picks, MemoryPool* pool) {
  const DataType& type = values.type();
  LANEWISE_TRY(check_position(type, sizeof(int32_t), picks.size()));
  const UnionRows rows(values);
  const auto field_of = [&](uint32_t row) {
    return static_cast<size_t>(type.field_of(rows.type_id(row)));
  };
  std::vector<size_t> counts(type.fields().size());
  for (const uint32_t row : picks.rows) ++counts[field_of(row)];
  std::vector<PickList> lists;
  for (const size_t count : counts) {
    LANEWISE_LET(list, PickList::allocate(count, picks.validity.length() > 0, pool));
    lists.push_back(std::move(list));
  }

  LANEWISE_LET(ids, allocate_slots<int8_t>(picks.size(), pool));
  LANEWISE_LET(offsets, allocate_slots<int32_t>(picks.size(), pool));
  for (size_t i = 0; i < picks.size(); ++i) {
    const uint32_t row = picks.rows[i];
    PickList& list = lists[field_of(row)];
    fresh<int8_t>(ids)[i] = rows.type_id(row);
    fresh<int32_t>(offsets)[i] = static_cast<int32_t>(list.size());
    list.add(rows.child_row(row), is_set(picks.validity, i));
  }
  ArrayParts parts{type, picks.size(), 0, {}, {std::move(ids), std::move(offsets)}};
  for (size_t i = 0; i < lists.size(); ++i) {
    LANEWISE_LET(child, lists[i].gather_from(values.children()[i], pool));
    parts.children.push_back(std::move(child));
  }
  return assemble(std::move(parts));
}

Result<Array> gather_runs(const Array& values, const Picks& picks, MemoryPool* pool) {
  const DataType& end_type = values.children()[0].type();
  const size_t width = slot_width(end_type);
  LANEWISE_TRY(check_position(values.type(), width, picks.size()));
  LANEWISE_LET(ends, Buffer::allocate(picks.size() * width, pool));

  // A binary search costs as much as this many rows of a table of each row's run.
  constexpr size_t kRowsPerSearch = 16;
  const Runs runs(values);
  LANEWISE_TRY(check_indexable(values.children()[1].length()));
  const bool has_table = picks.size() >= values.length() / kRowsPerSearch;
  LANEWISE_LET(table, has_table ? value_positions(values, pool) : UInt32Array());
  LANEWISE_LET(picked, allocate_indices(picks.size(), pool));
  LANEWISE_LET(valid,
               picks.validity.length() > 0 ? Bitmap::filled(picks.size(), true, pool) : Bitmap());

  // Each pick is written as the end of the last run, which it starts if it differs from the one
  // before.
  constexpr uint64_t kNull = uint64_t{1} << 32;
  const std::span<uint32_t> out = writable(picked);
  size_t count = 0;
  uint64_t previous = kNull + 1;
  for (size_t i = 0; i < picks.size(); ++i) {
    uint64_t run = has_table ? table.values()[picks.rows[i]] : runs.run_of(picks.rows[i]);
    if (!is_set(picks.validity, i)) run = kNull;
    count += static_cast<size_t>(run != std::exchange(previous, run));
    out[count - 1] = static_cast<uint32_t>(run);
    store_position(ends, width, count - 1, i + 1);
    if (run == kNull) writable(valid.bits()).set(count - 1, false);
  }
  LANEWISE_LET(run_values,
               gather(values.children()[1], {out.first(count), valid.slice(0, count)}, pool));
  return assemble_runs(values.type(), std::move(ends), std::move(run_values));
}

}  // namespace lanewise::detail
