// The walker under every bitmap kernel: bitmaps at any bit offsets, a vector of words at a time.

#if defined(LANEWISE_SPAN_BIT_WALK_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_BIT_WALK_INL_H_
#undef LANEWISE_SPAN_BIT_WALK_INL_H_
#else
#define LANEWISE_SPAN_BIT_WALK_INL_H_
#endif

#include <array>
#include <utility>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

using WordTag = Tag<uint64_t>;
using Words = Vec<uint64_t>;

HWY_INLINE size_t vector_bytes() { return hn::Lanes(WordTag()) * sizeof(uint64_t); }

/// Joins the words at some address with those one byte on, as `WordReader` explains.
HWY_INLINE Words shift_words(Words low, Words high, size_t shift) {
  if constexpr (HWY_TARGET == HWY_AVX2) {
    // GCC would move a scalar count into a vector again at every step.
    return hn::Or(hn::Shr(low, splat<uint64_t>(shift)), hn::Shl(high, splat<uint64_t>(8 - shift)));
  }
  return hn::Or(hn::ShiftRightSame(low, static_cast<int>(shift)),
                hn::ShiftLeftSame(high, static_cast<int>(8 - shift)));
}

/// A step of whole vectors, one for each `kIndex`. They travel as a pack of arguments, since SVE
/// vectors cannot be put in an array. With `kAligned`, the step starts on a byte of every bitmap.
template <bool kAligned, size_t... kIndex>
struct WholeVectors {
  using Indices = std::index_sequence<kIndex...>;
  /// The step starts `head + 8 * byte` bits in. Apart, so that each bitmap's shift is a loop
  /// invariant.
  size_t head;
  size_t byte;

  /// Calls `use(vectors...)` with this step's part of `bits`.
  template <class Use>
  HWY_INLINE void read(span::BitSpan bits, Use use) const {
    read(bits, use, [](Words words) LANEWISE_LAMBDA { return words; });
  }

  /// The same with `change(vector)` of each, which on x86 can take its load in.
  template <class Use, class Change>
  HWY_INLINE void read(span::BitSpan bits, Use use, Change change) const {
    const uint8_t* bytes = bits.data + (bits.offset + head) / 8 + byte;
    const size_t shift = (bits.offset + head) % 8;
    if (kAligned || shift == 0) {
      in_order(
          [&](size_t i) LANEWISE_LAMBDA {
            return change(load_operand(WordTag(), bytes + i * vector_bytes()));
          },
          use, blank(kIndex)...);
    } else {
      in_order([&](size_t i) LANEWISE_LAMBDA { return change(shifted(bytes, i, shift)); }, use,
               blank(kIndex)...);
    }
  }

  template <class... V>
  HWY_INLINE void write(span::MutableBitSpan out, V... vectors) const {
    uint8_t* bytes = out.data + (out.offset + head) / 8 + byte;
    (store_vector(WordTag(), vectors, bytes + kIndex * vector_bytes()), ...);
  }

  /// `words` without the bits that lie past this step.
  [[nodiscard]] HWY_INLINE Words trim(Words words) const { return words; }

 private:
  static HWY_INLINE Words blank(size_t /*index*/) { return hn::Zero(WordTag()); }

  // GCC would load them in any order, which defeats the CPU's prefetcher.
  template <class Read, class Use, class... V>
  static HWY_INLINE void in_order(Read read, Use use, V... vectors) {
    ((vectors = pinned(read(kIndex))), ...);
    use(vectors...);
  }

  static HWY_INLINE Words nth(const uint8_t* bytes, size_t index) {
    return load_vector(WordTag(), bytes + index * vector_bytes());
  }

  static HWY_INLINE Words shifted(const uint8_t* bytes, size_t index, size_t shift) {
#if HWY_TARGET == HWY_AVX3_ZEN4
    // A funnel shift from the next words spares the second load, which crosses a cache line.
    const Words words = nth(bytes, index);
    const Words after = index + 1 < sizeof...(kIndex)
                            ? nth(bytes, index + 1)
                            : as<uint64_t>(splat<uint8_t>(bytes[(index + 1) * vector_bytes()]));
    return Words{_mm512_shrdv_epi64(words.raw, _mm512_alignr_epi64(after.raw, words.raw, 1),
                                    splat<uint64_t>(shift).raw)};
#else
    return shift_words(nth(bytes, index), nth(bytes + 1, index), shift);
#endif
  }
};

