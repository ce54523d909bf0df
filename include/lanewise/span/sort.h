// Stable sorting of fixed-width values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/base/order.h"
#include "lanewise/span/indices.h"

namespace lanewise::detail {
span::Status sort_to_indices(ValueType type, const void* values, size_t length,
                             span::BitSpan validity, SortOptions options, std::span<uint32_t> out,
                             std::span<uint8_t> scratch);
}  // namespace lanewise::detail

namespace lanewise::span {

/// The scratch memory that sorting `rows` rows needs, at any alignment: 16 bytes for each row,
/// and up to 129 KiB more.
size_t sort_scratch_bytes(size_t rows);

/// Writes the first `out.size()` rows of the order, so a short `out` makes it a top-k. Rows that
/// are not set in `validity` are nulls, which `options` places. `out` must not overlap `values`.
/// Fails with `kLengthMismatch` if `out` is longer than `values` or `scratch` is too short, and
/// with `kTooLarge` for more than `kMaxIndexedRows` rows.
template <Values Range>
Status sort_to_indices(const Range& values, std::span<uint32_t> out, std::span<uint8_t> scratch,
                       BitSpan validity = {}, SortOptions options = {}) {
  return detail::sort_to_indices(kValueTypeOf<ElementOf<Range>>, values.data(), values.size(),
                                 validity, options, out, scratch);
}

}  // namespace lanewise::span
