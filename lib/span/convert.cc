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

#include "span/compress-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

void unpack_bits(span::BitSpan bits, uint8_t* out) {
  const Tag<uint8_t> d;
  const auto unpack = [&](uint64_t word, uint8_t* bytes) LANEWISE_LAMBDA {
    for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
      store_vector(d, hn::IfThenElseZero(mask_of(d, word >> lane), splat<uint8_t>(1)), bytes, lane);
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
  static HWY_INLINE uint32_t one(size_t row) { return static_cast<uint32_t>(row); }
  static HWY_INLINE Vec<uint32_t> vector(size_t row) {
    return hn::Add(hn::Iota(Tag<uint32_t>(), 0), splat<uint32_t>(row));
  }
  template <size_t kVectors>
  static HWY_INLINE Vec<uint32_t> pick(size_t row, Vec<uint32_t> positions) {
    return hn::Add(positions, splat<uint32_t>(row));
  }
  static HWY_INLINE void copy_block(size_t row, uint8_t* out) {
    const Tag<uint32_t> d;
    for_each_vector(
        d, [&](size_t lane) LANEWISE_LAMBDA { store_vector(d, vector(row + lane), out, lane); });
  }
};

size_t list_set_bits(span::BitSpan bits, std::span<uint32_t> out) {
  return compress_rows<uint32_t>(RowNumbers(), bits, bytes_of(out.data()), out.size());
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

void unpack_bits(span::BitSpan bits, uint8_t* out) { LANEWISE_DISPATCH(unpack_bits)(bits, out); }

size_t list_set_bits(span::BitSpan bits, std::span<uint32_t> out) {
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
