// Row indices, which are 32-bit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/views.h"

namespace lanewise {

/// The most rows that sorting and the kernels that list indices take.
inline constexpr size_t kMaxIndexedRows = UINT32_MAX;

}  // namespace lanewise

namespace lanewise::detail {
span::Status check_indices(ValueType type, const void* indices, size_t length, size_t bound,
                           span::BitSpan validity);
}  // namespace lanewise::detail

namespace lanewise::span {

/// Fails with `kIndexOutOfRange` at the first valid index that is negative or not below `bound`,
/// and with `kLengthMismatch`.
template <Values Range>
  requires Integer<ElementOf<Range>>
Status check_indices(const Range& indices, size_t bound, BitSpan validity = {}) {
  if (!detail::has_length(detail::OptionalBits{validity}, indices.size())) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  return detail::check_indices(kValueTypeOf<ElementOf<Range>>, indices.data(), indices.size(),
                               bound, validity);
}

}  // namespace lanewise::span
