// The validity of a result that is null wherever an input is.
#pragma once

#include <span>

#include "lanewise/array/array.h"

namespace lanewise::detail {

/// ANDs into `validity`, which may be a default `Bitmap`, the stored validities of equally long
/// `inputs`. It is overwritten if it is a sole owner. If only one has nulls, that bitmap is shared.
/// If it fails, `validity` is unchanged.
Status join_validities(Bitmap& validity, std::span<const Array* const> inputs, MemoryPool* pool);

}  // namespace lanewise::detail
