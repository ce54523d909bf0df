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

template <class Offset>
HWY_INLINE Vec<uint64_t> sizes_from(const OffsetBytes<Offset>& strings, size_t row) {
  const hn::Rebind<UnsignedLike<Offset>, Tag<uint64_t>> d;
  const auto sizes =
      hn::Sub(load_vector(d, strings.offsets, row + 1), load_vector(d, strings.offsets, row));
  if constexpr (sizeof(Offset) == 8) {
    return sizes;
  } else {
    return hn::PromoteTo(Tag<uint64_t>(), sizes);
  }
}

HWY_INLINE Vec<uint64_t> sizes_from(const FixedBytes& strings, size_t /*row*/) {
  return splat<uint64_t>(strings.size);
}

HWY_INLINE Vec<uint64_t> sizes_from(const RepeatedBytes& string, size_t /*row*/) {
  return splat<uint64_t>(string.text.size());
}

/// Writes the keys, XORed with `flip`, of `count` rows without their first `depth` bytes. They
/// are whole blocks, with a word of room each.
template <class Bytes>
HWY_INLINE void write_block_keys(const Bytes strings, size_t depth, size_t count, uint64_t flip,
                                 uint64_t* out) {
  const Tag<uint64_t> d;
  HWY_UNROLL(8)
  for (size_t row = 0; row < count; ++row) out[row] = load<uint64_t>(strings[row].data() + depth);
  for (size_t row = 0; row < count; row += hn::Lanes(d)) {
    const Vec<uint64_t> size = hn::Sub(sizes_from(strings, row), splat<uint64_t>(depth));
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
