// Keeps the rows of a mask, choosing for each 64 of them the cheapest way.

#if defined(LANEWISE_SPAN_COMPRESS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_COMPRESS_INL_H_
#undef LANEWISE_SPAN_COMPRESS_INL_H_
#else
#define LANEWISE_SPAN_COMPRESS_INL_H_
#endif

#include <array>
#include <bit>

#include "span/compress_vector-inl.h"
#include "span/mask_words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// Where bytes compress quickly, few rows take one store and not one for each vector of the block.
template <class T>
inline constexpr bool kCanPick = HWY_TARGET == HWY_AVX3_ZEN4 && (sizeof(T) == 4 || sizeof(T) == 8);

/// Writes the rows that `word` selects, at most a vector of them, as a whole vector.
template <class T, class Source>
HWY_INLINE void pick_rows(Source source, size_t start, uint64_t word, uint8_t* out) {
  const Tag<T> d;
  const hn::Repartition<uint8_t, Tag<T>> bytes;
  const auto positions = hn::ResizeBitCast(hn::Rebind<uint8_t, Tag<T>>(),
                                           compress(hn::Iota(bytes, 0), mask_of(bytes, word)));
  store_vector(
      d, source.template pick<kWordBits / hn::MaxLanes(d)>(start, hn::PromoteTo(d, positions)),
      out);
}

/// Copies the rows that a mask selects to `out`, which has room for `capacity` of them.
///
/// `out` may be the source's own memory, so no write may pass the end of the block that it reads.
///
/// `source.from(row)` is the source from that row on. `source.one(row)` is a value of `T`, and
/// `source.copy_block(row, out)` copies 64 of them. If `T` fits a lane, `source.vector(row)` is a
/// `CompressTag<T>` of them, and `source.pick<vectors>(row, positions)` has those at the positions
/// after `row`. Values that are not 32 bits wide are at `source.data`. `source.approach(row)` comes
/// before each block, except in a sparse mask.
template <class T, class Source>
class Compressor {
 public:
  HWY_INLINE Compressor(Source source, const span::BitSpan& mask, uint8_t* out, size_t capacity)
      : source_(source), mask_(mask), words_(mask, 0), out_(out), capacity_(capacity) {}

  /// Returns how many rows there were. If they do not fit it stops, and returns more than
  /// `capacity`.
  HWY_INLINE size_t run() {
    // `capacity` is usually the count itself, and so tells how dense the mask is.
    size_t start = pick_few_rows(capacity_ < mask_.length / kSparse ? skip_zero_words() : 0);
    for (; start + kWordBits <= mask_.length; start += kWordBits) {
      if (has_rare_gaps_) start = copy_full_blocks(start);
      const uint64_t word = words_[start / kWordBits];
      source_.approach(start);
      if (close_gaps(start, word)) continue;
      if (!write_vectors(start, word) && !copy(start, word)) return capacity_ + 1;
    }
    const uint64_t last = start < mask_.length ? read_bits(mask_, start, mask_.length - start) : 0;
    return copy(start, last) ? kept_ : capacity_ + 1;
  }

 private:
  /// Rows for each set bit, from which few enough words have three.
  static constexpr size_t kSparse = kHasMaskRegisters ? 48 : 32;
  /// Kept rows for each dropped one, from which a full word is no surprise.
  static constexpr size_t kRowsPerRareGap = 256;
  /// The same, from which few enough words drop three.
  static constexpr size_t kRowsPerFewGaps = 40;
  /// Up to this many 16-byte rows of a word are quicker to walk than to compress.
  static constexpr size_t kWideRowsToWalk = kHasMaskRegisters ? 24 : 48;

  static HWY_INLINE size_t count_of(uint64_t word) {
    return static_cast<size_t>(std::popcount(word));
  }
  static HWY_INLINE size_t lowest_of(uint64_t word) {
    return static_cast<size_t>(std::countr_zero(word));
  }
  /// Of a word with no rows left, the block's last row or the one after it.
  static HWY_INLINE size_t lowest_or_spare(uint64_t word) {
#if HWY_TARGET == HWY_AVX2
    return _tzcnt_u64(word);
#else
    return lowest_of(word | uint64_t{1} << (kWordBits - 1));
#endif
  }
  [[nodiscard]] HWY_INLINE bool drops_at_most_one_in(size_t rows) const {
    return capacity_ + mask_.length / rows >= mask_.length;
  }
  [[nodiscard]] HWY_INLINE bool has_room(size_t rows) const { return kept_ + rows <= capacity_; }
  [[nodiscard]] HWY_INLINE uint8_t* next(size_t skipped = 0) const {
    return out_ + (kept_ + skipped) * sizeof(T);
  }

