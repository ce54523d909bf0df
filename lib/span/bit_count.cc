// Bitmaps in, a number or a flag out.
#include "lanewise/span/boolean.h"

#include <bit>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/bit_count.cc"
#include <hwy/foreach_target.h>

#include "span/bit_walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

/// Calls `use(vectors...)` with the bits, flipped if `kFlip`, of the step's valid rows.
template <bool kFlip, class Walk, class Use>
HWY_INLINE void read_valid(Walk step, const span::BitSpan& bits, const span::BitSpan& validity,
                           Use use) {
  step.read(bits, [&](auto... v) LANEWISE_LAMBDA {
    ((v = step.trim(kFlip ? hn::Not(v) : v)), ...);
    if (validity.data == nullptr) {
      use(v...);
    } else {
      step.read(validity, [&](auto... valid) LANEWISE_LAMBDA { use(hn::And(v, valid)...); });
    }
  });
}

/// `op` over all of the vectors.
template <class Op, class... V>
HWY_INLINE Words merge([[maybe_unused]] Op op, Words first, V... rest) {
  ((first = op(first, rest)), ...);
  return first;
}

/// Vectors would take longer to set up for so few bits.
constexpr size_t kFewBits = 2 * kWordBits;

/// How many of their valid rows are set, or with `kFlip` clear.
template <bool kFlip>
HWY_INLINE size_t count_few(const span::BitSpan& bits, const span::BitSpan& validity) {
  const auto valid_word = [&](size_t start, size_t count) LANEWISE_LAMBDA {
    const uint64_t word = read_bits(bits, start, count);
    return (kFlip ? ~word : word) & read_mask(validity, start, count);
  };
  if (bits.length < kWordBits) {
    return bits.length == 0 ? 0 : static_cast<size_t>(std::popcount(valid_word(0, bits.length)));
  }
  const auto first = static_cast<size_t>(std::popcount(valid_word(0, kWordBits)));
  if (bits.length == kWordBits) return first;
  const uint64_t last = valid_word(bits.length - kWordBits, kWordBits) >> (kFewBits - bits.length);
  return first + static_cast<size_t>(std::popcount(last));
}

/// `walk_bits` for a `step` that only reads. Where less than a vector holds all the bits, it does
/// not split them at a byte boundary.
template <bool kNullable, class Step>
HWY_INLINE bool read_all(const span::BitSpan& bits, Step step) {
  return walk_bits<!kNullable>(
      bits.length < 8 * vector_bytes() ? 0 : head_bits(bits.offset, bits.length), bits.length, step,
      [&](Edges edges) LANEWISE_LAMBDA { return edges.walk(bits.length, step); });
}

/// Without a count for each word, those of bytes are added up first and widened once.
using CountLane = std::conditional_t<kIsSseOrAvx2, uint8_t, uint64_t>;

template <class V>
HWY_INLINE Words widened(V counts) {
  if constexpr (kIsSseOrAvx2) {
    return hn::SumsOf8(as<CountLane>(counts));
  } else {
    return counts;
  }
}

template <bool kNullable>
size_t count_set(const span::BitSpan& bits, const span::BitSpan& stored) {
  const span::BitSpan validity = kNullable ? stored : span::BitSpan();
  if (bits.length <= kFewBits) return count_few<false>(bits, validity);
  Words total = splat<uint64_t>(0);
  const auto count = [&](auto step) LANEWISE_LAMBDA {
    const auto add = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Add(a, b); };
    const auto ones = [](Words v) LANEWISE_LAMBDA {
      return as<uint64_t>(hn::PopulationCount(as<CountLane>(v)));
    };
    const auto sum = [&](auto... v)
                         LANEWISE_LAMBDA { total = hn::Add(total, widened(merge(add, v...))); };
    if constexpr (!kNullable && requires { step.read(bits, sum, ones); }) {
      step.read(bits, sum, ones);
    } else {
      read_valid<false>(step, bits, validity, [&](auto... v) LANEWISE_LAMBDA { sum(ones(v)...); });
    }
    return true;
  };
  read_all<kNullable>(bits, count);
  return hn::ReduceSum(WordTag(), total);
}

template <bool kValue, bool kNullable>
bool has_bit(const span::BitSpan& all_bits, const span::BitSpan& stored) {
  const span::BitSpan bits{all_bits.data, all_bits.offset, all_bits.length};  // In registers.
  const span::BitSpan validity = kNullable ? stored : span::BitSpan();
  if (bits.length <= kFewBits) return count_few<!kValue>(bits, validity) != 0;
  const auto has_none = [&](auto step) LANEWISE_LAMBDA {
    const auto either = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Or(a, b); };
    bool none = true;
    read_valid<!kValue>(step, bits, validity, [&](auto... v) LANEWISE_LAMBDA {
      none = hn::AllTrue(WordTag(), hn::Eq(merge(either, v...), splat<uint64_t>(0)));
    });
    return none;
  };
  return !read_all<kNullable>(bits, has_none);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

size_t count_set(const span::BitSpan& bits, const span::BitSpan& validity) {
  if (validity.data == nullptr) return LANEWISE_DISPATCH(count_set<false>)(bits, validity);
  return LANEWISE_DISPATCH(count_set<true>)(bits, validity);
}

bool has_bit(bool value, const span::BitSpan& bits, const span::BitSpan& validity) {
  const auto kernel = [&]<bool kValue>() {
    return validity.data == nullptr ? &LANEWISE_DISPATCH(has_bit<kValue, false>)
                                    : &LANEWISE_DISPATCH(has_bit<kValue, true>);
  };
  return (value ? kernel.operator()<true>() : kernel.operator()<false>())(bits, validity);
}

}  // namespace lanewise::detail

namespace lanewise::span {
namespace {

bool lengths_differ(BitSpan bits, BitSpan validity) {
  return !detail::has_length(detail::OptionalBits{validity}, bits.length);
}

}  // namespace

Result<size_t> true_count(BitSpan bits, BitSpan validity) {
  if (lengths_differ(bits, validity)) return detail::fault(ErrorCode::kLengthMismatch);
  return detail::count_set(bits, validity);
}

Result<bool> any(BitSpan bits, BitSpan validity) {
  if (lengths_differ(bits, validity)) return detail::fault(ErrorCode::kLengthMismatch);
  return detail::has_bit(true, bits, validity);
}

Result<bool> all(BitSpan bits, BitSpan validity) {
  if (lengths_differ(bits, validity)) return detail::fault(ErrorCode::kLengthMismatch);
  return !detail::has_bit(false, bits, validity);
}

}  // namespace lanewise::span
#endif
