// Looking at and rebuilding the buffers of an array.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "lanewise/array/array.h"

namespace lanewise::test {

/// The address of the first buffer after the validity, which is the one that kernels reuse.
const void* address_of(const Array& array);

/// The type, the extent and every byte, so that equal snapshots mean an untouched array.
std::string snapshot(const Array& array);

/// The same layout in new buffers, of which it is the sole owner.
Array deep_copy(const Array& array, MemoryPool* pool);

/// Throws unless every level passes `Array::make`, as it must to be exported and imported again.
void require_well_formed(const Array& array);

/// How many buffers of `result` are from a pool, and neither shared nor from `inputs`.
size_t count_new_buffers(const Array& result, std::span<const Array> inputs);

}  // namespace lanewise::test
