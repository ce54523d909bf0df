// Every comparison of fixed-width values, from a few loops: equal, less, and in a range of ranks.
#include "lanewise/span/compare.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/holds.h"
#include "lanewise/span/boolean.h"
#include "span/fetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/compare.cc"
#include <hwy/foreach_target.h>

#include "span/order_key-inl.h"
#include "span/predicate-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// True for the rows whose straightened bits lie further than `width` below `end`, wrapping.
template <Narrow T>
void outside_range(const uint8_t* values, UnsignedLike<T> end, UnsignedLike<T> width,
                   const WordSink& sink) {
  const Key<T> last = splat<SignedLike<T>>(end ^ Ranks<T>::kSignBit);
  const Key<T> limit = splat<SignedLike<T>>(width ^ Ranks<T>::kSignBit);
  test_rows(KeyTag<T>(), sink, [&](size_t row) LANEWISE_LAMBDA {
    const Key<T> bits =
        Float<T> ? load_bits<T>(values, row) : load_operand(KeyTag<T>(), values, row);
    return hn::Gt(hn::Sub(last, straighten<T>(bits)), limit);
  });
}

// Beside a number, the instructions have SQL's order: no NaN is less or equal.
template <Number T, CompareOp kOp>
void compare_with_number(const uint8_t* values, T number, const WordSink& sink) {
  test_rows(Tag<T>(), sink, [&](size_t row) LANEWISE_LAMBDA {
    const Vec<T> v = load_operand(Tag<T>(), values, row);
    if constexpr (kOp == CompareOp::kEq) return hn::Eq(splat<T>(number), v);
    return kOp == CompareOp::kLt ? hn::Gt(splat<T>(number), v) : hn::Ge(splat<T>(number), v);
  });
}

template <std::floating_point T>
void between_numbers(const uint8_t* values, T low, T high, const WordSink& sink) {
  test_rows(Tag<T>(), sink, [&](size_t row) LANEWISE_LAMBDA {
    const Vec<T> v = load_vector(Tag<T>(), values, row);
    return hn::And(hn::Ge(v, splat<T>(low)), hn::Le(v, splat<T>(high)));
  });
}

