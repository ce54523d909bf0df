// The vocabulary of every kernel: vector types, unaligned access, and masks as 64-bit words.

#if defined(LANEWISE_SPAN_VECTOR_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_VECTOR_INL_H_
#undef LANEWISE_SPAN_VECTOR_INL_H_
#else
#define LANEWISE_SPAN_VECTOR_INL_H_
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/visit.h"
#include "lanewise/span/words.h"
#include "span/dispatch.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Kernels count on a whole number of vectors in 64 rows. SVE may be any multiple of 128 bits, so it
// is capped at 256, which leaves two lengths and costs only the A64FX anything.
inline constexpr size_t kMaxVectorBytes = HWY_HAVE_SCALABLE ? 32 : HWY_MAX_BYTES;
inline constexpr bool kIsScalar = HWY_TARGET == HWY_SCALAR;
inline constexpr bool kHasMaskRegisters = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
/// These lack several of AVX-512's instructions, such as those that shift or convert any lane.
inline constexpr bool kIsSseOrAvx2 = HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2;

template <class T>
using Tag = hn::CappedTag<T, kMaxVectorBytes / sizeof(T)>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
using Mask = hn::Mask<Tag<T>>;

/// A vector from `data`, `index` lanes on, at any alignment, for one instruction to use: on x86 the
/// load can then be part of that instruction.
template <class D>
HWY_INLINE hn::Vec<D> load_operand(D d, const void* data, size_t index = 0) {
  using T = hn::TFromD<D>;
  if constexpr (kIsScalar) {
    return hn::Set(d, load<T>(data, index));
  } else {
    // As bytes, since some of Highway's partial loads dereference a `T*`.
    const hn::Repartition<uint8_t, D> bytes;
    return hn::BitCast(d, hn::LoadU(bytes, bytes_of(data) + index * sizeof(T)));
  }
}

/// The same for any number of uses.
template <class D>
HWY_INLINE hn::Vec<D> load_vector(D d, const void* data, size_t index = 0) {
  auto v = load_operand(d, data, index);
#if HWY_ARCH_X86 && HWY_COMPILER_GCC_ACTUAL && HWY_TARGET != HWY_SCALAR
  // GCC loads a vector again for each use, which costs a fifth of the bandwidth from L2.
  asm("" : "+v"(v.raw));
#endif
  return v;
}

/// The same of `count` lanes at most, and zeros after them. `count` is not 0.
template <class D>
HWY_INLINE hn::Vec<D> load_first(D d, const void* data, [[maybe_unused]] size_t count) {
  if constexpr (kIsScalar) {
    return load_operand(d, data);
  } else {
    const hn::Repartition<uint8_t, D> bytes;
    const size_t size = smaller(count, hn::Lanes(d)) * sizeof(hn::TFromD<D>);
    return hn::BitCast(d, hn::LoadN(bytes, bytes_of(data), size));
  }
}

/// `v`, made before whatever is pinned later.
template <class V>
HWY_INLINE V pinned(V v) {
#if HWY_ARCH_X86 && HWY_COMPILER_GCC_ACTUAL && HWY_TARGET != HWY_SCALAR
  asm volatile("" : "+v"(v.raw));
#endif
  return v;
}

/// `pointer`, which the compiler cannot relate to any other.
template <class T>
HWY_INLINE T* opaque(T* pointer) {
  asm volatile("" : "+r"(pointer));
  return pointer;
}

template <class D>
HWY_INLINE void store_vector(D /*d*/, hn::Vec<D> v, void* data, size_t index = 0) {
  if constexpr (kIsScalar) {
    store(data, index, hn::GetLane(v));
  } else {
    const hn::Repartition<uint8_t, D> bytes;
    hn::StoreU(hn::BitCast(bytes, v), bytes, bytes_of(data) + index * sizeof(hn::TFromD<D>));
  }
}

/// One bit per lane, and zeros above them.
template <class D>
HWY_INLINE uint64_t bits_of(D d, hn::Mask<D> mask) {
#if HWY_HAVE_SCALABLE || (HWY_MAJOR == 1 && HWY_MINOR < 3)
  uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, bytes_of(&bits));
  return bits;
#else
  return hn::BitsFromMask(d, mask);
#endif
}

