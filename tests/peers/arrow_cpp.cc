#include "peers/arrow_cpp.h"

// Lanewise's copy of the C structs comes first here, and Arrow's in integration_test.cc.
#include "interop/exported.h"

#include <arrow/array/array_base.h>
#include <arrow/c/abi.h>
#include <arrow/c/bridge.h>

#include <stdexcept>

namespace lanewise::test {

Array from_arrow(const arrow::Array& array) {
  ArrowArray c_array;
  ArrowSchema c_schema;
  const arrow::Status status = arrow::ExportArray(array, &c_array, &c_schema);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return must(import_array(&c_array, &c_schema));
}

std::shared_ptr<arrow::Array> to_arrow(const Array& array) {
  Exported exported(array);
  auto imported = arrow::ImportArray(&exported.array, &exported.schema);
  if (!imported.ok()) throw std::runtime_error(imported.status().ToString());
  return *std::move(imported);
}

std::string arrow_complaint(const Array& array) {
  Exported exported(array);
  const auto imported = arrow::ImportArray(&exported.array, &exported.schema);
  const arrow::Status status = imported.ok() ? (*imported)->ValidateFull() : imported.status();
  return status.ok() ? "" : status.ToString();
}

}  // namespace lanewise::test
