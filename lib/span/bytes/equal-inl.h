// Whether two rows of bytes are equal. `memcmp` would branch on their size, which is as good as
// random.

#if defined(LANEWISE_SPAN_BYTES_EQUAL_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_BYTES_EQUAL_INL_H_
#undef LANEWISE_SPAN_BYTES_EQUAL_INL_H_
#else
#define LANEWISE_SPAN_BYTES_EQUAL_INL_H_
#endif

#include <string_view>

#include "span/bytes/rows.h"
#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// Rows of up to this many bytes are compared in one step.
inline constexpr size_t kShortRowBytes = 32;

/// A bit for each of a short row's bytes that differs. With `kPadded`, `kShortRowBytes` are read.
template <bool kPadded>
HWY_INLINE uint64_t differences(const char* left, const char* right, size_t size) {
  const hn::CappedTag<uint8_t, kShortRowBytes> d;
  const auto read = [&](const char* bytes) LANEWISE_LAMBDA {
    return kPadded ? hn::LoadU(d, bytes_of(bytes)) : hn::LoadN(d, bytes_of(bytes), size);
  };
  uint64_t bits = 0;
  for (size_t start = 0; start < kShortRowBytes; start += hn::Lanes(d)) {
    bits |= bits_of(d, hn::Ne(read(left + start), read(right + start))) << start;
  }
  return kPadded ? bits & ((uint64_t{1} << size) - 1) : bits;
}

/// For rows of one size. With `kPadded`, `kShortRowBytes` may be read from the start of each.
template <bool kPadded>
HWY_INLINE bool differ(const char* left, const char* right, size_t size) {
  // Without masked loads, the C library is the quicker way to read no byte too many.
  if constexpr (kHasMaskRegisters || (kPadded && !kIsScalar)) {
    if (size <= kShortRowBytes) [[likely]] {
      return differences<kPadded>(left, right, size) != 0;
    }
    if (size <= 2 * kShortRowBytes) {
      const size_t last = size - kShortRowBytes;
      return (differences<true>(left, right, kShortRowBytes) |
              differences<true>(left + last, right + last, kShortRowBytes)) != 0;
    }
  }
  return std::string_view(left, size) != std::string_view(right, size);
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
