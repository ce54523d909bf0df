// The consumer's side of an export.
#pragma once

#include "lanewise/interop/c_data.h"
#include "support/must.h"

namespace lanewise::test {

/// Releases whatever nobody took over.
struct Exported {
  explicit Exported(const Array& source, MemoryPool* pool = nullptr) {
    must(export_array(source, &array, &schema, pool));
  }
  Exported(const Exported&) = delete;
  Exported& operator=(const Exported&) = delete;
  ~Exported() {
    if (array.release != nullptr) array.release(&array);
    if (schema.release != nullptr) schema.release(&schema);
  }

  Result<Array> import(Validation validation = Validation::kFull, MemoryPool* pool = nullptr) {
    return import_array(&array, &schema, validation, pool);
  }

  ArrowArray array{};
  ArrowSchema schema{};
};

}  // namespace lanewise::test