  /// Writes exactly the rows of `word`, if they fit.
  HWY_INLINE bool copy(size_t start, uint64_t word) {
    if (!has_room(count_of(word))) return false;
    if (word == ~uint64_t{0}) {
      source_.copy_block(start, next());
      kept_ += kWordBits;
      return true;
    }
    for (; word != 0; word &= word - 1) {
      const size_t row = start + lowest_of(word);
      if constexpr (sizeof(T) == 32 && HWY_TARGET == HWY_AVX2) {
        // GCC would copy it in halves.
        store_vector(Tag<uint8_t>(), load_vector(Tag<uint8_t>(), source_.data + row * 32), next());
      } else {
        store<T>(out_, kept_, source_.one(row));
      }
      ++kept_;
    }
    return true;
  }

  /// Copies the full blocks from `start` on, but never the last, and returns the row that it
  /// reached.
  HWY_INLINE size_t copy_full_blocks(size_t start) {
    const size_t first = start / kWordBits;
    const size_t end =
        smaller(mask_.length / kWordBits - 1, first + (capacity_ - kept_) / kWordBits);
    size_t index = first;
    for (; index < end && words_[index] == ~uint64_t{0}; ++index) {
      source_.approach(index * kWordBits);
      source_.copy_block(index * kWordBits, next((index - first) * kWordBits));
    }
    kept_ += (index - first) * kWordBits;
    return index * kWordBits;
  }

  /// Notes a word, and returns whether to copy its block whole. In a dense random mask, a branch on
  /// one full word would be a coin toss.
  HWY_INLINE bool extends_stretch(size_t count) {
    if constexpr (kHasMaskRegisters) return false;
    gaps_ = gaps_ << 8 | (kWordBits - count);
    return gaps_ == 0;
  }

