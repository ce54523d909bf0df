#include <arrow/compute/api_vector.h>
#include <arrow/record_batch.h>

#include "peers/arrow_cpp/kernel.h"

namespace lanewise::peers::arrow_cpp {
namespace {

namespace cp = arrow::compute;

/// One array, or several as a record batch.
arrow::Datum keys_of(const Job& job) {
  if (job.inputs.size() == 1) return job.inputs[0];
  arrow::FieldVector fields;
  arrow::ArrayDataVector columns;
  for (const arrow::Datum& input : job.inputs) {
    fields.push_back(arrow::field(std::to_string(fields.size()), input.type()));
    columns.push_back(input.array());
  }
  return arrow::RecordBatch::Make(arrow::schema(fields), columns[0]->length, columns);
}

Function sort_function(const Job& job) {
  if (job.limit) return {"select_k_unstable", cp::SelectKOptions(*job.limit, job.keys)};
  if (job.keys.size() > 1) return {"sort_indices", cp::SortOptions(job.keys)};
  return {"array_sort_indices",
          cp::ArraySortOptions(job.keys[0].order, job.keys[0].null_placement)};
}

Kernel sort_to_indices(const Job& job) {
  return {[sort = sort_function(job), keys = Arguments{keys_of(job)}](const Arguments&) mutable {
            return sort(keys);
          },
          arrow::uint32()};
}

Kernel sort(const Job& job) {
  Function take("array_take", cp::TakeOptions::NoBoundsCheck());
  return {[indices = sort_to_indices(job).run, take](const Arguments& in) mutable -> Output {
    ARROW_ASSIGN_OR_RAISE(auto rows, indices(in));
    return take({in[0], rows});
  }};
}

Kernel rank(const Job& job) {
  return {Function("rank", cp::RankOptions(job.keys, cp::RankOptions::Min)), arrow::uint32()};
}

}  // namespace

std::optional<Kernel> sort_kernel(const Job& job) {
  const std::string& op = job.operation;
  if (op == "sort_to_indices" || op == "lexsort_to_indices") return sort_to_indices(job);
  if (op == "sort") return sort(job);
  if (op == "rank") return rank(job);
  return std::nullopt;
}

}  // namespace lanewise::peers::arrow_cpp
