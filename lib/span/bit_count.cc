// Bitmaps in, a number or a flag out.
#include "lanewise/span/boolean.h"

#include <bit>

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

/// The bits of the valid rows of up to a word, which vectors would take longer to set up for.
template <bool kFlip>
HWY_INLINE uint64_t valid_word(const span::BitSpan& bits, const span::BitSpan& validity) {
  if (bits.length == 0) return 0;
  const uint64_t word = read_bits(bits, 0, bits.length);
  return (kFlip ? ~word : word) & read_mask(validity, 0, bits.length);
}

template <bool kNullable>
size_t count_set(const span::BitSpan& bits, const span::BitSpan& stored) {
  const span::BitSpan validity = kNullable ? stored : span::BitSpan();
  if (bits.length <= kWordBits)
    return static_cast<size_t>(std::popcount(valid_word<false>(bits, validity)));
  Words total = splat<uint64_t>(0);
  const auto count = [&](auto step) LANEWISE_LAMBDA {
    const auto add = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Add(a, b); };
    read_valid<false>(step, bits, validity, [&](auto... v) LANEWISE_LAMBDA {
      total = hn::Add(total, merge(add, hn::PopulationCount(v)...));
    });
    return true;
  };
  walk_bits<false>(bits.offset, bits.length, count,
                   [&](Edges edges) LANEWISE_LAMBDA { return edges.walk(bits.length, count); });
  return hn::ReduceSum(WordTag(), total);
}

template <bool kValue, bool kNullable>
bool has_bit(const span::BitSpan& all_bits, const span::BitSpan& stored) {
  const span::BitSpan bits{all_bits.data, all_bits.offset, all_bits.length};  // In registers.
  const span::BitSpan validity = kNullable ? stored : span::BitSpan();
  if (bits.length <= kWordBits) return valid_word<!kValue>(bits, validity) != 0;
  const auto has_none = [&](auto step) LANEWISE_LAMBDA {
    const auto either = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Or(a, b); };
    bool none = true;
    read_valid<!kValue>(step, bits, validity, [&](auto... v) LANEWISE_LAMBDA {
      none = hn::AllTrue(WordTag(), hn::Eq(merge(either, v...), splat<uint64_t>(0)));
    });
    return none;
  };
  return !walk_bits<false>(bits.offset, bits.length, has_none, [&](Edges edges) LANEWISE_LAMBDA {
    return edges.walk(bits.length, has_none);
  });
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
