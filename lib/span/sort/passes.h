// The passes of a sort over 64-bit keys and items. An item has as many of a key's leading bits as
// fit above its row number, so sorting items is stable and moves one word for each row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lanewise::detail {

/// Rows in ascending order: those in the low bits of `items`, or without items 0, 1, 2 and so on.
struct SortRows {
  const uint64_t* items;
  size_t count;
  uint64_t row_mask;

  size_t operator[](size_t index) const {
    return items != nullptr ? items[index] & row_mask : index;
  }
};

struct KeySurvey {
  uint64_t least;
  uint64_t greatest;
  bool never_falls;
  bool always_falls;
};

/// `keys` must not be empty.
KeySurvey survey_keys(std::span<const uint64_t> keys);

/// Writes items whose leading bits are `(key - least) << shift`. `out` may be `rows.items`.
void pack_items(const uint64_t* keys, SortRows rows, uint64_t least, int shift, uint64_t* out);

void unpack_rows(SortRows rows, uint32_t* out);

/// Keeps, in order, at least the `wanted` rows with the least keys and all that tie with them, and
/// usually not many more. Compacts `keys`, writes the rows to `out`, and returns how many there
/// are.
size_t keep_least(uint64_t* keys, SortRows rows, size_t wanted, uint64_t* out);

struct SortedItems {
  /// `items` or `spare`.
  uint64_t* items;
  /// The leading bits that they are in order by.
  int bits;
};

/// Sorts by as many of the `key_bits` leading bits as it takes to leave few ties.
SortedItems sort_items(uint64_t* items, uint64_t* spare, size_t count, int key_bits);

/// The first position whose item agrees with the next in its `bits` leading bits, or
/// `items.size()`.
size_t find_tie(std::span<const uint64_t> items, int bits);

}  // namespace lanewise::detail
