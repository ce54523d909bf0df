// The validator's promise: no kernel goes wrong on what it accepts, and what they make of it is
// valid again.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/column_reader.h"
#include "fuzz/require.h"
#include "lanewise/lanewise.h"

namespace lanewise::test {
namespace {

/// For each row of a result, the row of the input that it must equal, or nothing for a null.
using Sources = std::vector<std::optional<uint32_t>>;

/// An array without buffers can be of any length, and kernels would take as long as it claims.
bool is_small(const Array& array) {
  return array.length() <= 4096 && std::ranges::all_of(array.children(), is_small);
}

bool has_empty_union(const DataType& type) {
  return (is_union(type.id()) && type.fields().empty()) ||
         std::ranges::any_of(type.fields(), has_empty_union, &Field::type);
}

void require_rows(const std::string& kernel, const Result<Array>& result, const Array& input,
                  const Sources& sources) {
  // Such a union has no way to hold a null.
  if (!result && has_empty_union(input.type())) return;
  const Array output = round_trip(required(result));
  require(output.type() == input.type() && output.length() == sources.size(),
          kernel + " gives the right type and length");
  const Comparator order = required(make_comparator(output, input, {.floats = FloatOrder::kTotal}));
  for (size_t row = 0; row < sources.size(); ++row) {
    if (sources[row] ? order(row, *sources[row]) == 0 : output.is_null(row)) continue;
    require(false, kernel + " of " + to_string(input) + " is " + to_string(output));
  }
}

void select(const Array& array, ColumnReader& reader) {
  std::vector<bool> flags;
  Sources all;
  Sources kept;
  Sources others;
  Sources picks;
  for (uint32_t row = 0; row < array.length(); ++row) {
    const uint8_t choice = reader.byte();
    flags.push_back(choice % 3 != 0);
    all.emplace_back(row);
    if (flags.back()) kept.emplace_back(row);
    others.push_back(flags.back() ? std::nullopt : all.back());
    picks.push_back(choice % 8 == 1 ? std::nullopt : std::optional(choice % (row + 1)));
  }
  const Array mask = required(make_array<bool>(flags));
  require_rows("filter", filter(array, mask), array, kept);
  require_rows("take", take(array, required(make_array<uint32_t>(picks))), array, picks);
  require_rows("nullif", nullif(array, mask), array, others);
  require_rows("if_else", if_else(mask, array, array), array, all);
  Sources twice = all;
  twice.insert(twice.end(), all.begin(), all.end());
  require_rows("concat", concat({array, array}), array, twice);
  const size_t half = array.length() / 2;
  require_rows("concat", concat({array.slice(0, half), array.slice(half, SIZE_MAX)}), array, all);
}

void compare_neighbours(const Array& array, CompareOptions options) {
  const Array right = array.slice(1, SIZE_MAX);
  const Array left = array.slice(0, right.length());
  const Comparator order = required(make_comparator(
      left, right, {.nested_nulls = options.nested_nulls, .floats = options.floats}));
  const BooleanArray less = required(lt(left, right, options));
  const BooleanArray same = required(not_distinct(left, right, options));
  for (size_t row = 0; row < left.length(); ++row) {
    const bool is_null = left.is_null(row) || right.is_null(row);
    require(is_null ? less.is_null(row) : less[row] == (order(row, row) < 0), "lt is the order's");
    require(same[row] == (order(row, row) == 0), "not_distinct is the order's");
  }
}

void sort_rows(const Array& array, SortOptions options, size_t limit) {
  const Comparator order = required(make_comparator(array, array, options));
  std::vector<uint32_t> rows(array.length());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, [&](uint32_t a, uint32_t b) { return order(a, b) < 0; });
  require(std::ranges::equal(required(sort_to_indices(array, options)).values(), rows),
          "the sort is the order's");
  rows.resize(std::min(limit, rows.size()));
  require_rows("top-k", sort(array, options, limit), array, {rows.begin(), rows.end()});
}

void run_kernels(const Array& array, ColumnReader& reader) {
  require(to_string(round_trip(array)) == to_string(array), "a round trip prints the same");
  require(round_trip(array) == array, "a round trip is equal");
  require(true_count(required(is_null(array))) == array.null_count(), "nulls are counted alike");
  const uint8_t choice = reader.byte();
  const SortOptions options{(choice & 1) != 0, (choice & 2) != 0,
                            static_cast<NestedNulls>(choice / 8 % 3),
                            static_cast<FloatOrder>(choice >> 2 & 1)};
  compare_neighbours(array, {options.nested_nulls, options.floats});
  sort_rows(array, options, reader.byte() % 32);
  select(array, reader);
}

void import_column(ColumnReader reader) {
  const Column column = reader.column();
  Producer checked(column);
  Producer trusted(column);
  {
    const Result<Array> array = checked.import();
    const bool has_shape = trusted.import(Validation::kTrusted).has_value();
    require(array ? has_shape : array.error().code == ErrorCode::kInvalid,
            "trust refuses no valid array, and a fault is kInvalid");
    if (array && is_small(*array)) run_kernels(*array, reader);
  }
  require(checked.is_released_once() && trusted.is_released_once(), "all is released once");
}

}  // namespace
}  // namespace lanewise::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  lanewise::test::import_column(lanewise::test::ColumnReader({data, size}));
  return 0;
}
