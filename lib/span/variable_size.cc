#include "span/variable_size.h"

#include <array>

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/variable_size.cc"
#include <hwy/foreach_target.h>

#include "span/order_key-inl.h"
#include "span/predicate-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class Offset>
void equal_sizes(const std::array<BlockInput, 4>& blocks, const WordSink& sink) {
  const std::array<BlockInput, 4> inputs = blocks;
  test_rows(Tag<Offset>(), sink, [&](size_t row) LANEWISE_LAMBDA {
    const auto nth = [&](size_t n) LANEWISE_LAMBDA {
      return load_bits<Offset>(inputs[n].at(row * sizeof(Offset)));
    };
    return hn::Eq(hn::Sub(nth(1), nth(0)), hn::Sub(nth(3), nth(2)));
  });
}

// `memcmp` would branch on the size, which is as good as random.
template <class Offset>
void equal_ranges(size_t item_width, ByteRanges left, ByteRanges right,
                  std::span<const uint32_t> rows, uint8_t* equal) {
  const hn::CappedTag<uint8_t, kShortRangeBytes> d;
  // Few rows lie far apart, and a short loop has many more of their cache misses in flight.
  if (rows.size() * 8 < rows.back() - rows.front()) {
    for (const uint32_t row : rows)
      __builtin_prefetch(left.data + load<Offset>(left.offsets, row) * item_width);
  }
  for (const uint32_t row : rows) {
    const size_t a = load<Offset>(left.offsets, row) * item_width;
    const size_t b = load<Offset>(right.offsets, row & right.row_mask) * item_width;
    const size_t size = load<Offset>(left.offsets, row + 1) * item_width - a;
    if (!kIsScalar && size <= kShortRangeBytes && a + kShortRangeBytes <= left.size &&
        b + kShortRangeBytes <= right.size) [[likely]] {
      uint64_t differences = 0;
      HWY_UNROLL(2)
      for (size_t i = 0; i < kShortRangeBytes; i += hn::Lanes(d)) {
        differences |=
            bits_of(d, hn::Ne(hn::LoadU(d, left.data + a + i), hn::LoadU(d, right.data + b + i)))
            << i;
      }
      equal[row] = (differences & ((uint64_t{1} << size) - 1)) == 0 ? 1 : 0;
    } else {
      equal[row] = std::memcmp(left.data + a, right.data + b, size) == 0 ? 1 : 0;
    }
  }
}

template <HeadTest kTest>
void compare_view_heads(const std::array<BlockInput, 2>& blocks, const WordSink& sink) {
  const Tag<int64_t> d;
  const std::array<BlockInput, 2> inputs = blocks;
  test_rows(d, sink, [&](size_t row) LANEWISE_LAMBDA {
    const auto key = [&](size_t side) LANEWISE_LAMBDA {
      const uint8_t* views = inputs[side].at(row * sizeof(Int128));
      Vec<int64_t> heads;
      Vec<int64_t> tails;
      split(load_vector(d, views), load_vector(d, views, hn::Lanes(d)), heads, tails);
      if constexpr (kTest == HeadTest::kEqual) return heads;
      return hn::And(hn::ReverseLaneBytes(heads), splat<int64_t>(UINT32_MAX));
    };
    return kTest == HeadTest::kLessPrefix ? hn::Lt(key(0), key(1)) : hn::Eq(key(0), key(1));
  });
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void equal_sizes(size_t width, Sizes left, Sizes right, BitSink sink) {
  const auto kernel = width == sizeof(int32_t) ? &LANEWISE_DISPATCH(equal_sizes<int32_t>)
                                               : &LANEWISE_DISPATCH(equal_sizes<int64_t>);
  run_predicate<sizeof(int64_t)>(kernel, sink, false, width, left.starts, left.ends, right.starts,
                                 right.ends);
}

void equal_ranges(size_t offset_width, size_t item_width, const ByteRanges& left,
                  const ByteRanges& right, std::span<const uint32_t> rows, uint8_t* equal) {
  const auto kernel = offset_width == sizeof(int32_t) ? &LANEWISE_DISPATCH(equal_ranges<uint32_t>)
                                                      : &LANEWISE_DISPATCH(equal_ranges<uint64_t>);
  kernel(item_width, left, right, rows, equal);
}

void compare_view_heads(Input left, HeadTest test, Input right, BitSink sink) {
  const std::array kernels{&LANEWISE_DISPATCH(compare_view_heads<HeadTest::kEqual>),
                           &LANEWISE_DISPATCH(compare_view_heads<HeadTest::kEqualPrefix>),
                           &LANEWISE_DISPATCH(compare_view_heads<HeadTest::kLessPrefix>)};
  run_predicate<sizeof(Int128)>(kernels[static_cast<size_t>(test)], sink, false, sizeof(Int128),
                                left, right);
}

}  // namespace lanewise::detail
#endif
