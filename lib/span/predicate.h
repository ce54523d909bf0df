// Runs a per-target predicate over any number of rows, into bits at any offset.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/compare.h"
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

/// Calls `whole(start, words)` on the whole blocks that start on a byte of the output, and
/// `padded(start, count, words)` on the few rows before and after them.
template <class Whole, class Padded>
void run_predicate(BitSink sink, bool negate, Whole whole, Padded padded) {
  const span::MutableBitSpan out = sink.bits;
  const uint64_t flip = negate ? ~uint64_t{0} : 0;
  const auto edge = [&](size_t start, size_t count) {
    uint64_t word = sink.narrows ? read_bits(out, start, count) : ~uint64_t{0};
    if (word == 0) return;
    padded(start, count, WordSink{bytes_of(&word), 1, flip, true});
    write_bits(out, start, count, word);
  };

  const size_t head = head_bits(out.offset, out.length);
  const size_t blocks = (out.length - head) / kBlockRows;
  const size_t tail = head + blocks * kBlockRows;
  if (head > 0) edge(0, head);
  if (blocks > 0) {
    whole(head, WordSink{out.data + (out.offset + head) / 8, blocks, flip, sink.narrows});
  }
  if (tail < out.length) edge(tail, out.length - tail);
}

}  // namespace lanewise::detail
