// A bitonic sorting network: no branch and no scatter, and the same time on any input.
//
// Two ascending runs merge in a mirror stage, which orders each item with its mirror image in the
// other run, and then in halving stages, which order items a quarter, an eighth and so on apart.
// Each lane holds a column of consecutive items, so all but six stages order whole vectors and move
// nothing between lanes. The columns are turned into rows at the end.
#include <array>
#include <bit>

#include "span/sort/passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/sort/network.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

using Words = Vec<uint64_t>;
constexpr Tag<uint64_t> kWords;
constexpr size_t kLanes = hn::MaxLanes(kWords);

template <size_t kCount>
using Vectors = std::array<Words, kCount>;

/// A block fills half of the registers.
constexpr size_t kBlockVectors = 16;
constexpr size_t kBlockItems = kBlockVectors * kLanes;
static_assert(kBlockItems == kLeastNetworkItems);
using Block = Vectors<kBlockVectors>;

template <size_t kCount, class Step>
HWY_INLINE void unrolled(Step step) {
  HWY_UNROLL(16)
  for (size_t i = 0; i < kCount; ++i) step(i);
}

/// Runs `step(vectors)` on the `kCount` vectors at `place(0)`, `place(1)` and so on.
template <size_t kCount, class Place, class Step>
HWY_INLINE void in_registers(Place place, Step step) {
  Vectors<kCount> v;
  unrolled<kCount>([&](size_t i) LANEWISE_LAMBDA { v[i] = load_vector(kWords, place(i)); });
  step(v);
  unrolled<kCount>([&](size_t i) LANEWISE_LAMBDA { store_vector(kWords, v[i], place(i)); });
}

// An XOR can run on more ports than a second comparison.
HWY_INLINE void order(Words& low, Words& high) {
  const Words least = hn::Min(low, high);
  high = hn::Xor3(high, low, least);
  low = least;
}

/// The stages between vectors from `kApart` apart down to `kLeast`. With `kMirror` the first of
/// them is a mirror stage.
template <size_t kApart, bool kMirror, size_t kCount, size_t kLeast = 1>
HWY_INLINE void merge_vectors(Vectors<kCount>& v) {
  if constexpr (kApart >= kLeast) {
    unrolled<kCount>([&](size_t i) LANEWISE_LAMBDA {
      if ((i & kApart) == 0) order(v[i], v[i ^ (kMirror ? 2 * kApart - 1 : kApart)]);
    });
    merge_vectors<kApart / 2, false, kCount, kLeast>(v);
  }
}

/// The halving stages within each of `parts` parts of `count` blocks.
void halve_parts(uint64_t* work, size_t parts, size_t count);

/// Runs `step(vectors)` on a vector of each of `kParts` equal parts of `count` blocks, until all
/// are done. Parts whose numbers have the bit `kBackwards` are taken from their end.
template <size_t kParts, size_t kBackwards, class Step>
HWY_INLINE void across_parts(uint64_t* work, size_t count, Step step) {
  const size_t size = count * kBlockItems / kParts;
  for (size_t i = 0; i < size; i += kLanes) {
    const auto place = [&](size_t part) LANEWISE_LAMBDA {
      return work + part * size + ((part & kBackwards) != 0 ? size - kLanes - i : i);
    };
    in_registers<kParts>(place, step);
  }
}

template <size_t kParts, bool kMirror>
HWY_NOINLINE void merge_parts(uint64_t* work, size_t count) {
  // With parts of one block, every address is a constant away.
  across_parts<kParts, kMirror ? kParts / 2 : 0>(work, kParts == 8 ? count : kParts,
                                                 merge_vectors<kParts / 2, kMirror, kParts>);
  halve_parts(work, kParts, count / kParts);
}

// More than eight long parts would not fit one set of the L1 cache.
template <bool kMirror>
HWY_INLINE void merge_blocks(uint64_t* work, size_t count) {
  if (count == 2) return merge_parts<2, kMirror>(work, count);
  if (count == 4) return merge_parts<4, kMirror>(work, count);
  if (count == 16) return merge_parts<16, kMirror>(work, count);
  merge_parts<8, kMirror>(work, count);
}

HWY_NOINLINE void halve_parts(uint64_t* work, size_t parts, size_t count) {
  for (; parts > 0; --parts, work += count * kBlockItems) {
    if (count > 1) {
      merge_blocks<false>(work, count);
    } else {
      across_parts<kBlockVectors, 0>(work, 1,
                                     merge_vectors<kBlockVectors / 2, false, kBlockVectors>);
    }
  }
}

