// Keeps the rows of a mask, choosing for each 64 of them the cheapest way.

#if defined(LANEWISE_SPAN_COMPRESS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_COMPRESS_INL_H_
#undef LANEWISE_SPAN_COMPRESS_INL_H_
#else
#define LANEWISE_SPAN_COMPRESS_INL_H_
#endif

#include <array>
#include <bit>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// `hn::Compress`, but merging into `v` on AVX-512. The zeroing form waits on Zen 4 and 5 for
/// whatever last wrote its destination, which chains all of a loop's compresses together.
template <class V, class M>
HWY_INLINE V compress(V v, M mask) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  constexpr size_t kWidth = sizeof(hn::TFromV<V>);
  if constexpr (kWidth == 8) return V{_mm512_mask_compress_epi64(v.raw, mask.raw, v.raw)};
  if constexpr (kWidth == 4) return V{_mm512_mask_compress_epi32(v.raw, mask.raw, v.raw)};
#if HWY_TARGET <= HWY_AVX3_DL
  if constexpr (kWidth == 2) return V{_mm512_mask_compress_epi16(v.raw, mask.raw, v.raw)};
  if constexpr (kWidth == 1) return V{_mm512_mask_compress_epi8(v.raw, mask.raw, v.raw)};
#endif
#endif
  return hn::Compress(v, mask);
}

/// Writes the lanes of `v` that `bits` selects to `out`, and may write a whole vector there.
template <class D>
HWY_INLINE void compress_store(D d, hn::Vec<D> v, uint64_t bits, uint8_t* out) {
  if constexpr (sizeof(hn::TFromD<D>) == 1 && HWY_TARGET != HWY_AVX3_ZEN4) {
    hn::CompressStore(v, mask_of(d, bits), d, out);
  } else {
    store_vector(d, compress(v, mask_of(d, bits)), out);
  }
}

/// Where bytes compress quickly, few rows take one store and not one for each vector of the block.
template <class T>
inline constexpr bool kCanPick = HWY_TARGET == HWY_AVX3_ZEN4 && (sizeof(T) == 4 || sizeof(T) == 8);

/// Writes the rows that `word` selects, at most a vector of them, as a whole vector.
template <class T, class Source>
HWY_INLINE void pick_rows(Source source, size_t start, uint64_t word, uint8_t* out) {
  const Tag<T> d;
  const hn::Repartition<uint8_t, Tag<T>> bytes;
  const auto positions = hn::ResizeBitCast(hn::Rebind<uint8_t, Tag<T>>(),
                                           compress(hn::Iota(bytes, 0), mask_of(bytes, word)));
  store_vector(
      d, source.template pick<kWordBits / hn::MaxLanes(d)>(start, hn::PromoteTo(d, positions)),
      out);
}

/// Rows for each set bit, from which a mask has mostly zero words, and rarely three bits in a word.
inline constexpr size_t kNearlyEmpty = 512;
inline constexpr size_t kSparse = 48;
/// Up to this many 16-byte rows of a word are quicker to walk than to compress.
inline constexpr size_t kWideRowsToWalk = 24;

