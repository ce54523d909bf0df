#include "lanewise/compute/sort.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "array/rows.h"
#include "base/errors.h"
#include "compute/compare/narrow.h"
#include "compute/indices.h"
#include "compute/sort/sort_plan.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/words.h"

namespace lanewise {
namespace detail {
namespace {

/// A `SortColumn` that counts no holder.
struct BorrowedColumn {
  const Array& values;
  SortOptions options;
};

Result<size_t> length_of(SortColumns columns) {
  if (columns.empty()) return fail(ErrorCode::kInvalid, "sorting needs at least one column");
  const size_t length = columns[0].values.length();
  for (const SortColumn& column : columns) {
    if (column.values.length() != length) return lengths_differ(length, column.values.length());
  }
  LANEWISE_TRY(check_indexable(length));
  return length;
}

/// The first `limit` of the rows in `ranges`, which ascend and do not overlap, or else of all rows.
template <class Columns>
Result<UInt32Array> sort_rows(const Columns& columns, std::span<const RowRange> ranges,
                              size_t limit, span::MutableBitSpan ties, MemoryPool* pool) {
  const size_t length = columns[0].values.length();
  size_t count = ranges.empty() ? length : 0;
  for (const RowRange& range : ranges) count += range.size;
  LANEWISE_LET(out, allocate_indices(std::min(limit, count), pool));
  if (out.length() == 0) return std::move(out);

  SortPlan plan(pool);
  for (const auto& column : columns) {
    LANEWISE_TRY(plan.add(column.values, Signs::of(column.options)));
  }
  LANEWISE_LET(scratch, allocate_slots<uint64_t>(scratch_words(count), pool));
  auto* next = fresh<uint64_t>(scratch);
  for (const RowRange& range : ranges) {
    std::iota(next, next + range.size, uint64_t{range.start});
    next += range.size;
  }
  run_sort({plan.levels(), length, count, fresh<uint64_t>(scratch), !ranges.empty(), writable(out),
            ties});
  return std::move(out);
}

/// Sorts the runs, and lists the rows of each.
Result<UInt32Array> sort_runs(const BorrowedColumn& column, size_t limit, MemoryPool* pool) {
  const Runs runs(column.values);
  const RowRange used = runs.used();
  LANEWISE_LET(order, sort_to_indices(column.values.children()[1].slice(used.start, used.size),
                                      column.options, limit, pool));
  LANEWISE_LET(rows, allocate_indices(limit + kIndexSlack, pool));
  size_t done = 0;
  for (const size_t run : order.values()) {
    const size_t start = runs.start_of(used.start + run);
    const size_t count = std::min(runs.end_of(used.start + run) - start, limit - done);
    write_range<1>(writable(rows).data() + done, start, count);
    done += count;
  }
  rows.data(Unchecked()).length = limit;
  return std::move(rows);
}

}  // namespace
}  // namespace detail

Result<UInt32Array> lexsort_to_indices(SortColumns columns, std::optional<size_t> limit,
                                       MemoryPool* pool) {
  if (columns.size() == 1)
    return sort_to_indices(columns[0].values, columns[0].options, limit, pool);
  LANEWISE_LET(length, detail::length_of(columns));
  return detail::sort_rows(columns, {}, limit.value_or(length), {}, pool);
}

Result<UInt32Array> sort_to_indices(const Array& values, SortOptions options,
                                    std::optional<size_t> limit, MemoryPool* pool) {
  LANEWISE_TRY(detail::check_indexable(values.length()));
  const size_t count = std::min(limit.value_or(values.length()), values.length());
  if (values.type().id() == TypeId::kRunEndEncoded)
    return detail::sort_runs({values, options}, count, pool);
  return detail::sort_rows(std::array{detail::BorrowedColumn{values, options}}, {}, count, {},
                           pool);
}

// Sorting costs no more than a branch-free merge of two runs, and less than one of many.
Result<UInt32Array> merge_indices(SortColumns columns, std::span<const size_t> run_ends,
                                  std::optional<size_t> limit, MemoryPool* pool) {
  LANEWISE_LET(length, detail::length_of(columns));
  if (!std::ranges::is_sorted(run_ends) || (run_ends.empty() ? 0 : run_ends.back()) != length) {
    return detail::failure(ErrorCode::kInvalid, "the run ends must not fall, and must end at the ",
                           length, " rows");
  }
  std::vector<detail::RowRange> heads;
  if (limit) {
    for (size_t start = 0; const size_t end : run_ends) {
      heads.push_back({start, std::min(end - start, *limit)});
      start = end;
    }
  }
  return detail::sort_rows(columns, heads, limit.value_or(length), {}, pool);
}

Result<UInt32Array> partition(SortColumns columns, MemoryPool* pool) {
  LANEWISE_LET(length, detail::length_of(columns));
  LANEWISE_TRY(detail::check_indexable(length + 1));
  LANEWISE_LET(bounds, Bitmap::filled(length + 1, true, pool));
  if (length > 1) {
    const span::MutableBitSpan inner = bounds.mutable_bits().subspan(1, length - 1);
    LANEWISE_LET(same, Bitmap::filled(inner.length, true, pool));
    for (const auto& [values, options] : columns) {
      const Array before = values.slice(0, inner.length);
      const Array after = values.slice(1, inner.length);
      LANEWISE_TRY(detail::narrow_rows_and_nulls(
          same.mutable_bits(),
          {{&before, false}, CompareOp::kEq, {&after, false}, {.floats = options.floats}, pool}));
    }
    (void)span::not_(same.bits(), inner);
  }
  return detail::list_bits(bounds.bits(), bounds.true_count(), pool);
}

Result<UInt32Array> rank(const Array& values, SortOptions options, MemoryPool* pool) {
  LANEWISE_TRY(detail::check_indexable(values.length()));
  LANEWISE_LET(ties, Bitmap::filled(values.length(), false, pool));
  LANEWISE_LET(rows, detail::sort_rows(std::array{detail::BorrowedColumn{values, options}}, {},
                                       values.length(), ties.mutable_bits(), pool));
  LANEWISE_LET(ranks, detail::allocate_indices(values.length(), pool));
  detail::for_each_word(values.length(), [&, order = rows.values(), out = detail::writable(ranks),
                                          rank = uint32_t{0}](size_t start, size_t count) mutable {
    const uint64_t tied = detail::read_bits(ties.bits(), start, count);
    for (size_t i = 0; i < count; ++i) {
      // Without a branch: a tied row offers 0, and ranks only rise.
      rank = std::max(rank, static_cast<uint32_t>((start + i + 1) & (((tied >> i) & 1) - 1)));
      out[order[start + i]] = rank;
    }
  });
  return std::move(ranks);
}

}  // namespace lanewise
