// Sorting of every type, against `std::stable_sort` over the reference order.
#include <algorithm>
#include <numeric>
#include <utility>

#include "lanewise/compute/sort.h"
#include "lanewise/span/sort.h"
#include "support/generate.h"
#include "support/kernel.h"
#include "support/must.h"
#include "support/order.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

using Positions = std::vector<size_t>;

int order_of_rows(const Case& inputs, size_t left, size_t right) {
  for (const Argument& column : inputs.columns) {
    if (const int order = order_of(column[left], column[right], column.options); order != 0) {
      return order;
    }
  }
  return 0;
}

Positions sorted_positions(const Case& inputs, size_t start, size_t end) {
  Positions rows(end - start);
  std::iota(rows.begin(), rows.end(), start);
  std::stable_sort(rows.begin(), rows.end(),
                   [&](size_t a, size_t b) { return order_of_rows(inputs, a, b) < 0; });
  return rows;
}

void sort_range(Case& inputs, size_t start, size_t end) {
  const Positions order = sorted_positions(inputs, start, end);
  for (Argument& column : inputs.columns) {
    const Rows before = column.rows;
    for (size_t i = 0; i < order.size(); ++i) column.rows[start + i] = before[order[i]];
  }
}

Answer indices_of(const Positions& positions) {
  Answer answer{TypeId::kUInt32, {}};
  for (const size_t position : positions) answer.rows.push_back(Value::of_unsigned(position));
  return answer;
}

Answer sorted_indices(const Case& inputs) {
  Positions rows = sorted_positions(inputs, 0, inputs.length());
  rows.resize(std::min(rows.size(), inputs.limit.value_or(SIZE_MAX)));
  return indices_of(rows);
}

Answer sorted_values(const Case& inputs) {
  Answer answer{inputs[0].type, sorted_indices(inputs).rows};
  for (Value& row : answer.rows) row = inputs[0][row.bits];
  return answer;
}

Answer ranks(const Case& inputs) {
  const Positions order = sorted_positions(inputs, 0, inputs.length());
  Positions ranks(order.size());
  for (size_t i = 0; i < order.size(); ++i) {
    const bool ties = i > 0 && order_of_rows(inputs, order[i - 1], order[i]) == 0;
    ranks[order[i]] = ties ? ranks[order[i - 1]] : i + 1;
  }
  return indices_of(ranks);
}

Answer bounds(const Case& inputs) {
  Positions bounds{0};
  for (size_t row = 1; row <= inputs.length(); ++row) {
    if (row == inputs.length() || order_of_rows(inputs, row - 1, row) != 0) bounds.push_back(row);
  }
  return indices_of(bounds);
}

Case one_key(Random& random, const Request& request) {
  Case inputs = one_column(random, request);
  if (random.one_in(2)) inputs.limit = random.below(random.one_in(2) ? 12 : request.length + 3);
  return inputs;
}

/// The earlier keys have few values, so that the later ones decide.
Case several_keys(Random& random, const Request& request) {
  Case inputs = one_key(random, request);
  for (size_t count = random.below(3); count > 0; --count) {
    const DataType type = random.one_in(2) ? request.type : random.pick(all_types());
    Argument key = draw_column(random, {type, random.pick<size_t>({1, 3, 20})});
    const Rows few = std::exchange(key.rows, {});
    while (key.rows.size() < request.length) key.rows.push_back(random.pick(few));
    inputs.columns.insert(inputs.columns.begin(), std::move(key));
  }
  return inputs;
}

Case sorted_runs(Random& random, const Request& request) {
  Case inputs = several_keys(random, request);
  for (size_t count = random.pick({0, 1, 1, 2, 7}); count > 0; --count) {
    inputs.bounds.push_back(random.below(request.length + 1));
  }
  inputs.bounds.push_back(request.length);
  std::ranges::sort(inputs.bounds);
  for (size_t run = 0; run < inputs.bounds.size(); ++run) {
    sort_range(inputs, run == 0 ? 0 : inputs.bounds[run - 1], inputs.bounds[run]);
  }
  return inputs;
}

std::vector<SortColumn> keys_of(const ArrayCall& call) {
  std::vector<SortColumn> keys;
  for (size_t i = 0; i < call.arrays.size(); ++i) {
    keys.push_back({call.arrays[i], call.inputs[i].options});
  }
  return keys;
}

Family any_type(Draw draw) {
  return {.types = all_types(),
          .draw = std::move(draw),
          .nests = true,
          .span_types = value_types(),
          .scratch_bytes = span::sort_scratch_bytes};
}

const Kernel kSortToIndices{
    "sort_to_indices", any_type(one_key), sorted_indices,
    [](ArrayCall& call) {
      return sort_to_indices(call.arrays[0], call.inputs[0].options, call.inputs.limit, call.pool);
    },
    [](SpanCall& call) {
      return detail::sort_to_indices(call.type(), call.values(0).data, call.inputs.length(),
                                     call.validity(0), call.inputs[0].options,
                                     call.out_as<uint32_t>(), call.scratch);
    }};
