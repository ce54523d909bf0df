// Choices on data that is as good as random, where a branch would be mispredicted.
#pragma once

#include <cstdint>

#include "lanewise/base/memory.h"

namespace lanewise::detail {

/// `condition ? if_true : otherwise`. The mask is hidden from compilers, which would see the choice
/// in it and branch after all.
template <class T>
LANEWISE_INLINE T choose(bool condition, T if_true, T otherwise) {
  auto mask = static_cast<T>(0 - static_cast<T>(condition));
  asm("" : "+r"(mask));
  return otherwise ^ ((otherwise ^ if_true) & mask);
}

}  // namespace lanewise::detail
