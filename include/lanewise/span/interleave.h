// From beyond its L2 cache, a CPU keeps few lines of one stream in flight. Reading at four places
// in turn is up to twice as fast.
#pragma once

#include <cstddef>

#include "lanewise/span/words.h"

namespace lanewise::detail {

/// Whether an input of `bytes` is too large for the L2 cache.
constexpr bool is_distant(size_t bytes) { return bytes > size_t{1} << 20; }

/// `length` units of `width` bytes as pieces, in the order in which to read them. The last
/// stays last.
class Interleaved {
 public:
  struct Piece {
    size_t first;
    size_t count;
  };

  struct Iterator {
    const Interleaved& pieces;
    size_t index;

    LANEWISE_INLINE constexpr Piece operator*() const { return pieces[index]; }
    constexpr void operator++() { ++index; }
    constexpr bool operator!=(const Iterator& other) const { return index != other.index; }
  };

  constexpr Interleaved(size_t length, size_t width)
      : length_(length),
        piece_((kPieceBytes + width - 1) / width),
        size_((length + piece_ - 1) / piece_) {}

  [[nodiscard]] constexpr Iterator begin() const { return {*this, 0}; }
  [[nodiscard]] constexpr Iterator end() const { return {*this, size_}; }
  [[nodiscard]] constexpr size_t size() const { return size_; }
  LANEWISE_INLINE constexpr Piece operator[](size_t index) const {
    const size_t each = size_ / kStreams;
    const size_t first =
        piece_ * (index < each * kStreams ? index % kStreams * each + index / kStreams : index);
    return {first, smaller(piece_, length_ - first)};
  }

 private:
  static constexpr size_t kStreams = 4;
  /// Over longer pieces, the other streams stand still.
  static constexpr size_t kPieceBytes = 1024;

  size_t length_;
  size_t piece_;
  size_t size_;
};

}  // namespace lanewise::detail
