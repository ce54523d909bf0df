// What vectors can settle of up to 64 pairs of rows, from their sizes and first bytes.

#if defined(LANEWISE_SPAN_BYTES_SCREEN_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_BYTES_SCREEN_INL_H_
#undef LANEWISE_SPAN_BYTES_SCREEN_INL_H_
#else
#define LANEWISE_SPAN_BYTES_SCREEN_INL_H_
#endif

#include <array>
#include <bit>
#include <concepts>
#include <type_traits>
#include <utility>

#include "span/bytes/keys-inl.h"
#include "span/bytes/rows.h"
#include "span/fetch.h"
#include "span/mask_words-inl.h"
#include "span/order_key-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// A bit for each row. One that is in none of these is equal.
struct Verdicts {
  uint64_t open = 0;
  uint64_t less = 0;
  /// For an equality, all that are unequal.
  uint64_t greater = 0;
};

inline constexpr Verdicts kAllOpen{~uint64_t{0}};

template <class Bytes>
inline constexpr bool kIsRepeated = std::same_as<Bytes, RepeatedBytes>;

/// Whether rows that start like this scalar are best compared with it one by one.
template <class Bytes>
HWY_INLINE bool is_long_scalar(const Bytes& scalar) {
  return !kIsScalar && scalar.size_of(0) > 32;
}

template <class Left, class Right>
HWY_INLINE Verdicts screen_sizes(const Left& left, const Right& right, size_t count) {
  uint64_t same = 0;
  if constexpr (std::same_as<Left, FixedBytes>) {
    same = left.size_of(0) == right.size_of(0) ? ~uint64_t{0} : 0;
    return {same, 0, ~same};
  } else if constexpr (requires { left.offsets; }) {
    using Offset = std::remove_cvref_t<decltype(*left.offsets)>;
    const auto sizes_at = [&]<class Bytes>(const Bytes& bytes, size_t row) LANEWISE_LAMBDA {
      if constexpr (kIsRepeated<Bytes>) {
        size_t size = bytes.text.size();
        if constexpr (requires { left.items; }) size >>= std::countr_zero(left.items.width);
        return splat<Offset>(std::in_range<Offset>(size) ? size : SIZE_MAX);
      } else {
        return hn::Sub(load_bits<Offset>(bytes.offsets, row + 1),
                       load_bits<Offset>(bytes.offsets, row));
      }
    };
    if (count == kWordBits) {
      same = word_where(Tag<Offset>(), [&](size_t row) LANEWISE_LAMBDA {
        return hn::Eq(sizes_at(left, row), sizes_at(right, row));
      });
      return {same, 0, ~same};
    }
  }
  for (size_t row = count; row-- > 0;) {
    same = 2 * same + static_cast<uint64_t>(left.size_of(row) == right.size_of(row));
  }
  return {same, 0, ~same};
}

/// How many leading bytes every pair of a block has, and has equal, as far as there is `room` to
/// tell.
template <class Left, class Right>
HWY_INLINE size_t shared_bytes(const Left& left, const Right& right, size_t room) {
  Vec<uint64_t> sizes = splat<uint64_t>(room);
  for_each_vector(Tag<uint64_t>(), [&](size_t row) LANEWISE_LAMBDA {
    sizes = hn::Min(sizes, hn::Min(sizes_from(left, row), sizes_from(right, row)));
  });
  const size_t most = hn::ReduceMin(Tag<uint64_t>(), sizes);
  const hn::CappedTag<uint8_t, 16> d;
  constexpr uintptr_t kNextBlock = 4096;  // For strings of about a cache line.
  size_t depth = 0;
  for (; depth < most && depth + hn::Lanes(d) <= room; depth += hn::Lanes(d)) {
    auto differences = hn::Zero(d);
    HWY_UNROLL(4)
    for (size_t row = 0; row < kWordBits; ++row) {
      if (depth == 0) fetch_after(left[row].data(), kNextBlock);
      differences = hn::Or(differences, hn::Xor(hn::LoadU(d, bytes_of(left[row].data() + depth)),
                                                hn::LoadU(d, bytes_of(right[row].data() + depth))));
    }
    if (const intptr_t first = hn::FindFirstTrue(d, hn::Ne(differences, hn::Zero(d))); first >= 0) {
      return smaller(depth + static_cast<size_t>(first), most);
    }
  }
  return smaller(depth, most);
}

