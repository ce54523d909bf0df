#include "lanewise/span/indices.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/visit.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {
namespace {

template <Integer T>
span::Status check(const T* indices, size_t length, size_t bound, span::BitSpan validity) {
  // For a bound of 0 the range is from 1 to 0, which is empty.
  const auto low = static_cast<T>(bound == 0 ? 1 : 0);
  const auto high = static_cast<T>(
      std::min<size_t>(std::max<size_t>(bound, 1) - 1, std::numeric_limits<T>::max()));
  constexpr size_t kChunkRows = 8192;
  alignas(64) std::array<uint8_t, kChunkRows / 8> bytes;
  for (size_t start = 0; start < length; start += kChunkRows) {
    const size_t count = std::min(kChunkRows, length - start);
    const span::BitSpan valid = validity.subspan(start, count);
    const span::MutableBitSpan in_range{bytes.data(), 0, count};
    bytes[(count - 1) / 8] = 0;
    between(kValueTypeOf<T>, indices + start, &low, &high, FloatOrder::kSql, {in_range});
    if (*span::all(in_range, valid)) continue;
    size_t row = 0;
    while (span::BitSpan(in_range)[row] || read_mask(valid, row, 1) == 0) ++row;
    return fault(ErrorCode::kIndexOutOfRange, start + row);
  }
  return {};
}

}  // namespace

span::Status check_indices(ValueType type, const void* indices, size_t length, size_t bound,
                           span::BitSpan validity) {
  return visit<IntegerTypes>(type, [&]<class T>() {
    return check(static_cast<const T*>(indices), length, bound, validity);
  });
}

}  // namespace lanewise::detail
