#include "span/sort/passes.h"

#include <array>
#include <bit>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/sort/passes.cc"
#include <hwy/foreach_target.h>

#include "span/compress-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

using Words = Vec<uint64_t>;
constexpr Tag<uint64_t> kWords;

/// Calls `step(start, count)` on each vector of `length` words; only the last may be partial.
template <class Step>
HWY_INLINE void for_each_step(size_t length, Step step) {
  const size_t lanes = hn::Lanes(kWords);
  size_t start = 0;
  HWY_UNROLL(2)
  for (; start + lanes <= length; start += lanes) step(start, lanes);
  if (start < length) step(start, length - start);
}

/// All lanes of `otherwise` must be equal: without masked loads, `LoadNOr` moves them around.
HWY_INLINE Words load_or(Words otherwise, const uint64_t* data, size_t count) {
  return count == hn::Lanes(kWords) ? hn::LoadU(kWords, data)
                                    : hn::LoadNOr(otherwise, kWords, data, count);
}

template <class D>
HWY_INLINE void store_some(D d, hn::Vec<D> v, void* out, size_t count) {
  if (count == hn::Lanes(d)) return store_vector(d, v, out);
  if constexpr (!kIsScalar) {
    const hn::Repartition<uint8_t, D> bytes;
    hn::StoreN(hn::BitCast(bytes, v), bytes, bytes_of(out), count * sizeof(hn::TFromD<D>));
  }
}

HWY_INLINE Words load_rows(SortRows rows, size_t start, size_t count) {
  if (rows.items == nullptr) {
    return hn::Add(hn::Iota(kWords, 0), splat<uint64_t>(rows.first + start));
  }
  return hn::And(load_or(hn::Zero(kWords), rows.items + start, count),
                 splat<uint64_t>(rows.row_mask));
}

/// Lanes in the order of `keys` that are quick to compare: SSE4 and AVX2 know only signed ones.
using Ordered = std::conditional_t<kIsSseOrAvx2, int64_t, uint64_t>;
constexpr uint64_t kOrderFlip = kIsSseOrAvx2 ? uint64_t{1} << 63 : 0;

HWY_INLINE Vec<Ordered> ordered(Words keys) {
  return as<Ordered>(hn::Xor(keys, splat<uint64_t>(kOrderFlip)));
}

HWY_INLINE uint64_t key_of(Ordered lane) { return static_cast<uint64_t>(lane) ^ kOrderFlip; }

KeySurvey survey_keys(std::span<const uint64_t> keys) {
  const Tag<Ordered> d;
  const Words first = splat<uint64_t>(keys[0]);
  Vec<Ordered> least = ordered(first);
  Vec<Ordered> greatest = least;
  Mask<Ordered> falls = hn::MaskFalse(d);
  Mask<Ordered> rises = falls;
  const auto pass = [&](size_t from, size_t length, auto compare) LANEWISE_LAMBDA {
    for_each_step(length, [&](size_t start, size_t count) LANEWISE_LAMBDA {
      const Vec<Ordered> key = ordered(load_or(first, &keys[from + start + 1], count));
      least = hn::Min(least, key);
      greatest = hn::Max(greatest, key);
      compare(key, from + start, count);
    });
  };
  const auto compare = [&](Vec<Ordered> key, size_t start, size_t count) LANEWISE_LAMBDA {
    const Vec<Ordered> before = ordered(load_or(first, &keys[start], count));
    falls = hn::Or(falls, hn::Lt(key, before));
    rises = hn::Or(rises, hn::Gt(key, before));
  };
  // A block is usually enough to show that there is no order.
  const size_t sample = smaller(keys.size() - 1, kWordBits);
  pass(0, sample, compare);
  if (hn::AllFalse(d, falls) || hn::AllFalse(d, rises)) {
    pass(sample, keys.size() - 1 - sample, compare);
  } else {
    pass(sample, keys.size() - 1 - sample, [](Vec<Ordered>, size_t, size_t) LANEWISE_LAMBDA {});
  }
  return {key_of(hn::ReduceMin(d, least)), key_of(hn::ReduceMax(d, greatest)),
          hn::AllFalse(d, falls), hn::AllFalse(d, rises)};
}

void pack_items(const uint64_t* keys, const KeySurvey& survey, SortRows rows, int kept,
                uint64_t* out) {
  const Words least = splat<uint64_t>(survey.least);
  const Words row_mask = splat<uint64_t>(rows.row_mask);
  const int shift = 64 - survey.bits();
  rows.row_mask |= ~(UINT64_MAX >> kept);
  for_each_step(rows.count, [&](size_t start, size_t count) LANEWISE_LAMBDA {
    const Words key = hn::Sub(load_or(hn::Zero(kWords), keys + start, count), least);
    const Words lead =
        hn::AndNot(row_mask, hn::ShiftRightSame(hn::ShiftLeftSame(key, shift), kept));
    store_some(kWords, hn::Or(lead, load_rows(rows, start, count)), out + start, count);
  });
}