template <class Left, class Right>
HWY_INLINE Verdicts screen_keys(const Left& left, const Right& right) {
  const size_t room = smaller(locate(left, kWordBits - 1).room, locate(right, kWordBits - 1).room);
  if (room < sizeof(uint64_t)) return kAllOpen;
  // Strings that share a prefix show in a few rows. Against a short scalar, their keys start after
  // it. Two columns are often equal to their ends, which no key would settle.
  uint64_t differences = 0;
  HWY_UNROLL(4)
  for (size_t row = 0; row < kWordBits; row += kWordBits / 4) {
    differences |= load<uint64_t>(left[row].data()) ^ load<uint64_t>(right[row].data());
  }
  if (differences == 0 && (!kIsRepeated<Right> || is_long_scalar(right))) return kAllOpen;
  const size_t depth =
      differences != 0 ? 0 : smaller(shared_bytes(left, right, room), room - sizeof(uint64_t));

  const Tag<uint64_t> d;
  alignas(64) std::array<uint64_t, kWordBits> left_keys;
  [[maybe_unused]] alignas(64) std::array<uint64_t, kWordBits> right_keys;
  write_block_keys(left, depth, kWordBits, 0, left_keys.data());
  if constexpr (!kIsRepeated<Right>)
    write_block_keys(right, depth, kWordBits, 0, right_keys.data());
  const auto rows_where = [&](auto test) LANEWISE_LAMBDA {
    return word_where(d, [&](size_t row) LANEWISE_LAMBDA {
      if constexpr (kIsRepeated<Right>) {
        return test(hn::Load(d, &left_keys[row]),
                    splat<uint64_t>(key_of(load<uint64_t>(right.text.data() + depth),
                                           right.text.size() - depth)));
      } else {
        return test(hn::Load(d, &left_keys[row]), hn::Load(d, &right_keys[row]));
      }
    });
  };
  const uint64_t less = rows_where([](auto a, auto b) LANEWISE_LAMBDA { return hn::Lt(a, b); });
  const uint64_t tied = rows_where([](auto a, auto b) LANEWISE_LAMBDA { return hn::Eq(a, b); });
  return {tied, less, ~(less | tied)};
}

/// The same for fewer rows than a block, a key at a time.
template <class Left>
HWY_INLINE Verdicts screen_few_keys(const Left& left, const RepeatedBytes& right, size_t count) {
  while (count > 0 && locate(left, count - 1).room < sizeof(uint64_t)) --count;
  const uint64_t scalar = key_of(load<uint64_t>(right.text.data()), right.text.size());
  uint64_t less = 0;
  uint64_t greater = 0;
  for (size_t row = count; row-- > 0;) {
    const uint64_t key = key_of(load<uint64_t>(left[row].data()), left.size_of(row));
    less = 2 * less + static_cast<uint64_t>(key < scalar);
    greater = 2 * greater + static_cast<uint64_t>(key > scalar);
  }
  return {~(less | greater), less, greater};
}

/// The rows for which `test(left_head, left_tail, right_head, right_tail)` holds. The head of a
/// view is its size, then four bytes; the tail of a short one has the other eight.
template <class Right, class Test>
HWY_INLINE uint64_t views_where(ViewBytes left, Right right, Test test) {
  // Or GCC saves the vectors of one pass on the stack for the next.
  left.views = opaque(left.views);
  if constexpr (!kIsRepeated<Right>) right.views = opaque(right.views);
  const Tag<int64_t> d;
  const auto read = [&]<class Bytes>(const Bytes& bytes, size_t row, Vec<int64_t>& head,
                                     Vec<int64_t>& tail) LANEWISE_LAMBDA {
    if constexpr (kIsRepeated<Bytes>) {
      head = splat<int64_t>(load<int64_t>(&bytes.view, 0));
      tail = splat<int64_t>(load<int64_t>(&bytes.view, 1));
    } else {
#if HWY_TARGET == HWY_AVX2
      // Within the halves of a vector, which is quicker, but swaps the middle two rows.
      const Vec<int64_t> low = pinned(load_vector(d, bytes.views + row));
      const Vec<int64_t> high = pinned(load_vector(d, bytes.views + row + 2));
      head = hn::InterleaveLower(d, low, high);
      tail = hn::InterleaveUpper(d, low, high);
#else
      load_split(bytes.views + row, head, tail);
#endif
    }
  };
  const uint64_t word = word_where(d, [&](size_t row) LANEWISE_LAMBDA {
    Vec<int64_t> a_head;
    Vec<int64_t> a_tail;
    Vec<int64_t> b_head;
    Vec<int64_t> b_tail;
    read(left, row, a_head, a_tail);
    read(right, row, b_head, b_tail);
    return as_mask<int64_t>(test(as<uint64_t>(a_head), as<uint64_t>(a_tail), as<uint64_t>(b_head),
                                 as<uint64_t>(b_tail)));
  });
  const uint64_t swapped = HWY_TARGET == HWY_AVX2 ? (word ^ word >> 1) & 0x2222'2222'2222'2222 : 0;
  return word ^ 3 * swapped;
}

