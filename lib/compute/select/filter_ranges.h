// Filters that work on ranges of rows, and not on each row.
#pragma once

#include <cstddef>

#include "lanewise/array/array.h"

namespace lanewise::detail {

/// Of a run-end array: each run keeps as many rows as the mask has set within it.
Result<Array> filter_runs(const Array& values, span::BitSpan mask, MemoryPool* pool);

/// Of strings with offsets: one copy for each stretch of set bits. `count` of them are set, and
/// `validity` is the result's.
Result<Array> filter_stretches(const Array& values, span::BitSpan mask, size_t count,
                               Bitmap validity, MemoryPool* pool);

}  // namespace lanewise::detail
