// Bitmaps in, bitmap out.
#include "lanewise/span/boolean.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>
#include <utility>

#include "base/small_count.h"
#include "span/bit_folds.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/boolean.cc"
#include <hwy/foreach_target.h>

#include "span/bit_walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// An operation folds its inputs from the left: `first` takes the first, `next` each of the others.
struct KeepFirst {
  static HWY_INLINE Words first(Words words) { return words; }
};
struct And : KeepFirst {
  static HWY_INLINE Words next(Words a, Words b) { return hn::And(a, b); }
  // In three-valued logic, the rows of an input that settle the answer, and the answer from them.
  static HWY_INLINE Words settling(Words v, Words valid) { return hn::AndNot(v, valid); }
  static HWY_INLINE Words answer(Words settled) { return hn::Not(settled); }
};
struct Or : KeepFirst {
  static HWY_INLINE Words next(Words a, Words b) { return hn::Or(a, b); }
  static HWY_INLINE Words settling(Words v, Words valid) { return hn::And(v, valid); }
  static HWY_INLINE Words answer(Words settled) { return settled; }
};
struct Xor : KeepFirst {
  static HWY_INLINE Words next(Words a, Words b) { return hn::Xor(a, b); }
};
struct AndNot : KeepFirst {
  static HWY_INLINE Words next(Words a, Words b) { return hn::AndNot(b, a); }
};
struct Not : And {
  static HWY_INLINE Words first(Words words) { return hn::Not(words); }
};

template <BitOp kOp>
using OpFor = std::tuple_element_t<static_cast<size_t>(kOp), std::tuple<And, Or, Xor, AndNot, Not>>;

template <class Op, class Indices>
struct Step;

template <class Op, size_t... kIndex>
struct Step<Op, std::index_sequence<kIndex...>> {
  template <class Walk, class Inputs>
  static HWY_INLINE void fold(Walk step, const Inputs& inputs, span::MutableBitSpan out,
                              WordsAt<kIndex>... answer) {
    step.read(inputs[0], [&](auto... v) LANEWISE_LAMBDA { ((answer = Op::first(v)), ...); });
    const size_t count = inputs.size();
    HWY_UNROLL(3)
    for (size_t i = 1; i < count; ++i) {
      step.read(inputs[i],
                [&](auto... v) LANEWISE_LAMBDA { ((answer = Op::next(answer, v)), ...); });
    }
    step.write(out, answer...);
  }
  template <class Walk, class Inputs>
  static HWY_INLINE void fold(Walk step, const Inputs& inputs, span::MutableBitSpan out) {
    fold(step, inputs, out, ((void)kIndex, splat<uint64_t>(0))...);
  }

  template <class Walk, class Inputs>
  static HWY_INLINE void kleene(Walk step, const Inputs& inputs, const NullableOutput& out,
                                WordsAt<kIndex>... settled, WordsAt<kIndex>... all_valid,
                                WordsAt<kIndex>... valid) {
    const size_t count = inputs.size();
    HWY_UNROLL(2)
    for (size_t i = 0; i < count; ++i) {
      ((valid = splat<uint64_t>(-1)), ...);
      if (inputs[i].validity.data != nullptr) {
        step.read(inputs[i].validity.subspan(out.first, out.values.length),
                  [&](auto... v) LANEWISE_LAMBDA { ((valid = v), ...); });
      }
      ((all_valid = hn::And(all_valid, valid)), ...);
      step.read(inputs[i].values.subspan(out.first, out.values.length),
                [&](auto... v) LANEWISE_LAMBDA {
                  ((settled = hn::Or(settled, Op::settling(v, valid))), ...);
                });
    }
    step.write(out.values, Op::answer(settled)...);
    step.write(out.validity, hn::Or(all_valid, settled)...);
  }
  template <class Walk, class Inputs>
  static HWY_INLINE void fold(Walk step, const Inputs& inputs, const NullableOutput& out) {
    kleene(step, inputs, out, ((void)kIndex, splat<uint64_t>(0))...,
           ((void)kIndex, splat<uint64_t>(-1))..., ((void)kIndex, splat<uint64_t>(0))...);
  }
};

template <BitOp kOp, class Inputs, class Output>
HWY_INLINE auto fold_step(const Inputs& inputs, const Output& out) {
  return [&]<class Walk>(Walk step) LANEWISE_LAMBDA {
    Step<OpFor<kOp>, typename Walk::Indices>::fold(step, inputs, out);
    return true;
  };
}

// Copies of a known number of views can stay in registers.
HWY_INLINE span::BitSpan copy_of(const span::BitSpan& view) { return {view.data, view.offset}; }
HWY_INLINE span::NullableBits copy_of(const span::NullableBits& view) {
  return {copy_of(view.values), copy_of(view.validity)};
}
template <class View, size_t kCount>
HWY_INLINE auto copy_of(std::span<const View, kCount> views) {
  if constexpr (kCount == std::dynamic_extent) {
    return views;
  } else {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) LANEWISE_LAMBDA {
      return std::array{copy_of(views[kIndex])...};
    }(std::make_index_sequence<kCount>());
  }
}

// Out of line, since preparing for these would take longer than all the vectors of a batch do.
template <BitOp kOp, class View, class Output>
HWY_NOINLINE bool fold_edges(std::span<const View> inputs, const Output& out, Edges edges) {
  return edges.write(values_of(out).length, fold_step<kOp>(inputs, out));
}