const Kernel kLexsortToIndices{
    "lexsort_to_indices", any_type(several_keys), sorted_indices, [](ArrayCall& call) {
      return lexsort_to_indices(keys_of(call), call.inputs.limit, call.pool);
    }};

const Registered kKernels(
    "Sort", 0x200A'A6BA'FAE4'B303,
    {
        kSortToIndices,
        kLexsortToIndices,
        {"sort", any_type(one_key), sorted_values,
         [](ArrayCall& call) {
           return sort(call.arrays[0], call.inputs[0].options, call.inputs.limit, call.pool);
         }},
        {"merge_indices", any_type(sorted_runs), sorted_indices,
         [](ArrayCall& call) {
           return merge_indices(keys_of(call), call.inputs.bounds, call.inputs.limit, call.pool);
         }},
        {"partition", any_type(sorted_runs), bounds,
         [](ArrayCall& call) { return partition(keys_of(call), call.pool); }},
        {"rank", any_type(one_column), ranks,
         [](ArrayCall& call) { return rank(call.arrays[0], call.inputs[0].options, call.pool); }},
    });

enum Distribution : uint8_t {
  kRandom,
  kSorted,
  kReversed,
  kAllEqual,
  kFewValues,
  kSharedPrefix,
  kDistributions
};

/// Differs from others only in its last bytes.
Value with_shared_prefix(Random& random, const DataType& type) {
  if (is_bytes(type.id())) {
    return Value::of_bytes(std::string(37, 'p') + std::to_string(random.below(50'000)));
  }
  if (!is_number(type.id())) return random_value(random, type);
  return Value::of_bits(type.value_type(), 0x4321'4321'4321'0000 | random.below(1 << 12));
}

Case distributed(Random& random, const DataType& type, size_t length, Distribution distribution) {
  Case inputs{{{type, random_rows(random, type, length, random.pick({0, 0, 10})), Form::kColumn,
                random_options(random)}}};
  Rows& rows = inputs.columns[0].rows;
  const Rows few = random_rows(random, type, distribution == kAllEqual ? 1 : 7, 0);
  for (Value& row : rows) {
    if (distribution == kAllEqual || distribution == kFewValues) row = random.pick(few);
    if (distribution == kSharedPrefix && !row.is_null()) row = with_shared_prefix(random, type);
  }
  if (distribution == kSorted || distribution == kReversed) sort_range(inputs, 0, length);
  if (distribution == kReversed) std::ranges::reverse(rows);
  return inputs;
}

// Pruning picks its bound anew for every key and limit, so it needs more cases than a full sort.
TEST(Sort, EveryLimitGivesAPrefixOfTheFullOrder) {
  for (size_t index = 0; index < scaled(400) && !HasFailure(); ++index) {
    Random random(index);
    const DataType& type = random.pick(index % 2 == 0 ? value_types() : all_types());
    const Case inputs =
        one_column(random, {type, index % 50 == 49 ? 20'000 : random.between(20, 700)});
    const Array array = encode(random, type, inputs[0].rows);
    const Positions order = sorted_positions(inputs, 0, inputs.length());
    for_each_target([&] {
      for (size_t limit = 1; limit < order.size(); limit += 1 + limit / 8 * (limit / 8)) {
        const UInt32Array top = must(sort_to_indices(array, inputs[0].options, limit));
        ASSERT_TRUE(std::ranges::equal(top.values(), std::span(order).first(limit)))
            << "case " << index << ", limit " << limit << to_string(inputs);
      }
    });
  }
}

// Long enough for the radix and vector sorts, and for row numbers of more than 16 bits.
TEST(Sort, LongColumnsOfEachDistribution) {
  const Types types{TypeId::kInt8,          TypeId::kUInt16,
                    TypeId::kInt32,         TypeId::kInt64,
                    TypeId::kFloat32,       TypeId::kFloat64,
                    DataType::of<Int128>(), TypeId::kString,
                    TypeId::kStringView,    dictionary_of(TypeId::kString),
                    list_of(TypeId::kInt32)};
  for (size_t index = 0; index < scaled(types.size() * kDistributions) && !HasFailure(); ++index) {
    Random random(index);
    // The two counts have no common factor, so all pairs come up.
    const DataType& type = types[index % types.size()];
    const size_t length =
        index % 7 == 3 && !is_scaled_down() ? 70'000 : random.between(3'000, 9'000);
    Case inputs =
        distributed(random, type, length, static_cast<Distribution>(index % kDistributions));
    SCOPED_TRACE("case " + std::to_string(index));
    expect_agreement(kSortToIndices, inputs);
    inputs.limit = random.pick({1, 10, 100, 1'000});
    expect_agreement(kSortToIndices, inputs);
    if (random.one_in(2)) inputs.limit.reset();
    inputs.columns.push_back(draw_column(random, {random.pick(types), length}));
    expect_agreement(kLexsortToIndices, inputs);
  }
}

}  // namespace
}  // namespace lanewise::test