/// A step of up to 64 bits. Unlike a masked store, its writes reach the next kernel's reads at
/// once.
struct OneWord {
  using Indices = std::index_sequence<0>;
  size_t start;
  size_t count;

  template <class Use>
  HWY_INLINE void read(span::BitSpan bits, Use use) const {
    use(splat<uint64_t>(read_bits(bits, start, count)));
  }
  HWY_INLINE void write(span::MutableBitSpan out, Words words) const {
    write_bits(out, start, count, hn::GetLane(words));
  }
  [[nodiscard]] HWY_INLINE Words trim(Words words) const {
    return hn::IfThenElseZero(hn::FirstN(WordTag(), 1),
                              hn::And(words, splat<uint64_t>(low_bits(count))));
  }
};

#if HWY_TARGET == HWY_SCALAR
using PartialVector = OneWord;
#else
/// A step of less than a vector.
struct PartialVector {
  using Indices = std::index_sequence<0>;
  size_t start;
  size_t count;

  template <class Use>
  HWY_INLINE void read(span::BitSpan bits, Use use) const {
    use(gather(bits));
  }

  HWY_INLINE void write(span::MutableBitSpan out, Words words) const {
    const size_t whole = count / 8;
    hn::StoreN(as<uint8_t>(words), Tag<uint8_t>(), out.data + (out.offset + start) / 8, whole);
    if (count % 8 == 0) return;
    std::array<uint8_t, kMaxVectorBytes> bytes;
    store_vector(WordTag(), words, bytes.data());
    write_bits(out, start + whole * 8, count % 8, bytes[whole]);
  }

  [[nodiscard]] HWY_INLINE Words trim(Words words) const {
    const WordTag d;
    const Words last = hn::And(words, splat<uint64_t>(low_bits(count % kWordBits)));
    const size_t whole = count / kWordBits;
    return hn::IfThenElse(hn::FirstN(d, whole), words,
                          hn::IfThenElseZero(hn::FirstN(d, whole + 1), last));
  }

 private:
  [[nodiscard]] HWY_INLINE Words gather(span::BitSpan bits) const {
    const Tag<uint8_t> d;
    const uint8_t* bytes = bits.data + (bits.offset + start) / 8;
    const size_t shift = (bits.offset + start) % 8;
    const size_t size = span::bytes_for(shift + count);
    const Words low = as<uint64_t>(hn::LoadN(d, bytes, smaller(size, vector_bytes())));
    if (shift == 0) return low;
    return shift_words(low, as<uint64_t>(hn::LoadN(d, bytes + 1, size - 1)), shift);
  }
};
#endif

/// The parts of a walk that are not whole vectors: the bits before `head`, and those from `done`.
struct Edges {
  size_t head;
  size_t done;

  /// Calls `visit(step)` on each part, until it returns false; returns whether it never did.
  template <class Visit>
  HWY_INLINE bool walk(size_t length, Visit visit) const {
    return (head == 0 || visit(PartialVector{0, head})) &&
           (done == length || visit(PartialVector{done, length - done}));
  }

  /// The same for a `visit` that writes.
  template <class Visit>
  HWY_INLINE bool write(size_t length, Visit visit) const {
    if (head > 0) visit(OneWord{0, head});
    if (length - done > kWordBits) return visit(PartialVector{done, length - done});
    return done == length || visit(OneWord{done, length - done});
  }
};

/// Covers `length` bits with steps, until one returns false; returns whether none did. Whole
/// vectors go to `whole(step)`, and start after `head` bits. If that leaves any bits, `rest(edges)`
/// comes last, so that nothing is kept for after it.
template <bool kAligned, class Whole, class Rest>
HWY_INLINE bool walk_bits(size_t head, size_t length, Whole whole, Rest rest) {
  const size_t bytes = (length - head) / 8;
  size_t byte = 0;
  for (const size_t end = bytes - bytes % (4 * vector_bytes()); byte != end;
       byte += 4 * vector_bytes()) {
    if (!whole(WholeVectors<kAligned, 0, 1, 2, 3>{head, byte})) [[unlikely]] {
      return false;
    }
  }
  if (8 * byte == length) return true;
  for (; byte + vector_bytes() <= bytes; byte += vector_bytes()) {
    if (!whole(WholeVectors<kAligned, 0>{head, byte})) return false;
  }
  return 8 * byte == length || rest(Edges{head, head + 8 * byte});
}

/// `Words`, once for each index of a step.
template <size_t>
using WordsAt = Words;

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
