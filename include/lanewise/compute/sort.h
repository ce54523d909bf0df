// Sorting, of every type. It is always stable: exactly `std::stable_sort` over `make_comparator`.
//
// No input is reused. Scratch memory is two 64-bit words for each row, and up to 128 KiB.
// The items of lists and the values of unions, dictionaries and runs are ranked first, whatever the
// limit, which takes three words for each, and one more for each of the column's rows.
//
// A `limit` gives only the first rows of that order, and costs less. Errors: `kLengthMismatch` for
// columns of unequal length, `kInvalid` for no column, `kTooLarge` for more than `kMaxIndexedRows`
// rows, `kOutOfMemory`.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>

#include "lanewise/base/order.h"
#include "lanewise/compute/selection.h"

namespace lanewise {

struct SortColumn {
  Array values;
  SortOptions options = {};
};

/// Sort keys, most significant first: a braced list, or a vector, array or span of `SortColumn`.
/// It refers to them for the length of one call.
class SortColumns : public std::span<const SortColumn> {
 public:
  using std::span<const SortColumn>::span;
  SortColumns(std::span<const SortColumn> columns) : std::span<const SortColumn>(columns) {}
  SortColumns(std::initializer_list<SortColumn> columns)
      : std::span<const SortColumn>(columns.begin(), columns.size()) {}
};

/// The rows in order by the first column, ties by the next, and so on.
Result<UInt32Array> lexsort_to_indices(SortColumns columns,
                                       std::optional<size_t> limit = std::nullopt,
                                       MemoryPool* pool = nullptr);

/// The rows in order.
Result<UInt32Array> sort_to_indices(const Array& values, SortOptions options = {},
                                    std::optional<size_t> limit = std::nullopt,
                                    MemoryPool* pool = nullptr);

/// The values in order.
template <AnyArray Values>
Result<Values> sort(const Values& values, SortOptions options = {},
                    std::optional<size_t> limit = std::nullopt, MemoryPool* pool = nullptr) {
  Result<UInt32Array> rows = sort_to_indices(values, options, limit, pool);
  if (!rows) return tl::unexpected(std::move(rows.error()));
  return take(values, *rows, pool);
}

/// `lexsort_to_indices` for columns that consist of runs which are sorted already. `run_ends` does
/// not fall and ends with their length, or it fails with `kInvalid`. With a limit it sorts only
/// the head of each run.
Result<UInt32Array> merge_indices(SortColumns columns, std::span<const size_t> run_ends,
                                  std::optional<size_t> limit = std::nullopt,
                                  MemoryPool* pool = nullptr);
inline Result<UInt32Array> merge_indices(SortColumns columns,
                                         std::initializer_list<size_t> run_ends,
                                         std::optional<size_t> limit = std::nullopt,
                                         MemoryPool* pool = nullptr) {
  return merge_indices(columns, std::span(run_ends), limit, pool);
}

/// The bounds of the ranges of equal adjacent rows: range `i` is from `bounds[i]` up to
/// `bounds[i + 1]`. So `[7, 7, 2]` gives `[0, 2, 3]`, and no rows give `[0]`. Nulls are equal.
Result<UInt32Array> partition(SortColumns columns, MemoryPool* pool = nullptr);

/// SQL's RANK: each row's place in the order, from 1. Ties take the lowest, and nulls are ranked
/// too.
Result<UInt32Array> rank(const Array& values, SortOptions options = {}, MemoryPool* pool = nullptr);

}  // namespace lanewise