/// Fills `count` blocks with sorted columns of `items`, and then of the greatest value.
void sort_columns(std::span<const uint64_t> items, uint64_t* work, size_t count) {
  if (count > 1) {
    const size_t half = count / 2 * kBlockItems;
    sort_columns(items.first(smaller(half, items.size())), work, count / 2);
    sort_columns(items.subspan(smaller(half, items.size())), work + half, count / 2);
    if (items.size() > half) merge_blocks<true>(work, count);
    return;
  }
  Block v;
  if (items.size() == kBlockItems) {
    unrolled<kBlockVectors>(
        [&](size_t i) LANEWISE_LAMBDA { v[i] = load_vector(kWords, items.data(), i * kLanes); });
  } else {
    unrolled<kBlockVectors>([&](size_t i) LANEWISE_LAMBDA {
      const std::span rest = items.subspan(smaller(i * kLanes, items.size()));
      v[i] = hn::LoadNOr(splat<uint64_t>(UINT64_MAX), kWords, rest.data(), rest.size());
    });
  }
  merge_vectors<1, true>(v);
  merge_vectors<2, true>(v);
  merge_vectors<4, true>(v);
  merge_vectors<8, true>(v);
  unrolled<kBlockVectors>([&](size_t i)
                              LANEWISE_LAMBDA { store_vector(kWords, v[i], work, i * kLanes); });
}

/// `v` with the bits `flipped` of each lane's number flipped.
HWY_INLINE Words flip_lanes(Words v, size_t flipped) {
  const Words lanes = hn::Xor(hn::Iota(kWords, 0), splat<uint64_t>(flipped));
  return hn::TableLookupLanes(v, hn::IndicesFromVec(kWords, lanes));
}

/// The lesser of `v` and `other` in the lanes whose number lacks `bit`, the greater in the rest.
HWY_INLINE Words least_or_greatest(Words v, Words other, size_t bit) {
  const Words least = hn::Min(v, other);
  return hn::IfThenElse(hn::TestBit(hn::Iota(kWords, 0), splat<uint64_t>(bit)),
                        hn::Xor3(least, v, other), least);
}

/// Merges runs of `kApart` columns in pairs. The pass between lanes also does the halving stages
/// between `kParts` parts.
template <size_t kApart, size_t kParts>
HWY_INLINE void merge_columns(uint64_t* work, size_t count) {
  constexpr size_t kCount = 2 * kParts;
  across_parts<kCount, 1>(work, count, [](Vectors<kCount>& v) LANEWISE_LAMBDA {
    unrolled<kCount / 2>([&](size_t i) LANEWISE_LAMBDA {
      const Words image = flip_lanes(v[kCount - 1 - i], 2 * kApart - 1);
      const Words kept = least_or_greatest(v[i], image, kApart);
      v[kCount - 1 - i] = flip_lanes(hn::Xor3(v[i], image, kept), 2 * kApart - 1);
      v[i] = kept;
    });
    HWY_UNROLL(2)
    for (size_t apart = kApart / 2; apart > 0; apart /= 2) {
      unrolled<kCount>([&](size_t i) LANEWISE_LAMBDA {
        v[i] = least_or_greatest(v[i], flip_lanes(v[i], apart), apart);
      });
    }
    merge_vectors<kParts, false, kCount, 2>(v);
  });
  halve_parts(work, kParts, count / kParts);
  if constexpr (2 * kApart < kLanes) merge_columns<2 * kApart, kParts>(work, count);
}

/// Writes one column after another, as far as `out` goes.
void write_columns(const uint64_t* work, size_t count, std::span<uint64_t> out) {
  const size_t height = count * kBlockVectors;
  for (size_t row = 0; row < height; row += kLanes) {
    Vectors<kLanes> v;
    unrolled<kLanes>([&](size_t i)
                         LANEWISE_LAMBDA { v[i] = load_vector(kWords, work, (row + i) * kLanes); });
    // Each round moves one bit of an item's position from its lane's number to its vector's.
    unrolled<std::countr_zero(kLanes)>([&](size_t /*round*/) LANEWISE_LAMBDA {
      Vectors<kLanes> split;
      unrolled<kLanes / 2>([&](size_t i) LANEWISE_LAMBDA {
        split[i] = hn::ConcatEven(kWords, v[2 * i + 1], v[2 * i]);
        split[i + kLanes / 2] = hn::ConcatOdd(kWords, v[2 * i + 1], v[2 * i]);
      });
      unrolled<kLanes>([&](size_t i) LANEWISE_LAMBDA { v[i] = split[i]; });
    });
    unrolled<kLanes>([&](size_t column) LANEWISE_LAMBDA {
      const size_t start = column * height + row;
      if (start + kLanes <= out.size()) [[likely]] {
        store_vector(kWords, v[column], &out[start]);
      } else if (start < out.size()) {
        hn::StoreN(v[column], kWords, &out[start], out.size() - start);
      }
    });
  }
}

bool has_network() { return true; }

void sort_by_network(std::span<uint64_t> items, uint64_t* work) {
  const size_t count = network_words(items.size()) / kBlockItems;
  sort_columns(items, work, count);
  count >= 4 ? merge_columns<1, 4>(work, count) : merge_columns<1, 1>(work, count);
  write_columns(work, count, items);
}

#else

// With fewer or narrower registers than AVX-512 has, radix passes are quicker.
bool has_network() { return false; }
void sort_by_network(std::span<uint64_t> /*items*/, uint64_t* /*work*/) {}

#endif

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

bool has_network() { return LANEWISE_DISPATCH(has_network)(); }

void sort_by_network(std::span<uint64_t> items, uint64_t* work) {
  LANEWISE_DISPATCH(sort_by_network)(items, work);
}

}  // namespace lanewise::detail
#endif
