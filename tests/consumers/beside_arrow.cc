// One program with Arrow C++ and Lanewise: a column crosses over, is squared, and crosses back.
#include <arrow/api.h>
#include <arrow/c/bridge.h>
#include <lanewise/lanewise.h>

#include <iostream>
#include <memory>
#include <vector>

namespace lw = lanewise;

namespace {

std::shared_ptr<arrow::Array> arrow_column(const std::vector<int64_t>& values) {
  arrow::Int64Builder builder;
  return builder.AppendValues(values).ok() ? builder.Finish().ValueOrDie() : nullptr;
}

}  // namespace

int main() {
  ArrowArray array;
  ArrowSchema schema;
  if (!arrow::ExportArray(*arrow_column({2, -3}), &array, &schema).ok()) return 1;

  const auto column = lw::import_array(&array, &schema);
  if (!column) return 1;
  const auto squared = lw::mul(*column, *column);
  if (!squared || !lw::export_array(*squared, &array, &schema)) return 1;

  const auto result = arrow::ImportArray(&array, &schema).ValueOrDie();
  std::cout << result->ToString() << '\n';
  return result->Equals(arrow_column({4, 9})) ? 0 : 1;
}
