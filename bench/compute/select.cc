#include <array>

#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

using enum TypeId;

constexpr auto kFilter = LANEWISE_LIFT(filter);
constexpr auto kTake = LANEWISE_LIFT(take);

/// Below this share of rows kept, a filter can skip most cache lines, and so beat `stream`.
constexpr double kStreamingShare = 0.25;

template <class T>
Case filtered(const std::string& name, Column values, double share_kept) {
  using A = PrimitiveArray<T>;
  return {.name = name,
          .inputs = {std::move(values), booleans(share_kept)},
          .peer = "filter",
          .lanewise = call<A, BooleanArray>(kFilter),
          .erased = call<Array, Array>(kFilter),
          .span = call_span<T, A, BooleanArray>([](auto& out, auto& a, auto& mask) {
            if (a.has_validity()) {
              (void)span::filter_bits(a.validity().bits(), mask.bits(), out.validity);
            }
            return span::filter(a.values(), mask.bits(), out.values);
          }),
          .streams = share_kept >= kStreamingShare,
          .branchy = true};
}

void add_headlines(Suite& suite) {
  suite.headline(filtered<int32_t>("select/filter_i32", nullable(numbers(kInt32)), 0.5));
  suite.headline(filtered<int32_t>("select/filter_i32_no_nulls", numbers(kInt32), 0.5));
  suite.headline(filtered<int64_t>("select/filter_i64_no_nulls", numbers(kInt64), 0.5));
  suite.headline(filtered<int32_t>("select/filter_i32_sparse", nullable(numbers(kInt32)), 0.05));
  suite.headline(
      {.name = "select/take_i32",
       .inputs = {numbers(kInt32), row_numbers()},
       .peer = "take",
       .lanewise = call<Int32Array, UInt32Array>(kTake),
       .erased = call<Array, Array>(kTake),
       .span = call_span<int32_t, Int32Array, UInt32Array>([](auto& out, auto& a, auto& rows) {
         return span::take(a.values(), rows.values(), out.values);
       })});
}

/// `filter`, with the mask prepared outside the timing.
Bind filter_prepared() {
  return loop(
      [](const Inputs& in) { return std::pair(in[0].array, must(prepare_mask(in[1].array))); },
      [](const auto& state) { return filter(state.first, state.second); },
      [](const auto& /*state*/, const Result<Array>& result) { return result; });
}

/// `concat` of a list that the caller holds, as the peers' callers do.
Bind concat_all() {
  return loop([](const Inputs& in) { return std::array{in[0].array, in[1].array}; },
              [](const auto& arrays) { return concat(arrays); },
              [](const auto& /*arrays*/, const Result<Array>& result) { return result; });
}

void add_type_sweep(Suite& suite, const NamedColumn& type) {
  const auto add = [&](const std::string& op, const char* shape, std::vector<Source> inputs,
                       Bind bind) {
    suite.sweep({.name = "select/" + op + "_" + type.name + shape,
                 .inputs = std::move(inputs),
                 .peer = op,
                 .lanewise = std::move(bind),
                 .streams = type.is_flat && op != "take" && op != "nullif",
                 .branchy = true});
  };
  const Column values = nullable(type.column);
  add("filter", "", {values, booleans()}, call<Array, Array>(kFilter));
  add("take", "", {values, row_numbers()}, call<Array, Array>(kTake));
  add("if_else", "", {booleans(), values, values},
      call<Array, Array, Array>(LANEWISE_LIFT(if_else)));
  add("concat", "", {values, sliced(values, 3)}, concat_all());

  if (type.name != "i32" && type.name != "utf8") return;
  add("nullif", "", {values, booleans()}, call<Array, Array>(LANEWISE_LIFT(nullif)));
  add("filter", "_sliced", {sliced(values, 3), sliced(nullable(booleans()), 5)},
      call<Array, Array>(kFilter));
  add("filter_prepared", "", {values, booleans()}, filter_prepared());
  add("take", "_null_indices", {values, nullable(row_numbers())}, call<Array, Array>(kTake));
  add("if_else", "_scalar", {booleans(), values, scalar(type.column)},
      call<Array, Array, Scalar>(LANEWISE_LIFT(if_else)));
}

void add_selectivity_sweep(Suite& suite, const std::string& percent) {
  const double share = std::stod(percent) / 100;
  const std::vector<NamedColumn> widths = {
      {"i8", numbers(kInt8), true},
      {"i16", numbers(kInt16), true},
      {"i32", numbers(kInt32), true},
      {"i64", numbers(kInt64), true},
      {"decimal128", numbers(DataType::decimal128(38, 2)), true},
      {"utf8", strings()},
  };
  for (const NamedColumn& type : widths) {
    suite.sweep({.name = "select/filter_" + type.name + "_keep_" + percent,
                 .inputs = {type.column, booleans(share)},
                 .peer = "filter",
                 .lanewise = call<Array, Array>(kFilter),
                 .streams = type.is_flat && share >= kStreamingShare,
                 .branchy = true});
  }
  suite.sweep({.name = "select/mask_to_indices_keep_" + percent,
               .inputs = {booleans(share)},
               .peer = "mask_to_indices",
               .lanewise = call<Array>(LANEWISE_LIFT(mask_to_indices)),
               .branchy = true});
}

}  // namespace

void add_select_cases(Suite& suite) {
  add_headlines(suite);
  for (const NamedColumn& type : every_type()) add_type_sweep(suite, type);
  for (const char* percent : {"0.1", "1", "10", "50", "90", "99", "99.9"}) {
    add_selectivity_sweep(suite, percent);
  }
  suite.sweep(
      {.name = "select/indices_to_mask",
       .inputs = {row_numbers()},
       .peer = "indices_to_mask",
       .lanewise = call<Array>([](auto& rows) { return indices_to_mask(rows, rows.length()); })});
}

}  // namespace lanewise::bench
