// Moves the lanes that a mask selects to the front of one vector.

#if defined(LANEWISE_SPAN_COMPRESS_VECTOR_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_COMPRESS_VECTOR_INL_H_
#undef LANEWISE_SPAN_COMPRESS_VECTOR_INL_H_
#else
#define LANEWISE_SPAN_COMPRESS_VECTOR_INL_H_
#endif

#include <array>
#include <bit>
#include <type_traits>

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

/// Without an instruction for it, a table has the shuffle for each mask of up to eight lanes.
/// Highway's way takes a mask, and would first turn it back into bits.
inline constexpr bool kCompressesByTable = kIsSseOrAvx2 || HWY_TARGET == HWY_NEON_WITHOUT_AES;

/// The vectors to compress.
template <class T>
using CompressTag =
    std::conditional_t<kCompressesByTable && sizeof(T) <= 2, hn::CappedTag<T, 8>, Tag<T>>;

/// For each mask of `kLanes` bits, the positions of the `kParts` parts of each lane that it
/// selects.
template <class Part, size_t kLanes, size_t kParts>
alignas(64) inline constexpr auto kShuffles = [] {
  std::array<std::array<Part, kLanes * kParts>, size_t{1} << kLanes> table{};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (size_t part = 0, kept = 0; part < kLanes * kParts; ++part) {
      if ((mask >> (part / kParts) & 1) != 0) table[mask][kept++] = static_cast<Part>(part);
    }
  }
  return table;
}();

// These write the lanes of `v` that a mask selects to `out`, and may write a whole vector there.

/// By the bits of `word` from `first` on. Returns how many lanes they select.
template <class D>
HWY_INLINE size_t compress_by_table(D d, hn::Vec<D> v, uint64_t word, size_t first, uint8_t* out) {
  constexpr size_t kWidth = sizeof(hn::TFromD<D>);
  constexpr size_t kLanes = hn::MaxLanes(d);
  // Bytes can be shuffled only within 16 of them.
  using Part = std::conditional_t<kLanes * kWidth <= 16, uint8_t, uint32_t>;
  const hn::Repartition<Part, D> parts;
  const auto& table = kShuffles<Part, kLanes, kWidth / sizeof(Part)>;
  // One rotation makes the bits an offset into the table, which has as many of them set.
  constexpr int kScale = std::countr_zero(sizeof(table[0]));
  const uint64_t offset =
      std::rotr(word, static_cast<int>(first) - kScale) & (low_bits(kLanes) << kScale);
  const auto shuffle = load_operand(parts, bytes_of(table.data()) + offset);
  if constexpr (sizeof(Part) == 1) {
    store_vector(parts, TableLookupBytes(BitCast(parts, v), shuffle), out);
  } else {
    store_vector(parts, TableLookupLanes(BitCast(parts, v), IndicesFromVec(parts, shuffle)), out);
  }
  return static_cast<size_t>(std::popcount(offset));
}

template <class D>
HWY_INLINE void compress_store(D d, hn::Vec<D> v, uint64_t bits, uint8_t* out) {
  if constexpr (kCompressesByTable) {
    compress_by_table(d, v, bits, 0, out);
  } else if constexpr (sizeof(hn::TFromD<D>) == 1 && HWY_TARGET != HWY_AVX3_ZEN4) {
    hn::CompressStore(v, mask_of(d, bits), d, out);
  } else {
    store_vector(d, compress(v, mask_of(d, bits)), out);
  }
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
