// Keeps the rows of a mask, choosing for each 64 of them the cheapest way.

#if defined(LANEWISE_SPAN_COMPRESS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_COMPRESS_INL_H_
#undef LANEWISE_SPAN_COMPRESS_INL_H_
#else
#define LANEWISE_SPAN_COMPRESS_INL_H_
#endif

#include <bit>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// Writes the lanes of `v` that `bits` selects to `out`, and may write a whole vector there.
template <class D>
HWY_INLINE size_t compress_store(D d, hn::Vec<D> v, uint64_t bits, uint8_t* out) {
  using T = hn::TFromD<D>;
  const auto mask = mask_of(d, bits);
  if constexpr (sizeof(T) == 1) {
    return hn::CompressStore(v, mask, d, out);
  } else {
    store_vector(d, hn::Compress(v, mask), out);
    return static_cast<size_t>(std::popcount(bits & low_bits(hn::Lanes(d))));
  }
}

/// Copies the rows that `mask` selects to `out`, which has room for `capacity` of them, and returns
/// how many there were. If they do not fit it stops, and returns more than `capacity`.
///
/// `source.one(row)` is a value of `T`. If `T` fits a lane, `source.vector(row)` is a vector of
/// them.
template <class T, class Source>
HWY_INLINE size_t compress_rows(Source source, span::BitSpan mask, uint8_t* out, size_t capacity) {
  size_t kept = 0;
  for (size_t start = 0; start < mask.length; start += kWordBits) {
    const size_t rows = smaller(kWordBits, mask.length - start);
    const uint64_t word = read_bits(mask, start, rows);
    if (word == 0) continue;
    const auto count = static_cast<size_t>(std::popcount(word));
    if (kept + count > capacity) return kept + count;
    uint8_t* next = out + kept * sizeof(T);
    kept += count;

    if (count == kWordBits) {
      source.copy_block(start, next);
      continue;
    }
    if constexpr (sizeof(T) <= 8 && !kIsScalar) {
      const Tag<T> d;
      // A compress costs about as much as walking two set bits, and a walk ends in a misprediction.
      const bool dense = 2 * count + 4 > kWordBits / hn::Lanes(d);
      if (dense && rows == kWordBits && kept + hn::Lanes(d) <= capacity) {
        for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
          next += sizeof(T) * compress_store(d, source.vector(start + lane), word >> lane, next);
        });
        continue;
      }
    }
    for (uint64_t rest = word; rest != 0; rest &= rest - 1, next += sizeof(T)) {
      store<T>(next, 0, source.one(start + static_cast<size_t>(std::countr_zero(rest))));
    }
  }
  return kept;
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
