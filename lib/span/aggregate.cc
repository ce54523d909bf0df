// Sums, minima and maxima.
#include "lanewise/span/aggregate.h"

#include <algorithm>
#include <array>
#include <limits>

#include "lanewise/span/streaming.h"
#include "span/fetch.h"
#include "span/selected_blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/aggregate.cc"
#include <hwy/foreach_target.h>

#include "span/order_key-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// These call `step(values, lane, keep)` on each vector of `D` in each block that has a selected
// row. `values` is the block; `keep(v, other)` is `v` in the selected lanes and `other` in the
// rest.

template <size_t kWidth, class D, class Step>
HWY_INLINE void for_each_whole(D d, const SelectedBlocks& chunk, Step step) {
  using V = hn::Vec<D>;
  const uint8_t* values = chunk.values;
  const size_t blocks = chunk.blocks();
  const uint8_t* end = values + blocks * kBlockRows * kWidth;
  const auto block = [&]() LANEWISE_LAMBDA {
    for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
      step(values, lane, [](V v, V /*other*/) LANEWISE_LAMBDA { return v; });
    });
    values += kBlockRows * kWidth;
  };
  if (chunk.fetches) [[unlikely]] {
    while (values != end) {
      fetch_later<kBlockRows * kWidth>(values);
      block();
    }
    return;
  }
  // Where a block is a few instructions, four make a turn of the loop.
  if constexpr (hn::MaxLanes(d) >= 16) {
    for (size_t turns = blocks / 4; turns > 0; --turns) {
      block();
      block();
      block();
      block();
    }
  }
  while (values != end) block();
}

template <class D, class Step>
HWY_INLINE void for_each_in_word(D d, const uint8_t* values, uint64_t word, Step step) {
  using V = hn::Vec<D>;
  for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
    step(values, lane, [&](V v, V other) LANEWISE_LAMBDA {
      return hn::IfThenElse(mask_at(d, word, lane), v, other);
    });
  });
}

template <size_t kWidth, class D, class Step>
HWY_INLINE void for_each_masked(D d, const SelectedBlocks& chunk, Step step) {
  const uint8_t* values = chunk.values;
  const uint8_t* end = values + chunk.blocks() * kBlockRows * kWidth;
  for (const uint8_t* words = chunk.words; values != end;
       values += kBlockRows * kWidth, words += sizeof(uint64_t)) {
    const auto word = load<uint64_t>(words);
    if (word == 0) continue;
    if (chunk.fetches) fetch_later<kBlockRows * kWidth>(values);
    for_each_in_word(d, values, word, step);
  }
}

template <size_t kWidth, class D, class Step>
HWY_INLINE void for_each_selected(D d, const SelectedBlocks& chunk, Step step) {
  if (chunk.words == nullptr) return for_each_whole<kWidth>(d, chunk, step);
  for_each_masked<kWidth>(d, chunk, step);
}

/// Those two leave the rows after the last whole block. This has them at the end of a block.
template <size_t kWidth, class D, class Step>
HWY_INLINE void for_the_rest(D d, const SelectedBlocks& chunk, Step step) {
  if (chunk.rest() == 0) return;
  for_each_in_word(d, chunk.values + chunk.length * kWidth - kBlockRows * kWidth,
                   chunk.last_word() << (kBlockRows - chunk.rest()), step);
}

/// Sums of neighbouring lanes, in lanes of at least 32 bits.
template <class V>
HWY_INLINE auto widen(V v) {
  if constexpr (sizeof(hn::TFromV<V>) >= 4) {
    return v;
  } else {
    return widen(hn::SumsOf2(v));
  }
}

