// Closures that may not see a null go through an array a part at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/base/memory.h"
#include "lanewise/span/convert.h"

namespace lanewise::detail {

inline constexpr size_t kPartRows = 512;

/// The rows of a part of an array that are not null, counted from its start. They are listed, since
/// a loop over each word's bits would end in a misprediction.
class ValidRows {
 public:
  LANEWISE_INLINE ValidRows(span::BitSpan validity, size_t start, size_t size)
      : count_(validity.data != nullptr
                   ? *span::bits_to_indices(validity.subspan(start, size), rows_)
                   : size) {}

  [[nodiscard]] size_t size() const { return count_; }
  /// Only where some row is null.
  [[nodiscard]] std::span<const uint32_t> list() const { return {rows_.data(), count_}; }

 private:
  std::array<uint32_t, kPartRows + kIndexSlack> rows_;
  size_t count_;
};

}  // namespace lanewise::detail
