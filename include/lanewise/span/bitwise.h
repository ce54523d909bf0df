// The caller's closure over the 64-bit words of bitmaps, at any bit offsets. The closure must treat
// each bit alone. Bits outside the output keep their value. These kernels fail only with
// `kLengthMismatch`, and know no nulls.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "lanewise/span/closure.h"

namespace lanewise::detail {

/// A `WordReader` that starts on a byte, and so takes one load and no shift.
struct AlignedWords {
  const uint8_t* bytes;
  LANEWISE_INLINE uint64_t operator[](size_t word) const { return load<uint64_t>(bytes, word); }
};

template <bool kInPlace, class Apply, class... Bits>
[[gnu::noinline]] void map_partial_word(const Apply& apply, size_t start, size_t count,
                                        span::MutableBitSpan out, Bits... inputs) {
  const uint64_t own = kInPlace ? read_bits(out, start, count) : 0;
  write_bits(out, start, count, apply(own, read_bits(inputs, start, count)...));
}

/// With `kInPlace`, the closure's first argument is the word of `out` itself.
template <bool kInPlace, class Closure, std::same_as<span::BitSpan>... Bits>
LANEWISE_INLINE void map_words(const Closure& closure, span::MutableBitSpan out, Bits... inputs) {
  const auto apply = [f = hold(closure)]([[maybe_unused]] uint64_t own, auto... words) {
    if constexpr (kInPlace) {
      return f(own, words...);
    } else {
      return f(words...);
    }
  };
  using Word = decltype(apply(0, read_bits(inputs, 0)...));
  static_assert(std::unsigned_integral<Word> && sizeof(Word) == sizeof(uint64_t),
                "the closure must return uint64_t");
  const size_t head = head_bits(out.offset, out.length);
  const size_t words = (out.length - head) / kWordBits;
  const size_t tail = head + words * kWordBits;
  if (head > 0) map_partial_word<kInPlace>(apply, 0, head, out, inputs...);
  if (words > 0) {
    uint8_t* bytes = out.data + (out.offset + head) / 8;
    const auto run = [&](auto... readers) LANEWISE_LOOP {
      run_on_active_target([=]() LANEWISE_LOOP {
        LANEWISE_UNROLL
        for (size_t i = 0; i < words; ++i) {
          store<uint64_t>(bytes, i, apply(kInPlace ? load<uint64_t>(bytes, i) : 0, readers[i]...));
        }
      });
    };
    if ((((inputs.offset + head) % 8 != 0) || ...)) {
      run(WordReader(inputs, head)...);
    } else {
      run(AlignedWords{inputs.data + (inputs.offset + head) / 8}...);
    }
  }
  if (tail < out.length) map_partial_word<kInPlace>(apply, tail, out.length - tail, out, inputs...);
}

}  // namespace lanewise::detail

namespace lanewise::span {

/// `out = closure(inputs...)`, a word at a time.
template <class Closure, std::convertible_to<BitSpan>... Bits>
Status bitwise(const Closure& closure, MutableBitSpan out, Bits... inputs) {
  if (!detail::all_have_length(out.length, inputs...)) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::map_words<false>(closure, out, BitSpan(inputs)...);
  return {};
}

/// `bits = closure(bits, others...)`, a word at a time.
template <class Closure, std::convertible_to<BitSpan>... Bits>
Status bitwise_in_place(const Closure& closure, MutableBitSpan bits, Bits... others) {
  if (!detail::all_have_length(bits.length, others...)) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::map_words<true>(closure, bits, BitSpan(others)...);
  return {};
}

}  // namespace lanewise::span
