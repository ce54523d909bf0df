// The passes of a sort over 64-bit keys and items. An item has as many of a key's leading bits as
// fit above its row number, so sorting items is stable and moves one word for each row.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/span/bit_span.h"

namespace lanewise::detail {

/// The rows in the low bits of `items`, or without items those from `first` on.
struct SortRows {
  const uint64_t* items;
  size_t count;
  uint64_t row_mask;
  size_t first = 0;

  size_t operator[](size_t index) const {
    return items != nullptr ? items[index] & row_mask : first + index;
  }
  [[nodiscard]] SortRows part(size_t start, size_t size) const {
    return {items != nullptr ? items + start : nullptr, size, row_mask, first + start};
  }
};

struct KeySurvey {
  uint64_t least;
  uint64_t greatest;
  bool never_falls;
  bool never_rises;

  /// How many bits tell the keys apart, once `least` is taken from them.
  [[nodiscard]] int bits() const { return static_cast<int>(std::bit_width(greatest - least)); }
};

/// `keys` must not be empty.
KeySurvey survey_keys(std::span<const uint64_t> keys);

/// If the keys have few distinct values, replaces each with its rank among those, from 0, and
/// returns how many there are. Otherwise it returns 0.
size_t rank_few_keys(std::span<uint64_t> keys);

inline constexpr size_t kMostCloseKeys = 2048;

/// Writes `rows` to `out` in the order of their keys, stably. The greatest key is less than
/// `kMostCloseKeys` above the least.
void place_close_keys(const uint64_t* keys, const KeySurvey& survey, SortRows rows, uint32_t* out);

/// Writes items that keep the `kept` leading bits of `rows.items`, and go on with as many of the
/// survey's `bits()` of each key as fit. `out` may be `rows.items`.
void pack_items(const uint64_t* keys, const KeySurvey& survey, SortRows rows, int kept,
                uint64_t* out);

void unpack_rows(SortRows rows, uint32_t* out);

/// Writes the rows whose bit is `value` to `matching`, which may be `rows.items`, and the rest to
/// `others`. Both have room for all. Returns how many match.
size_t split_rows(SortRows rows, span::BitSpan bits, bool value, uint64_t* matching,
                  uint64_t* others);

/// A bound that at least `wanted` of the keys do not exceed, and usually not many more.
uint64_t find_bound(std::span<const uint64_t> keys, size_t wanted);

/// Keeps the rows whose keys do not exceed `bound`: compacts `keys`, writes the rows to `out`,
/// which may be at or before `rows.items`, and returns how many there are.
size_t keep_within(uint64_t* keys, SortRows rows, uint64_t bound, uint64_t* out);

/// Items in order by their `bits` leading bits.
struct PartlySorted {
  uint64_t* items;
  int bits;
};

/// Sorts items that agree in their `settled` leading bits by their `key_bits` leading bits, and
/// returns where they then are: in place or at `spare`. The bits after those must ascend. `work` is
/// 64-byte aligned, and has `network_words(items.size())` words.
uint64_t* sort_items(std::span<uint64_t> items, uint64_t* spare, uint64_t* work, int settled,
                     int key_bits);

/// The sorting network takes powers of two from the first of these. Past the second, its stages
/// outgrow radix passes.
inline constexpr size_t kLeastNetworkItems = 128;
inline constexpr size_t kMostNetworkItems = 16384;

constexpr size_t network_words(size_t count) {
  return std::bit_ceil(std::clamp(count, kLeastNetworkItems, kMostNetworkItems));
}

/// Whether the active target has a sorting network.
bool has_network();

/// Sorts up to `kMostNetworkItems` items by all of their bits. Only if `has_network()`.
void sort_by_network(std::span<uint64_t> items, uint64_t* work);

/// Whether no item is less than the one before it.
bool is_ascending(std::span<const uint64_t> items);

/// Writes to `ties`, which is one bit shorter than `items`, whether each item agrees with the next
/// in its `bits` leading bits.
void mark_ties(const uint64_t* items, int bits, span::MutableBitSpan ties);

/// The first position whose item agrees with the next in its `bits` leading bits, or
/// `items.size()`.
size_t find_tie(std::span<const uint64_t> items, int bits);

/// The last of the leading items that agree in those bits.
size_t find_last_tied(std::span<const uint64_t> items, int bits);

/// Calls `visit(first, end)` on each range of `words` that agree in `bits` leading bits, until it
/// returns false. It may change the words of its range.
template <class Visit>
void for_each_tie(std::span<const uint64_t> words, int bits, Visit visit) {
  for (size_t end = 0; end < words.size();) {
    const size_t first = end + find_tie(words.subspan(end), bits);
    if (first == words.size()) return;
    end = first + 1 + find_last_tied(words.subspan(first), bits);
    if (!visit(first, end)) return;
  }
}

}  // namespace lanewise::detail
