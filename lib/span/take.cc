#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "lanewise/span/boolean.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/selection.h"
#include "span/by_width.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/take.cc"
#include <hwy/foreach_target.h>

#include "span/mask_words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

/// The four bytes at `kScale` times each of four indices. Plain loads: gather instructions are
/// slower on AMD, and on Intel since its Downfall microcode.
template <size_t kScale, class D>
HWY_INLINE hn::Vec<D> load_four(D d, const uint8_t* values, const uint8_t* indices) {
  const auto low = load<uint64_t>(indices);
  const auto high = load<uint64_t>(indices, 1);
  const auto at = [values](uint64_t index) { return load<uint32_t>(values + kScale * index); };
  return Dup128VecFromValues(d, at(low & UINT32_MAX), at(low >> 32), at(high & UINT32_MAX),
                             at(high >> 32));
}

// Two indices come in one load, which leaves more load ports for the values.
template <class T>
void take_values(const uint8_t* values, const uint8_t* indices, size_t count, uint8_t* out) {
  size_t pair = 0;
  if constexpr (sizeof(T) == 4 && !kIsScalar && !HWY_HAVE_SCALABLE) {
    // Four values go out in one store, since stores run out first.
    const hn::CappedTag<T, 4> d;
    HWY_UNROLL(2)
    for (; pair + 2 <= count / 2; pair += 2) {
      store_vector(d, load_four<4>(d, values, indices + pair * sizeof(uint64_t)), out, 2 * pair);
    }
  }
  HWY_UNROLL(4)
  for (; pair < count / 2; ++pair) {
    const auto both = load<uint64_t>(indices, pair);
    const T first = load<T>(values, both & UINT32_MAX);
    const T second = load<T>(values, both >> 32);
    store(out, 2 * pair, first);
    store(out, 2 * pair + 1, second);
  }
  if (count % 2 != 0) store(out, count - 1, load<T>(values, load<uint32_t>(indices, count - 1)));
}

/// Writes `word_at(start)` for each 64 rows of `out`, which has at least as many.
template <class WordAt>
HWY_INLINE void write_words(span::MutableBitSpan out, WordAt word_at) {
  size_t start = 0;
  for (; start + kWordBits <= out.length; start += kWordBits) {
    write_bits(out, start, kWordBits, word_at(start));
  }
  if (const size_t rest = out.length - start; rest > 0) {
    write_bits(out, start, rest, word_at(out.length - kWordBits) >> (kWordBits - rest));
  }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

/// The narrowest lanes that a permute moves across a whole vector.
using TableLane = std::conditional_t<kHasMaskRegisters, uint16_t, uint32_t>;
constexpr size_t kVectorBits = 8 * kMaxVectorBytes;

// A small bitmap is a table of a few vectors, in which permutes look up a vector of indices at
// once.
template <size_t kVectors>
void permute_bits(const span::BitSpan& bits, const uint8_t* indices, span::MutableBitSpan out) {
  constexpr unsigned kLaneBits = 8 * sizeof(TableLane);
  const Tag<TableLane> d;
  alignas(64) std::array<TableLane, kVectors * hn::MaxLanes(d)> table{};
  if (bits.length <= kWordBits) {
    store_vector(Tag<uint64_t>(), splat<uint64_t>(read_bits(bits, 0, bits.length)), table.data());
  } else {
    (void)span::copy_bits(bits, {bytes_of(table.data()), 0, bits.length});
  }
  const auto indices_at = [&](size_t row) LANEWISE_LAMBDA {
    return as<TableLane>(load_vector(Tag<uint32_t>(), indices, row));
  };
  write_words(out, [&](size_t start) LANEWISE_LAMBDA {
    return word_where(d, [&](size_t lane) LANEWISE_LAMBDA {
      Vec<TableLane> index = indices_at(start + lane);
      if constexpr (kLaneBits == 16)
        index = hn::ConcatEven(d, indices_at(start + lane + hn::Lanes(d) / 2), index);
      const Vec<TableLane> word =
          pick_lanes<kVectors>(d, table.data(), hn::ShiftRight<std::countr_zero(kLaneBits)>(index));
      return hn::TestBit(hn::Shr(word, hn::And(index, splat<TableLane>(kLaneBits - 1))),
                         splat<TableLane>(1));
    });
  });
}

#endif

/// The four bytes at each of a vector of byte `offsets`.
template <class D>
HWY_INLINE hn::Vec<D> gather_lanes(D d, const uint8_t* bytes, const uint32_t* offsets) {
  if constexpr (kIsScalar || HWY_HAVE_SCALABLE) {
    std::array<uint32_t, hn::MaxLanes(d)> lanes;
    for (size_t i = 0; i < hn::Lanes(d); ++i) lanes[i] = load<uint32_t>(bytes + offsets[i]);
    return hn::LoadU(d, lanes.data());
  } else if constexpr (hn::MaxLanes(d) == 4) {
    return load_four<1>(d, bytes, bytes_of(offsets));
  } else {
    const hn::Half<D> half;
    const auto low = gather_lanes(half, bytes, offsets);
    return Combine(d, gather_lanes(half, bytes, offsets + hn::MaxLanes(half)), low);
  }
}

// Each lane loads four bytes that have its bit, and vectors then test the bits in those.
HWY_NOINLINE void gather_bits(const span::BitSpan& bits, const uint8_t* indices,
                              span::MutableBitSpan out) {
  const Tag<uint32_t> d;
  const uint8_t* bytes = bits.data + bits.offset / 8;
  const Vec<uint32_t> shift = splat<uint32_t>(bits.offset % 8);
  const Vec<uint32_t> last =
      splat<uint32_t>(smaller(span::bytes_for(bits.offset % 8 + bits.length) - 4, UINT32_MAX));
  write_words(out, [&](size_t start) LANEWISE_LAMBDA {
    alignas(64) std::array<uint32_t, kWordBits> offsets;
    for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
      store_vector(d, hn::Min(hn::ShiftRight<3>(load_vector(d, indices, start + lane)), last),
                   offsets.data(), lane);
    });
    // Or GCC takes them out of the vectors one by one.
    const uint32_t* stored = opaque(offsets.data());
    return word_where(d, [&](size_t lane) LANEWISE_LAMBDA {
      const Vec<uint32_t> position = hn::Sub(hn::Add(load_vector(d, indices, start + lane), shift),
                                             hn::ShiftLeft<3>(hn::Load(d, stored + lane)));
      return hn::TestBit(hn::Shr(gather_lanes(d, bytes, stored + lane), position),
                         splat<uint32_t>(1));
    });
  });
}