/// Copies the rows that `mask` selects to `out`, which has room for `capacity` of them, and returns
/// how many there were. If they do not fit it stops, and returns more than `capacity`.
///
/// `source.one(row)` is a value of `T`. If `T` fits a lane, `source.vector(row)` is a vector of
/// them, and `source.pick<vectors>(row, positions)` has those at the positions after `row`.
template <class T, class Source>
HWY_INLINE size_t compress_rows(Source source, const span::BitSpan& mask, uint8_t* out,
                                size_t capacity) {
  const size_t length = mask.length;
  size_t kept = 0;
  const auto walk = [&](size_t start, uint64_t word) LANEWISE_LAMBDA {
    for (; word != 0; word &= word - 1)
      store<T>(out, kept++, source.one(start + static_cast<size_t>(std::countr_zero(word))));
  };

  const WordReader words(mask, 0);
  size_t start = 0;
  // `capacity` is usually the count itself, and so tells how dense the mask is. If nearly all words
  // are zero, skipping them is well predicted. A little above that, any branch is a coin toss.
  if (capacity >= length / kNearlyEmpty && capacity < length / kSparse) {
    // Two rows of each word are written whether or not they are there, and counted if they are.
    for (; start + kWordBits <= length && kept + 2 <= capacity; start += kWordBits) {
      const uint64_t word = words[start / kWordBits];
      const auto count = static_cast<size_t>(std::popcount(word));
      if (count > 2) [[unlikely]] {
        if (kept + count > capacity) return kept + count;
        walk(start, word);
        continue;
      }
      const T first = source.one(start + static_cast<size_t>(std::countr_zero(word)) % kWordBits);
      const T second =
          source.one(start + static_cast<size_t>(std::countr_zero(word & (word - 1))) % kWordBits);
      store(out, kept, first);
      store(out, kept + 1, second);
      kept += count;
    }
  } else if constexpr (kCanPick<T>) {
    constexpr size_t kLanes = hn::MaxLanes(Tag<T>());
    const size_t end = capacity >= length / kNearlyEmpty ? length / kWordBits : 0;
    size_t index = 0;
    HWY_UNROLL(2)
    for (; index < end && kept + kLanes <= capacity; ++index) {
      const uint64_t word = words[index];
      const auto count = static_cast<size_t>(std::popcount(word));
      if (count > kLanes) break;
      pick_rows<T>(source, index * kWordBits, word, out + kept * sizeof(T));
      kept += count;
    }
    start = index * kWordBits;
  }
  for (; start + kWordBits <= length; start += kWordBits) {
    const uint64_t word = words[start / kWordBits];
    const auto count = static_cast<size_t>(std::popcount(word));
    if constexpr (sizeof(T) <= 8 && !kIsScalar) {
      const Tag<T> d;
      // A compress costs about as much as walking two set bits, and a walk ends in a misprediction.
      const bool is_dense = count > 0 && 2 * count + 6 > kWordBits / hn::Lanes(d);
      if (is_dense && (count < kWordBits || kHasMaskRegisters) &&
          kept + count + hn::Lanes(d) <= capacity) [[likely]] {
        for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
          const size_t before = kept + static_cast<size_t>(std::popcount(word & low_bits(lane)));
          compress_store(d, source.vector(start + lane), word >> lane, out + before * sizeof(T));
        });
        kept += count;
        continue;
      }
    }
    if constexpr (sizeof(T) == 16 && kHasMaskRegisters) {
      // As pairs of words, with each bit of the mask doubled.
      static constexpr std::array<uint8_t, 16> kDoubled{0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33,
                                                        0x3C, 0x3F, 0xC0, 0xC3, 0xCC, 0xCF,
                                                        0xF0, 0xF3, 0xFC, 0xFF};
      if (count > kWideRowsToWalk && count < kWordBits && kept + count + 4 <= capacity) {
        const Tag<uint64_t> d;
        HWY_UNROLL(4)
        for (size_t row = 0; row < kWordBits; row += 4) {
          const uint64_t bits = (word >> row) & 15;
          compress_store(d, load_vector(d, source.data + (start + row) * sizeof(T)), kDoubled[bits],
                         out + kept * sizeof(T));
          kept += static_cast<size_t>(std::popcount(bits));
        }
        continue;
      }
    }
    if (kept + count > capacity) return kept + count;
    if (count == kWordBits) {
      source.copy_block(start, out + kept * sizeof(T));
      kept += count;
    } else {
      walk(start, word);
    }
  }
  const uint64_t last = start < length ? read_bits(mask, start, length - start) : 0;
  if (kept + static_cast<size_t>(std::popcount(last)) > capacity) return capacity + 1;
  walk(start, last);
  return kept;
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
