// The sort keys of values that may need any number of them.
#pragma once

#include <memory_resource>
#include <span>

#include "lanewise/array/array.h"
#include "span/sort/sorter.h"

namespace lanewise::detail {

/// Keys own nothing, so they end with their memory.
using KeyAllocator = std::pmr::polymorphic_allocator<>;

/// For a string or binary array, whose buffers must outlive them.
const SortKeys* make_bytes_keys(const Array& array, KeyAllocator allocator);

/// For a list array, given the ranks, from 1, of its items from `first_item` on.
const SortKeys* make_list_keys(const Array& array, std::span<const uint32_t> ranks,
                               size_t first_item, KeyAllocator allocator);

}  // namespace lanewise::detail
