// Runs a per-target predicate over any number of rows, into bits at any offset.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "lanewise/span/compare.h"
#include "lanewise/span/interleave.h"
#include "span/blocks.h"

namespace lanewise::detail {

/// Where a per-target predicate puts one word for each block.
struct WordSink {
  uint8_t* words;
  size_t blocks;
  /// XORed with each answer.
  uint64_t flip;
  bool narrows;
};

template <class Kernel, std::same_as<BlockInput>... Inputs>
[[gnu::noinline]] void run_interleaved(Kernel kernel, const WordSink all, size_t block_bytes,
                                       Inputs... inputs) {
  for (const auto [first, count] : Interleaved(all.blocks, block_bytes)) {
    kernel(std::array{BlockInput{inputs.at(first * block_bytes), inputs.offset_mask}...},
           WordSink{all.words + first * sizeof(uint64_t), count, all.flip, all.narrows});
  }
}

template <class Kernel, class... Sources>
void run_on_sources(Kernel kernel, const BitSink& sink, bool negate, size_t width,
                    Sources&&... sources) {
  using Blocks = std::array<BlockInput, sizeof...(Sources)>;
  const span::MutableBitSpan& out = sink.bits;
  const uint64_t flip = negate ? ~uint64_t{0} : 0;
  const auto edge = [&](size_t start, size_t count) {
    const Edge rows(start, count, out.length);
    uint64_t word = sink.narrows ? read_bits(out, start, count) << rows.skipped : ~uint64_t{0};
    if (word == 0) return;
    kernel(Blocks{sources.around(rows)...}, WordSink{bytes_of(&word), 1, flip, true});
    write_bits(out, start, count, word >> rows.skipped);
  };

  const size_t head = head_bits(out.offset, out.length);
  const size_t blocks = (out.length - head) / kBlockRows;
  const size_t tail = head + blocks * kBlockRows;
  if (head > 0) edge(0, head);
  const auto whole = [&] {
    return WordSink{out.data + (out.offset + head) / 8, blocks, flip, sink.narrows};
  };
  if (is_distant(out.length * width)) [[unlikely]] {
    run_interleaved(kernel, whole(), kBlockRows * width, sources.whole(head)...);
  } else if (blocks > 0) {
    kernel(Blocks{sources.whole(head)...}, whole());
  }
  if (tail < out.length) edge(tail, out.length - tail);
}

/// Calls `kernel(blocks, words)` on the whole blocks that start on a byte of the output, and on
/// a block each for the few rows before and after them. `blocks` has one for each input.
template <size_t kMaxWidth, class Kernel, std::same_as<Input>... Inputs>
void run_predicate(Kernel kernel, const BitSink& sink, bool negate, size_t width,
                   Inputs... inputs) {
  run_on_sources(kernel, sink, negate, width, BlockSource<kMaxWidth>(inputs, width)...);
}

}  // namespace lanewise::detail
