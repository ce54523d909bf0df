#include "peers/evaluate.h"

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "lanewise/lanewise.h"
#include "support/must.h"

namespace lanewise::test {
namespace {

/// A request's inputs, in each form that a kernel takes them.
struct Inputs {
  explicit Inputs(const peers::Request& request) : limit(request.limit) {
    for (const peers::Input& input : request.inputs) {
      arrays.push_back(input.array);
      keys.push_back({input.array, input.order});
      if (input.is_scalar) {
        sides.emplace_back(scalars.emplace_back(must(Scalar::at(input.array, 0))));
      } else {
        sides.emplace_back(input.array);
      }
    }
    order = keys.at(0).options;
    options = {order.nested_nulls, order.floats};
  }

  std::vector<Array> arrays;
  std::deque<Scalar> scalars;
  std::vector<Operand> sides;
  std::vector<SortColumn> keys;
  std::optional<size_t> limit;
  SortOptions order;
  CompareOptions options;
};

using In = const Inputs&;
using Out = Result<Array>;

template <const auto& kKernel>
Out of_one(In in) {
  return kKernel(in.sides[0], nullptr);
}

template <const auto& kKernel>
Out of_two(In in) {
  return kKernel(in.sides[0], in.sides[1], nullptr);
}

template <const auto& kKernel>
Out comparison(In in) {
  return kKernel(in.sides[0], in.sides[1], in.options, nullptr);
}

Out compare_pairs(In in) {
  const UInt32Array left = must(in.arrays[2].as<uint32_t>());
  const UInt32Array right = must(in.arrays[3].as<uint32_t>());
  std::vector<int8_t> signs(left.length());
  return make_comparator(in.arrays[0], in.arrays[1], in.order)
      .and_then([&](const Comparator& order) {
        must(order(left.values(), right.values(), signs));
        return make_array<int8_t>(signs);
      });
}

const std::map<std::string_view, Out (*)(In)> kKernels = {
    {"add", of_two<add>},
    {"sub", of_two<sub>},
    {"mul", of_two<mul>},
    {"div", of_two<div>},
    {"rem", of_two<rem>},
    {"neg", of_one<neg>},
    {"abs", of_one<abs>},
    {"add_wrapping", of_two<add_wrapping>},
    {"sub_wrapping", of_two<sub_wrapping>},
    {"mul_wrapping", of_two<mul_wrapping>},
    {"div_wrapping", of_two<div_wrapping>},
    {"neg_wrapping", of_one<neg_wrapping>},
    {"abs_wrapping", of_one<abs_wrapping>},
    {"shift_left", of_two<shift_left>},
    {"shift_right", of_two<shift_right>},
    {"shift_left_wrapping", of_two<shift_left_wrapping>},
    {"shift_right_wrapping", of_two<shift_right_wrapping>},
    {"bit_and", of_two<bit_and>},
    {"bit_or", of_two<bit_or>},
    {"bit_xor", of_two<bit_xor>},
    {"bit_not", of_one<bit_not>},
    {"least", of_two<least>},
    {"greatest", of_two<greatest>},

    {"and", of_two<and_>},
    {"or", of_two<or_>},
    {"xor", of_two<xor_>},
    {"and_not", of_two<and_not>},
    {"not", of_one<not_>},
    {"and_kleene", of_two<and_kleene>},
    {"or_kleene", of_two<or_kleene>},
    {"all_of", [](In in) -> Out { return all_of(in.arrays); }},
    {"any_of", [](In in) -> Out { return any_of(in.arrays); }},
    {"is_null", [](In in) -> Out { return is_null(in.arrays[0]); }},
    {"is_not_null", [](In in) -> Out { return is_not_null(in.arrays[0]); }},

    {"eq", comparison<eq>},
    {"neq", comparison<neq>},
    {"lt", comparison<lt>},
    {"lt_eq", comparison<lt_eq>},
    {"gt", comparison<gt>},
    {"gt_eq", comparison<gt_eq>},
    {"distinct", comparison<distinct>},
    {"not_distinct", comparison<not_distinct>},
    {"between",
     [](In in) -> Out { return between(in.arrays[0], in.sides[1], in.sides[2], in.options); }},
    {"narrow_lt",
     [](In in) -> Out {
       return narrow(in.sides[0], in.sides[1], CompareOp::kLt, in.sides[2], in.options);
     }},
    {"compare_pairs", compare_pairs},

    {"filter", [](In in) -> Out { return filter(in.arrays[0], in.arrays[1]); }},
    {"filter_prepared",
     [](In in) -> Out { return filter(in.arrays[0], must(prepare_mask(in.arrays[1]))); }},
    {"mask_to_indices", [](In in) -> Out { return mask_to_indices(in.arrays[0]); }},
    {"take", [](In in) -> Out { return take(in.arrays[0], in.arrays[1]); }},
    {"if_else", [](In in) -> Out { return if_else(in.arrays[0], in.sides[1], in.sides[2]); }},
    {"nullif", [](In in) -> Out { return nullif(in.arrays[0], in.arrays[1]); }},
    {"concat", [](In in) -> Out { return concat(in.arrays); }},

    {"sort", [](In in) -> Out { return sort(in.arrays[0], in.order, in.limit); }},
    {"sort_to_indices",
     [](In in) -> Out { return sort_to_indices(in.arrays[0], in.order, in.limit); }},
    {"lexsort_to_indices", [](In in) -> Out { return lexsort_to_indices(in.keys, in.limit); }},
    {"rank", [](In in) -> Out { return rank(in.arrays[0], in.order); }},
    {"partition", [](In in) -> Out { return partition(in.keys); }},
};

}  // namespace

Result<Array> evaluate(const peers::Request& request) {
  return kKernels.at(request.operation)(Inputs(request));
}

}  // namespace lanewise::test
