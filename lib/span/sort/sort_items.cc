// Sorts items: a few by counting, many by radix, and those between by the network. The first two
// look only at leading bits, and leave small groups of ties to be sorted in the same way.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "span/sort/passes.h"
#include "span/sort/scatter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/sort/sort_items.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

/// Sorting by counting makes n * n / lanes comparisons, which up to here beats the radix tables.
constexpr size_t kVectorsToCount = 16;
constexpr int kPositionBits = 8;

HWY_INLINE Vec<int32_t> plus_one(Vec<int32_t> v, Mask<int32_t> where) {
  if constexpr (kIsSseOrAvx2) return hn::Sub(v, hn::VecFromMask(Tag<int32_t>(), where));
  return hn::Add(v, hn::IfThenElseZero(where, splat<int32_t>(1)));
}

// An item's place is the number of items below it. Their leading bits and their positions fit
// 32-bit lanes, and no two are equal.
PartlySorted sort_by_counting(const uint64_t* items, uint64_t* out, size_t count, int settled,
                              int key_bits) {
  const Tag<int32_t> d;
  const size_t lanes = hn::Lanes(d);
  alignas(64) std::array<int32_t, (1 << kPositionBits) + 2 * hn::MaxLanes(d)> keys;
  alignas(64) std::array<int32_t, keys.size()> places;
  const int bits = std::min(key_bits - settled, 32 - kPositionBits);
  for (size_t i = 0; i < count; ++i) {
    keys[i] = static_cast<int32_t>((items[i] << settled >> (64 - bits) << kPositionBits | i) ^
                                   0x80000000);
  }
  hn::StoreU(hn::Zero(d), d, &keys[count]);
  hn::StoreU(hn::Zero(d), d, &keys[count + lanes]);

  for (size_t first = 0; first < count; first += 2 * lanes) {
    const Vec<int32_t> a = hn::LoadU(d, &keys[first]);
    const Vec<int32_t> b = hn::LoadU(d, &keys[first + lanes]);
    Vec<int32_t> below_a = hn::Zero(d);
    Vec<int32_t> below_b = hn::Zero(d);
    HWY_UNROLL(4)
    for (size_t i = 0; i < count; ++i) {
      const Vec<int32_t> key = hn::Set(d, keys[i]);
      below_a = plus_one(below_a, hn::Gt(a, key));
      below_b = plus_one(below_b, hn::Gt(b, key));
    }
    hn::StoreU(below_a, d, &places[first]);
    hn::StoreU(below_b, d, &places[first + lanes]);
  }
  for (size_t i = 0; i < count; ++i) out[places[i]] = items[i];
  return {out, settled + bits};
}

constexpr int kWidestDigit = 11;

/// One digit of the keys, and how many items have each of its values.
struct Digit {
  int shift;
  size_t size;
  alignas(64) std::array<uint32_t, 1 << kWidestDigit> counts;

  [[nodiscard]] HWY_INLINE size_t of(uint64_t item) const { return (item >> shift) & (size - 1); }

  /// Counts, and returns the chance that two items have the same digit.
  HWY_INLINE float count(std::span<const uint64_t> items) {
    const Tag<float> d;
    const size_t padded = std::max(size, hn::Lanes(d));
    std::fill_n(counts.data(), padded, 0);
    const int by = shift;
    const size_t mask = size - 1;
    HWY_UNROLL(4)
    for (const uint64_t item : items) ++counts[(item >> by) & mask];

    Vec<float> squares = hn::Zero(d);
    for (size_t i = 0; i < padded; i += hn::Lanes(d)) {
      const Vec<float> same = hn::ConvertTo(d, hn::LoadU(Tag<uint32_t>(), &counts[i]));
      squares = hn::MulAdd(same, same, squares);
    }
    const auto n = static_cast<float>(items.size());
    return (hn::ReduceSum(d, squares) - n) / (n * (n - 1));
  }

