// The leaves of a comparator for strings and binaries.

#include <concepts>

#include "compute/order/bytes_order.h"
#include "compute/order/flat_order.h"

namespace lanewise::detail {
namespace {

/// Up to this many strings of usual sizes fit the L1 cache.
constexpr size_t kCachedRows = 1024;

/// Starts fetching the strings of some pairs: so short a loop has many more cache misses in flight.
/// Views are followed only after a tie, and under a null may point anywhere.
template <class Bytes>
struct FetchStrings {
  static constexpr size_t kMostPairs = 128;

  Bytes left;
  Bytes right;
  bool is_needed;

  bool operator()(const uint32_t* left_rows, const uint32_t* right_rows, size_t count,
                  int8_t* /*out*/) const {
    for (size_t i = 0; is_needed && i < count; ++i) {
      if constexpr (std::same_as<Bytes, ViewBytes>) {
        __builtin_prefetch(left.views + left_rows[i]);
        __builtin_prefetch(right.views + right_rows[i]);
      } else {
        __builtin_prefetch(left[left_rows[i]].data());
        __builtin_prefetch(right[right_rows[i]].data());
      }
    }
    return false;
  }
};

/// Whether a few rows from all over the arrays suggest that heads settle most pairs. Where strings
/// share a prefix, each tie in the heads would be a misprediction that waits for a cache miss.
template <class Bytes>
bool heads_differ(const Leaf& leaf, const Bytes& left, const Bytes& right) {
  constexpr size_t kSamples = 4;
  if (leaf.left.length() < kSamples || leaf.right.length() < kSamples) return true;
  for (size_t i = 0; i < kSamples; ++i) {
    const size_t a = leaf.left.length() / kSamples * i;
    const size_t b = leaf.right.length() / kSamples * (kSamples - 1 - i);
    if (leaf.left.is_valid(a) && leaf.right.is_valid(b) && compare_heads(left, a, right, b) != 0)
      return true;
  }
  return false;
}

}  // namespace

OrderPointer make_string_order(const Leaf& leaf) {
  return visit_bytes(leaf.left, [&]<class Left>(Left a) {
    return visit_bytes(leaf.right, [&]<class Right>(Right b) {
      const auto whole = [a, b](size_t i, size_t j) {
        return sign_of_difference(locate(a, i).text.compare(locate(b, j).text), 0);
      };
      if constexpr (std::same_as<Left, Right>) {
        const FetchStrings<Left> many{a, b, leaf.left.length() + leaf.right.length() > kCachedRows};
        if (!heads_differ(leaf, a, b)) return order_by<false>(leaf, whole, Settled(), many);
        const auto heads = [a, b](size_t i, size_t j) { return compare_heads(a, i, b, j); };
        return order_by<true>(leaf, heads, whole, many);
      } else {
        return order_by<false>(leaf, whole, Settled(), OneByOne());
      }
    });
  });
}

}  // namespace lanewise::detail
