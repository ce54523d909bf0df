// The boolean, closure, arithmetic, aggregate and comparison families.
#include <arrow/array/array_primitive.h>
#include <arrow/compute/api_aggregate.h>
#include <arrow/compute/api_scalar.h>
#include <arrow/compute/cast.h>

#include <algorithm>
#include <map>
#include <string_view>

#include "peers/arrow_cpp/kernel.h"

namespace lanewise::peers::arrow_cpp {
namespace {

namespace cp = arrow::compute;
using arrow::Datum;

/// Operations that are one function, which takes no options.
const std::map<std::string_view, std::string> kFunctions = {
    {"and", "and"},
    {"and_mut", "and"},
    {"or", "or"},
    {"xor", "xor"},
    {"and_not", "and_not"},
    {"not", "invert"},
    {"and_kleene", "and_kleene"},
    {"or_kleene", "or_kleene"},
    {"is_null", "is_null"},
    {"is_not_null", "is_valid"},
    {"add_wrapping", "add"},
    {"sub_wrapping", "subtract"},
    {"mul_wrapping", "multiply"},
    {"div_wrapping", "divide"},
    {"neg_wrapping", "negate"},
    {"abs_wrapping", "abs"},
    {"shift_left_wrapping", "shift_left"},
    {"shift_right_wrapping", "shift_right"},
    {"bit_and", "bit_wise_and"},
    {"bit_or", "bit_wise_or"},
    {"bit_xor", "bit_wise_xor"},
    {"bit_not", "bit_wise_not"},
    {"eq", "equal"},
    {"neq", "not_equal"},
    {"lt", "less"},
    {"lt_eq", "less_equal"},
    {"gt", "greater"},
    {"gt_eq", "greater_equal"},
};

/// Operations that are checked on integers only.
const std::map<std::string_view, std::string> kCheckedFunctions = {
    {"add", "add"},
    {"sub", "subtract"},
    {"mul", "multiply"},
    {"div", "divide"},
    {"neg", "negate"},
    {"abs", "abs"},
    {"shift_left", "shift_left"},
    {"shift_right", "shift_right"},
};

/// Folds the masks, with the cheaper function where no null calls for Kleene's.
Kernel chain(const std::string& name, const Arguments& masks) {
  const bool nulls = std::ranges::any_of(masks, [](auto& mask) { return mask.null_count() > 0; });
  return {[f = Function(nulls ? name + "_kleene" : name)](const Arguments& in) mutable -> Output {
    Datum result = in[0];
    for (size_t i = 1; i < in.size(); ++i) {
      ARROW_ASSIGN_OR_RAISE(result, f({result, in[i]}));
    }
    return result;
  }};
}

/// A second input is a mask.
Kernel aggregate(const std::string& name) {
  return {[f = Function(name), filter = Function("array_filter")](const Arguments& in) mutable {
    if (in.size() == 1) return f(in);
    return filter(in).Map([&](Datum kept) { return f({std::move(kept)}); });
  }};
}

Output true_count(const Arguments& in) {
  return Datum(arrow::BooleanArray(in[0].array()).true_count());
}

struct Affine {
  Function multiply{"multiply"}, add{"add"};
  Datum three{uint32_t{3}}, one{uint32_t{1}};

  Output operator()(const Arguments& in) {
    ARROW_ASSIGN_OR_RAISE(auto tripled, multiply({in[0], three}));
    return add({tripled, one});
  }
};

struct AddMixed {
  Function to_float{"cast", cp::CastOptions::Unsafe(arrow::float32())}, add{"add"};

  Output operator()(const Arguments& in) {
    ARROW_ASSIGN_OR_RAISE(auto right, to_float({in[1]}));
    return add({in[0], right});
  }
};

struct NetPrice {
  Function subtract{"subtract"}, add{"add"}, multiply{"multiply"};
  Datum one{1.0};

  Output operator()(const Arguments& in) {
    ARROW_ASSIGN_OR_RAISE(auto kept, subtract({one, in[1]}));
    ARROW_ASSIGN_OR_RAISE(auto discounted, multiply({in[0], kept}));
    ARROW_ASSIGN_OR_RAISE(auto taxed, add({one, in[2]}));
    return multiply({discounted, taxed});
  }
};

struct Between {
  Function at_least{"greater_equal"}, at_most{"less_equal"}, both{"and"};

  /// Of the values, low and high at `in[first]`.
  Output operator()(const Arguments& in, size_t first = 0) {
    ARROW_ASSIGN_OR_RAISE(auto above, at_least({in[first], in[first + 1]}));
    ARROW_ASSIGN_OR_RAISE(auto below, at_most({in[first], in[first + 2]}));
    return both({above, below});
  }
};

struct NarrowLess {
  Function less{"less"}, both{"and"};
  NullsToFalse nulls_to_false;

  Output operator()(const Arguments& in) {
    ARROW_ASSIGN_OR_RAISE(auto below, less({in[1], in[2]}));
    ARROW_ASSIGN_OR_RAISE(auto mask, both({in[0], below}));
    return nulls_to_false(mask);
  }
};

struct Q6Mask {
  Between date_in, discount_in;
  Function less{"less"}, both{"and"};

  Output operator()(const Arguments& in) {
    ARROW_ASSIGN_OR_RAISE(auto dates, date_in(in, 0));
    ARROW_ASSIGN_OR_RAISE(auto discounts, discount_in(in, 3));
    ARROW_ASSIGN_OR_RAISE(auto quantities, less({in[6], in[7]}));
    ARROW_ASSIGN_OR_RAISE(auto mask, both({dates, discounts}));
    return both({mask, quantities});
  }
};

}  // namespace

std::optional<Kernel> elementwise_kernel(const Job& job) {
  const std::string& op = job.operation;
  if (kFunctions.contains(op)) return Kernel{Function(kFunctions.at(op))};
  if (kCheckedFunctions.contains(op)) {
    const bool checked = arrow::is_integer(job.inputs[0].type()->id());
    return Kernel{Function(kCheckedFunctions.at(op) + (checked ? "_checked" : ""))};
  }
  if (op == "least" || op == "greatest") {
    return Kernel{Function(op == "least" ? "min_element_wise" : "max_element_wise",
                           cp::ElementWiseAggregateOptions(/*skip_nulls=*/false))};
  }
  if (op == "any" || op == "all") {
    return Kernel{Function(op, cp::ScalarAggregateOptions(/*skip_nulls=*/true, /*min_count=*/0))};
  }
  if (op == "sum" || op == "min" || op == "max") return aggregate(op);
  if (op == "all_of") return chain("and", job.inputs);
  if (op == "any_of") return chain("or", job.inputs);
  if (op == "true_count") return Kernel{true_count};
  if (op == "bits_to_bytes" || op == "bytes_to_bits") {
    const auto type = op == "bits_to_bytes" ? arrow::uint8() : arrow::boolean();
    return Kernel{Function("cast", cp::CastOptions::Unsafe(type))};
  }
  if (op == "affine" || op == "affine_mut") return Kernel{Affine()};
  if (op == "add_mixed" || op == "add_mixed_mut") return Kernel{AddMixed()};
  if (op == "net_price") return Kernel{NetPrice()};
  if (op == "between") return Kernel{Between()};
  if (op == "narrow_lt") return Kernel{NarrowLess()};
  if (op == "q6_mask") return Kernel{Q6Mask()};
  return std::nullopt;
}

}  // namespace lanewise::peers::arrow_cpp
