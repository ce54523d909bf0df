// The order of fixed-width values, a vector at a time: `base/value_order.h` is the definition.

#if defined(LANEWISE_SPAN_ORDER_KEY_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_ORDER_KEY_INL_H_
#undef LANEWISE_SPAN_ORDER_KEY_INL_H_
#else
#define LANEWISE_SPAN_ORDER_KEY_INL_H_
#endif

#include <limits>

#include "base/value_order.h"
#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// Signed lanes as wide as `T`.
template <class T>
using Key = Vec<SignedLike<T>>;

template <class T>
HWY_INLINE Key<T> load_bits(const void* data, size_t index = 0) {
  return load_vector(Tag<SignedLike<T>>(), data, index);
}

template <class T>
HWY_INLINE Key<T> sign_bit() {
  return splat<SignedLike<T>>(std::numeric_limits<SignedLike<T>>::min());
}

/// The vector form of `detail::straighten`.
template <Narrow T>
HWY_INLINE Key<T> straighten(Key<T> bits) {
  if constexpr (Float<T>) {
    return hn::Xor(bits, hn::AndNot(sign_bit<T>(), hn::BroadcastSignBit(bits)));
  } else {
    return bits;
  }
}

/// Signed keys that order as the ranks from `origin` do.
template <Narrow T>
HWY_INLINE Key<T> rank_key(Key<T> bits, UnsignedLike<T> origin) {
  return hn::Sub(straighten<T>(bits), splat<SignedLike<T>>(origin ^ Ranks<T>::kSignBit));
}

/// Signed keys that are equal and less exactly where the values are.
template <Narrow T, FloatOrder kFloats>
HWY_INLINE Key<T> order_key(Key<T> bits) {
  if constexpr (Float<T> && kFloats == FloatOrder::kSql) {
    const Key<T> infinity = splat<SignedLike<T>>(kInfinityBits<T>);
    const Key<T> size = hn::AndNot(sign_bit<T>(), bits);
    return hn::IfThenElse(hn::Gt(size, infinity), hn::Not(sign_bit<T>()),
                          hn::IfNegativeThenElse(bits, hn::Neg(size), size));
  } else if constexpr (std::is_unsigned_v<T>) {
    return hn::Xor(bits, sign_bit<T>());
  } else {
    return straighten<T>(bits);
  }
}

/// Two int32 fields as one key in which the first counts most.
HWY_INLINE Vec<int64_t> pair_key(Vec<int64_t> fields) {
  return hn::Xor(as<int64_t>(hn::RotateRight<32>(as<uint64_t>(fields))),
                 splat<int64_t>(0x80000000));
}

/// Splits the words of two vectors into those at even and at odd positions.
HWY_INLINE void split(Vec<int64_t> low, Vec<int64_t> high, Vec<int64_t>& even, Vec<int64_t>& odd) {
#if HWY_TARGET == HWY_SCALAR
  even = low;
  odd = high;
#else
  even = hn::ConcatEven(Tag<int64_t>(), high, low);
  odd = hn::ConcatOdd(Tag<int64_t>(), high, low);
#endif
}

/// The same for the two vectors at `data`, loaded in the order that the CPU's prefetcher expects.
HWY_INLINE void load_split(const void* data, Vec<int64_t>& even, Vec<int64_t>& odd) {
  const Tag<int64_t> d;
  const Vec<int64_t> low = pinned(load_vector(d, data));
  split(low, pinned(load_vector(d, data, hn::Lanes(d))), even, odd);
}

/// The first two words of each of a vector of values of `kWidth` bytes. On AVX2, loads put them in
/// the right half of a vector, since moving them there is slow.
template <size_t kWidth>
HWY_INLINE void load_words(const uint8_t* data, Vec<int64_t>& first, Vec<int64_t>& second) {
#if HWY_TARGET == HWY_AVX2
  const Tag<int64_t> d;
  const auto pair = [&](size_t row) LANEWISE_LAMBDA {
    return load_operand(hn::Half<Tag<int64_t>>(), data + row * kWidth);
  };
  const auto row0 = pinned(pair(0));
  const auto row1 = pinned(pair(1));
  const Vec<int64_t> even = hn::Combine(d, pair(2), row0);
  const Vec<int64_t> odd = hn::Combine(d, pair(3), row1);
  first = hn::InterleaveLower(d, even, odd);
  second = hn::InterleaveUpper(d, even, odd);
#else
  static_assert(kWidth == 16);
  load_split(data, first, second);
#endif
}

HWY_INLINE void load_words(const uint8_t* data, Vec<int64_t>& w0, Vec<int64_t>& w1,
                           Vec<int64_t>& w2, Vec<int64_t>& w3) {
#if HWY_TARGET == HWY_AVX2
  load_words<32>(data, w0, w1);
  load_words<32>(data + 16, w2, w3);
#else
  Vec<int64_t> even;
  Vec<int64_t> odd;
  load_split(data, w0, w1);
  load_split(data + 2 * hn::Lanes(Tag<int64_t>()) * sizeof(int64_t), even, odd);
  split(w0, even, w0, w2);
  split(w1, odd, w1, w3);
#endif
}

/// The lanes of the keys of `T`.
template <class T>
using KeyTag = Tag<SignedLike<T>>;

/// Returns `use(keys...)` for a vector of values at `data`. Their order is the lexicographic order
/// of these signed keys: one key for most types, and one for each word of the wide ones.
template <FixedWidth T, FloatOrder kFloats, class Use>
HWY_INLINE auto with_order_keys(const uint8_t* data, Use use) {
  if constexpr (Narrow<T>) {
    return use(order_key<T, kFloats>(load_bits<T>(data)));
  } else if constexpr (std::same_as<T, DayTime>) {
    return use(pair_key(load_bits<T>(data)));
  } else {
    const auto low_word = [](Vec<int64_t> v) LANEWISE_LAMBDA { return hn::Xor(v, sign_bit<T>()); };
    Vec<int64_t> w0;
    Vec<int64_t> w1;
    if constexpr (sizeof(T) == 16) {
      load_words<16>(data, w0, w1);
      return std::same_as<T, MonthDayNano> ? use(pair_key(w0), w1) : use(w1, low_word(w0));
    } else {
      Vec<int64_t> w2;
      Vec<int64_t> w3;
      load_words(data, w0, w1, w2, w3);
      return use(w3, low_word(w2), low_word(w1), low_word(w0));
    }
  }
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
