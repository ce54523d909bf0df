// Registering a kernel, which gives it all the checks in `array_checks.cc` and `span_checks.cc`.
//
//     const Registered kKernels("Boolean", 0x1234'5678'9ABC'DEF0, {
//         {"not_", {.types = {TypeId::kBoolean}, .draw = one_column},
//          each_valid_row([](const Row& row) { return Value::of_bool(!row[0].is_true()); }),
//          [](ArrayCall& call) { return not_(call[0], call.pool); },
//          [](SpanCall& call) { return span::not_(call.bits(0), call.out_bits); }},
//     });
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lanewise/compute/operand.h"
#include "lanewise/span/views.h"
#include "support/case.h"
#include "support/types.h"

namespace lanewise::test {

/// The arguments of an array kernel.
struct ArrayCall {
  const Case& inputs;
  MemoryPool* pool;
  /// One for each column; a scalar's has one row.
  std::vector<Array> arrays;
  /// The same as arrays, moved-in arrays, scalars or literals, as the check in progress needs them.
  std::vector<Operand> operands = {};
  std::vector<Scalar> scalars = {};

  const Operand& operator[](size_t index) const { return operands[index]; }
};

/// The arguments of a span kernel: each of its exact size, between protected pages.
struct SpanCall {
  struct View {
    detail::Input values;
    span::BitSpan bits;
    span::BitSpan validity;
    span::BitSpan truth;
  };

  const Case& inputs;
  std::vector<View> views = {};
  /// Set where no input is null. It has no data if none is.
  span::BitSpan joint_validity = {};
  void* out = nullptr;
  size_t out_length = 0;
  span::MutableBitSpan out_bits = {};
  /// For a kernel whose family `writes_validity`. Otherwise the answer's nulls match anything.
  span::MutableBitSpan out_validity = {};
  std::span<uint8_t> scratch = {};

  [[nodiscard]] ValueType type(size_t index = 0) const { return inputs[index].type.value_type(); }
  [[nodiscard]] detail::Input values(size_t index) const { return views[index].values; }
  [[nodiscard]] span::BitSpan bits(size_t index) const { return views[index].bits; }
  [[nodiscard]] span::BitSpan validity(size_t index) const { return views[index].validity; }
  /// The bits of a boolean column, with those under nulls cleared.
  [[nodiscard]] span::BitSpan mask(size_t index) const { return views[index].truth; }

  template <class T>
  [[nodiscard]] std::span<const T> as(size_t index) const {
    return {static_cast<const T*>(values(index).data), inputs[index].rows.size()};
  }
  template <class T>
  [[nodiscard]] std::span<T> out_as() const {
    return {static_cast<T*>(out), out_length};
  }

  /// For a kernel that returns how many rows it wrote, which must be all of the output.
  [[nodiscard]] span::Status wrote(span::Result<size_t> count) const;
};

enum class InPlace : uint8_t {
  kIfMovedIn,  ///< Named kernels; and span kernels whose output may be an input.
  kOrClone,    ///< `_mut_or_clone`.
  kOnly,       ///< `_mut`, and span kernels that work only in place.
};

/// What several kernels have in common: their inputs, and their promises about memory.
struct Family {
  Types types;
  Draw draw;
  /// Whether every other case has a random nested type instead.
  bool nests = false;
  /// For the span form, if they are not `types`.
  Types span_types = {};
  /// Whether the columns must be equally long.
  bool equal_lengths = true;

  /// The columns that a result is written over, if they have the layout `reused_layout`.
  std::vector<size_t> donors = {};
  Layout reused_layout = Layout::kPrimitive;
  InPlace in_place = InPlace::kIfMovedIn;
  /// How many bitmaps an in-place call may allocate if an input has nulls.
  size_t in_place_bitmaps = 0;
  /// The most allocations of any call, where that is bounded. With 0 there is no failure to test.
  std::optional<size_t> most_allocations = std::nullopt;

  bool writes_validity = false;
  size_t (*scratch_bytes)(size_t rows) = nullptr;

  /// Whether a row is as good as the reference's, if it is not identical. Targets must still agree.
  bool (*accepts)(const Case& inputs, const Value& actual, const Value& expected) = nullptr;
};

/// A value for `Family::accepts`.
bool any_nan(const Case& inputs, const Value& actual, const Value& expected);

struct Kernel {
  std::string name;
  Family family;
  Reference reference;
  /// Either may be absent.
  std::function<Result<Array>(ArrayCall&)> on_arrays;
  std::function<span::Status(SpanCall&)> on_spans = {};
};

/// For a suite whose references fix every bit that a digest would hash, on any architecture. The
/// same cases are then checked against the references alone, as `<suite>Kernels.FixedCases`.
inline constexpr std::nullopt_t kNoDigest = std::nullopt;

/// Makes the tests `<suite>Kernels.<kernel>/<check>`, and `<suite>Kernels.Digest`. That one hashes
/// the results for fixed seeds, and expects `digest` on every target of every architecture. When a
/// kernel or a generator changes, its failure gives the new value.
struct Registered {
  Registered(const std::string& suite, std::optional<uint64_t> digest, std::vector<Kernel> kernels);
};

/// Checks the array form against the reference on every target, for inputs made by hand.
void expect_agreement(const Kernel& kernel, const Case& inputs);

}  // namespace lanewise::test