/// A table of this many bytes leaves room in the L1 cache.
constexpr size_t kMostUnpackedBits = 16384;

// As bytes, the bits take one load each and no shift.
HWY_NOINLINE void look_up_bits(const span::BitSpan& bits, const uint8_t* indices,
                               span::MutableBitSpan out) {
  alignas(64) std::array<uint8_t, kMostUnpackedBits> table;
  (void)span::bits_to_bytes(bits, {table.data(), bits.length});
  write_words(out, [&](size_t start) LANEWISE_LAMBDA {
    uint64_t word = 0;
    HWY_UNROLL(4)
    for (size_t first = 0; first < kWordBits; first += 16) {
      uint64_t some = 0;
      HWY_UNROLL(16)
      for (size_t i = 16; i-- > 0;)
        some = 2 * some + table[load<uint32_t>(indices, start + first + i)];
      word |= some << first;
    }
    return word;
  });
}

void take_bits(const span::BitSpan& bits, const uint8_t* indices, const span::MutableBitSpan& out) {
  if (out.length >= kWordBits) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    if (bits.length <= 2 * kVectorBits) return permute_bits<2>(bits, indices, out);
#endif
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // As many bits as a batch has, if enough are wanted to pay for copying them.
    if (bits.length <= 16 * kVectorBits && out.length >= 4 * kWordBits) {
      return permute_bits<16>(bits, indices, out);
    }
#endif
    if (bits.length <= smaller(kMostUnpackedBits, 16 * out.length)) {
      return look_up_bits(bits, indices, out);
    }
    return gather_bits(bits, indices, out);
  }
  for_each_word(out.length, [&](size_t start, size_t count) {
    uint64_t word = 0;
    for (size_t i = start + count; i-- > start;) {
      word = 2 * word + static_cast<uint64_t>(bits[load<uint32_t>(indices, i)]);
    }
    write_bits(out, start, count, word);
  });
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void take(size_t width, const void* values, std::span<const uint32_t> indices, void* out) {
  const auto typed = [&]<class T>() {
    LANEWISE_DISPATCH(take_values<T>)(bytes_of(values), bytes_of(indices.data()), indices.size(),
                                      bytes_of(out));
  };
  visit_width(width, typed, [&] {
    for (size_t i = 0; i < indices.size(); ++i) {
      std::memcpy(bytes_of(out) + i * width,
                  bytes_of(values) + load<uint32_t>(indices.data(), i) * width, width);
    }
  });
}

void take_bits(const span::BitSpan& bits, std::span<const uint32_t> indices,
               const span::MutableBitSpan& out) {
  if (!indices.empty()) LANEWISE_DISPATCH(take_bits)(bits, bytes_of(indices.data()), out);
}

}  // namespace lanewise::detail

namespace lanewise::span {

Status take_bits(const BitSpan& bits, std::span<const uint32_t> indices,
                 const MutableBitSpan& out) {
  if (indices.size() != out.length) return detail::fault(ErrorCode::kLengthMismatch);
  const Status in_range = check_indices(indices, bits.length);
  if (in_range) detail::take_bits(bits, indices, out);
  return in_range;
}

}  // namespace lanewise::span
#endif