/// The lanes whose bits are set. Higher bits are ignored.
template <class D>
HWY_INLINE hn::Mask<D> mask_of(D d, uint64_t bits) {
#if HWY_HAVE_SCALABLE
  if constexpr (sizeof(hn::TFromD<D>) == 1) {
    // Highway reads a whole predicate register here: up to 32 bytes, and GCC misses the aliasing.
    const hn::RebindToUnsigned<D> du;
    const auto lanes = hn::Iota(du, 0);
    const auto word =
        hn::BitCast(du, hn::Set(hn::Repartition<uint32_t, D>(), static_cast<uint32_t>(bits)));
    const auto own_byte =
        hn::TableLookupBytes(word, hn::And(hn::ShiftRight<3>(lanes), hn::Set(du, 3)));
    const auto own_bit = hn::Shl(hn::Set(du, 1), hn::And(lanes, hn::Set(du, 7)));
    return hn::TestBit(own_byte, hn::IfThenElseZero(hn::FirstN(du, hn::Lanes(du)), own_bit));
  }
  bits &= low_bits(hn::Lanes(d));
#endif
  return hn::LoadMaskBits(d, bytes_of(&bits));
}

/// `lane(row)` for each row of a block.
template <class T, class Lane>
constexpr std::array<T, kWordBits> lanes_of(Lane lane) {
  std::array<T, kWordBits> lanes{};
  for (size_t row = 0; row < kWordBits; ++row) lanes[row] = static_cast<T>(lane(row));
  return lanes;
}

/// The lanes whose bits are set in `word`, from bit `first` on.
template <class D>
HWY_INLINE hn::Mask<D> mask_at(D d, uint64_t word, size_t first) {
  if constexpr (kIsSseOrAvx2) {
    // The vectors of a block then share a broadcast or two.
    const hn::RebindToUnsigned<D> du;
    using Lane = hn::TFromD<decltype(du)>;
    constexpr size_t kLaneBits = 8 * sizeof(Lane);
    alignas(64) static constexpr auto kBits =
        lanes_of<Lane>([](size_t row) { return Lane{1} << row % kLaneBits; });
    hn::Vec<decltype(du)> own;
    if constexpr (hn::MaxLanes(du) <= kLaneBits) {
      own = hn::Set(du, static_cast<Lane>(word >> (first - first % kLaneBits)));
    } else {
      alignas(64) static constexpr auto kBytes = lanes_of<Lane>([](size_t row) { return row / 8; });
      own = hn::TableLookupBytes(hn::Set(hn::Repartition<uint64_t, D>(), word),
                                 hn::Load(du, &kBytes[first]));
    }
    return hn::RebindMask(d, hn::TestBit(own, hn::Load(du, &kBits[first])));
  } else {
    return mask_of(d, word >> first);
  }
}

/// Calls `step(row)` for each vector of a block of 64 rows.
template <class D, class Step>
HWY_INLINE void for_each_vector(D d, Step step) {
#if HWY_TARGET == HWY_AVX2
  HWY_UNROLL(16)
#else
  HWY_UNROLL(8)
#endif
  for (size_t row = 0; row < kWordBits; row += hn::Lanes(d)) step(row);
}

/// The lanes at `positions` of the `kVectors` vectors at `table`: two, or a higher power of two.
template <size_t kVectors, class D>
HWY_INLINE hn::Vec<D> pick_lanes(D d, const void* table, hn::Vec<D> positions) {
  using T = hn::TFromD<D>;
  const size_t half = kVectors / 2 * hn::Lanes(d);
  const uint8_t* upper = bytes_of(table) + half * sizeof(T);
  if constexpr (kVectors == 2) {
    const auto within =
        IndicesFromVec(d, hn::And(positions, hn::Set(d, static_cast<T>(2 * half - 1))));
    return TwoTablesLookupLanes(d, load_vector(d, table), load_vector(d, upper), within);
  } else {
    return hn::IfThenElse(hn::TestBit(positions, hn::Set(d, static_cast<T>(half))),
                          pick_lanes<kVectors / 2>(d, upper, positions),
                          pick_lanes<kVectors / 2>(d, table, positions));
  }
}

/// `mask` for lanes of type `To`, which are as wide as those of `from`.
template <class To, class M>
HWY_INLINE Mask<To> as_mask(M mask) {
  return hn::RebindMask(Tag<To>(), mask);
}

template <class To, class V>
HWY_INLINE Vec<To> as(V v) {
  return hn::BitCast(Tag<To>(), v);
}

/// `value`, wrapped to `T`, in every lane.
template <class T, class Value>
HWY_INLINE Vec<T> splat(Value value) {
  return hn::Set(Tag<T>(), static_cast<T>(value));
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