// A wrapping sum and a sum of the highest 16 bits together give the exact total: what those leave
// of the wrapping sum is the sum of the low bits, which cannot have wrapped.
template <Integer T>
__int128_t sum_integers(const SelectedBlocks& chunk) {
  const Tag<T> d;
  using Wide = hn::TFromV<decltype(widen(hn::Zero(d)))>;
  constexpr int kLowBits = 8 * sizeof(Wide) - 16;
  // These targets shift only lanes of up to 32 bits with their sign.
  constexpr bool kInUpperHalves = std::same_as<T, int64_t> && kIsSseOrAvx2;
  Vec<Wide> wrapped = splat<Wide>(0);
  Vec<Wide> high = splat<Wide>(0);
  const auto add = [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
    const Vec<Wide> v = widen(keep(load_vector(d, values, lane), hn::Zero(d)));
    wrapped = hn::Add(wrapped, v);
    if constexpr (kInUpperHalves) {
      high = as<Wide>(hn::Add(as<int32_t>(high), hn::ShiftRight<16>(as<int32_t>(v))));
    } else if constexpr (sizeof(T) >= 4) {
      high = hn::Add(high, hn::ShiftRight<kLowBits>(v));
    }
  };
  for_each_selected<sizeof(T)>(d, chunk, add);
  for_the_rest<sizeof(T)>(d, chunk, add);
  if constexpr (sizeof(T) < 4) return hn::ReduceSum(Tag<Wide>(), wrapped);
  if constexpr (kInUpperHalves) high = hn::ShiftRight<32>(high);
  using Unsigned = UnsignedLike<Wide>;
  const Vec<Unsigned> low =
      hn::Sub(as<Unsigned>(wrapped), hn::ShiftLeft<kLowBits>(as<Unsigned>(high)));
  return hn::ReduceSum(Tag<Wide>(), high) * (__int128_t{1} << kLowBits) +
         hn::ReduceSum(Tag<Unsigned>(), low);
}

/// Adds the upper half of the lanes to the lower, until one is left. `ReduceSum` has no set order.
template <class D>
HWY_INLINE double sum_lanes(D d, hn::Vec<D> v) {
  if constexpr (hn::MaxLanes(d) == 1) {
    return hn::GetLane(v);
  } else {
    const hn::Half<D> half;
    return sum_lanes(half, hn::Add(LowerHalf(half, v), UpperHalf(half, v)));
  }
}

/// The same for the first `kCount` sums.
template <size_t kCount>
HWY_INLINE double sum_halves(PartialSums& sums) {
  if constexpr (kCount == 1) {
    return sums[0];
  } else if constexpr (!HWY_HAVE_SCALABLE && kCount == hn::MaxLanes(Tag<double>())) {
    return sum_lanes(Tag<double>(), hn::LoadU(Tag<double>(), sums.data()));
  } else {
    const hn::CappedTag<double, smaller(kCount / 2, kMaxVectorBytes / sizeof(double))> d;
    HWY_UNROLL(8)
    for (size_t i = 0; i < kCount / 2; i += hn::Lanes(d)) {
      hn::StoreU(hn::Add(hn::LoadU(d, &sums[i]), hn::LoadU(d, &sums[i + kCount / 2])), d, &sums[i]);
    }
    return sum_halves<kCount / 2>(sums);
  }
}

template <class V>
HWY_INLINE Vec<double> as_doubles(V v) {
  if constexpr (sizeof(hn::TFromV<V>) == 8) {
    return v;
  } else {
    return hn::PromoteTo(Tag<double>(), v);
  }
}

template <class T>
HWY_INLINE void copy_as_doubles(const T* block, PartialSums& sums) {
  const Tag<double> d;
  for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
    hn::StoreU(as_doubles(load_operand(hn::Rebind<T, Tag<double>>(), block, lane)), d, &sums[lane]);
  });
}

template <class T>
HWY_INLINE void add_floats(const SelectedBlocks& chunk, PartialSums& sums) {
  const Tag<double> d;
  const hn::Rebind<T, Tag<double>> narrow;
  const auto add = [&](auto v, size_t lane, auto keep) LANEWISE_LAMBDA {
    const Vec<double> sum = hn::LoadU(d, &sums[lane]);
    const Vec<double> next = keep(hn::Add(sum, as_doubles(v)), sum);
    hn::StoreU(sizeof(T) == 8 ? pinned(next) : next, d, &sums[lane]);
  };
  for_each_selected<sizeof(T)>(d, chunk,
                               [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
                                 add(load_operand(narrow, values, lane), lane, keep);
                               });
  if (const size_t rest = chunk.rest(); rest > 0) [[unlikely]] {
    // An overlapping block would put these rows in other lanes.
    for_each_in_word(d, chunk.values + (chunk.length - rest) * sizeof(T), chunk.last_word(),
                     [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
                       if (lane >= rest) return;
                       add(load_first(narrow, values + lane * sizeof(T), rest - lane), lane, keep);
                     });
  }
}

/// Adds to the sums of the chunks before, and returns the total so far.
template <class T>
double continue_sum(const SelectedBlocks& chunk, PartialSums& carried) {
  alignas(64) PartialSums sums;
  copy_as_doubles(carried.data(), sums);
  add_floats<T>(chunk, sums);
  copy_as_doubles(sums.data(), carried);
  return sum_halves<kBlockRows>(sums);
}

