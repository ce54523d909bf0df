// The libraries that Lanewise is timed and checked against, behind one interface.
//
//     for (const Peer& peer : all_peers()) {
//       Result<Array> sum = peer.evaluate({"add", {{left}, {right}}});
//       if (is_unsupported(sum)) continue;
//
// An operation has its kernel's name (`and`, not `and_`) and takes its arguments in that order.
// A result that is not an array comes as one row. Beyond the kernels there are:
//
//     narrow_lt      mask, values, bound
//     compare_pairs  left, right, left rows, right rows (uint32); gives int8 signs
//
// and the closures and queries that only the benchmarks use. A peer keeps its own rules where they
// differ from Lanewise's: see docs/semantics.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lanewise/array/array.h"
#include "lanewise/base/order.h"

namespace lanewise::peers {

struct Input {
  Array array;
  /// The array has one row, which stands for every row.
  bool is_scalar = false;
  /// Peers heed `descending` and `nulls_first`. `compare_pairs` takes them from its first input.
  SortOptions order = {};
};

struct Request {
  std::string operation;
  std::vector<Input> inputs;
  std::optional<size_t> limit = std::nullopt;
};

/// A kernel bound to its inputs.
class Call {
 public:
  virtual ~Call() = default;

  /// Runs the kernel once. For an in-place kernel, drop the result before the next run.
  virtual Result<Array> result() = 0;

  /// Runs the kernel and releases its result, `times` times, and does nothing else.
  virtual void repeat(int64_t times) = 0;
};

struct Peer {
  std::string_view name;
  std::string_view version;

  /// Copies the inputs into the peer's own memory, through the C Data Interface.
  Result<std::unique_ptr<Call>> (*prepare)(const Request& request);

  [[nodiscard]] Result<Array> evaluate(const Request& request) const {
    return prepare(request).and_then([](const auto& call) { return call->result(); });
  }
};

/// What a peer fails with when it has no kernel for the operation or the types. Any other failure
/// is `kInvalid`, with the peer's message.
inline constexpr ErrorCode kUnsupported = ErrorCode::kTypeMismatch;

template <class T>
bool is_unsupported(const Result<T>& result) {
  return !result && result.error().code == kUnsupported;
}

Peer arrow_rs_peer();
Peer arrow_cpp_peer();

/// None, unless the program is built with `peers_dep`.
inline std::vector<Peer> all_peers() {
#ifdef LANEWISE_WITH_PEERS
  return {arrow_rs_peer(), arrow_cpp_peer()};
#else
  return {};
#endif
}

}  // namespace lanewise::peers
