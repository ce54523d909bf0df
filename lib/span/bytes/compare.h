// Comparing strings, and lists of plain items, by the first byte in which they differ.
#pragma once

#include <string_view>

#include "lanewise/base/order.h"
#include "lanewise/span/bit_span.h"
#include "span/bytes/rows.h"

namespace lanewise::detail {

/// Narrows `mask` to the rows for which `left op right` holds. Rows that are not set are not
/// followed. For any reader of `rows.h`; lists must be of integers, unless `op` is an equality.
template <class Bytes>
void narrow_bytes(span::MutableBitSpan mask, const Bytes& left, CompareOp op, const Bytes& right);
template <class Bytes>
void narrow_bytes(span::MutableBitSpan mask, const Bytes& left, CompareOp op,
                  std::string_view right);

}  // namespace lanewise::detail
