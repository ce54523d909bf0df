// The keys that `keys.h` describes, by vector.

#if defined(LANEWISE_SPAN_BYTES_KEYS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_BYTES_KEYS_INL_H_
#undef LANEWISE_SPAN_BYTES_KEYS_INL_H_
#else
#define LANEWISE_SPAN_BYTES_KEYS_INL_H_
#endif

#include "span/bytes/keys.h"
#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// Writes the keys, XORed with `flip`, of `count` rows: whole blocks, with a word of room each.
template <class Offset>
HWY_INLINE void write_block_keys(const OffsetBytes<Offset> strings, size_t count, uint64_t flip,
                                 uint64_t* out) {
  const Tag<uint64_t> d;
  const auto offsets_at = [&](size_t row) LANEWISE_LAMBDA {
    if constexpr (sizeof(Offset) == 8) {
      return load_vector(d, strings.offsets, row);
    } else {
      return hn::PromoteTo(
          d, load_vector(hn::Rebind<uint32_t, Tag<uint64_t>>(), strings.offsets, row));
    }
  };
  HWY_UNROLL(8)
  for (size_t row = 0; row < count; ++row)
    out[row] = load<uint64_t>(strings.data + strings.offsets[row]);
  for (size_t row = 0; row < count; row += hn::Lanes(d)) {
    const Vec<uint64_t> size = hn::Sub(offsets_at(row + 1), offsets_at(row));
    const Vec<uint64_t> beyond =
        hn::Shl(splat<uint64_t>(-1), hn::ShiftLeft<3>(hn::Min(size, splat<uint64_t>(kKeyBytes))));
    const Vec<uint64_t> bytes = hn::ReverseLaneBytes(hn::AndNot(beyond, load_vector(d, out, row)));
    const Vec<uint64_t> key = hn::Or(bytes, hn::Min(size, splat<uint64_t>(kKeyBytes + 1)));
    store_vector(d, hn::Xor(key, splat<uint64_t>(flip)), out, row);
  }
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
