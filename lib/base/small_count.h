// Loops over a few inputs unroll if the compiler knows how many there are.
#pragma once

#include <span>

#include "lanewise/base/memory.h"

namespace lanewise::detail {

/// Calls `use(items)`, with a static extent if there are two to four of them.
template <class T, class Use>
LANEWISE_INLINE auto with_small_count(std::span<T> items, Use use) {
  switch (items.size()) {
    case 2:
      return use(items.template first<2>());
    case 3:
      return use(items.template first<3>());
    case 4:
      return use(items.template first<4>());
    default:
      return use(items);
  }
}

}  // namespace lanewise::detail
