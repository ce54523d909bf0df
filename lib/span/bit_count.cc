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
HWY_INLINE void read_valid(Walk step, span::NullableBits bits, Use use) {
  step.read(bits.values, [&](auto... v) LANEWISE_LAMBDA {
    ((v = step.trim(kFlip ? hn::Not(v) : v)), ...);
    if (bits.validity.data == nullptr) {
      use(v...);
    } else {
      step.read(bits.validity, [&](auto... valid) LANEWISE_LAMBDA { use(hn::And(v, valid)...); });
    }
  });
}

/// `op` over all of the vectors.
template <class Op, class... V>
HWY_INLINE Words merge([[maybe_unused]] Op op, Words first, V... rest) {
  ((first = op(first, rest)), ...);
  return first;
}

size_t count_set(const span::NullableBits& view) {
  const span::NullableBits bits = view;
  const auto add = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Add(a, b); };
  Words total = splat<uint64_t>(0);
  walk_bits(bits.values.offset, bits.values.length, [&](auto step) LANEWISE_LAMBDA {
    read_valid<false>(step, bits, [&](auto... v) LANEWISE_LAMBDA {
      total = hn::Add(total, merge(add, hn::PopulationCount(v)...));
    });
    return true;
  });
  return hn::ReduceSum(WordTag(), total);
}

template <bool kValue>
bool has_bit(const span::NullableBits& view) {
  const span::NullableBits bits = view;
  const auto either = [](Words a, Words b) LANEWISE_LAMBDA { return hn::Or(a, b); };
  return !walk_bits(bits.values.offset, bits.values.length, [&](auto step) LANEWISE_LAMBDA {
    bool none = true;
    read_valid<!kValue>(step, bits, [&](auto... v) LANEWISE_LAMBDA {
      none = hn::AllTrue(WordTag(), hn::Eq(merge(either, v...), splat<uint64_t>(0)));
    });
    return none;
  });
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

size_t count_set(const span::NullableBits& bits) { return LANEWISE_DISPATCH(count_set)(bits); }

template <bool kValue>
bool has_bit(const span::NullableBits& bits) {
  return LANEWISE_DISPATCH(has_bit<kValue>)(bits);
}

bool lengths_differ(span::BitSpan bits, span::BitSpan validity) {
  return !has_length(OptionalBits{validity}, bits.length);
}

}  // namespace
}  // namespace lanewise::detail

namespace lanewise::span {

size_t true_count(BitSpan bits) { return detail::count_set({bits}); }
bool any(BitSpan bits) { return detail::has_bit<true>({bits}); }
bool all(BitSpan bits) { return !detail::has_bit<false>({bits}); }

Result<size_t> true_count(BitSpan bits, BitSpan validity) {
  if (detail::lengths_differ(bits, validity)) return detail::fault(ErrorCode::kLengthMismatch);
  return detail::count_set({bits, validity});
}

Result<bool> any(BitSpan bits, BitSpan validity) {
  if (detail::lengths_differ(bits, validity)) return detail::fault(ErrorCode::kLengthMismatch);
  return detail::has_bit<true>({bits, validity});
}

Result<bool> all(BitSpan bits, BitSpan validity) {
  if (detail::lengths_differ(bits, validity)) return detail::fault(ErrorCode::kLengthMismatch);
  return !detail::has_bit<false>({bits, validity});
}

}  // namespace lanewise::span
#endif