void unpack_rows(SortRows rows, uint32_t* out) {
  const hn::Rebind<uint32_t, Tag<uint64_t>> narrow;
  for_each_step(rows.count, [&](size_t start, size_t count) LANEWISE_LAMBDA {
    store_some(narrow, hn::TruncateTo(narrow, load_rows(rows, start, count)), out + start, count);
  });
}

// Each step writes to both lists, over what the last one wrote past their ends.
size_t split_rows(SortRows rows, span::BitSpan bits, bool value, uint64_t* matching,
                  uint64_t* others) {
  size_t start = 0;
  size_t count = 0;
  if constexpr (!kIsScalar) {
    for (; start + kWordBits <= rows.count; start += kWordBits) {
      uint64_t word = 0;
      if (rows.items == nullptr) {
        word = read_bits(bits, rows.first + start);
      } else {
        for (size_t i = kWordBits; i-- > 0;) word = 2 * word + uint64_t{bits[rows[start + i]]};
      }
      if (!value) word = ~word;
      for_each_vector(kWords, [&](size_t i) LANEWISE_LAMBDA {
        const Words v = load_rows(rows, start + i, hn::Lanes(kWords));
        compress_store(kWords, v, word >> i, bytes_of(matching + count));
        compress_store(kWords, v, ~word >> i, bytes_of(others + (start + i - count)));
        count += static_cast<size_t>(std::popcount((word >> i) & low_bits(hn::Lanes(kWords))));
      });
    }
  }
  for (; start < rows.count; ++start) {
    const size_t row = rows[start];
    matching[count] = others[start - count] = row;
    count += static_cast<size_t>(bits[row] == value);
  }
  return count;
}

/// The first position where `test(item, next_item)` holds, or `items.size()`.
template <class Test>
HWY_INLINE size_t find_neighbours(std::span<const uint64_t> items, Test test) {
  const size_t lanes = hn::Lanes(kWords);
  size_t start = 0;
  for (; start + lanes < items.size(); start += lanes) {
    const auto found = test(hn::LoadU(kWords, &items[start]), hn::LoadU(kWords, &items[start + 1]));
    if (!hn::AllFalse(kWords, found)) return start + hn::FindKnownFirstTrue(kWords, found);
  }
  for (; start + 1 < items.size(); ++start) {
    if (!hn::AllFalse(kWords,
                      test(splat<uint64_t>(items[start]), splat<uint64_t>(items[start + 1])))) {
      return start;
    }
  }
  return items.size();
}

HWY_INLINE auto agree_in(int bits) {
  return [lead = ~low_bits(static_cast<size_t>(64 - bits))](Words a, Words b) LANEWISE_LAMBDA {
    return hn::Eq(hn::And(hn::Xor(a, b), splat<uint64_t>(lead)), hn::Zero(kWords));
  };
}

size_t find_tie(std::span<const uint64_t> items, int bits) {
  return find_neighbours(items, agree_in(bits));
}

size_t find_last_tied(std::span<const uint64_t> items, int bits) {
  const auto differ = [agree = agree_in(bits)](Words a, Words b)
                          LANEWISE_LAMBDA { return hn::Not(agree(a, b)); };
  return smaller(find_neighbours(items, differ), items.size() - 1);
}

bool is_ascending(std::span<const uint64_t> items) {
  return find_neighbours(items, [](Words a, Words b) LANEWISE_LAMBDA { return hn::Gt(a, b); }) ==
         items.size();
}

void mark_ties(const uint64_t* items, int bits, span::MutableBitSpan ties) {
  const auto agree = agree_in(bits);
  for (size_t first = 0; first < ties.length; first += kWordBits) {
    const size_t size = smaller(kWordBits, ties.length - first);
    uint64_t word = 0;
    for_each_step(size, [&](size_t i, size_t count) LANEWISE_LAMBDA {
      const uint64_t* at = items + first + i;
      word |= bits_of(kWords, agree(load_or(hn::Zero(kWords), at, count),
                                    load_or(hn::Zero(kWords), at + 1, count)))
              << i;
    });
    write_bits(ties, first, size, word);
  }
}

/// A bound that at least `wanted` of the keys do not exceed, and few more unless they tie.
uint64_t bisect_bound(std::span<const uint64_t> keys, size_t wanted) {
  const KeySurvey survey = survey_keys(keys);
  const Tag<Ordered> d;
  const auto lanes_of = [](uint64_t key) LANEWISE_LAMBDA { return ordered(splat<uint64_t>(key)); };
  uint64_t low = survey.least;
  uint64_t high = survey.greatest;
  while (low < high) {
    // Moving each end to an actual key ends the search quickly when there are few distinct ones.
    const Vec<Ordered> middle = lanes_of(low + (high - low) / 2);
    Vec<Ordered> below = lanes_of(low);
    Vec<Ordered> above = lanes_of(high);
    size_t within = 0;
    for_each_step(keys.size(), [&](size_t start, size_t count) LANEWISE_LAMBDA {
      const Vec<Ordered> key = ordered(load_or(splat<uint64_t>(high), &keys[start], count));
      const auto is_beyond = hn::Gt(key, middle);
      within += hn::Lanes(d) - hn::CountTrue(d, is_beyond);
      below = hn::MaskedMaxOr(below, hn::Not(is_beyond), below, key);
      above = hn::MaskedMinOr(above, is_beyond, above, key);
    });
    if (within < wanted) {
      low = key_of(hn::ReduceMin(d, above));
    } else {
      high = key_of(hn::ReduceMax(d, below));
      if (within <= wanted + wanted / 8) break;
    }
  }
  return high;
}

