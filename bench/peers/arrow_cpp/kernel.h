// Each of Lanewise's operations, written with the public API that Arrow C++ offers for it.
#pragma once

#include <arrow/compute/exec.h>
#include <arrow/compute/function.h>
#include <arrow/compute/ordering.h>
#include <arrow/datum.h>
#include <arrow/result.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lanewise::peers::arrow_cpp {

using Arguments = std::vector<arrow::Datum>;
using Output = arrow::Result<arrow::Datum>;

struct Job {
  std::string operation;
  Arguments inputs;
  /// One for each input, named by its position.
  std::vector<arrow::compute::SortKey> keys;
  std::optional<int64_t> limit;
};

struct Kernel {
  std::function<Output(const Arguments&)> run;
  /// The type that Lanewise gives, if it is another. The cast is not timed.
  std::shared_ptr<arrow::DataType> result_type = nullptr;
};

// Each gives nothing for an operation that is not of its family.
std::optional<Kernel> elementwise_kernel(const Job& job);
std::optional<Kernel> selection_kernel(const Job& job);
std::optional<Kernel> sort_kernel(const Job& job);

/// A compute function without the costs that an engine would pay only once: the look-up by name
/// and the choice of a kernel. Every call must pass the same types.
class Function {
 public:
  explicit Function(std::string name) : name_(std::move(name)) {}

  template <class Options>
  Function(std::string name, Options options)
      : name_(std::move(name)), options_(std::make_shared<Options>(std::move(options))) {}

  Output operator()(const Arguments& arguments);

 private:
  std::string name_;
  std::shared_ptr<arrow::compute::FunctionOptions> options_;
  std::shared_ptr<arrow::compute::Function> function_;
  std::shared_ptr<arrow::compute::FunctionExecutor> executor_;
};

/// Turns the nulls of a mask into false, which is how Lanewise reads a condition.
class NullsToFalse {
 public:
  Output operator()(const arrow::Datum& mask) {
    if (mask.null_count() == 0) return mask;
    ARROW_ASSIGN_OR_RAISE(auto valid, is_valid_({mask}));
    return and_kleene_({mask, valid});
  }

 private:
  Function is_valid_{"is_valid"};
  Function and_kleene_{"and_kleene"};
};

}  // namespace lanewise::peers::arrow_cpp
