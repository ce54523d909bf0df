// Choosing rows of every type, on arrays and on spans.
#include <algorithm>
#include <utility>

#include "lanewise/compute/selection.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/selection.h"
#include "support/generate.h"
#include "support/kernel.h"

namespace lanewise::test {
namespace {

/// The span kernels see only widths.
const Types kWidths{TypeId::kUInt8, TypeId::kInt16,         TypeId::kFloat32,
                    TypeId::kInt64, DataType::of<Int128>(), DataType::of<Int256>()};

Case values_and_mask(Random& random, const Request& request) {
  return {{draw_column(random, request), draw_mask(random, request)}};
}

Case only_a_mask(Random& random, const Request& request) { return {{draw_mask(random, request)}}; }

/// Indices below `bound`, except under nulls and, now and then, in one row.
Argument draw_indices(Random& random, const Request& request, size_t bound) {
  const DataType type = request.for_spans ? TypeId::kUInt32 : random.pick(integer_types());
  const size_t reach = width_of(type.value_type()) == 1 ? std::min<size_t>(bound, 128) : bound;
  const size_t nulls = request.for_spans ? 0 : (bound == 0 ? 100 : random.pick({0, 0, 20}));
  const bool ascends = random.one_in(4);
  Rows rows(request.length);
  for (size_t row = 0; row < rows.size(); ++row) {
    if (random.percent(nulls)) continue;
    rows[row] =
        Value::of_bits(type.value_type(), ascends && reach > 0 ? row % reach : random.below(reach));
  }
  if (!rows.empty() && random.one_in(8)) {
    const auto bad =
        random.pick<uint64_t>({bound, UINT64_MAX, uint64_t{1} << 31, uint64_t{1} << 32});
    rows[random.below(rows.size())] = Value::of_bits(type.value_type(), bad);
  }
  return {type, std::move(rows)};
}

Case values_and_indices(Random& random, const Request& request) {
  const size_t length = random.one_in(2) ? request.length : random.below(40);
  Argument values = draw_column(random, {request.type, length});
  Case inputs{{draw_indices(random, request, length)}};
  inputs.columns.push_back(std::move(values));
  return inputs;
}

Case indices_and_length(Random& random, const Request& request) {
  const size_t length = random.below(2 * request.length + 2);
  return {.columns = {draw_indices(random, request, length)}, .limit = length};
}

Case condition_and_sides(Random& random, const Request& request) {
  Case inputs{{draw_mask(random, request),
               maybe_scalar(random, request, draw_column(random, request)),
               maybe_scalar(random, request, draw_column(random, request))}};
  // Two literals would not have the requested type.
  if (inputs[1].form == Form::kLiteral && inputs[2].form == Form::kLiteral) {
    inputs.columns[1].form = Form::kScalar;
  }
  return inputs;
}

Case pieces(Random& random, const Request& request) {
  Case inputs;
  for (size_t count = random.between(1, 4); count > 0; --count) {
    inputs.columns.push_back(draw_column(random, {request.type, random.below(request.length + 1)}));
  }
  return inputs;
}

Answer kept(const Case& inputs) {
  Answer answer{inputs[0].type, {}};
  for (size_t row = 0; row < inputs.length(); ++row) {
    if (inputs[1][row].is_true()) answer.rows.push_back(inputs[0][row]);
  }
  return answer;
}

bool is_below(const Value& index, size_t bound) {
  return index.integer() >= 0 && index.bits < bound;
}

Cell taken(const Row& row) {
  if (row[0].is_null()) return Value();
  const Rows& values = row.inputs[1].rows;
  if (!is_below(row[0], values.size())) return tl::unexpected(ErrorCode::kIndexOutOfRange);
  return values[row[0].bits];
}

Answer nulled(const Case& inputs) {
  return each_row([](const Row& row) { return row[1].is_true() ? Value() : row[0]; },
                  inputs[0].type)(inputs);
}

Answer joined(const Case& inputs) {
  Answer answer{inputs[0].type, {}};
  for (const Argument& column : inputs.columns) {
    answer.rows.insert(answer.rows.end(), column.rows.begin(), column.rows.end());
  }
  return answer;
}

Answer positions(const Case& inputs) {
  Answer answer{TypeId::kUInt32, {}};
  for (size_t row = 0; row < inputs.length(); ++row) {
    if (inputs[0][row].is_true()) answer.rows.push_back(Value::of_unsigned(row));
  }
  return answer;
}

Answer marked(const Case& inputs) {
  Answer answer{TypeId::kBoolean, Rows(*inputs.limit, Value::of_bool(false))};
  for (size_t row = 0; row < inputs.length(); ++row) {
    const Value& index = inputs[0][row];
    if (index.is_null()) continue;
    if (!is_below(index, *inputs.limit)) {
      return {answer.type, answer.rows, ErrorCode::kIndexOutOfRange, row};
    }
    answer.rows[index.bits] = Value::of_bool(true);
  }
  return answer;
}

Result<Array> filter_prepared(ArrayCall& call) {
  const Result<PreparedMask> mask = prepare_mask(call.arrays[1], call.pool);
  if (!mask) return tl::unexpected(mask.error());
  return filter(call.arrays[0], *mask, call.pool);
}

Result<Array> filter_array(ArrayCall& call) {
  return call[0].moved() != nullptr ? filter(std::move(call.arrays[0]), call.arrays[1], call.pool)
                                    : filter(call.arrays[0], call.arrays[1], call.pool);
}

span::Status filter_span(SpanCall& call) {
  return call.wrote(detail::filter(width_of(call.type()), call.values(0).data, call.mask(1),
                                   call.out, call.out_length));
}

span::Status take_span(SpanCall& call) {
  const span::Status in_range =
      span::check_indices(call.as<uint32_t>(0), call.inputs[1].rows.size());
  if (in_range) {
    detail::take(width_of(call.type(1)), call.values(1).data, call.as<uint32_t>(0), call.out);
  }
  return in_range;
}

span::Status if_else_span(SpanCall& call) {
  detail::if_else(width_of(call.type(1)), call.mask(0), call.values(1), call.values(2), call.out);
  return {};
}

Family any_type(Draw draw, std::vector<size_t> donors = {}, size_t in_place_bitmaps = 0) {
  return {.types = all_types(),
          .draw = std::move(draw),
          .nests = true,
          .span_types = kWidths,
          .donors = std::move(donors),
          .in_place_bitmaps = in_place_bitmaps};
}

Family bits(Draw draw) { return {.types = {TypeId::kBoolean}, .draw = std::move(draw)}; }

Family of_any_lengths(Family family) {
  family.equal_lengths = false;
  return family;
}

const Registered kKernels(
    "Selection", 0xABFF'0921'2686'12E1,
    {
        // In place, these may allocate for the mask without its nulls, and for the result's
        // validity.
        {"filter", any_type(values_and_mask, {0}, 2), kept, filter_array, filter_span},
        {"if_else", any_type(condition_and_sides, {1, 2}, 2),
         each_row([](const Row& row) { return row[row[0].is_true() ? 1 : 2]; }),
         [](ArrayCall& call) { return if_else(call.arrays[0], call[1], call[2], call.pool); },
         if_else_span},
        {"filter_prepared", any_type(values_and_mask), kept, filter_prepared},
        {"filter_bits",
         bits(values_and_mask),
         kept,
         {},
         [](SpanCall& call) {
           return call.wrote(span::filter_bits(call.bits(0), call.mask(1), call.out_bits));
         }},
        {"take", of_any_lengths(any_type(values_and_indices)), each_row(taken),
         [](ArrayCall& call) { return take(call.arrays[1], call.arrays[0], call.pool); },
         take_span},
        {"take_bits",
         of_any_lengths(bits(values_and_indices)),
         each_row(taken),
         {},
         [](SpanCall& call) {
           return span::take_bits(call.bits(1), call.as<uint32_t>(0), call.out_bits);
         }},
        {"nullif", any_type(values_and_mask), nulled,
         [](ArrayCall& call) { return nullif(call.arrays[0], call.arrays[1], call.pool); }},
        {"concat", of_any_lengths(any_type(pieces)), joined,
         [](ArrayCall& call) { return concat(call.arrays, call.pool); }},
        {"mask_to_indices", bits(only_a_mask), positions,
         [](ArrayCall& call) { return mask_to_indices(call.arrays[0], call.pool); },
         [](SpanCall& call) {
           return call.wrote(span::bits_to_indices(call.mask(0), call.out_as<uint32_t>()));
         }},
        {"indices_to_mask", bits(indices_and_length), marked,
         [](ArrayCall& call) {
           return indices_to_mask(call.arrays[0], *call.inputs.limit, call.pool);
         },
         [](SpanCall& call) { return span::indices_to_bits(call.as<uint32_t>(0), call.out_bits); }},
    });

}  // namespace
}  // namespace lanewise::test