// Deals the keys into twice as many groups as are wanted. A bound on enough of the groups' minima
// is a bound on as many keys, and about 1.4 times as many pass it.
uint64_t find_bound(std::span<const uint64_t> keys, size_t wanted) {
  constexpr size_t kMostGroups = 2048;
  const size_t groups = (2 * wanted + kWordBits - 1) / kWordBits * kWordBits;
  if (groups > kMostGroups || keys.size() < 2 * groups) return bisect_bound(keys, wanted);
  alignas(64) std::array<uint64_t, kMostGroups> minima;
  // Four vectors of groups at a time stay in registers. The last few keys are left out, which can
  // only loosen the bound.
  const size_t lanes = hn::Lanes(kWords);
  for (size_t group = 0; group < groups; group += 4 * lanes) {
    auto a = ordered(splat<uint64_t>(UINT64_MAX));
    auto b = a;
    auto c = a;
    auto d = a;
    const auto each = [&](size_t first, auto step) LANEWISE_LAMBDA {
      step(a, first);
      step(b, first + lanes);
      step(c, first + 2 * lanes);
      step(d, first + 3 * lanes);
    };
    for (size_t first = group; first + 4 * lanes <= keys.size(); first += groups) {
      each(first, [&](Vec<Ordered>& least, size_t i) LANEWISE_LAMBDA {
        least = hn::Min(least, ordered(hn::LoadU(kWords, &keys[i])));
      });
    }
    each(group, [&](Vec<Ordered> least, size_t i) LANEWISE_LAMBDA {
      hn::StoreU(as<uint64_t>(ordered(as<uint64_t>(least))), kWords, &minima[i]);
    });
  }
  return bisect_bound({minima.data(), groups}, wanted);
}

size_t keep_within(uint64_t* keys, SortRows rows, uint64_t bound, uint64_t* out) {
  size_t kept = 0;
  const auto keep = [&](size_t index) LANEWISE_LAMBDA {
    out[kept] = rows[index];
    keys[kept++] = keys[index];
  };
  size_t start = 0;
  for (; start + kWordBits <= rows.count; start += kWordBits) {
    uint64_t word = ~word_where(kWords, [&](size_t lane) LANEWISE_LAMBDA {
      return hn::Gt(hn::LoadU(kWords, keys + start + lane), splat<uint64_t>(bound));
    });
    for (; word != 0; word &= word - 1) keep(start + static_cast<size_t>(std::countr_zero(word)));
  }
  for (; start < rows.count; ++start) {
    if (keys[start] <= bound) keep(start);
  }
  return kept;
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

KeySurvey survey_keys(std::span<const uint64_t> keys) {
  return LANEWISE_DISPATCH(survey_keys)(keys);
}

void pack_items(const uint64_t* keys, const KeySurvey& survey, SortRows rows, int kept,
                uint64_t* out) {
  LANEWISE_DISPATCH(pack_items)(keys, survey, rows, kept, out);
}

void unpack_rows(SortRows rows, uint32_t* out) { LANEWISE_DISPATCH(unpack_rows)(rows, out); }

size_t split_rows(SortRows rows, span::BitSpan bits, bool value, uint64_t* matching,
                  uint64_t* others) {
  return LANEWISE_DISPATCH(split_rows)(rows, bits, value, matching, others);
}

uint64_t find_bound(std::span<const uint64_t> keys, size_t wanted) {
  return LANEWISE_DISPATCH(find_bound)(keys, wanted);
}

size_t keep_within(uint64_t* keys, SortRows rows, uint64_t bound, uint64_t* out) {
  return LANEWISE_DISPATCH(keep_within)(keys, rows, bound, out);
}

size_t find_tie(std::span<const uint64_t> items, int bits) {
  return LANEWISE_DISPATCH(find_tie)(items, bits);
}

size_t find_last_tied(std::span<const uint64_t> items, int bits) {
  return LANEWISE_DISPATCH(find_last_tied)(items, bits);
}

bool is_ascending(std::span<const uint64_t> items) {
  return LANEWISE_DISPATCH(is_ascending)(items);
}

void mark_ties(const uint64_t* items, int bits, span::MutableBitSpan ties) {
  LANEWISE_DISPATCH(mark_ties)(items, bits, ties);
}

}  // namespace lanewise::detail
#endif
