// Recipes for inputs. Nothing is generated until a case runs.
//
// A column turns one random 64-bit key per row into a value. Equal keys give equal values, and for
// numbers and strings of one length a greater key never gives a smaller value. So one recipe per
// type, and one per distribution of keys, give every type in every distribution.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lanewise/array/array.h"

namespace lanewise::bench {

using Keys = std::vector<uint64_t>;
using Column = std::function<Array(const Keys&)>;

/// Gives the middle of a column's range, and a string of middle length.
inline constexpr uint64_t kMiddleKey = 0x8000'1234'5678'8000;

/// Another random key: SplitMix64's mixing of `key` with `salt`.
constexpr uint64_t mix(uint64_t key, uint64_t salt) {
  key += (salt + 1) * 0x9E37'79B9'7F4A'7C15;
  key = (key ^ (key >> 30)) * 0xBF58'476D'1CE4'E5B9;
  key = (key ^ (key >> 27)) * 0x94D0'49BB'1331'11EB;
  return key ^ (key >> 31);
}

/// From 0 up to but not including `count`, in the order of the keys.
constexpr uint64_t pick(uint64_t key, uint64_t count) {
  return static_cast<uint64_t>((static_cast<__uint128_t>(key) * count) >> 64);
}

// Values.

Column booleans(double share_true = 0.5);
/// Whole numbers from `low` to `high`, as any fixed-width type but an interval.
Column numbers(const DataType& type, int64_t low, int64_t high);
/// An integer type's whole range, fractions within a million of 0, or 64-bit decimals.
Column numbers(const DataType& type);
/// Valid uint32 indices into a column as long as this one.
Column row_numbers();
/// `prefix`, then `shortest` to `longest` letters.
Column strings(const DataType& type = TypeId::kString, size_t shortest = 4, size_t longest = 20,
               const std::string& prefix = {});
Column lists(const Column& items, size_t longest);
Column structs(const std::vector<Column>& fields);
/// int32 keys into `size` values.
Column dictionary(const Column& values, size_t size);
/// Runs of 1 to `longest` rows.
Column runs(const Column& values, size_t longest);

// Changes to a column.

/// A tenth of the rows become null, and keep their values underneath. Runs stay as they are.
Column nullable(const Column& column);
/// Starts `offset` rows into its buffers.
Column sliced(const Column& column, size_t offset);
/// Sorted, in each of `parts` equal parts.
Column ascending(Column column, size_t parts = 1);
Column descending(Column column);
Column few_valued(Column column, size_t count);
/// One row in a thousand equals `scalar(column)`, so that a search finds something.
Column with_matches(Column column);

}  // namespace lanewise::bench
