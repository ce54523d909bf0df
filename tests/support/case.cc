#include "support/case.h"

#include <utility>

#include "support/generate.h"
#include "support/order.h"

namespace lanewise::test {

size_t Case::length() const {
  for (const Argument& column : columns) {
    if (column.form == Form::kColumn) return column.rows.size();
  }
  return 1;
}

std::string to_string(const Case& inputs) {
  constexpr size_t kMostRows = 24;
  constexpr const char* kForms[] = {" column", " scalar", " literal"};
  std::string text;
  for (const Argument& column : inputs.columns) {
    text += "\n  " + to_string(column.type) + kForms[static_cast<size_t>(column.form)] + " (" +
            to_string(column.options) + "): ";
    text += column.rows.size() > kMostRows ? std::to_string(column.rows.size()) + " rows"
                                           : to_string(Value::of_items(column.rows));
  }
  if (inputs.limit) text += "\n  limit " + std::to_string(*inputs.limit);
  return text;
}

Argument draw_column(Random& random, const Request& request) {
  return {request.type, random_rows(random, request.type, request.length), Form::kColumn,
          random_options(random)};
}

Argument draw_mask(Random& random, const Request& request) {
  return {TypeId::kBoolean, random_mask(random, request.length)};
}

Argument maybe_scalar(Random& random, const Request& request, Argument column) {
  if (!random.one_in(3)) return column;
  Value value = column.rows.empty() ? Value() : random.pick(column.rows);
  if (value.is_null() && (request.for_spans || !random.one_in(4))) {
    value = random_value(random, column.type);
  }
  const TypeId id = column.type.id();
  const bool has_literal =
      !value.is_null() && (is_number(id) || is_bytes(id) || id == TypeId::kBoolean);
  column.form =
      has_literal && !request.for_spans && random.one_in(2) ? Form::kLiteral : Form::kScalar;
  // A literal passes through a double, which may change a NaN's payload.
  column.rows = {column.form == Form::kLiteral ? without_nan_payloads(value) : value};
  return column;
}

Case one_column(Random& random, const Request& request) { return {{draw_column(random, request)}}; }

bool Row::has_null() const {
  for (const Argument& column : inputs.columns) {
    if (column[index].is_null()) return true;
  }
  return false;
}

Reference each_row(RowRule rule, std::optional<DataType> type) {
  return [rule = std::move(rule), type = std::move(type)](const Case& inputs) {
    Answer answer{type.value_or(inputs.columns.back().type), {}};
    const size_t length = inputs.length();
    answer.rows.reserve(length);
    for (size_t row = 0; row < length; ++row) {
      Cell cell = rule({inputs, row});
      if (!cell) return Answer{answer.type, Rows(length), cell.error(), row};
      answer.rows.push_back(std::move(*cell));
    }
    return answer;
  };
}

Reference each_valid_row(RowRule rule, std::optional<DataType> type) {
  return each_row(
      [rule = std::move(rule)](const Row& row) { return row.has_null() ? Cell() : rule(row); },
      std::move(type));
}

}  // namespace lanewise::test
