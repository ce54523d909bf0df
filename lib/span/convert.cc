#include "lanewise/span/convert.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "lanewise/span/boolean.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/indices.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/convert.cc"
#include <hwy/foreach_target.h>

#include "span/bit_walk-inl.h"
#include "span/compress-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

void unpack_bits(span::BitSpan bits, uint8_t* out) {
  const Tag<uint8_t> d;
  const auto unpack = [&](uint64_t word, uint8_t* bytes) LANEWISE_LAMBDA {
    for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
      store_vector(d, hn::IfThenElseZero(mask_at(d, word, lane), splat<uint8_t>(1)), bytes, lane);
    });
  };
  size_t start = 0;
  for (; start + kWordBits <= bits.length; start += kWordBits) {
    unpack(read_bits(bits, start), out + start);
  }
  if (const size_t count = bits.length - start; count > 0) {
    std::array<uint8_t, kWordBits> last;
    unpack(read_bits(bits, start, count), last.data());
    std::memcpy(out + start, last.data(), count);
  }
}

struct RowNumbers {
  size_t first;

  static void approach(size_t /*row*/) {}
  [[nodiscard]] HWY_INLINE RowNumbers from(size_t row) const { return {first + row}; }
  [[nodiscard]] HWY_INLINE uint32_t one(size_t row) const {
    return static_cast<uint32_t>(first + row);
  }
  [[nodiscard]] HWY_INLINE Vec<uint32_t> vector(size_t row) const {
    return hn::Add(hn::Iota(Tag<uint32_t>(), 0), splat<uint32_t>(one(row)));
  }
  template <size_t kVectors>
  [[nodiscard]] HWY_INLINE Vec<uint32_t> pick(size_t row, Vec<uint32_t> positions) const {
    return hn::Add(positions, splat<uint32_t>(one(row)));
  }
  HWY_INLINE void copy_block(size_t row, uint8_t* out) const {
    const Tag<uint32_t> d;
    for_each_vector(
        d, [&](size_t lane) LANEWISE_LAMBDA { store_vector(d, vector(row + lane), out, lane); });
  }
};

/// Lists the rows from `start` on, after the `listed` ones before them.
HWY_NOINLINE size_t list_from(const span::BitSpan& bits, size_t start, std::span<uint32_t> out,
                              size_t listed) {
  return listed + compress_rows<uint32_t>(RowNumbers{start},
                                          bits.subspan(start, bits.length - start),
                                          bytes_of(out.data() + listed), out.size() - listed);
}

#if HWY_TARGET == HWY_AVX3_ZEN4

/// Lists the bits of a vector that starts at row `start`, if there is room for a vector of indices
/// after them and they are sparse. Its bytes that are not zero are packed, and each eight of those
/// make a word that one more compress lists.
HWY_INLINE bool list_sparse(Vec<uint8_t> bytes, size_t start, std::span<uint32_t> out,
                            size_t& listed) {
  const Tag<uint8_t> d;
  const Tag<uint32_t> wide;
  const hn::Rebind<uint8_t, Tag<uint32_t>> narrow;
  const Mask<uint8_t> used = hn::Ne(bytes, hn::Zero(d));
  bytes = compress(bytes, used);
  Vec<uint8_t> places = compress(hn::Iota(d, 0), used);
  size_t count = listed;
  for (size_t left = hn::CountTrue(d, used);; left -= 8) {
    const uint64_t word = hn::GetLane(as<uint64_t>(bytes)) & low_bits(8 * left);
    const auto found = static_cast<size_t>(std::popcount(word));
    if (found > hn::Lanes(wide) || count + hn::Lanes(wide) > out.size()) [[unlikely]]
      return false;
    const auto bit =
        hn::PromoteTo(wide, hn::ResizeBitCast(narrow, compress(hn::Iota(d, 0), mask_of(d, word))));
    const auto byte = hn::TableLookupLanes(hn::PromoteTo(wide, hn::ResizeBitCast(narrow, places)),
                                           hn::IndicesFromVec(wide, hn::ShiftRight<3>(bit)));
    store_vector(
        wide,
        hn::Or3(splat<uint32_t>(start), hn::ShiftLeft<3>(byte), hn::And(bit, splat<uint32_t>(7))),
        out.data(), count);
    count += found;
    if (left <= 8) break;
    bytes = hn::SlideDownLanes(d, bytes, 8);
    places = hn::SlideDownLanes(d, places, 8);
  }
  listed = count;
  return true;
}

#endif

size_t list_set_bits(const span::BitSpan& bits, std::span<uint32_t> out) {
  size_t start = 0;
  size_t listed = 0;
#if HWY_TARGET == HWY_AVX3_ZEN4
  // The room is usually the count and a vector more, and so tells how dense the bits are.
  constexpr size_t kRowsPerBit = 24;
  if (out.size() <= bits.length / kRowsPerBit + hn::Lanes(Tag<uint32_t>())) {
    bool goes_on = true;
    const auto list = [&](Words words) LANEWISE_LAMBDA {
      goes_on = list_sparse(as<uint8_t>(words), start, out, listed);
    };
    for (; start + 8 * vector_bytes() <= bits.length; start += 8 * vector_bytes()) {
      WholeVectors<false, 0>{0, start / 8}.read(bits, list);
      if (!goes_on) break;
    }
    if (start == bits.length) return listed;
  }
#endif
  return list_from(bits, start, out, listed);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

void unpack_bits(span::BitSpan bits, uint8_t* out) { LANEWISE_DISPATCH(unpack_bits)(bits, out); }

size_t list_set_bits(const span::BitSpan& bits, std::span<uint32_t> out) {
  return LANEWISE_DISPATCH(list_set_bits)(bits, out);
}

}  // namespace
}  // namespace lanewise::detail

namespace lanewise::span {

Status bytes_to_bits(std::span<const uint8_t> bytes, MutableBitSpan out) {
  return compare(bytes, CompareOp::kNeq, uint8_t{0}, out);
}

Status bits_to_bytes(BitSpan bits, std::span<uint8_t> out) {
  if (bits.length != out.size()) return detail::fault(ErrorCode::kLengthMismatch);
  detail::unpack_bits(bits, out.data());
  return {};
}

Result<size_t> bits_to_indices(BitSpan bits, std::span<uint32_t> out) {
  if (bits.length > kMaxIndexedRows) return detail::fault(ErrorCode::kTooLarge);
  const size_t count = detail::list_set_bits(bits, out);
  if (count > out.size()) return detail::fault(ErrorCode::kLengthMismatch);
  return count;
}

Status indices_to_bits(std::span<const uint32_t> indices, MutableBitSpan out) {
  if (const Status in_range = check_indices(indices, out.length); !in_range) return in_range;
  fill_bits(out, false);
  for (size_t i = 0; i < indices.size(); ++i) {
    out.set(detail::load<uint32_t>(indices.data(), i), true);
  }
  return {};
}

}  // namespace lanewise::span
#endif