template <BitOp kOp, bool kAligned, class View, size_t kCount, class Output>
bool fold(std::span<const View, kCount> inputs, const Output& out) {
  const auto own_inputs = copy_of(inputs);
  const Output own_out = out;
  return walk_bits<kAligned>(
      kAligned ? 0 : head_bits(values_of(out).offset, values_of(out).length), values_of(out).length,
      fold_step<kOp>(own_inputs, own_out),
      [&](Edges edges) LANEWISE_LAMBDA { return fold_edges<kOp, View>(inputs, out, edges); });
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

template <BitOp kOp, class View, size_t kCount, class Output>
LANEWISE_INLINE void run_fold(std::span<const View, kCount> inputs, const Output& out) {
  size_t offsets = values_of(out).offset;
  for (const View& input : inputs) offsets |= offsets_of(input);
  // Any number of inputs is a loop that takes too long for its preparation to show.
  if constexpr (kCount != std::dynamic_extent) {
    if (offsets % 8 == 0) {
      LANEWISE_DISPATCH(fold<kOp, true, View, kCount, Output>)(inputs, out);
      return;
    }
  }
  LANEWISE_DISPATCH(fold<kOp, false, View, kCount, Output>)(inputs, out);
}

template <BitOp kOp, size_t kCount>
span::Status fold(std::span<const span::BitSpan, kCount> inputs, const span::MutableBitSpan& out) {
  for (const span::BitSpan& input : inputs) {
    if (input.length != out.length) return fault(ErrorCode::kLengthMismatch);
  }
  if (inputs.empty()) {
    span::fill_bits(out, kOp == BitOp::kAnd);
  } else {
    run_fold<kOp>(inputs, out);
  }
  return {};
}

// Outputs that reach a byte boundary at different rows cannot be written by one walk. Passing the
// validity through the L1 cache keeps it one pass, and keeps in-place calls right.
template <BitOp kOp>
[[gnu::noinline]] void kleene_through_buffer(std::span<const span::NullableBits> inputs,
                                             span::MutableBitSpan out,
                                             span::MutableBitSpan out_validity) {
  constexpr size_t kChunkBits = 16384;
  std::array<uint8_t, kChunkBits / 8 + 1> buffer{};
  for (size_t start = 0; start < out.length; start += kChunkBits) {
    const size_t count = std::min(kChunkBits, out.length - start);
    const span::MutableBitSpan validity{buffer.data(), out.offset % 8, count};
    run_fold<kOp>(inputs, NullableOutput{out.subspan(start, count), validity, start});
    (void)span::copy_bits(validity, out_validity.subspan(start, count));
  }
}

template <BitOp kOp>
span::Status kleene(std::span<const span::NullableBits> inputs, const span::MutableBitSpan& out,
                    const span::MutableBitSpan& out_validity) {
  const auto fits = [&](const span::NullableBits& input) {
    return all_have_length(out.length, input.values, OptionalBits{input.validity});
  };
  if (out_validity.length != out.length || !std::ranges::all_of(inputs, fits)) {
    return fault(ErrorCode::kLengthMismatch);
  }
  if (out.offset % 8 != out_validity.offset % 8) {
    kleene_through_buffer<kOp>(inputs, out, out_validity);
  } else if (inputs.size() == 2) {
    run_fold<kOp>(inputs.first<2>(), NullableOutput{out, out_validity});
  } else {
    run_fold<kOp>(inputs, NullableOutput{out, out_validity});
  }
  return {};
}

}  // namespace

template <BitOp kOp>
span::Status combine(const BitPair& inputs, const span::MutableBitSpan& out) {
  return fold<kOp>(std::span(inputs), out);
}
template span::Status combine<BitOp::kAnd>(const BitPair&, const span::MutableBitSpan&);
template span::Status combine<BitOp::kOr>(const BitPair&, const span::MutableBitSpan&);
template span::Status combine<BitOp::kXor>(const BitPair&, const span::MutableBitSpan&);
template span::Status combine<BitOp::kAndNot>(const BitPair&, const span::MutableBitSpan&);

}  // namespace lanewise::detail

namespace lanewise::span {

using detail::BitOp;

Status not_(const BitSpan& bits, const MutableBitSpan& out) {
  return detail::fold<BitOp::kNot>(std::span<const BitSpan, 1>(&bits, 1), out);
}

Status copy_bits(const BitSpan& bits, const MutableBitSpan& out) {
  return detail::fold<BitOp::kAnd>(std::span<const BitSpan, 1>(&bits, 1), out);
}

void fill_bits(MutableBitSpan out, bool value) {
  if (out.length == 0) return;
  const uint64_t word = value ? ~uint64_t{0} : 0;
  const size_t head = detail::head_bits(out.offset, out.length);
  const size_t bytes = (out.length - head) / 8;
  detail::write_bits(out, 0, head, word);
  std::memset(out.data + (out.offset + head) / 8, static_cast<uint8_t>(word), bytes);
  detail::write_bits(out, head + bytes * 8, (out.length - head) % 8, word);
}

Status all_of(std::span<const BitSpan> inputs, const MutableBitSpan& out) {
  return detail::with_small_count(inputs,
                                  [&](auto some) { return detail::fold<BitOp::kAnd>(some, out); });
}

Status any_of(std::span<const BitSpan> inputs, const MutableBitSpan& out) {
  return detail::with_small_count(inputs,
                                  [&](auto some) { return detail::fold<BitOp::kOr>(some, out); });
}

Status all_of(std::span<const NullableBits> inputs, const MutableBitSpan& out,
              const MutableBitSpan& out_validity) {
  return detail::kleene<BitOp::kAnd>(inputs, out, out_validity);
}

Status any_of(std::span<const NullableBits> inputs, const MutableBitSpan& out,
              const MutableBitSpan& out_validity) {
  return detail::kleene<BitOp::kOr>(inputs, out, out_validity);
}

}  // namespace lanewise::span
#endif
