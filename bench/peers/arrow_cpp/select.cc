#include <arrow/array/concatenate.h>
#include <arrow/scalar.h>
#include <arrow/type.h>

#include "peers/arrow_cpp/kernel.h"

namespace lanewise::peers::arrow_cpp {
namespace {

struct IfElse {
  Function if_else{"if_else"};
  NullsToFalse nulls_to_false;

  Output operator()(const Arguments& in) {
    ARROW_ASSIGN_OR_RAISE(auto condition, nulls_to_false(in[0]));
    return if_else({condition, in[1], in[2]});
  }
};

Kernel nullif(const Job& job) {
  const arrow::Datum null = arrow::MakeNullScalar(job.inputs[0].type());
  return {[if_else = IfElse(), null](const Arguments& in) mutable {
    return if_else({in[1], null, in[0]});
  }};
}

Kernel concat(const Job& job) {
  arrow::ArrayVector arrays;
  for (const arrow::Datum& input : job.inputs) arrays.push_back(input.make_array());
  return {[arrays](const Arguments&) { return Output(arrow::Concatenate(arrays)); }};
}

}  // namespace

std::optional<Kernel> selection_kernel(const Job& job) {
  const std::string& op = job.operation;
  if (op == "filter" || op == "filter_prepared") return Kernel{Function("array_filter")};
  if (op == "mask_to_indices") return Kernel{Function("indices_nonzero"), arrow::uint32()};
  if (op == "take") return Kernel{Function("array_take")};
  if (op == "if_else") return Kernel{IfElse()};
  if (op == "nullif") return nullif(job);
  if (op == "concat") return concat(job);
  return std::nullopt;
}

}  // namespace lanewise::peers::arrow_cpp
