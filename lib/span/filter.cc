#include <bit>
#include <cstring>

#include "base/cpu_traits.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/selection.h"
#include "span/by_width.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/filter.cc"
#include <hwy/foreach_target.h>

#include "span/compress-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class T>
struct StoredValues {
  const uint8_t* data;

  [[nodiscard]] HWY_INLINE T one(size_t row) const { return load<T>(data, row); }
  [[nodiscard]] HWY_INLINE auto vector(size_t row) const {
    return load_vector(Tag<T>(), data, row);
  }
  /// The values at `positions` among the `kVectors` vectors from `row`.
  template <size_t kVectors, class V>
  [[nodiscard]] HWY_INLINE V pick(size_t row, V positions) const {
    return pick_lanes<kVectors>(Tag<T>(), data + row * sizeof(T), positions);
  }
  // Front to back, as filtering in place needs.
  HWY_INLINE void copy_block(size_t row, uint8_t* out) const {
    const Tag<uint64_t> d;
    HWY_UNROLL(4)
    for (size_t word = 0; word < kWordBits * sizeof(T) / 8; word += hn::Lanes(d)) {
      store_vector(d, load_vector(d, data + row * sizeof(T), word), out, word);
    }
  }
};

template <class T>
size_t filter_values(const uint8_t* values, const span::BitSpan& mask, uint8_t* out,
                     size_t capacity) {
  return compress_rows<T>(StoredValues<T>{values}, mask, out, capacity);
}

/// The bits of `word` that `mask` selects, packed low; higher bits are zero.
template <bool kPext>
HWY_INLINE uint64_t extract_bits(uint64_t word, uint64_t mask) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  if constexpr (kPext) return _pext_u64(word, mask);
#endif
  // Places the rarer of the ones and the zeros: in a validity, only the nulls.
  const bool flip = 2 * std::popcount(word & mask) > std::popcount(mask);
  uint64_t packed = flip ? low_bits(static_cast<size_t>(std::popcount(mask))) : 0;
  for (uint64_t rare = (flip ? ~word : word) & mask; rare != 0; rare &= rare - 1) {
    packed ^= uint64_t{1} << std::popcount(mask & ~rare & (rare - 1));
  }
  return packed;
}

/// A `WordReader` for bits that start on a byte.
struct AlignedWords {
  explicit AlignedWords(const span::BitSpan& bits) : bytes(bits.data + bits.offset / 8) {}
  HWY_INLINE uint64_t operator[](size_t word) const { return load<uint64_t>(bytes, word); }
  const uint8_t* bytes;
};

// `out` has exactly as many bits as `mask` has set.
template <bool kPext>
void filter_bits(const span::BitSpan& bits, const span::BitSpan& mask,
                 const span::MutableBitSpan& out) {
  uint8_t* bytes = out.data + out.offset / 8;
  const size_t first = out.offset % 8;
  const size_t words = mask.length / kWordBits;

  // Whether a step fills the pending word is a coin toss, so it is stored every time, for as long
  // as all of it lies inside `out`. Shifts take their counts modulo 64.
  const size_t whole_words_end = (first + out.length) / kWordBits * kWordBits;
  size_t position = first;
  uint64_t pending = *bytes & low_bits(first);
  size_t i = 0;
  const auto append_words = [&](auto source, auto selection) LANEWISE_LAMBDA {
    for (; i < words && position < whole_words_end; ++i) {
      const uint64_t selected = selection[i];
      const uint64_t packed = extract_bits<kPext>(source[i], selected);
      const size_t next = position + static_cast<size_t>(std::popcount(selected));
      pending |= packed << position % kWordBits;
      store(bytes, position / kWordBits, pending);
      const uint64_t spilled = packed >> 1 >> ~position % kWordBits;
      pending = __builtin_expect_with_probability((position ^ next) >= kWordBits, 1, 0.5) ? spilled
                                                                                          : pending;
      position = next;
    }
  };
  if ((bits.offset | mask.offset) % 8 == 0) {
    append_words(AlignedWords(bits), AlignedWords(mask));
  } else {
    append_words(WordReader(bits, 0), WordReader(mask, 0));
  }

  // What is left is either the input's last partial word, or output of less than a word.
  const span::MutableBitSpan rest{bytes, 0, first + out.length};
  write_bits(rest, position - position % kWordBits, position % kWordBits, pending);
  for (size_t start = i * kWordBits; position < rest.length; start += kWordBits) {
    const size_t rows = smaller(kWordBits, mask.length - start);
    const uint64_t selected = read_bits(mask, start, rows);
    const auto count = static_cast<size_t>(std::popcount(selected));
    write_bits(rest, position, count, extract_bits<kPext>(read_bits(bits, start, rows), selected));
    position += count;
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

size_t filter(size_t width, const void* values, span::BitSpan mask, void* out, size_t capacity) {
  const auto typed = [&]<class T>() {
    return LANEWISE_DISPATCH(filter_values<T>)(bytes_of(values), mask, bytes_of(out), capacity);
  };
  return visit_width(width, typed, [&] {
    const size_t count = span::true_count(mask);
    if (count > capacity) return count;
    uint8_t* next = bytes_of(out);
    for_each_word(mask.length, [&](size_t start, size_t rows) {
      for_each_set_bit(read_bits(mask, start, rows), [&](size_t bit) {
        std::memmove(next, bytes_of(values) + (start + bit) * width, width);
        next += width;
      });
    });
    return count;
  });
}

void filter_bits(span::BitSpan bits, span::BitSpan mask, span::MutableBitSpan out, bool use_pext) {
  if (out.length == 0) return;
  (use_pext ? LANEWISE_DISPATCH(filter_bits<true>) : LANEWISE_DISPATCH(filter_bits<false>))(
      bits, mask, out);
}

}  // namespace lanewise::detail

namespace lanewise::span {

Result<size_t> filter_bits(BitSpan bits, BitSpan mask, MutableBitSpan out) {
  const size_t count = true_count(mask);
  if (bits.length != mask.length || count > out.length) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::filter_bits(bits, mask, out.subspan(0, count), detail::has_fast_pext());
  return count;
}

}  // namespace lanewise::span
#endif
