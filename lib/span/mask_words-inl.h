// Turns the masks of a block of 64 rows into one word.

#if defined(LANEWISE_SPAN_MASK_WORDS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_MASK_WORDS_INL_H_
#undef LANEWISE_SPAN_MASK_WORDS_INL_H_
#else
#define LANEWISE_SPAN_MASK_WORDS_INL_H_
#endif

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

// Where masks are vectors, narrowing several into one is quicker than taking the bits of each.
#if HWY_TARGET == HWY_NEON_WITHOUT_AES || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2

/// Both masks in lanes of half the width. On AVX2 each half of the vector is packed by itself.
template <class Narrow, class M>
HWY_INLINE Mask<Narrow> pack_masks(M low, M high) {
#if HWY_TARGET == HWY_AVX2
  if constexpr (sizeof(Narrow) == 1) return {_mm256_packs_epi16(low.raw, high.raw)};
  return {_mm256_packs_epi32(low.raw, high.raw)};
#else
  return hn::OrderedDemote2MasksTo(Tag<Narrow>(), Tag<hwy::MakeWide<Narrow>>(), low, high);
#endif
}

/// Undoes the order in which `pack_masks` leaves lanes that were `kWidth` bytes wide.
template <size_t kWidth>
HWY_INLINE Mask<int8_t> in_row_order(Mask<int8_t> packed) {
#if HWY_TARGET == HWY_AVX2
  if constexpr (kWidth == 4) {
    return {_mm256_permutevar8x32_epi32(packed.raw, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))};
  }
  if constexpr (kWidth > 1) packed.raw = _mm256_permute4x64_epi64(packed.raw, 0b11'01'10'00);
  if constexpr (kWidth == 8) {
    const auto pairs = hn::Dup128VecFromValues(Tag<int8_t>(), 0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12,
                                               13, 6, 7, 14, 15);
    packed.raw = _mm256_shuffle_epi8(packed.raw, pairs.raw);
  }
#endif
  return packed;
}

/// The masks that `test` returns for the rows from `row` on, packed into as many `Narrow` lanes as
/// a vector has.
template <class Narrow, class D, class Test>
HWY_INLINE Mask<Narrow> packed_mask(D d, size_t row, Test& test) {
  if constexpr (sizeof(Narrow) == sizeof(hn::TFromD<D>)) {
    return pinned(hn::RebindMask(Tag<Narrow>(), test(row)));
  } else {
    using Wide = hwy::MakeWide<Narrow>;
    const Mask<Wide> low = packed_mask<Wide>(d, row, test);
    return pack_masks<Narrow>(low, packed_mask<Wide>(d, row + hn::Lanes(Tag<Wide>()), test));
  }
}

/// The masks that `test(row)` returns for the vectors of a block, in order, as one word.
template <class D, class Test>
HWY_INLINE uint64_t word_where(D d, Test test) {
  constexpr size_t kWidth = sizeof(hn::TFromD<D>);
  const Tag<int8_t> bytes;
  uint64_t word = 0;
  const auto step = [&](size_t row) LANEWISE_LAMBDA {
    word |= bits_of(bytes, in_row_order<kWidth>(packed_mask<int8_t>(d, row, test))) << row;
  };
  if constexpr (kWidth * kWordBits <= 8 * kMaxVectorBytes) {
    for_each_vector(bytes, step);
  } else {
    HWY_UNROLL(1)
    for (size_t row = 0; row < kWordBits; row += hn::Lanes(bytes)) step(row);
  }
  return word;
}

#else

template <class D, class Test>
HWY_INLINE uint64_t word_where(D d, Test test) {
  uint64_t word = 0;
  for_each_vector(d, [&](size_t row) LANEWISE_LAMBDA { word |= bits_of(d, test(row)) << row; });
  return word;
}

#endif

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
