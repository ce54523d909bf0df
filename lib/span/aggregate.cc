// Sums, minima and maxima.
#include "lanewise/span/aggregate.h"

#include <array>
#include <limits>
#include <utility>

#include "span/selected_blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/aggregate.cc"
#include <hwy/foreach_target.h>

#include "span/order_key-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

/// Calls `step(values, lane, keep)` on each vector of `D` in each block that has a selected row.
/// `values` is the block; `keep(v, other)` is `v` in the selected lanes and `other` in the rest.
template <size_t kWidth, class D, class Step>
HWY_INLINE void for_each_selected(D d, const SelectedBlocks& chunk, Step step) {
  using V = hn::Vec<D>;
  const uint8_t* values = chunk.values;
  const uint8_t* end = values + chunk.blocks * kBlockRows * kWidth;
  if (chunk.words == nullptr) {
    const auto dense_block = [&]() LANEWISE_LAMBDA {
      for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
        step(values, lane, [](V v, V /*other*/) LANEWISE_LAMBDA { return v; });
      });
      values += kBlockRows * kWidth;
    };
    // At least four vectors to a turn of the loop.
    constexpr size_t kBlocks = hn::MaxLanes(d) / 16;
    while (kBlocks > 1 && static_cast<size_t>(end - values) >= kBlocks * kBlockRows * kWidth) {
      HWY_UNROLL(4)
      for (size_t i = 0; i < kBlocks; ++i) dense_block();
    }
    while (values != end) dense_block();
    return;
  }
  for (const uint8_t* words = chunk.words; values != end;
       values += kBlockRows * kWidth, words += sizeof(uint64_t)) {
    const auto word = load<uint64_t>(words);
    if (word == 0) continue;
    for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
      step(values, lane, [&](V v, V other) LANEWISE_LAMBDA {
        return hn::IfThenElse(mask_of(d, word >> lane), v, other);
      });
    });
  }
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

// A wrapping sum and a sum of the high halves together give the exact total: what the high halves
// leave of the wrapping sum is the sum of the low halves, which cannot have wrapped.
template <Integer T>
__int128_t sum_integers(const SelectedBlocks& chunk) {
  const Tag<T> d;
  using Wide = hn::TFromV<decltype(widen(hn::Zero(d)))>;
  constexpr int kHalf = 4 * sizeof(Wide);
  Vec<Wide> wrapped = splat<Wide>(0);
  Vec<Wide> high = splat<Wide>(0);
  for_each_selected<sizeof(T)>(
      d, chunk, [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
        const Vec<Wide> v = widen(keep(load_vector(d, values, lane), hn::Zero(d)));
        wrapped = hn::Add(wrapped, v);
        if constexpr (sizeof(T) >= 4) high = hn::Add(high, hn::ShiftRight<kHalf>(v));
      });
  if constexpr (sizeof(T) < 4) return hn::ReduceSum(Tag<Wide>(), wrapped);
  using Unsigned = UnsignedLike<Wide>;
  const Vec<Unsigned> low =
      hn::Sub(as<Unsigned>(wrapped), hn::ShiftLeft<kHalf>(as<Unsigned>(high)));
  return hn::ReduceSum(Tag<Wide>(), high) * (__int128_t{1} << kHalf) +
         hn::ReduceSum(Tag<Unsigned>(), low);
}

// Row i is added to partial sum i % 64, whatever the vector's width, and the halves of those are
// then added until one is left. `partial_sums` is read unless `is_first`.
template <class T>
double sum_floats(const SelectedBlocks& chunk, bool is_first,
                  std::array<double, kBlockRows>& partial_sums) {
  const Tag<double> d;
  alignas(64) std::array<double, kBlockRows> sums;  // Local, to live in registers.
  for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
    hn::StoreU(is_first ? hn::Zero(d) : hn::LoadU(d, &partial_sums[lane]), d, &sums[lane]);
  });
  for_each_selected<sizeof(T)>(
      d, chunk, [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
        const auto v = load_vector(hn::Rebind<T, Tag<double>>(), values, lane);
        Vec<double> wide;
        if constexpr (sizeof(T) == 8) {
          wide = v;
        } else {
          wide = hn::PromoteTo(d, v);
        }
        const Vec<double> sum = hn::LoadU(d, &sums[lane]);
        hn::StoreU(keep(hn::Add(sum, wide), sum), d, &sums[lane]);
      });
  for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
    hn::StoreU(hn::LoadU(d, &sums[lane]), d, &partial_sums[lane]);
  });

  HWY_UNROLL(6)
  for (size_t half = kBlockRows / 2; half > 0; half /= 2) {
    const size_t step = half >= hn::Lanes(d) ? hn::Lanes(d) : 1;
    HWY_UNROLL(4)
    for (size_t i = 0; i < half; i += step) {
      if (step > 1) {
        hn::StoreU(hn::Add(hn::LoadU(d, &sums[i]), hn::LoadU(d, &sums[i + half])), d, &sums[i]);
      } else {
        sums[i] += sums[i + half];
      }
    }
  }
  return sums[0];
}