  HWY_INLINE void scatter(std::span<const uint64_t> items, uint64_t* out) {
    uint32_t start = 0;
    HWY_UNROLL(4)
    for (size_t i = 0; i < size; ++i) start += std::exchange(counts[i], start);
    detail::scatter(
        items.size(), counts.data(),
        [items, by = shift, mask = size - 1](size_t i) { return (items[i] >> by) & mask; },
        [items](size_t i) { return items[i]; }, out);
  }
};

/// Tables must be small beside the input, and a large input's write streams must fit the L1 cache.
constexpr int digit_width(size_t count) {
  return count < 2048 ? 8 : (count <= (1 << 17) ? kWidestDigit : 9);
}

// Takes digits from the top until, by their counts, few ties will be left; then sorts by those from
// the lowest up. Refining a tie costs as much as dozens of rows cost in one more pass.
HWY_NOINLINE PartlySorted sort_by_radix(uint64_t* items, uint64_t* spare, size_t count, int settled,
                                        int key_bits) {
  constexpr float kFewTies = 1.0F / 32;
  std::array<Digit, 5> digits;
  size_t used = 0;
  int bits = settled;
  float previous_chance = 0;
  for (auto ties = static_cast<float>(count);
       ties > kFewTies && bits < key_bits && used < digits.size();) {
    // Two equal digits have smaller tables than a full one and the rest.
    const int left = key_bits - bits;
    const int most = digit_width(count);
    const int width = left > 2 * most ? most : (left > most ? (left + 1) / 2 : left);
    Digit& digit = digits[used];
    digit.shift = 64 - bits - width;
    digit.size = size_t{1} << width;
    const float chance = digit.count({items, count});
    // Two sparse digits that tie equally often suggest few distinct keys, which the first has
    // split.
    const bool is_sparse = chance * static_cast<float>(digit.size) > 8;
    if (is_sparse && std::abs(chance - previous_chance) < chance / 16) break;
    bits += width;
    if (digit.counts[digit.of(items[0])] == count) continue;
    ++used;
    ties *= chance;
    previous_chance = chance;
  }
  while (used > 0) {
    digits[--used].scatter({items, count}, spare);
    std::swap(items, spare);
  }
  return {items, bits};
}

PartlySorted sort_partly(uint64_t* items, uint64_t* spare, size_t count, int settled,
                         int key_bits) {
  static_assert(kVectorsToCount * hn::MaxLanes(Tag<int32_t>()) <= 1 << kPositionBits);
  if (count <= kVectorsToCount * hn::Lanes(Tag<int32_t>())) {
    return sort_by_counting(items, spare, count, settled, key_bits);
  }
  return sort_by_radix(items, spare, count, settled, key_bits);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

uint64_t* sort_items(std::span<uint64_t> items, uint64_t* spare, uint64_t* work, int settled,
                     int key_bits) {
  const size_t count = items.size();
  // Counting is quicker for half a block, and so is radix if one pass will do.
  constexpr int kOnePassBits = 11;
  const bool suits_network = count > kLeastNetworkItems / 2 && count <= kMostNetworkItems &&
                             (key_bits - settled > kOnePassBits || count <= 4 * kLeastNetworkItems);
  if (suits_network && has_network()) {
    sort_by_network(items, work);
    return items.data();
  }

  const PartlySorted done =
      LANEWISE_DISPATCH(sort_partly)(items.data(), spare, count, settled, key_bits);
  // With few distinct keys, the first bits often turn out to have settled the rest.
  if (done.bits == key_bits || is_ascending({done.items, count})) return done.items;
  if (done.items == spare) spare = items.data();
  for_each_tie({done.items, count}, done.bits, [&](size_t first, size_t end) {
    const std::span tied(done.items + first, end - first);
    if (tied.size() == 2) {
      const uint64_t least = std::min(tied[0], tied[1]);
      tied[1] ^= tied[0] ^ least;
      tied[0] = least;
    } else if (!is_ascending(tied) &&
               sort_items(tied, spare + first, work, done.bits, key_bits) != tied.data()) {
      std::copy_n(spare + first, tied.size(), tied.data());
    }
    return true;
  });
  return done.items;
}

}  // namespace lanewise::detail
#endif
