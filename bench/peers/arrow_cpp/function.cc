#include <arrow/compute/registry.h>

#include "peers/arrow_cpp/kernel.h"

namespace lanewise::peers::arrow_cpp {

namespace cp = arrow::compute;

Output Function::operator()(const Arguments& arguments) {
  if (!function_) {
    ARROW_ASSIGN_OR_RAISE(function_, cp::GetFunctionRegistry()->GetFunction(name_));
    // Executors of the other kinds keep state from one call to the next.
    if (function_->kind() == cp::Function::SCALAR) {
      ARROW_ASSIGN_OR_RAISE(executor_, cp::GetFunctionExecutor(name_, arguments, options_.get()));
    }
  }
  if (executor_) return executor_->Execute(arguments);
  return function_->Execute(arguments, options_.get(), cp::default_exec_context());
}

}  // namespace lanewise::peers::arrow_cpp