/// Integers are their own keys; floats have their ranks from `origin`.
template <Narrow T>
using ExtremeKey = std::conditional_t<Integer<T>, T, SignedLike<T>>;

/// The least or greatest of `best` and the keys of the selected rows.
template <Narrow T, bool kGreatest>
ExtremeKey<T> extreme_key(const SelectedBlocks& chunk, UnsignedLike<T> origin, ExtremeKey<T> best) {
  const Tag<ExtremeKey<T>> d;
  using V = Vec<ExtremeKey<T>>;
  const auto better = [](V a, V b)
                          LANEWISE_LAMBDA { return kGreatest ? hn::Max(a, b) : hn::Min(a, b); };
  // Four running extremes take turns, so that none waits for its own latency.
  V first = hn::Set(d, best);
  V second = first;
  V third = first;
  V fourth = first;
  for_each_selected<sizeof(T)>(d, chunk,
                               [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
                                 V key = load_vector(d, values, lane);
                                 if constexpr (Float<T>) key = rank_key<T>(key, origin);
                                 const V next = keep(better(first, key), first);
                                 first = second;
                                 second = third;
                                 third = fourth;
                                 fourth = next;
                               });
  const V all = better(better(first, second), better(third, fourth));
  return kGreatest ? hn::ReduceMax(d, all) : hn::ReduceMin(d, all);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

template <Integer T>
span::Result<bool> sum_of(const SelectedValues& values, void* out) {
  __int128_t total = 0;
  const bool found = for_each_selected_chunk<T>(values, [&](const SelectedBlocks& chunk) {
    total += LANEWISE_DISPATCH(sum_integers<T>)(chunk);
  });
  if (total != static_cast<SumOf<T>>(total)) return fault(ErrorCode::kOverflow);
  store(out, 0, static_cast<SumOf<T>>(total));
  return found;
}

template <std::floating_point T>
span::Result<bool> sum_of(const SelectedValues& values, void* out) {
  alignas(64) std::array<double, kBlockRows> sums;
  double total = 0;
  const bool found =
      for_each_selected_chunk<T>(values, [&, is_first = true](const SelectedBlocks& chunk) mutable {
        total = LANEWISE_DISPATCH(sum_floats<T>)(chunk, std::exchange(is_first, false), sums);
      });
  store(out, 0, total);
  return found;
}

template <Narrow T>
bool extreme_of(const SelectedValues& values, bool greatest, FloatOrder floats, void* out) {
  using Limits = std::numeric_limits<std::conditional_t<Integer<T>, T, SignedLike<T>>>;
  const Ranks<T> ranks(floats);
  const auto kernel = greatest ? &LANEWISE_DISPATCH(extreme_key<T, true>)
                               : &LANEWISE_DISPATCH(extreme_key<T, false>);
  auto best = greatest ? Limits::min() : Limits::max();
  const bool found = for_each_selected_chunk<T>(
      values, [&](const SelectedBlocks& chunk) { best = kernel(chunk, ranks.origin(), best); });
  if constexpr (Integer<T>) {
    store(out, 0, best);
  } else {
    store(out, 0, ranks.value_at(static_cast<UnsignedLike<T>>(best) ^ Ranks<T>::kSignBit));
  }
  return found;
}

// A new extreme soon becomes rare, so one well-predicted branch per row beats sorting words into
// lanes for the types that are wider than a lane.
template <FixedWidth T>
bool extreme_of(const SelectedValues& values, bool greatest, FloatOrder floats, void* out)
  requires(!Narrow<T>)
{
  bool found = false;
  T best{};
  for_each_word(values.length, [&](size_t start, size_t count) {
    for_each_set_bit(selected_word(values, start, count), [&](size_t bit) {
      const auto value = load<T>(values.data, start + bit);
      if (!found || compare_values(value, best, floats) == (greatest ? 1 : -1)) [[unlikely]] {
        best = value;
      }
      found = true;
    });
  });
  store(out, 0, best);
  return found;
}

}  // namespace

span::Result<bool> sum(const SelectedValues& values, void* out) {
  return visit<NumberTypes>(values.type, [&]<class T>() { return sum_of<T>(values, out); });
}

bool extreme(const SelectedValues& values, bool greatest, FloatOrder floats, void* out) {
  return visit(values.type,
               [&]<class T>() { return extreme_of<T>(values, greatest, floats, out); });
}

}  // namespace lanewise::detail
#endif