template <bool kEquality, class Right>
HWY_INLINE Verdicts screen_views(const ViewBytes& left, const Right& right, uint64_t live) {
  using V = Vec<uint64_t>;
  const auto low_half = [](V v) LANEWISE_LAMBDA { return hn::And(v, splat<uint64_t>(UINT32_MAX)); };
  const auto lead = [&](V head) LANEWISE_LAMBDA {
    return kEquality ? head : low_half(hn::ReverseLaneBytes(head));
  };
  const auto where = [&](auto test) LANEWISE_LAMBDA { return views_where(left, right, test); };
  const uint64_t tied =
      where([&](V a, V, V b, V) LANEWISE_LAMBDA { return hn::Eq(lead(a), lead(b)); });
  Verdicts verdicts{tied, 0, ~tied};
  if (!kEquality && tied != ~uint64_t{0}) {
    verdicts.less = where([&](V a, V, V b, V) LANEWISE_LAMBDA { return hn::Lt(lead(a), lead(b)); });
    verdicts.greater &= ~verdicts.less;
  }

  // Settling the short strings here leaves the branch on each row's kind well predicted.
  constexpr int kFewTies = 4;
  if (std::popcount(tied & live) <= kFewTies) return verdicts;
  const uint64_t is_short =
      tied & where([&](V a, V, V b, V) LANEWISE_LAMBDA {
        return hn::Le(hn::Max(low_half(a), low_half(b)), splat<uint64_t>(ByteView::kInlineBytes));
      });
  if (is_short == 0) return verdicts;
  const uint64_t unequal =
      is_short & where([](V a, V x, V b, V y) LANEWISE_LAMBDA {
        return hn::Ne(hn::Or(hn::Xor(a, b), hn::Xor(x, y)), splat<uint64_t>(0));
      });
  // Heads that tie in their prefixes are in the order of their sizes.
  const uint64_t less = kEquality || unequal == 0
                            ? 0
                            : unequal & where([](V a, V x, V b, V y) LANEWISE_LAMBDA {
                                const auto same = hn::Eq(x, y);
                                return hn::Lt(hn::IfThenElse(same, a, hn::ReverseLaneBytes(x)),
                                              hn::IfThenElse(same, b, hn::ReverseLaneBytes(y)));
                              });
  return {tied & ~is_short, verdicts.less | less, verdicts.greater | (unequal & ~less)};
}

/// Of the first `count` rows, of which those in `live` matter. For `kEquality`, the rows that it
/// leaves open have equal sizes.
template <bool kEquality, class Left, class Right>
HWY_INLINE Verdicts screen(const Left& left, const Right& right, size_t count,
                           [[maybe_unused]] uint64_t live) {
  if constexpr (std::same_as<Left, ViewBytes>) {
    if (count == kWordBits) return screen_views<kEquality>(left, right, live);
  }
  if constexpr (kEquality) {
    return screen_sizes(left, right, count);
  } else if constexpr (requires { sizes_from(left, 0); }) {
    // Keys are made for all rows, live or not.
    constexpr int kFewRows = 24;
    if (std::popcount(live) <= kFewRows) return kAllOpen;
    if (count == kWordBits) return screen_keys(left, right);
    if constexpr (kIsRepeated<Right>) return screen_few_keys(left, right, count);
  }
  return kAllOpen;
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
