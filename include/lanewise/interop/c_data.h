// Arrays of every type to and from other Arrow libraries, by the C Data Interface. A record batch
// is a struct array. Nothing is copied, except to realign a buffer that needs it.
#pragma once

#include <cstdint>

#include "lanewise/array/array.h"
#include "lanewise/interop/c_abi.h"

namespace lanewise {

enum class Validation : uint8_t {
  /// Checks all that can be checked, so that no kernel can go out of bounds. Reads every offset,
  /// view, key, type id, run end and string once.
  kFull,
  /// Checks formats, counts and lengths, in O(1) for each buffer, and trusts the rows.
  kTrusted,
};

/// Takes over both structs, also when it fails, and releases each exactly once: the schema now, and
/// the array when nothing uses its memory any more. That memory is never written. Names, flags and
/// metadata are kept: see `Array::field`. Fails with `kInvalid`, naming the field and the cause, or
/// with `kOutOfMemory`.
Result<Array> import_array(ArrowArray* array, ArrowSchema* schema,
                           Validation validation = Validation::kFull, MemoryPool* pool = nullptr);

/// Fills both structs, which the consumer must release; until it does, the array's memory counts as
/// shared. Copies the validity if one offset cannot describe both it and the values. If that fails
/// with `kOutOfMemory`, the structs are untouched.
Status export_array(const Array& array, ArrowArray* out_array, ArrowSchema* out_schema,
                    MemoryPool* pool = nullptr);

}  // namespace lanewise
