#include <arrow/array/array_base.h>
#include <arrow/array/util.h>
#include <arrow/c/bridge.h>
#include <arrow/compute/cast.h>
#include <arrow/compute/initialize.h>
#include <arrow/device.h>
#include <arrow/util/config.h>

#include "peers/arrow_cpp/kernel.h"
#include "peers/c_data.h"
#include "peers/peers.h"

namespace lanewise::peers {
namespace arrow_cpp {
namespace {

namespace cp = arrow::compute;

Failure failure(const arrow::Status& status) {
  const bool unsupported = status.IsNotImplemented() || status.IsTypeError();
  return fail(unsupported ? kUnsupported : ErrorCode::kInvalid, status.ToString());
}

class CppCall final : public Call {
 public:
  CppCall(Kernel kernel, Arguments inputs)
      : kernel_(std::move(kernel)), inputs_(std::move(inputs)) {}

  Result<Array> result() override {
    CData out;
    if (const arrow::Status status = run_into(out); !status.ok()) return failure(status);
    return import_array(&out.array, &out.schema);
  }

  void repeat(int64_t times) override {
    for (int64_t i = 0; i < times; ++i) (void)kernel_.run(inputs_);
  }

 private:
  arrow::Status run_into(CData& out) {
    ARROW_ASSIGN_OR_RAISE(arrow::Datum result, kernel_.run(inputs_));
    if (result.is_scalar()) {
      ARROW_ASSIGN_OR_RAISE(result, arrow::MakeArrayFromScalar(*result.scalar(), 1));
    }
    if (kernel_.result_type) {
      ARROW_ASSIGN_OR_RAISE(result, cp::Cast(result, kernel_.result_type));
    }
    return arrow::ExportArray(*result.make_array(), &out.array, &out.schema);
  }

  Kernel kernel_;
  Arguments inputs_;
};

arrow::Result<arrow::Datum> copy_of(const Input& input) {
  CData data;
  const Status status = export_array(input.array, &data.array, &data.schema);
  if (!status) return arrow::Status::Invalid(status.error().message);
  ARROW_ASSIGN_OR_RAISE(auto imported, arrow::ImportArray(&data.array, &data.schema));
  ARROW_ASSIGN_OR_RAISE(auto copy, imported->CopyTo(arrow::default_cpu_memory_manager()));
  if (input.is_scalar) return copy->GetScalar(0);
  copy->null_count();  // Cached from now on, as it is in an array that Arrow built.
  return copy;
}

cp::SortKey sort_key(size_t column, const SortOptions& order) {
  return cp::SortKey(std::to_string(column),
                     order.descending ? cp::SortOrder::Descending : cp::SortOrder::Ascending,
                     order.nulls_first ? cp::NullPlacement::AtStart : cp::NullPlacement::AtEnd);
}

Result<std::unique_ptr<Call>> prepare(const Request& request) {
  static const arrow::Status kInitialized = cp::Initialize();
  if (!kInitialized.ok()) return failure(kInitialized);

  Job job{request.operation, {}, {}, request.limit};
  for (const Input& input : request.inputs) {
    arrow::Result<arrow::Datum> copy = copy_of(input);
    if (!copy.ok()) return failure(copy.status());
    job.keys.push_back(sort_key(job.inputs.size(), input.order));
    job.inputs.push_back(*std::move(copy));
  }
  for (const auto find : {elementwise_kernel, selection_kernel, sort_kernel}) {
    if (std::optional<Kernel> kernel = find(job)) {
      return std::make_unique<CppCall>(*std::move(kernel), std::move(job.inputs));
    }
  }
  return fail(kUnsupported, "Arrow C++ has no " + request.operation);
}

}  // namespace
}  // namespace arrow_cpp

Peer arrow_cpp_peer() { return {"arrow-cpp", ARROW_VERSION_STRING, arrow_cpp::prepare}; }

}  // namespace lanewise::peers
