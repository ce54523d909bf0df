#include <array>
#include <cstring>

#include "lanewise/span/boolean.h"
#include "lanewise/span/selection.h"
#include "span/by_width.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/take.cc"
#include <hwy/foreach_target.h>

#include "span/mask_words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// Plain loads: gather instructions are slower on AMD, and on Intel since its Downfall microcode.
// Two indices come in one load, which leaves more load ports for the values.
template <class T>
void take_values(const uint8_t* values, const uint8_t* indices, size_t count, uint8_t* out) {
  size_t pair = 0;
  if constexpr (sizeof(T) == 4 && !kIsScalar && !HWY_HAVE_SCALABLE) {
    // Four values go out in one store, since stores run out first.
    const hn::CappedTag<T, 4> d;
    HWY_UNROLL(2)
    for (; pair + 2 <= count / 2; pair += 2) {
      const auto low = load<uint64_t>(indices, pair);
      const auto high = load<uint64_t>(indices, pair + 1);
      store_vector(
          d,
          Dup128VecFromValues(d, load<T>(values, low & UINT32_MAX), load<T>(values, low >> 32),
                              load<T>(values, high & UINT32_MAX), load<T>(values, high >> 32)),
          out, 2 * pair);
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

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

/// As many bits as a batch has: sixteen AVX-512 vectors.
constexpr size_t kMostBitsToPermute = 8192;

// A small bitmap is a table of a few vectors, in which permutes look up a vector of indices at
// once.
template <size_t kVectors>
void permute_bits(const span::BitSpan& bits, const uint8_t* indices, span::MutableBitSpan out) {
  const Tag<uint16_t> d;
  const Tag<int32_t> wide;
  alignas(64) std::array<uint16_t, kVectors * hn::MaxLanes(d)> table{};
  if (bits.length <= kWordBits) {
    store_vector(Tag<uint64_t>(), splat<uint64_t>(read_bits(bits, 0, bits.length)), table.data());
  } else {
    (void)span::copy_bits(bits, {bytes_of(table.data()), 0, bits.length});
  }
  const auto word_at = [&](size_t start) LANEWISE_LAMBDA {
    return word_where(d, [&](size_t lane) LANEWISE_LAMBDA {
      const Vec<uint16_t> index = hn::ConcatEven(
          d, as<uint16_t>(load_vector(wide, indices, start + lane + hn::Lanes(wide))),
          as<uint16_t>(load_vector(wide, indices, start + lane)));
      const Vec<uint16_t> word = pick_lanes<kVectors>(d, table.data(), hn::ShiftRight<4>(index));
      return hn::TestBit(hn::Shr(word, hn::And(index, splat<uint16_t>(15))), splat<uint16_t>(1));
    });
  };
  size_t start = 0;
  for (; start + kWordBits <= out.length; start += kWordBits) {
    write_bits(out, start, kWordBits, word_at(start));
  }
  if (const size_t rest = out.length - start; rest > 0) {
    write_bits(out, start, rest, word_at(out.length - kWordBits) >> (kWordBits - rest));
  }
}

#endif

// The byte of each bit is fetched like a value, and vectors then test the bits in those bytes.
void take_bits(const span::BitSpan& bits, const uint8_t* indices, const span::MutableBitSpan& out) {
  const Tag<uint32_t> d;
  const uint8_t* bytes = bits.data + bits.offset / 8;
  const auto shift = static_cast<uint32_t>(bits.offset % 8);
  constexpr size_t kStagedRows = 4 * kWordBits;
  size_t start = 0;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if (bits.length <= kMostBitsToPermute / 8 && out.length >= kWordBits) {
    return permute_bits<2>(bits, indices, out);
  }
  if (bits.length <= kMostBitsToPermute && out.length >= kStagedRows) {
    return permute_bits<16>(bits, indices, out);
  }
#endif

  for (size_t count;
       (count = smaller(kStagedRows, (out.length - start) / kWordBits * kWordBits)) > 0;
       start += count) {
    // In two parts, since adding the shift to an index could wrap.
    const auto low_part = [&](size_t i) LANEWISE_LAMBDA {
      return hn::Add(hn::And(load_vector(d, indices, start + i), splat<uint32_t>(7)),
                     splat<uint32_t>(shift));
    };
    alignas(64) std::array<uint32_t, kStagedRows> places;
    alignas(64) std::array<uint8_t, kStagedRows> fetched;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
      store_vector(d,
                   hn::Add(hn::ShiftRight<3>(load_vector(d, indices, start + i)),
                           hn::ShiftRight<3>(low_part(i))),
                   places.data(), i);
    }
    take_values<uint8_t>(bytes, bytes_of(places.data()), count, fetched.data());
    for (size_t first = 0; first < count; first += kWordBits) {
      write_bits(out, start + first, kWordBits, word_where(d, [&](size_t lane) LANEWISE_LAMBDA {
                   const auto byte = hn::PromoteTo(
                       d, hn::LoadU(hn::Rebind<uint8_t, Tag<uint32_t>>(), &fetched[first + lane]));
                   return hn::TestBit(
                       hn::Shr(byte, hn::And(low_part(first + lane), splat<uint32_t>(7))),
                       splat<uint32_t>(1));
                 }));
    }
  }
  uint64_t last = 0;
  for (size_t i = out.length; i-- > start;) {
    last = 2 * last + static_cast<uint64_t>(bits[load<uint32_t>(indices, i)]);
  }
  write_bits(out, start, out.length - start, last);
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
