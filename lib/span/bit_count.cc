// Bitmaps in, a number or a flag out.
#include "lanewise/span/boolean.h"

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

template <bool kNullable>
size_t count_set(const span::BitSpan& bits, const span::BitSpan& validity) {
  const auto count = [&](auto step) LANEWISE_LAMBDA {
    const auto add = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Add(a, b); };
    Words counts;
    read_valid<false>(step, bits, kNullable ? validity : span::BitSpan(),
                      [&](auto... v)
                          LANEWISE_LAMBDA { counts = merge(add, hn::PopulationCount(v)...); });
    return counts;
  };
  Words total = splat<uint64_t>(0);
  size_t at_edges = 0;
  walk_bits(
      bits.offset, bits.length,
      [&](auto step) LANEWISE_LAMBDA {
        total = hn::Add(total, count(step));
        return true;
      },
      [&](PartialVector step) LANEWISE_LAMBDA {
        at_edges += hn::ReduceSum(WordTag(), count(step));
        return true;
      });
  return at_edges + hn::ReduceSum(WordTag(), total);
}

template <bool kValue, bool kNullable>
bool has_bit(const span::BitSpan& bits, const span::BitSpan& validity) {
  const auto has_none = [&](auto step) LANEWISE_LAMBDA {
    const auto either = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Or(a, b); };
    bool none = true;
    read_valid<!kValue>(
        step, bits, kNullable ? validity : span::BitSpan(), [&](auto... v) LANEWISE_LAMBDA {
          none = hn::AllTrue(WordTag(), hn::Eq(merge(either, v...), splat<uint64_t>(0)));
        });
    return none;
  };
  return !walk_bits(bits.offset, bits.length, has_none, has_none);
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
