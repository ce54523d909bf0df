// The sort keys of values that may need any number of them.
#pragma once

#include <memory>
#include <span>

#include "lanewise/array/array.h"
#include "span/sort/sorter.h"

namespace lanewise::detail {

/// For a string or binary array, whose buffers must outlive them.
std::unique_ptr<SortKeys> make_bytes_keys(const Array& array);

/// For a list array, given the ranks, from 1, of its items from `first_item` on.
std::unique_ptr<SortKeys> make_list_keys(const Array& array, std::span<const uint32_t> ranks,
                                         size_t first_item);

}  // namespace lanewise::detail
