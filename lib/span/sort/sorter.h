// Sorting by order-preserving integer keys: sort by one 64-bit key, then refine only the tied
// ranges, by the rest of that key, by the next key of the value, or by the next column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "lanewise/span/bit_span.h"
#include "span/sort/passes.h"

namespace lanewise::detail {

/// A column's values as sequences of keys, whose lexicographic order is their ascending order.
class SortKeys {
 public:
  SortKeys() = default;
  SortKeys(const SortKeys&) = delete;
  SortKeys& operator=(const SortKeys&) = delete;
  virtual ~SortKeys() = default;

  /// Writes the key of each row at `depth`, XORed with `flip`. The first key is at depth 0.
  virtual void write(SortRows rows, size_t depth, uint64_t flip, uint64_t* out) const = 0;

  /// How many keys every value has, or 0 if that varies.
  [[nodiscard]] virtual size_t key_count() const { return 0; }

  /// For rows whose keys are equal up to `depth`: where they may differ next, if anywhere.
  [[nodiscard]] virtual std::optional<size_t> next_depth(SortRows rows, size_t depth) const = 0;

  /// Negative, zero or positive.
  [[nodiscard]] virtual int compare(size_t left, size_t right) const = 0;
};

/// One step of an order: first nulls apart from values, then the values by their keys.
struct SortLevel {
  span::BitSpan validity;
  bool nulls_first;
  /// Null for a level that only splits: a struct, whose fields are the levels that follow, or a
  /// boolean.
  const SortKeys* keys;
  bool descending;
  /// The level that orders the nulls: the next one, or the one after a struct's fields.
  size_t after_nulls;
};

struct SortJob {
  std::span<const SortLevel> levels;
  /// Of the columns, and at most `kMaxIndexedRows`.
  size_t length;
  /// The rows to sort.
  size_t count;
  /// 64-byte aligned, of `scratch_words(count)`.
  uint64_t* scratch;
  /// Whether `scratch` starts with a list of the rows to sort, ascending. Otherwise it is all rows.
  bool is_listed;
  /// The first rows of the order.
  std::span<uint32_t> out;
  /// Absent, or if `out` has all of the rows, as many zeros, to set where a row equals the one
  /// before it.
  span::MutableBitSpan ties = {};
};

/// Two lists of items, each a whole number of cache lines, and the network's work space.
constexpr size_t list_words(size_t count) { return (count + 7) / 8 * 8; }
constexpr size_t scratch_words(size_t count) {
  return 2 * list_words(count) + network_words(count);
}

void run_sort(const SortJob& job);

}  // namespace lanewise::detail
