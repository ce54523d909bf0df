#include "span/variable_size.h"

#include <array>

#include <bit>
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

constexpr size_t kPrefetchBytes = 2048;

/// `memcmp`. Where loads can be masked, up to a vector of bytes takes no call and no branch.
HWY_INLINE int compare_memory(const uint8_t* left, const uint8_t* right, size_t size) {
  const Tag<uint8_t> d;
  if (!kHasMaskRegisters || size > hn::Lanes(d)) return std::memcmp(left, right, size);
  const Vec<uint8_t> a = hn::LoadN(d, left, size);
  const Vec<uint8_t> b = hn::LoadN(d, right, size);
  return std::countr_zero(bits_of(d, hn::Lt(a, b))) - std::countr_zero(bits_of(d, hn::Gt(a, b)));
}

/// Keeps the rows whose answer, negative, zero or positive, is at least `least`; or with `flip` the
/// others.
template <class Offset>
void order_ranges(ByteRanges left, ByteRanges right, int64_t least, uint64_t flip,
                  span::MutableBitSpan mask) {
  for (size_t start = 0; start < mask.length; start += kWordBits) {
    const size_t count = smaller(kWordBits, mask.length - start);
    const uint64_t live = read_bits(mask, start, count);
    uint64_t reached = 0;
    for (uint64_t rest = live; rest != 0; rest &= rest - 1) {
      const auto bit = static_cast<size_t>(std::countr_zero(rest));
      const size_t row = start + bit;
      const size_t a = load<Offset>(left.offsets, row);
      const size_t b = load<Offset>(right.offsets, row & right.row_mask);
      const size_t a_size = load<Offset>(left.offsets, row + 1) - a;
      const size_t b_size = load<Offset>(right.offsets, (row & right.row_mask) + 1) - b;
      // Masked loads do not train the hardware's prefetcher.
      __builtin_prefetch(left.data + smaller(a + kPrefetchBytes, left.size));
      __builtin_prefetch(right.data + smaller(b + kPrefetchBytes, right.size));
      const int64_t by_bytes =
          compare_memory(left.data + a, right.data + b, smaller(a_size, b_size));
      const int64_t answer = by_bytes != 0 ? by_bytes : static_cast<int64_t>(a_size - b_size);
      reached |= static_cast<uint64_t>(answer >= least) << bit;
    }
    write_bits(mask, start, count, live & (reached ^ flip));
  }
}

// `memcmp` would branch on the size, which is as good as random.
template <class Offset, bool kScalar>
void equal_ranges(size_t item_width, ByteRanges left, ByteRanges right,
                  std::span<const uint32_t> rows, uint64_t* equal) {
  const hn::CappedTag<uint8_t, kShortRangeBytes> d;
  const auto start_of = [&](const ByteRanges& side, size_t row) LANEWISE_LAMBDA {
    return load<Offset>(side.offsets, row) * item_width;
  };
  // Rows that lie far apart, or are long, each miss the cache; a short loop has many more in
  // flight.
  if (start_of(left, rows.back()) - start_of(left, rows.front()) > 64 * rows.size()) {
    for (const uint32_t row : rows) {
      __builtin_prefetch(left.data + start_of(left, row));
      if (!kScalar) __builtin_prefetch(right.data + start_of(right, row));
    }
  }
  const size_t scalar_size = kScalar ? load<Offset>(right.offsets, 1) : 0;
  for (const uint32_t row : rows) {
    const size_t a = start_of(left, row);
    const size_t b = kScalar ? 0 : start_of(right, row);
    const size_t size = kScalar ? scalar_size : start_of(left, row + 1) - a;
    uint64_t differences = 0;
    if (!kIsScalar && size <= kShortRangeBytes && a + kShortRangeBytes <= left.size &&
        (kScalar || b + kShortRangeBytes <= right.size)) [[likely]] {
      HWY_UNROLL(2)
      for (size_t i = 0; i < kShortRangeBytes; i += hn::Lanes(d)) {
        differences |=
            bits_of(d, hn::Ne(hn::LoadU(d, left.data + a + i), hn::LoadU(d, right.data + b + i)))
            << i;
      }
      differences &= (uint64_t{1} << size) - 1;
    } else {
      differences = static_cast<uint32_t>(std::memcmp(left.data + a, right.data + b, size));
    }
    // Against a scalar, rows of the right size are usually nearly all unequal, or nearly all equal.
    if (!kScalar || differences == 0) {
      equal[row / kWordBits] |= static_cast<uint64_t>(differences == 0) << row % kWordBits;
    }
  }
}