/// The whole answer, so that a caller can jump here and need not be returned to.
template <Number T>
[[gnu::flatten]] Aggregate<SumOf<T>> sum_of_chunk(const uint8_t* first, size_t length,
                                                  const uint8_t* words) {
  if constexpr (Integer<T>) {
    return as_sum<T>(sum_integers<T>({first, length, words}), true);
  } else {
    alignas(64) PartialSums sums;
    for_each_vector(Tag<double>(), [&](size_t lane) LANEWISE_LAMBDA {
      hn::StoreU(splat<double>(0), Tag<double>(), &sums[lane]);
    });
    add_floats<T>({first, length, words}, sums);
    return {sum_halves<kBlockRows>(sums), true};
  }
}

template <class T>
[[gnu::flatten]] double sum_of_all(const T* values, size_t length) {
  alignas(64) PartialSums sums;
  copy_as_doubles(values, sums);
  // Fetching ahead slows so short a loop.
  add_floats<T>({bytes_of(values + kBlockRows), length - kBlockRows, nullptr}, sums);
  // Adding the zero last has the same effect: a sum of negative zeros is a positive one.
  return sum_halves<kBlockRows>(sums) + 0.0;
}

template <bool kGreatest, class V>
HWY_INLINE V better(V a, V b) {
  return kGreatest ? hn::Max(a, b) : hn::Min(a, b);
}

#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
/// x86 finds the least of eight unsigned 16-bit lanes in one instruction.
template <bool kGreatest, class D>
  requires(sizeof(hn::TFromD<D>) <= 2)
HWY_INLINE hn::TFromD<D> best_of_few(D d, hn::Vec<D> v) {
  using T = hn::TFromD<D>;
  const hn::Repartition<uint16_t, D> pairs;
  constexpr T kBest = kGreatest ? std::numeric_limits<T>::max() : std::numeric_limits<T>::min();
  auto ranks = hn::BitCast(hn::RebindToUnsigned<D>(), hn::Xor(v, hn::Set(d, kBest)));
  if constexpr (sizeof(T) == 1) {
    ranks = hn::Min(ranks, hn::BitCast(hn::RebindToUnsigned<D>(),
                                       hn::ShiftRight<8>(hn::BitCast(pairs, ranks))));
  }
  return static_cast<T>(_mm_cvtsi128_si32(_mm_minpos_epu16(ranks.raw)) ^ kBest);
}
#endif

template <bool kGreatest, class D>
HWY_INLINE hn::TFromD<D> best_of_few(D d, hn::Vec<D> v) {
  return kGreatest ? hn::ReduceMax(d, v) : hn::ReduceMin(d, v);
}

// Halving first leaves Highway's steps, which are many for narrow lanes, a shorter vector.
template <bool kGreatest, class D>
HWY_INLINE hn::TFromD<D> best_lane(D d, hn::Vec<D> v) {
  if constexpr (HWY_HAVE_SCALABLE || hn::MaxLanes(d) * sizeof(hn::TFromD<D>) <= 16) {
    return best_of_few<kGreatest>(d, v);
  } else {
    const hn::Half<D> half;
    return best_lane<kGreatest>(half, better<kGreatest>(LowerHalf(half, v), UpperHalf(half, v)));
  }
}

template <Narrow T>
HWY_INLINE Vec<ExtremeKey<T>> keys_at(const uint8_t* values, size_t lane, UnsignedLike<T> origin) {
  const Tag<ExtremeKey<T>> d;
  if constexpr (Float<T>) return rank_key<T>(load_vector(d, values, lane), origin);
  // Without an instruction for it, the better of two 64-bit lanes uses each twice.
  if constexpr (sizeof(T) == 8 && kIsSseOrAvx2) return load_vector(d, values, lane);
  return load_operand(d, values, lane);
}

/// The best lane of four running extremes, which take turns so that none waits for its own latency.
template <bool kGreatest, class D, class V>
HWY_INLINE hn::TFromD<D> best_of(D d, V first, V second, V third, V fourth) {
  // Unless they are pinned, GCC keeps each twice, and copies it on every turn.
  return best_lane<kGreatest>(d,
                              better<kGreatest>(better<kGreatest>(pinned(first), pinned(second)),
                                                better<kGreatest>(pinned(third), pinned(fourth))));
}

