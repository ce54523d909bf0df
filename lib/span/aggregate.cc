// Sums, minima and maxima.
#include "lanewise/span/aggregate.h"

#include <array>
#include <limits>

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
HWY_INLINE void for_each_selected(D d, SelectedBlocks chunk, Step step) {
  using V = hn::Vec<D>;
  for (size_t block = 0; block < chunk.blocks; ++block) {
    const uint8_t* values = chunk.values + block * kBlockRows * kWidth;
    if (chunk.words == nullptr) {
      for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
        step(values, lane, [](V v, V /*other*/) LANEWISE_LAMBDA { return v; });
      });
    } else if (const uint64_t word = chunk.words[block]; word != 0) {
      for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
        step(values, lane, [&](V v, V other) LANEWISE_LAMBDA {
          return hn::IfThenElse(mask_of(d, word >> lane), v, other);
        });
      });
    }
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

// Row i is added to partial sum i % 64, whatever the vector's width.
template <class T>
void sum_floats(const SelectedBlocks& chunk, std::array<double, kBlockRows>& partial_sums) {
  const Tag<double> d;
  alignas(64) std::array<double, kBlockRows> sums = partial_sums;  // Local, to live in registers.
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
  partial_sums = sums;
}

/// The least of the selected rows' ranks from `origin`, each XORed with `flip`.
template <Narrow T>
UnsignedLike<T> least_rank(const SelectedBlocks& chunk, UnsignedLike<T> origin,
                           UnsignedLike<T> flip) {
  using Signed = SignedLike<T>;
  const KeyTag<T> d;
  const Key<T> top = hn::Not(sign_bit<T>());
  // Two running minima take turns, so that neither waits for the other's latency.
  Key<T> least = top;
  Key<T> other = top;
  for_each_selected<sizeof(T)>(
      d, chunk, [&](const uint8_t* values, size_t lane, auto keep) LANEWISE_LAMBDA {
        const Key<T> key =
            hn::Xor(rank_key<T>(load_bits<T>(values, lane), origin), splat<Signed>(flip));
        const Key<T> next = keep(hn::Min(other, key), other);
        other = least;
        least = next;
      });
  return static_cast<UnsignedLike<T>>(hn::ReduceMin(d, hn::Min(least, other))) ^ Ranks<T>::kSignBit;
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
  const bool found = for_each_selected_chunk(values, [&](const SelectedBlocks& chunk) {
    total += LANEWISE_DISPATCH(sum_integers<T>)(chunk);
  });
  if (total != static_cast<SumOf<T>>(total)) return fault(ErrorCode::kOverflow);
  store(out, 0, static_cast<SumOf<T>>(total));
  return found;
}

template <std::floating_point T>
span::Result<bool> sum_of(const SelectedValues& values, void* out) {
  std::array<double, kBlockRows> sums{};
  const bool found = for_each_selected_chunk(
      values, [&](const SelectedBlocks& chunk) { LANEWISE_DISPATCH(sum_floats<T>)(chunk, sums); });
  HWY_UNROLL(6)
  for (size_t half = sums.size() / 2; half > 0; half /= 2) {
    HWY_UNROLL(32)
    for (size_t i = 0; i < half; ++i) sums[i] += sums[i + half];
  }
  store(out, 0, sums[0]);
  return found;
}

template <Narrow T>
bool extreme_of(const SelectedValues& values, bool greatest, FloatOrder floats, void* out) {
  using Rank = UnsignedLike<T>;
  using Lanes = std::conditional_t<Float<T>, T, SignedLike<T>>;
  const Ranks<T> ranks(floats);
  const Rank flip = greatest ? Ranks<T>::kLast : 0;
  Rank least = Ranks<T>::kLast;
  const bool found = for_each_selected_chunk(values, [&](const SelectedBlocks& chunk) {
    least = std::min(least, LANEWISE_DISPATCH(least_rank<Lanes>)(chunk, ranks.origin(), flip));
  });
  store(out, 0, ranks.value_at(least ^ flip));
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
