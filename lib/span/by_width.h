// Selection moves bytes, so it needs a loop for each width and not for each type.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/base/value_type.h"

namespace lanewise::detail {

/// Returns `typed.template operator()<T>()` for a `T` of `width` bytes, or `other()` if there is
/// none.
template <class Typed, class Other>
auto visit_width(size_t width, Typed typed, Other other) {
  switch (width) {
    case 1:
      return typed.template operator()<uint8_t>();
    case 2:
      return typed.template operator()<uint16_t>();
    case 4:
      return typed.template operator()<uint32_t>();
    case 8:
      return typed.template operator()<uint64_t>();
    case 16:
      return typed.template operator()<Int128>();
    case 32:
      return typed.template operator()<Int256>();
    default:
      return other();
  }
}

}  // namespace lanewise::detail