/// The chunk has words: `extreme_of_all` does without them.
template <Narrow T, bool kGreatest>
Aggregate<T> extreme_of_chunk(const SelectedBlocks& chunk, FloatOrder floats) {
  using Limits = std::numeric_limits<ExtremeKey<T>>;
  const Ranks<T> ranks(floats);
  const Tag<ExtremeKey<T>> d;
  auto first = splat<ExtremeKey<T>>(kGreatest ? Limits::min() : Limits::max());
  auto second = first;
  auto third = first;
  auto fourth = first;
  const auto step = [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
    const auto next =
        keep(better<kGreatest>(first, keys_at<T>(values, lane, ranks.origin())), first);
    first = second;
    second = third;
    third = fourth;
    fourth = next;
  };
  for_the_rest<sizeof(T)>(d, chunk, step);
  for_each_masked<sizeof(T)>(d, chunk, step);
  return {value_of_key(best_of<kGreatest>(d, first, second, third, fourth), ranks), true};
}

/// Of at least a block. The last vectors may overlap, which changes no extreme.
template <Narrow T, bool kGreatest>
T extreme_of_all(const T* values, size_t length, FloatOrder floats) {
  const Tag<ExtremeKey<T>> d;
  const Ranks<T> ranks(floats);
  const size_t lanes = hn::Lanes(d);
  const uint8_t* next = bytes_of(values);
  const auto keys = [&](size_t row)
                        LANEWISE_LAMBDA { return keys_at<T>(next, row, ranks.origin()); };
  auto fourth = keys(length - lanes);
  if (4 * lanes > kBlockRows && length < 4 * lanes) [[unlikely]] {
    for (size_t row = 0; row + lanes < length; row += lanes) {
      fourth = better<kGreatest>(keys(row), fourth);
    }
    return value_of_key(best_lane<kGreatest>(d, fourth), ranks);
  }
  auto third = keys(length - 2 * lanes);
  auto second = keys(length - 3 * lanes);
  auto first = keys(length - 4 * lanes);
  const auto take = [&](size_t start, size_t turns) LANEWISE_LAMBDA {
    next = bytes_of(values + start * 4 * lanes);
    for (const uint8_t* end = next + turns * 4 * lanes * sizeof(T); next != end;
         next += 4 * lanes * sizeof(T)) {
      first = pinned(better<kGreatest>(keys(0), first));
      second = pinned(better<kGreatest>(keys(lanes), second));
      third = pinned(better<kGreatest>(keys(2 * lanes), third));
      fourth = pinned(better<kGreatest>(keys(3 * lanes), fourth));
    }
  };
  if (const size_t turns = (length - 1) / (4 * lanes); is_distant(length * sizeof(T)))
      [[unlikely]] {
    for (const auto [start, count] : Interleaved(turns, 4 * lanes * sizeof(T))) take(start, count);
  } else {
    take(0, turns);
  }
  return value_of_key(best_of<kGreatest>(d, first, second, third, fourth), ranks);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

/// Each piece ends in a sum of lanes, which only the wait for memory hides.
template <Integer T>
__int128_t sum_interleaved(const T* values, size_t length) {
  __int128_t total = 0;
  // The block that ends with a short last piece overlaps earlier rows, which are masked off.
  for (const auto [first, count] : Interleaved(length, sizeof(T))) {
    total += LANEWISE_DISPATCH(sum_integers<T>)({bytes_of(values + first), count, nullptr});
  }
  return total;
}

template <Number T>
[[gnu::noinline]] Aggregate<SumOf<T>> sum_of_chunks(const T* values, size_t length,
                                                    const Selection* selection) {
  if constexpr (Integer<T>) {
    if (selection == nullptr && length > kChunkRows && exceeds_caches(length * sizeof(T))) {
      return as_sum<T>(sum_interleaved(values, length), true);
    }
    __int128_t total = 0;
    const bool has_rows = for_each_selected_chunk(
        values, length, selection,
        [&](const SelectedBlocks& chunk) { total += LANEWISE_DISPATCH(sum_integers<T>)(chunk); });
    return as_sum<T>(total, has_rows);
  } else {
    alignas(64) PartialSums sums{};
    double total = 0;
    const bool has_rows =
        for_each_selected_chunk(values, length, selection, [&](const SelectedBlocks& chunk) {
          total = LANEWISE_DISPATCH(continue_sum<T>)(chunk, sums);
        });
    return {total, has_rows};
  }
}

template <Narrow T, bool kGreatest>
[[gnu::noinline]] Aggregate<T> extreme_of_chunks(const T* values, size_t length,
                                                 const Selection* selection, FloatOrder floats) {
  using Limits = std::numeric_limits<ExtremeKey<T>>;
  const Ranks<T> ranks(floats);
  auto best = kGreatest ? Limits::min() : Limits::max();
  const bool has_rows =
      for_each_selected_chunk(values, length, selection, [&](const SelectedBlocks& chunk) {
        const auto found = LANEWISE_DISPATCH(extreme_of_chunk<T, kGreatest>)(chunk, floats);
        const auto key = key_of_value(found.value, ranks);
        best = kGreatest ? std::max(best, key) : std::min(best, key);
      });
  return {value_of_key(best, ranks), has_rows};
}

// A new extreme soon becomes rare, so one well-predicted branch per row beats sorting words into
// lanes for the types that are wider than a lane.
template <FixedWidth T, bool kGreatest>
Aggregate<T> extreme_of_wide(const T* values, size_t length, const Selection* selection) {
  Aggregate<T> best({}, false);
  for_each_word(length, [&](size_t start, size_t count) {
    for_each_set_bit(selected_word(selection, start, count), [&](size_t bit) {
      const auto value = load<T>(values, start + bit);
      if (!best.has_rows || compare_values(value, best.value, {}) == (kGreatest ? 1 : -1))
          [[unlikely]] {
        best = {value, true};
      }
    });
  });
  return best;
}

}  // namespace

