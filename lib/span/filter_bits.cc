#include <array>
#include <bit>

#include "base/cpu_traits.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/selection.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/filter_bits.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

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

/// Appends bits without a branch: they join those of the last, unfinished byte, and a whole word is
/// stored there each time.
class BitAppender {
 public:
  static constexpr size_t kMostBits = kWordBits - 8;

  explicit BitAppender(uint8_t* bytes) : bytes_(bytes) {}
  [[nodiscard]] size_t length() const { return length_; }

  HWY_INLINE void append_few(uint64_t bits, size_t count) {
    const size_t filled = length_ % 8;
    pending_ |= bits << filled;
    store(bytes_ + length_ / 8, 0, pending_);
    pending_ >>= (filled + count) & kMostBits;
    length_ += count;
  }
  HWY_INLINE void append(uint64_t bits, size_t count) {
    const size_t half = count / 2;
    append_few(bits & ((uint64_t{1} << half) - 1), half);
    append_few(bits >> half, count - half);
  }

 private:
  uint8_t* bytes_;
  size_t length_ = 0;
  uint64_t pending_ = 0;
};

HWY_INLINE size_t count_of(uint64_t word) { return static_cast<size_t>(std::popcount(word)); }

/// Appends the selected bits of words from `first`, `kWords` at a time, for as long as those are
/// few enough for one step. Returns the word that it reached.
template <bool kPext, size_t kWords, class Reader>
HWY_INLINE size_t append_groups(Reader bits, Reader mask, size_t first, size_t end,
                                BitAppender& out) {
  const size_t last = end - (end - first) % kWords;
  HWY_UNROLL(2)
  for (; first < last; first += kWords) {
    uint64_t packed = 0;
    size_t count = 0;
    HWY_UNROLL(4)
    for (size_t i = 0; i < kWords; ++i) {
      const uint64_t selected = mask[first + i];
      packed |= extract_bits<kPext>(bits[first + i], selected) << count % kWordBits;
      count += count_of(selected);
    }
    if (count > BitAppender::kMostBits) [[unlikely]] {
      break;
    }
    out.append_few(packed, count);
  }
  return first;
}

// `out` has exactly as many bits as `mask` has set.
template <bool kPext>
void filter_bits(const span::BitSpan& all_bits, const span::BitSpan& all_mask,
                 const span::MutableBitSpan& out) {
  // Through a buffer, since the appender writes past its last bit.
  constexpr size_t kPartBits = 8192;
  alignas(64) std::array<uint8_t, kPartBits / 8 + sizeof(uint64_t)> buffer;
  for (size_t start = 0, done = 0; done < out.length; start += kPartBits) {
    const span::BitSpan mask = all_mask.subspan(start, smaller(kPartBits, all_mask.length - start));
    const span::BitSpan bits = all_bits.subspan(start, mask.length);
    const size_t words = mask.length / kWordBits;
    BitAppender packed(buffer.data());
    // From the step for the sparsest masks to the one for any: each goes as far as it can.
    const auto append_words = [&](auto source, auto selection) LANEWISE_LAMBDA {
      size_t i = append_groups<kPext, 4>(source, selection, 0, words, packed);
      i = append_groups<kPext, 1>(source, selection, i, words, packed);
      for (; i < words; ++i)
        packed.append(extract_bits<kPext>(source[i], selection[i]), count_of(selection[i]));
    };
    if ((bits.offset | mask.offset) % 8 == 0) {
      append_words(AlignedWords(bits), AlignedWords(mask));
    } else {
      append_words(WordReader(bits, 0), WordReader(mask, 0));
    }
    if (const size_t rest = mask.length % kWordBits; rest > 0) {
      const uint64_t selected = read_bits(mask, words * kWordBits, rest);
      packed.append(extract_bits<kPext>(read_bits(bits, words * kWordBits, rest), selected),
                    count_of(selected));
    }
    (void)span::copy_bits({buffer.data(), 0, packed.length()}, out.subspan(done, packed.length()));
    done += packed.length();
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void filter_bits(const span::BitSpan& bits, const span::BitSpan& mask,
                 const span::MutableBitSpan& out, bool use_pext) {
  (use_pext ? LANEWISE_DISPATCH(filter_bits<true>) : LANEWISE_DISPATCH(filter_bits<false>))(
      bits, mask, out);
}

}  // namespace lanewise::detail

namespace lanewise::span {

Result<size_t> filter_bits(const BitSpan& bits, const BitSpan& mask, const MutableBitSpan& out) {
  const size_t count = true_count(mask);
  if (bits.length != mask.length || count > out.length) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::filter_bits(bits, mask, out.subspan(0, count), detail::has_fast_pext());
  return count;
}

}  // namespace lanewise::span
#endif
