// The leaves of a comparator for rows of bytes: strings, binaries, and what can be read like them.

#include <concepts>
#include <memory>

#include "compute/order/bytes_order.h"
#include "compute/order/flat_order.h"
#include "compute/order/plain_lists.h"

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
  /// Whether the strings share so much that their ends are read too.
  bool reads_ends;

  bool operator()(const uint32_t* left_rows, const uint32_t* right_rows, size_t count,
                  int8_t* /*out*/) const {
    for (size_t i = 0; is_needed && i < count; ++i) {
      if constexpr (std::same_as<Bytes, ViewBytes>) {
        __builtin_prefetch(left.views + left_rows[i]);
        __builtin_prefetch(right.views + right_rows[i]);
      } else {
        __builtin_prefetch(left[left_rows[i]].data());
        __builtin_prefetch(right[right_rows[i]].data());
        if (!reads_ends) continue;
        __builtin_prefetch(std::to_address(left[left_rows[i]].end()));
        __builtin_prefetch(std::to_address(right[right_rows[i]].end()));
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

/// A number that rises with a list's first item. It is 0 for an empty list, as for the least item.
class FirstItems {
 public:
  explicit FirstItems(const Array& list) : lists_(item_bytes<int32_t>(list)) {}

  /// False for the last few lists, after whose start there is no word to read.
  LANEWISE_INLINE bool read(size_t row, uint64_t& key) const {
    auto [items, room] = locate(lists_, row);
    if (room < sizeof(uint64_t)) [[unlikely]]
      return false;
    key = ((load<uint64_t>(items.data()) * scale_) ^ sign_) & (0 - uint64_t{!items.empty()});
    return true;
  }

 private:
  ItemBytes<int32_t> lists_;
  /// Moves the item to the top of the word.
  uint64_t scale_ = uint64_t{1} << (64 - 8 * lists_.items.width);
  uint64_t sign_ = uint64_t{lists_.items.is_signed} << 63;
};

}  // namespace

OrderPointer make_keyed_string_order(const Leaf& leaf) {
  const auto suits = [](const Array& array) {
    return has_keys_to_strings(array) && slot_width(array.type()) == sizeof(uint32_t) &&
           !array.children()[0].has_validity();
  };
  if (!suits(leaf.left) || !suits(leaf.right)) return nullptr;
  const KeyedBytes a(leaf.left, slots<uint32_t>(leaf.left));
  const KeyedBytes b(leaf.right, slots<uint32_t>(leaf.right));
  return order_by<false>(
      leaf, [a, b](size_t i, size_t j) { return compare_heads(a, i, b, j); },
      [a, b](size_t i, size_t j) { return sign_of_difference(a[i].compare(b[j]), 0); }, OneByOne());
}

OrderPointer make_first_item_order(const Leaf& leaf) {
  if (leaf.left.type().layout() != Layout::kList || !have_plain_order(leaf.left, leaf.right)) {
    return nullptr;
  }
  const auto by_first = [a = FirstItems(leaf.left), b = FirstItems(leaf.right)](size_t i,
                                                                                size_t j) {
    uint64_t x = 0;
    uint64_t y = 0;
    return a.read(i, x) && b.read(j, y) ? sign_of_difference(x, y) : 0;
  };
  return order_by<true>(leaf, by_first, Settled(), OneByOne());
}

OrderPointer make_string_order(const Leaf& leaf) {
  return visit_bytes(leaf.left, [&]<class Left>(Left a) {
    return visit_bytes(leaf.right, [&]<class Right>(Right b) {
      const auto whole = [a, b](size_t i, size_t j) {
        return sign_of_difference(locate(a, i).text.compare(locate(b, j).text), 0);
      };
      if constexpr (std::same_as<Left, Right>) {
        const bool heads_tie = !heads_differ(leaf, a, b);
        const FetchStrings<Left> many{a, b, leaf.left.length() + leaf.right.length() > kCachedRows,
                                      heads_tie};
        if (heads_tie) return order_by<false>(leaf, whole, Settled(), many);
        const auto heads = [a, b](size_t i, size_t j) { return compare_heads(a, i, b, j); };
        return order_by<true>(leaf, heads, whole, many);
      } else {
        return order_by<false>(leaf, whole, Settled(), OneByOne());
      }
    });
  });
}

}  // namespace lanewise::detail
