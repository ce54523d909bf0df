#include "compute/indices.h"

#include "base/errors.h"
#include "compute/new_output.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/indices.h"

namespace lanewise::detail {

Status check_indexable(size_t rows) {
  if (rows <= kMaxIndexedRows) return {};
  return failure(ErrorCode::kTooLarge, rows, " rows are more than 32-bit indices can address");
}

Result<UInt32Array> allocate_indices(size_t count, MemoryPool* pool) {
  return new_flat<UInt32Array>(TypeId::kUInt32, count, pool,
                               [](UInt32Array& /*unwritten*/) { return Status(); });
}

[[gnu::flatten]] Result<UInt32Array> list_bits(span::BitSpan bits, size_t count, MemoryPool* pool) {
  LANEWISE_TRY(check_indexable(bits.length));
  Result<UInt32Array> indices = allocate_indices(count > 0 ? count + kIndexSlack : 0, pool);
  if (indices && count > 0) {
    (void)span::bits_to_indices(bits, writable(*indices));
    indices->data(Unchecked()).length = count;
  }
  return indices;
}

}  // namespace lanewise::detail