template <Number T>
Aggregate<SumOf<T>> sum_of(const T* values, size_t length, const Selection* selection) {
  if (!is_one_chunk(length, selection)) [[unlikely]]
    return sum_of_chunks(values, length, selection);
  return LANEWISE_DISPATCH(sum_of_chunk<T>)(bytes_of(values), length, chunk_words(selection));
}

template <std::floating_point T>
double sum_of_all(const T* values, size_t length) {
  return LANEWISE_DISPATCH(sum_of_all<T>)(values, length);
}

template <Number T, bool kGreatest>
T extreme_of_all(const T* values, size_t length, FloatOrder floats) {
  return LANEWISE_DISPATCH(extreme_of_all<T, kGreatest>)(values, length, floats);
}

template <FixedWidth T, bool kGreatest>
Aggregate<T> extreme_of(const T* values, size_t length, const Selection* selection,
                        FloatOrder floats) {
  if constexpr (Narrow<T>) {
    if (selection == nullptr && length >= kBlockRows) [[likely]] {
      return {LANEWISE_DISPATCH(extreme_of_all<T, kGreatest>)(values, length, floats), true};
    }
    if (!is_one_chunk(length, selection)) {
      return extreme_of_chunks<T, kGreatest>(values, length, selection, floats);
    }
    return LANEWISE_DISPATCH(extreme_of_chunk<T, kGreatest>)(
        {bytes_of(values), length, chunk_words(selection)}, floats);
  } else {
    return extreme_of_wide<T, kGreatest>(values, length, selection);
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type
#define LANEWISE_EXPORT_EXTREMES(T)                                                           \
  template Aggregate<T> extreme_of<T, false>(const T*, size_t, const Selection*, FloatOrder); \
  template Aggregate<T> extreme_of<T, true>(const T*, size_t, const Selection*, FloatOrder);
#define LANEWISE_EXPORT_AGGREGATES(T)                                \
  LANEWISE_EXPORT_EXTREMES(T)                                        \
  template T extreme_of_all<T, false>(const T*, size_t, FloatOrder); \
  template T extreme_of_all<T, true>(const T*, size_t, FloatOrder);  \
  template Aggregate<SumOf<T>> sum_of(const T*, size_t, const Selection*);
// NOLINTEND(bugprone-macro-parentheses)

LANEWISE_EXPORT_AGGREGATES(int8_t)
LANEWISE_EXPORT_AGGREGATES(int16_t)
LANEWISE_EXPORT_AGGREGATES(int32_t)
LANEWISE_EXPORT_AGGREGATES(int64_t)
LANEWISE_EXPORT_AGGREGATES(uint8_t)
LANEWISE_EXPORT_AGGREGATES(uint16_t)
LANEWISE_EXPORT_AGGREGATES(uint32_t)
LANEWISE_EXPORT_AGGREGATES(uint64_t)
LANEWISE_EXPORT_AGGREGATES(float)
LANEWISE_EXPORT_AGGREGATES(double)
LANEWISE_EXPORT_EXTREMES(Float16)
LANEWISE_EXPORT_EXTREMES(Int128)
LANEWISE_EXPORT_EXTREMES(Int256)
LANEWISE_EXPORT_EXTREMES(DayTime)
LANEWISE_EXPORT_EXTREMES(MonthDayNano)
template double sum_of_all(const float*, size_t);
template double sum_of_all(const double*, size_t);

}  // namespace lanewise::detail
#endif
