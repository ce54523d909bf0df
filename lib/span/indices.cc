#include "lanewise/span/indices.h"

#include <limits>
#include <span>

#include "base/visit.h"
#include "lanewise/span/aggregate.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

span::Status check_indices(ValueType type, const void* indices, size_t length, size_t bound,
                           span::BitSpan validity) {
  return visit<IntegerTypes>(type, [&]<class T>() -> span::Status {
    // As unsigned numbers, negative indices lie above all the others.
    using Unsigned = UnsignedLike<T>;
    const auto is_outside = [&](Unsigned index) {
      return index >= bound || index > static_cast<Unsigned>(std::numeric_limits<T>::max());
    };
    const auto greatest =
        *span::max(std::span(static_cast<const Unsigned*>(indices), length), validity);
    if (!greatest || !is_outside(*greatest)) return {};
    size_t row = 0;
    while (!is_outside(load<Unsigned>(indices, row)) || read_mask(validity, row, 1) == 0) ++row;
    return fault(ErrorCode::kIndexOutOfRange, row);
  });
}

}  // namespace lanewise::detail
