#include <memory>
#include <vector>

#include "peers/arrow_rs/arrow_rs.h"
#include "peers/c_data.h"
#include "peers/peers.h"

namespace lanewise::peers {
namespace {

Failure take_failure(LanewiseArrowRsError& error) {
  Failure failure = fail(error.unsupported ? kUnsupported : ErrorCode::kInvalid, error.message);
  lanewise_arrow_rs_free_error(&error);
  return failure;
}

class RustCall final : public Call {
 public:
  explicit RustCall(LanewiseArrowRsCall* call) : call_(call, lanewise_arrow_rs_free_call) {}

  Result<Array> result() override {
    CData out;
    LanewiseArrowRsError error{};
    if (!lanewise_arrow_rs_result(call_.get(), &out.array, &out.schema, &error)) {
      return take_failure(error);
    }
    return import_array(&out.array, &out.schema);
  }

  void repeat(int64_t times) override { lanewise_arrow_rs_repeat(call_.get(), times); }

 private:
  std::unique_ptr<LanewiseArrowRsCall, decltype(&lanewise_arrow_rs_free_call)> call_;
};

Result<std::unique_ptr<Call>> prepare(const Request& request) {
  std::vector<CData> exported(request.inputs.size());
  std::vector<LanewiseArrowRsInput> inputs;
  for (const Input& input : request.inputs) {
    CData& data = exported[inputs.size()];
    const Status status = export_array(input.array, &data.array, &data.schema);
    if (!status) return Failure(status.error());
    inputs.push_back({&data.array, &data.schema, input.is_scalar, input.order.descending,
                      input.order.nulls_first});
  }
  const int64_t limit = request.limit ? static_cast<int64_t>(*request.limit) : -1;
  LanewiseArrowRsError error{};
  LanewiseArrowRsCall* call = lanewise_arrow_rs_prepare(request.operation.c_str(), inputs.data(),
                                                        inputs.size(), limit, &error);
  if (call == nullptr) return take_failure(error);
  return std::make_unique<RustCall>(call);
}

}  // namespace

Peer arrow_rs_peer() { return {"arrow-rs", LANEWISE_ARROW_RS_VERSION, prepare}; }

}  // namespace lanewise::peers
