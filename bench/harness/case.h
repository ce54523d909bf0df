// What a benchmark case is. To add one, add a few lines to its family's file:
//
//     suite.headline({.name = "bitmap/and",
//                     .inputs = {booleans(), booleans()},
//                     .peer = "and",
//                     .lanewise = call<BooleanArray, BooleanArray>(LANEWISE_LIFT(and_)),
//                     .streams = true});
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/columns.h"
#include "peers/peers.h"

namespace lanewise::bench {

using peers::Call;
using Inputs = std::vector<peers::Input>;

/// Binds a kernel to inputs. `bind.h` makes these.
using Bind = std::function<std::unique_ptr<Call>(Inputs)>;

/// A column, and how its keys are drawn.
struct Source {
  enum class Draw { kRandom, kScalar, kHalfAsFirst };

  Source(Column values, Draw how = Draw::kRandom) : column(std::move(values)), draw(how) {}

  Column column;
  Draw draw;
};

/// The column's middle value.
inline Source scalar(Column column) { return {std::move(column), Source::Draw::kScalar}; }
inline Source scalar(const DataType& type, int64_t value) {
  return scalar(numbers(type, value, value));
}

/// Equal to the case's first input on half of the rows, given the same column.
inline Source half_equal(Column column) { return {std::move(column), Source::Draw::kHalfAsFirst}; }

struct Case {
  /// `family/case`.
  std::string name;
  std::vector<Source> inputs;
  /// The peers' operation.
  std::string peer;
  std::optional<size_t> limit = std::nullopt;

  Bind lanewise;
  /// Where `lanewise` takes typed arrays, the same with `Array` and `Scalar`.
  Bind erased = nullptr;
  Bind span = nullptr;

  /// The kernel must read all of its inputs in order, so `stream` is its limit.
  bool streams = false;
  /// The result replaces the first input.
  bool in_place = false;
  /// Branches on the data, so it gets more inputs than a branch predictor can learn.
  bool branchy = false;
  /// The most inputs that it then gets. More would time cache misses on the arrays' descriptions,
  /// for a kernel that reads those.
  size_t most_variants = 128;
  /// Where several results are right, turns each into the same array.
  std::function<Array(const Inputs&, const Array&)> canonical = nullptr;
};

class Suite {
 public:
  /// A case of `targets.tsv`. It runs by default, and on every target.
  void headline(Case c) { headlines_.push_back(std::move(c)); }
  /// A case for `--all`. One that has a headline's name is left to the headline.
  void sweep(Case c) { sweeps_.push_back(std::move(c)); }

  [[nodiscard]] const std::vector<Case>& headlines() const { return headlines_; }
  [[nodiscard]] const std::vector<Case>& sweeps() const { return sweeps_; }

 private:
  std::vector<Case> headlines_;
  std::vector<Case> sweeps_;
};

/// The same inputs for the same arguments, in new memory.
Inputs generate(const Case& c, size_t rows, size_t variant);

}  // namespace lanewise::bench
