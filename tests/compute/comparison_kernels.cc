// Comparisons of every type, across layouts and encodings, on arrays and on spans.
#include <utility>

#include "lanewise/compute/comparison.h"
#include "lanewise/span/compare.h"
#include "support/generate.h"
#include "support/kernel.h"
#include "support/order.h"

namespace lanewise::test {
namespace {

using enum CompareOp;
const DataType kBoolean = TypeId::kBoolean;

/// Something to compare `column` with: near it in value, and often in another layout.
Argument draw_rival(Random& random, const Request& request, const Argument& column) {
  Argument rival{request.type, similar_rows(random, request.type, column.rows), Form::kColumn,
                 column.options};
  if (!request.for_spans && random.one_in(2)) rival.type = comparable_type(random, request.type);
  return maybe_scalar(random, request, std::move(rival));
}

Case two_sides(Random& random, const Request& request) {
  Case inputs = one_column(random, request);
  inputs.columns.push_back(draw_rival(random, request, inputs[0]));
  if (!request.for_spans && random.one_in(3)) std::swap(inputs.columns[0], inputs.columns[1]);
  inputs.op = static_cast<CompareOp>(random.below(6));
  return inputs;
}

Case values_and_bounds(Random& random, const Request& request) {
  Case inputs = one_column(random, request);
  const bool are_scalars = request.for_spans || random.one_in(2);
  while (inputs.columns.size() < 3) {
    Argument bound = draw_rival(random, request, inputs[0]);
    if (!are_scalars || bound.form != Form::kColumn) inputs.columns.push_back(std::move(bound));
  }
  // Mostly a range that is not empty.
  if (are_scalars && order_of(inputs[1][0], inputs[2][0]) > 0 && !random.one_in(8)) {
    std::swap(inputs.columns[1], inputs.columns[2]);
  }
  return inputs;
}

Draw after_a_mask(Case (*draw)(Random&, const Request&)) {
  return [draw](Random& random, const Request& request) {
    Case inputs = draw(random, request);
    Argument mask{kBoolean, random_mask(random, request.length,
                                        request.for_spans ? 0 : random.pick({0, 10}))};
    inputs.columns.insert(inputs.columns.begin(), std::move(mask));
    return inputs;
  };
}

CompareOptions options_of(const Case& inputs) {
  const SortOptions options = inputs.columns.back().options;
  return {options.nested_nulls, options.floats};
}

bool holds(const Row& row, size_t left, CompareOp op, size_t right) {
  const CompareOptions options = options_of(row.inputs);
  return satisfies(order_of(row[left], row[right],
                            {.nested_nulls = options.nested_nulls, .floats = options.floats}),
                   op);
}

bool is_between(const Row& row, size_t values) {
  return holds(row, values, kGtEq, values + 1) && holds(row, values, kLtEq, values + 2);
}

Reference predicate(bool (*rule)(const Row&)) {
  return each_valid_row([rule](const Row& row) { return Value::of_bool(rule(row)); }, kBoolean);
}

Reference null_safe(CompareOp op) {
  return each_row([op](const Row& row) { return Value::of_bool(holds(row, 0, op, 1)); }, kBoolean);
}

/// On spans the kernel sees no validity, so a null may give anything.
Reference narrowed(bool (*rule)(const Row&), bool on_spans) {
  const RowRule where = [rule](const Row& row) {
    return Value::of_bool(!row.has_null() && row[0].is_true() && rule(row));
  };
  return on_spans ? each_valid_row(where, kBoolean) : each_row(where, kBoolean);
}

bool narrows_by_op(const Row& row) { return holds(row, 1, row.inputs.op, 2); }
bool narrows_by_range(const Row& row) { return is_between(row, 1); }

Family any_type(Draw draw) {
  return {
      .types = all_types(), .draw = std::move(draw), .nests = true, .span_types = value_types()};
}

Family narrowing(Case (*draw)(Random&, const Request&), bool on_spans) {
  Family family = any_type(after_a_mask(draw));
  family.donors = {0};
  family.reused_layout = Layout::kBoolean;
  if (on_spans) {
    family.types = value_types();
    family.in_place = InPlace::kOnly;
  }
  return family;
}

/// The sides are the columns from `left` on. If a mask precedes them, it is narrowed.
span::Status compare_spans(const SpanCall& call, size_t left, CompareOp op) {
  detail::compare(call.type(left), call.values(left), op, call.values(left + 1),
                  options_of(call.inputs).floats, {call.out_bits, left > 0});
  return {};
}

span::Status between_spans(const SpanCall& call, size_t values) {
  detail::between(call.type(values), call.values(values).data, call.values(values + 1).data,
                  call.values(values + 2).data, options_of(call.inputs).floats,
                  {call.out_bits, values > 0});
  return {};
}

template <CompareOp kOp, const auto& kKernel>
Kernel comparison(const char* name) {
  return {
      name, any_type(two_sides), predicate([](const Row& row) { return holds(row, 0, kOp, 1); }),
      [](ArrayCall& call) { return kKernel(call[0], call[1], options_of(call.inputs), call.pool); },
      [](SpanCall& call) { return compare_spans(call, 0, kOp); }};
}

const Registered kKernels(
    "Comparison", 0xFFF9'9095'B027'5A6B,
    {
        comparison<kEq, eq>("eq"),
        comparison<kNeq, neq>("neq"),
        comparison<kLt, lt>("lt"),
        comparison<kLtEq, lt_eq>("lt_eq"),
        comparison<kGt, gt>("gt"),
        comparison<kGtEq, gt_eq>("gt_eq"),
        {"distinct", any_type(two_sides), null_safe(kNeq),
         [](ArrayCall& call) {
           return distinct(call[0], call[1], options_of(call.inputs), call.pool);
         }},
        {"not_distinct", any_type(two_sides), null_safe(kEq),
         [](ArrayCall& call) {
           return not_distinct(call[0], call[1], options_of(call.inputs), call.pool);
         }},
        {"between", any_type(values_and_bounds),
         predicate([](const Row& row) { return is_between(row, 0); }),
         [](ArrayCall& call) {
           return between(call.arrays[0], call[1], call[2], options_of(call.inputs), call.pool);
         },
         [](SpanCall& call) { return between_spans(call, 0); }},
        {"narrow", narrowing(two_sides, false), narrowed(narrows_by_op, false),
         [](ArrayCall& call) {
           return narrow(call[0], call[1], call.inputs.op, call[2], options_of(call.inputs),
                         call.pool);
         }},
        {"narrow_range", narrowing(values_and_bounds, false), narrowed(narrows_by_range, false),
         [](ArrayCall& call) {
           return narrow(call[0], call.arrays[1], call[2], call[3], options_of(call.inputs),
                         call.pool);
         }},
        {"narrow_bits",
         narrowing(two_sides, true),
         narrowed(narrows_by_op, true),
         {},
         [](SpanCall& call) { return compare_spans(call, 1, call.inputs.op); }},
        {"narrow_bits_range",
         narrowing(values_and_bounds, true),
         narrowed(narrows_by_range, true),
         {},
         [](SpanCall& call) { return between_spans(call, 1); }},
    });

}  // namespace
}  // namespace lanewise::test
