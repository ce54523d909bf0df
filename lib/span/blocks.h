// Per-target kernels work on whole blocks of 64 rows. This makes every input look like that, once
// for all targets: a scalar becomes a block that is read again and again, and the last few rows
// get a block that overlaps the one before, or else a padded copy. So an element-wise kernel is one
// loop, with no tail and no variants.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "lanewise/span/views.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

inline constexpr size_t kBlockRows = kWordBits;

/// Whole blocks of one input.
struct BlockInput {
  const uint8_t* data;
  /// All ones, or zero for a scalar: ANDed with every offset into `data`.
  size_t offset_mask;

  /// A whole block lies there, or for values wider than a word, a vector of rows.
  [[nodiscard]] LANEWISE_INLINE const uint8_t* at(size_t byte) const {
    return data + (byte & offset_mask);
  }
};

/// Where a block finds `count` rows from `start`, fewer than 64, of `length` in all.
struct Edge {
  Edge(size_t first, size_t rows, size_t length)
      : start(first),
        count(rows),
        is_padded(length < kBlockRows),
        skipped(is_padded ? 0 : first - smaller(first, length - kBlockRows)) {}

  size_t start;
  size_t count;
  /// Whether there is no whole block around them.
  bool is_padded;
  /// The block's rows before them.
  size_t skipped;
};

/// Room for one block of values of up to `kMaxWidth` bytes.
template <size_t kMaxWidth>
using BlockBuffer = std::array<uint8_t, kBlockRows * kMaxWidth>;

/// Writes a block of copies of a value of 1, 2, 4 or 8 bytes.
void fill_block(const void* value, size_t width, uint8_t* out);

/// Serves an `Input` of values of up to `kMaxWidth` bytes as blocks.
template <size_t kMaxWidth>
class BlockSource {
 public:
  BlockSource(Input input, size_t width) : input_(input), width_(width) {
    if (input.is_scalar) broadcast();
  }

  /// Whole blocks from row `start`.
  [[nodiscard]] BlockInput whole(size_t start) const {
    if (input_.is_scalar) return {buffer_.data(), 0};
    return {bytes_of(input_.data) + start * width_, ~size_t{0}};
  }

  /// One block that holds the rows of `edge`. Any padding is zeros.
  BlockInput around(const Edge& edge) {
    if (input_.is_scalar || !edge.is_padded) return whole(edge.start - edge.skipped);
    std::memcpy(buffer_.data(), whole(edge.start).data, edge.count * width_);
    std::memset(buffer_.data() + edge.count * width_, 0, (kBlockRows - edge.count) * width_);
    return {buffer_.data(), ~size_t{0}};
  }

 private:
  void broadcast() {
    if (width_ <= 8) return fill_block(input_.data, width_, buffer_.data());
    // As much as a kernel reads at once: a 64-byte vector for each word of a value.
    for (size_t row = 0; row < 8; ++row) std::memcpy(&buffer_[row * width_], input_.data, width_);
  }

  alignas(64) BlockBuffer<kMaxWidth> buffer_;
  Input input_;
  size_t width_;
};

}  // namespace lanewise::detail
