// Strings, and lists of plain items, as ranges of bytes between offsets.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "compute/compare/narrow.h"
#include "span/variable_size.h"

namespace lanewise::detail {

/// The side's rows from `start`, in buffer `index`.
inline Input slots_from(const Side& side, size_t start, size_t index = 0) {
  const size_t width = slot_width(side->type(), index);
  return {side->buffer(index).data() + (side->offset() + start) * width};
}

/// Both sides of a comparison whose left is a column. It is false unless both have offsets of one
/// width, or the right is a scalar, and equal rows have equal bytes.
class PlainRanges {
 public:
  explicit PlainRanges(const Comparison& comparison);
  PlainRanges(const PlainRanges&) = delete;
  PlainRanges& operator=(const PlainRanges&) = delete;

  explicit operator bool() const { return offset_width_ != 0; }

  /// For `kEq` and `kNeq`.
  void narrow_by_equality(span::MutableBitSpan mask) const;
  /// For the other operators on strings, in the rows from `start`.
  void narrow_by_order(span::MutableBitSpan mask, size_t start) const;

 private:
  [[nodiscard]] ByteRanges ranges(const Side& side, std::span<const uint8_t> data,
                                  size_t start) const;

  const Comparison& comparison_;
  size_t offset_width_ = 0;
  std::span<const uint8_t> left_;
  std::span<const uint8_t> right_;
  /// A scalar's two offsets, and a copy of a short one that a whole vector can be read from.
  std::array<uint64_t, 2> scalar_offsets_{};
  std::array<uint8_t, kShortRangeBytes> padded_{};
};

}  // namespace lanewise::detail
