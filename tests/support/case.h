// The inputs of one call of a kernel and its right answer, both free of any layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lanewise/base/order.h"
#include "support/random.h"
#include "support/value.h"

namespace lanewise::test {

enum class Form : uint8_t { kColumn, kScalar, kLiteral };

/// A column, or one value that stands for every row.
struct Argument {
  DataType type;
  /// Just one, unless the form is `kColumn`.
  Rows rows;
  Form form = Form::kColumn;
  SortOptions options = {};

  const Value& operator[](size_t row) const { return rows[form == Form::kColumn ? row : 0]; }
};

struct Case {
  std::vector<Argument> columns;
  // For the kernels that take them.
  CompareOp op = CompareOp::kEq;
  std::optional<size_t> limit = std::nullopt;
  std::vector<size_t> bounds = {};

  const Argument& operator[](size_t index) const { return columns[index]; }
  /// That of the first column that is no scalar.
  [[nodiscard]] size_t length() const;
};

std::string to_string(const Case& inputs);

struct Answer {
  DataType type;
  Rows rows;
  /// If the call must fail instead. `rows` then only gives the size of a span kernel's output.
  std::optional<ErrorCode> error = std::nullopt;
  std::optional<size_t> error_row = std::nullopt;
};

/// What the fixtures ask a kernel's generator for.
struct Request {
  DataType type;
  size_t length;
  /// Span kernels take no encodings, literals or null scalars.
  bool for_spans = false;
};

using Draw = std::function<Case(Random&, const Request&)>;
using Reference = std::function<Answer(const Case&)>;

/// Random rows of the requested type, with random options.
Argument draw_column(Random& random, const Request& request);
/// A boolean column from `random_mask`.
Argument draw_mask(Random& random, const Request& request);
/// Now and then makes `column` a scalar or, if C++ has one for it, a literal.
Argument maybe_scalar(Random& random, const Request& request, Argument column);
/// A `Draw` of one column.
Case one_column(Random& random, const Request& request);

/// One row across the columns of a case.
struct Row {
  const Case& inputs;
  size_t index;

  const Value& operator[](size_t column) const { return inputs[column][index]; }
  [[nodiscard]] size_t size() const { return inputs.columns.size(); }
  [[nodiscard]] bool has_null() const;
};

using Cell = tl::expected<Value, ErrorCode>;
using RowRule = std::function<Cell(const Row&)>;

/// Applies `rule` to each row, up to the first error. The answer has the last column's type
/// unless another is given.
Reference each_row(RowRule rule, std::optional<DataType> type = std::nullopt);
/// The same, but a null in any input gives a null.
Reference each_valid_row(RowRule rule, std::optional<DataType> type = std::nullopt);

}  // namespace lanewise::test