template <std::floating_point T>
HWY_INLINE Mask<T> are_equal_or_nans(Vec<T> a, Vec<T> b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  // One instruction makes all NaNs one and both zeros one, after which bits can be compared. Its
  // table has a digit for each kind of value: quiet NaN, signalling NaN, zero, then five others.
  const auto table = splat<SignedLike<T>>(0x1111'1833).raw;
  const auto canonical = [&](Vec<T> v) LANEWISE_LAMBDA {
    if constexpr (sizeof(T) == 8) {
      return as<SignedLike<T>>(Vec<T>{_mm512_fixupimm_pd(v.raw, v.raw, table, 0)});
    } else {
      return as<SignedLike<T>>(Vec<T>{_mm512_fixupimm_ps(v.raw, v.raw, table, 0)});
    }
  };
  return hn::RebindMask(Tag<T>(), hn::Eq(canonical(a), canonical(b)));
#else
  return hn::Or(hn::Eq(a, b), hn::And(hn::IsNaN(a), hn::IsNaN(b)));
#endif
}

/// For each of a vector of pairs of values, a lane that is zero if their `kWords` words are equal.
template <size_t kWords>
HWY_INLINE Vec<int64_t> differences(const uint8_t* left, const uint8_t* right) {
  const Tag<int64_t> d;
  if constexpr (kWords == 1) {
    return pinned(hn::Xor(load_operand(d, left), load_operand(d, right)));
  } else {
    const size_t half = hn::Lanes(d) * kWords / 2 * sizeof(int64_t);
    Vec<int64_t> even = differences<kWords / 2>(left, right);
    Vec<int64_t> odd = differences<kWords / 2>(left + half, right + half);
    split(even, odd, even, odd);
    return hn::Or(even, odd);
  }
}

template <FixedWidth T, FloatOrder kFloats, bool kLess>
void compare_pairs(const std::array<BlockInput, 2>& blocks, const WordSink& sink) {
  // A scalar of a narrow type never comes here, which spares masking the offsets.
  const BlockInput left{blocks[0].data, Narrow<T> ? SIZE_MAX : blocks[0].offset_mask};
  const BlockInput right{blocks[1].data, Narrow<T> ? SIZE_MAX : blocks[1].offset_mask};
  if constexpr (std::floating_point<T> && kFloats == FloatOrder::kSql) {
    // The instructions have SQL's order already, but for NaNs.
    return test_rows(Tag<T>(), sink, [&](size_t row) LANEWISE_LAMBDA {
      const Vec<T> a = load_vector(Tag<T>(), left.at(row * sizeof(T)));
      const Vec<T> b = load_vector(Tag<T>(), right.at(row * sizeof(T)));
      if constexpr (kLess) return hn::AndNot(hn::Ge(a, b), hn::Eq(a, a));
      return are_equal_or_nans<T>(a, b);
    });
  }
  const KeyTag<T> d;
  test_rows(d, sink, [&](size_t row) LANEWISE_LAMBDA {
    // A block of the widest values has more loads than the CPU's prefetcher follows.
    for (size_t line = 0; sizeof(T) > 16 && line < hn::Lanes(d) * sizeof(T); line += kLineBytes) {
      fetch_after(left.at(row * sizeof(T) + line));
      fetch_after(right.at(row * sizeof(T) + line));
    }
    if constexpr (sizeof(T) > 8 && !kLess) {
      return hn::Eq(differences<sizeof(T) / 8>(left.at(row * sizeof(T)), right.at(row * sizeof(T))),
                    hn::Zero(d));
    }
    return with_order_keys<T, kFloats>(left.at(row * sizeof(T)), [&](auto... a) LANEWISE_LAMBDA {
      return with_order_keys<T, kFloats>(right.at(row * sizeof(T)), [&](auto... b) LANEWISE_LAMBDA {
        auto less = hn::MaskFalse(d);
        auto equal = hn::Not(less);
        ((less = hn::Or(less, hn::And(equal, hn::Lt(a, b))), equal = hn::And(equal, hn::Eq(a, b))),
         ...);
        return kLess ? less : equal;
      });
    });
  });
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

using enum CompareOp;

/// Runs `kernel(values, bounds..., words)` on all rows.
template <Narrow T, class Kernel, class... Bounds>
void test_column(const void* values, bool negate, const BitSink& sink, Kernel kernel,
                 Bounds... bounds) {
  const auto test = [=](std::array<BlockInput, 1> blocks, const WordSink& words) {
    kernel(blocks[0].data, bounds..., words);
  };
  run_predicate<sizeof(T)>(test, sink, negate, sizeof(T), Input(values, false));
}

/// Tests `first <= rank <= last`, or with `negate` the opposite.
template <Narrow T>
void in_ranks(const void* values, Ranks<T> ranks, UnsignedLike<T> first, UnsignedLike<T> last,
              bool negate, const BitSink& sink) {
  // The ranks carry the sign, so integers of one width share a loop.
  using Lanes = std::conditional_t<Float<T>, T, SignedLike<T>>;
  const auto kernel = &LANEWISE_DISPATCH(outside_range<Lanes>);
  const auto end = static_cast<UnsignedLike<T>>(last + ranks.origin());
  const auto width = static_cast<UnsignedLike<T>>(last - first);
  test_column<T>(values, !negate, sink, kernel, end, width);
}

/// By one instruction a vector. In an order, an integer `number` is not the greatest.
template <Number T>
void compare_with_number(const void* values, CompareOp op, T number, const BitSink& sink) {
  auto* kernel = is_equality(op) ? &LANEWISE_DISPATCH(compare_with_number<T, kEq>)
                                 : &LANEWISE_DISPATCH(compare_with_number<T, kLt>);
  if (op == kLtEq || op == kGt) {
    if constexpr (Integer<T>) {
      ++number;
    } else {
      kernel = &LANEWISE_DISPATCH(compare_with_number<T, kLtEq>);
    }
  }
  test_column<T>(values, op == kNeq || op == kGtEq || op == kGt, sink, kernel, number);
}

template <Narrow T>
void compare_with_scalar(const void* values, CompareOp op, T scalar, FloatOrder floats,
                         const BitSink& sink) {
  if constexpr (std::floating_point<T>) {
    if (floats == FloatOrder::kSql && !std::isnan(scalar)) {
      return compare_with_number(values, op, scalar, sink);
    }
  } else if constexpr (Integer<T>) {
    if (is_equality(op) || (std::is_signed_v<T> && scalar < std::numeric_limits<T>::max())) {
      return compare_with_number(values, op, static_cast<SignedLike<T>>(scalar), sink);
    }
  }
  const Ranks<T> ranks(floats);
  const bool from_least = op == kLtEq || op == kGt;
  const bool to_greatest = op == kGtEq || op == kLt;
  in_ranks<T>(values, ranks, from_least ? 0 : ranks.first(scalar),
              to_greatest ? Ranks<T>::kLast : ranks.last(scalar),
              op == kNeq || op == kGt || op == kLt, sink);
}

using PairKernel = void (*)(const std::array<BlockInput, 2>&, const WordSink&);

template <FixedWidth T, bool kLess>
PairKernel pair_kernel(FloatOrder floats) {
  if constexpr (Float<T>) {
    if (floats == FloatOrder::kSql) {
      return &LANEWISE_DISPATCH(compare_pairs<T, FloatOrder::kSql, kLess>);
    }
  }
  // Otherwise equal values have equal bits.
  using Lanes = std::conditional_t<!kLess && sizeof(T) <= 8, SignedLike<T>, T>;
  return &LANEWISE_DISPATCH(compare_pairs<Lanes, FloatOrder::kTotal, kLess>);
}

void compare_pairs(ValueType type, Input left, CompareOp op, Input right, FloatOrder floats,
                   const BitSink& sink) {
  if (op == kGt || op == kLtEq) std::swap(left, right);
  const PairKernel kernel = visit(type, [&]<class T>() {
    return op == kEq || op == kNeq ? pair_kernel<T, false>(floats) : pair_kernel<T, true>(floats);
  });
  run_predicate<sizeof(Int256)>(kernel, sink, op == kNeq || op == kLtEq || op == kGtEq,
                                width_of(type), left, right);
}

[[gnu::noinline]] void compare_scalars(ValueType type, Input left, CompareOp op, Input right,
                                       FloatOrder floats, const BitSink& sink) {
  uint8_t holds = 0;
  compare_pairs(type, {left.data, false}, op, {right.data, false}, floats, {{&holds, 0, 1}});
  if (holds == 0 || !sink.narrows) span::fill_bits(sink.bits, holds != 0);
}

}  // namespace

void compare(ValueType type, Input left, CompareOp op, Input right, FloatOrder floats,
             const BitSink& sink) {
  if (type == ValueType::kDayTime && (op == kEq || op == kNeq)) type = ValueType::kInt64;
  if ((!left.is_scalar && !right.is_scalar) || !is_narrow(type)) {
    compare_pairs(type, left, op, right, floats, sink);
    return;
  }
  if (left.is_scalar && right.is_scalar) [[unlikely]] {
    return compare_scalars(type, left, op, right, floats, sink);
  }
  if (left.is_scalar) {
    std::swap(left, right);
    op = mirrored(op);
  }
  visit<NarrowTypes>(type, [&]<class T>() {
    compare_with_scalar(left.data, op, load<T>(right.data), floats, sink);
  });
}

void between(ValueType type, const void* values, const void* low, const void* high,
             FloatOrder floats, const BitSink& sink) {
  if (!is_narrow(type)) {
    compare_pairs(type, {values, false}, kGtEq, {low, true}, floats, sink);
    compare_pairs(type, {values, false}, kLtEq, {high, true}, floats, {sink.bits, true});
    return;
  }
  visit<NarrowTypes>(type, [&]<class T>() {
    if constexpr (std::floating_point<T>) {
      if (floats == FloatOrder::kSql && load<T>(low) <= load<T>(high)) {
        return test_column<T>(values, false, sink, &LANEWISE_DISPATCH(between_numbers<T>),
                              load<T>(low), load<T>(high));
      }
    }
    const Ranks<T> ranks(floats);
    const auto first = ranks.first(load<T>(low));
    const auto last = ranks.last(load<T>(high));
    if (first <= last) {
      in_ranks<T>(values, ranks, first, last, false, sink);
    } else {
      span::fill_bits(sink.bits, false);
    }
  });
}

}  // namespace lanewise::detail
#endif