  /// Writes a block that drops two rows at most, in a mask where most do. Each lane takes the row
  /// in its place or one of the next two, which needs fewer vectors than a table's eight lanes do.
  HWY_INLINE bool close_gaps([[maybe_unused]] size_t start, [[maybe_unused]] uint64_t word) {
    if constexpr (sizeof(T) <= 2 && kCompressesByTable) {
      if (!has_few_gaps_ || count_of(~word) > 2 || !has_room(kWordBits) ||
          start + kWordBits + 2 > mask_.length) {
        return false;
      }
      using Lane = SignedLike<T>;
      const Tag<Lane> d;
      const uint8_t* block = source_.from(start).data;
      // `countr_one` would branch on a full word.
      const auto first_gap = [](uint64_t bits) LANEWISE_LAMBDA {
        return splat<Lane>(count_of(bits & ~(bits + 1)));
      };
      const Vec<Lane> first = first_gap(word);
      const Vec<Lane> second = first_gap(word | (word + 1));
      for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
        const auto row = [&](size_t ahead)
                             LANEWISE_LAMBDA { return load_operand(d, block, lane + ahead); };
        const auto is_before = [&](size_t ahead, Vec<Lane> gap) LANEWISE_LAMBDA {
          return hn::Lt(hn::Iota(d, lane + ahead), gap);
        };
        store_vector(d,
                     hn::IfThenElse(is_before(0, first), row(0),
                                    hn::IfThenElse(is_before(1, second), row(1), row(2))),
                     next(), lane);
      });
      kept_ += count_of(word);
      return true;
    }
    return false;
  }

  /// Writes the rows of `word` as whole vectors, if that is worth it and they fit.
  HWY_INLINE bool write_vectors([[maybe_unused]] size_t start, uint64_t word) {
    [[maybe_unused]] const size_t count = count_of(word);
    if constexpr (sizeof(T) <= 8 && !kIsScalar) {
      const CompressTag<T> d;
      // A compress costs about as much as walking two set bits, and a walk ends in a misprediction.
      const bool is_dense = count > 0 && 2 * count + 6 > kWordBits / hn::Lanes(d);
      if (!is_dense || extends_stretch(count) || !has_room(count + hn::Lanes(d))) [[unlikely]] {
        return false;
      }
      const Source block = source_.from(start);
      uint8_t* out = next();
      for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
        if constexpr (kCompressesByTable) {
          out += compress_by_table(d, block.vector(lane), word, lane, out) * sizeof(T);
        } else {
          compress_store(d, block.vector(lane), word >> lane,
                         next(count_of(word & low_bits(lane))));
        }
      });
      kept_ += count;
      return true;
    } else if constexpr (sizeof(T) == 16 && kHasMaskRegisters) {
      // As pairs of words, with each bit of the mask doubled.
      static constexpr std::array<uint8_t, 16> kDoubled{0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33,
                                                        0x3C, 0x3F, 0xC0, 0xC3, 0xCC, 0xCF,
                                                        0xF0, 0xF3, 0xFC, 0xFF};
      if (count <= kWideRowsToWalk || count == kWordBits || !has_room(count + 4)) return false;
      const Tag<uint64_t> d;
      HWY_UNROLL(4)
      for (size_t row = 0; row < kWordBits; row += 4) {
        const uint64_t bits = (word >> row) & 15;
        compress_store(d, load_vector(d, source_.data + (start + row) * sizeof(T)), kDoubled[bits],
                       next());
        kept_ += count_of(bits);
      }
      return true;
    } else if constexpr (sizeof(T) == 16) {
      // Every row is written, and the next overwrites one that is dropped.
      if (count <= kWideRowsToWalk || count == kWordBits || !has_room(count + 1)) return false;
      uint8_t* out = next();
      HWY_UNROLL(8)
      for (size_t row = 0; row < kWordBits; ++row, word >>= 1) {
        store<T>(out, 0, source_.one(start + row));
        out += (word & 1) * sizeof(T);
      }
      kept_ += count;
      return true;
    } else {
      return false;
    }
  }

  /// Does a sparse mask as far as it can, and returns the row that it reached. Any branch on a word
  /// would be a coin toss, so vectors find the words that may have a bit, and two rows of each are
  /// written whether or not they are there.
  HWY_INLINE size_t skip_zero_words() {
    const Tag<uint64_t> d;
    const size_t words = mask_.length / kWordBits;
    for (size_t first = 0; first < words; first += kWordBits) {
      const uint8_t* bytes = mask_.data + mask_.offset / 8 + first * sizeof(uint64_t);
      const uint8_t* next_bytes = bytes + (mask_.offset % 8 != 0 ? 1 : 0);
      const auto may_have_bit = [&](size_t i) LANEWISE_LAMBDA {
        return hn::Ne(hn::Or(load_vector(d, bytes, i), load_vector(d, next_bytes, i)), hn::Zero(d));
      };
      uint64_t found = 0;
      if (first + kWordBits <= words) {
        found = word_where(d, may_have_bit);
      } else if (kCanPick<T>) {
        return first * kWordBits;
      } else {
        size_t i = 0;
        for (; first + i + hn::Lanes(d) <= words; i += hn::Lanes(d))
          found |= bits_of(d, may_have_bit(i)) << i;
        found |= low_bits(words - first - i) << i;
      }
      for (; found != 0; found &= found - 1) {
        const size_t start = (first + lowest_of(found)) * kWordBits;
        const uint64_t word = words_[start / kWordBits];
        if (count_of(word) > 2 || !has_room(2)) [[unlikely]] {
          if (!copy(start, word)) return start;
          continue;
        }
        const T lowest = source_.one(start + lowest_of(word) % kWordBits);
        const T highest = source_.one(
            start + lowest_of(count_of(word) > 1 ? word & (word - 1) : word) % kWordBits);
        store(next(), 0, lowest);
        store(next(), 1, highest);
        kept_ += count_of(word);
      }
    }
    return words * kWordBits;
  }

  /// Does words for as long as one vector or a few steps hold their rows, and returns the row that
  /// it reached.
  HWY_INLINE size_t pick_few_rows(size_t start) {
    size_t index = start / kWordBits;
    if constexpr (kCanPick<T>) {
      constexpr size_t kLanes = hn::MaxLanes(Tag<T>());
      for (; index < mask_.length / kWordBits && has_room(kLanes); ++index) {
        const uint64_t word = words_[index];
        if (count_of(word) > kLanes) break;
        source_.approach(index * kWordBits);
        pick_rows<T>(source_, index * kWordBits, word, next());
        kept_ += count_of(word);
      }
    } else if constexpr (sizeof(T) <= 8 && !kHasMaskRegisters) {
      // Steps that most words fit: for under 7% of the rows, and for under 12%.
      if (capacity_ < mask_.length / 14) return walk_in_steps<6>(index);
      if (capacity_ < mask_.length / 8) return walk_in_steps<8>(index);
    }
    return index * kWordBits;
  }

  /// Does words from `index` while their steps fit, and returns the row that it reached. A spare
  /// row fills up each step, so that the inner loop usually turns just once.
  template <size_t kStepRows>
  HWY_INLINE size_t walk_in_steps(size_t index) {
    // Not the last block, which has no row after it. No empty mask is sparse enough to come here.
    for (const size_t end = (mask_.length - 1) / kWordBits; index < end; ++index) {
      uint64_t word = words_[index];
      const size_t most = count_of(word) + kStepRows;
      if (most > kWordBits || !has_room(most)) break;
      source_.approach(index * kWordBits);
      const Source block = source_.from(index * kWordBits);
      uint8_t* out = next();
      kept_ += count_of(word);
      do {
        HWY_UNROLL(8)
        for (size_t i = 0; i < kStepRows; ++i, word &= word - 1) {
          store<T>(out, i, block.one(lowest_or_spare(word)));
        }
        out += kStepRows * sizeof(T);
      } while (word != 0);
    }
    return index * kWordBits;
  }

  Source source_;
  span::BitSpan mask_;
  WordReader words_;
  uint8_t* out_;
  size_t capacity_;
  size_t kept_ = 0;
  bool has_rare_gaps_ = !kHasMaskRegisters && drops_at_most_one_in(kRowsPerRareGap);
  bool has_few_gaps_ = drops_at_most_one_in(kRowsPerFewGaps);
  /// A byte for how many rows each of the last words dropped.
  uint64_t gaps_ = 0;
};

template <class T, class Source>
HWY_INLINE size_t compress_rows(Source source, const span::BitSpan& mask, uint8_t* out,
                                size_t capacity) {
  return Compressor<T, Source>(source, mask, out, capacity).run();
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