template <class Offset>
size_t write_string_keys(ByteRanges strings, size_t count, uint64_t flip, uint64_t* out) {
  const Tag<uint64_t> d;
  const auto offsets_at = [&](size_t row) LANEWISE_LAMBDA {
    if constexpr (sizeof(Offset) == 8) {
      return load_vector(d, strings.offsets, row);
    } else {
      return hn::PromoteTo(d,
                           load_vector(hn::Rebind<Offset, Tag<uint64_t>>(), strings.offsets, row));
    }
  };
  size_t rows = count / kBlockRows * kBlockRows;
  while (rows > 0 && load<Offset>(strings.offsets, rows - 1) + sizeof(uint64_t) > strings.size) {
    rows -= kBlockRows;
  }
  // In lots, so that the words have left the store buffer, but not the L1 cache, when vectors read
  // them.
  for (size_t first = 0; first < rows; first += 8 * kBlockRows) {
    const size_t end = smaller(rows, first + 8 * kBlockRows);
    HWY_UNROLL(8)
    for (size_t row = first; row < end; ++row) {
      out[row] = load<uint64_t>(strings.data + load<Offset>(strings.offsets, row));
    }
    for (size_t row = first; row < end; row += hn::Lanes(d)) {
      const Vec<uint64_t> size = hn::Sub(offsets_at(row + 1), offsets_at(row));
      const Vec<uint64_t> beyond =
          hn::Shl(splat<uint64_t>(-1), hn::ShiftLeft<3>(hn::Min(size, splat<uint64_t>(kKeyBytes))));
      const Vec<uint64_t> bytes =
          hn::ReverseLaneBytes(hn::AndNot(beyond, load_vector(d, out, row)));
      store_vector(d,
                   hn::Xor(hn::Or(bytes, hn::Min(size, splat<uint64_t>(kKeyBytes + 1))),
                           splat<uint64_t>(flip)),
                   out, row);
    }
  }
  return rows;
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
                  const ByteRanges& right, std::span<const uint32_t> rows, uint64_t* equal) {
  const auto kernel_for = [&]<class Offset>() {
    return right.row_mask == 0 ? &LANEWISE_DISPATCH(equal_ranges<Offset, true>)
                               : &LANEWISE_DISPATCH(equal_ranges<Offset, false>);
  };
  const auto kernel = offset_width == sizeof(int32_t) ? kernel_for.operator()<uint32_t>()
                                                      : kernel_for.operator()<uint64_t>();
  kernel(item_width, left, right, rows, equal);
}

size_t write_string_keys(size_t offset_width, const ByteRanges& strings, size_t count,
                         uint64_t flip, uint64_t* out) {
  const auto kernel = offset_width == sizeof(int32_t)
                          ? &LANEWISE_DISPATCH(write_string_keys<uint32_t>)
                          : &LANEWISE_DISPATCH(write_string_keys<uint64_t>);
  return kernel(strings, count, flip, out);
}

void order_ranges(size_t offset_width, const ByteRanges& left, CompareOp op,
                  const ByteRanges& right, span::MutableBitSpan mask) {
  const auto kernel = offset_width == sizeof(int32_t) ? &LANEWISE_DISPATCH(order_ranges<uint32_t>)
                                                      : &LANEWISE_DISPATCH(order_ranges<uint64_t>);
  const bool wants_less = op == CompareOp::kLt || op == CompareOp::kLtEq;
  kernel(left, right, op == CompareOp::kGtEq || op == CompareOp::kLt ? 0 : 1,
         wants_less ? ~uint64_t{0} : 0, mask);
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
