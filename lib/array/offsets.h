// Writing offsets and run ends, whose width the type decides.
#pragma once

#include <cstddef>
#include <cstdint>

#include "array/layout.h"
#include "base/errors.h"

namespace lanewise::detail {

/// Stores `value` in slot `index` of signed integers that are `width` bytes wide.
inline void store_position(const Buffer& buffer, size_t width, size_t index, size_t value) {
  if (width == 4) {
    fresh<int32_t>(buffer)[index] = static_cast<int32_t>(value);
  } else if (width == 8) {
    fresh<int64_t>(buffer)[index] = static_cast<int64_t>(value);
  } else {
    fresh<int16_t>(buffer)[index] = static_cast<int16_t>(value);
  }
}

/// Fails with `kTooLarge` unless signed integers of `width` bytes can hold `position`.
inline Status check_position(const DataType& type, size_t width, size_t position) {
  if (position >> (8 * width - 1) == 0) return {};
  return failure(ErrorCode::kTooLarge, "the result needs position ", position, ", which the ",
                 8 * width, "-bit offsets of ", type, " cannot hold");
}

inline size_t saturating_sum(size_t a, size_t b) { return a > SIZE_MAX - b ? SIZE_MAX : a + b; }

}  // namespace lanewise::detail
