#include <cstring>

#include "lanewise/span/selection.h"
#include "span/by_width.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/take.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// Plain loads: gather instructions are slower on AMD, and on Intel since its Downfall microcode.
// Two indices come in one load, which leaves more load ports for the values.
template <class T>
void take_values(const uint8_t* values, const uint8_t* indices, size_t count, uint8_t* out) {
  HWY_UNROLL(4)
  for (size_t pair = 0; pair < count / 2; ++pair) {
    const auto both = load<uint64_t>(indices, pair);
    const T first = load<T>(values, both & UINT32_MAX);
    const T second = load<T>(values, both >> 32);
    store(out, 2 * pair, first);
    store(out, 2 * pair + 1, second);
  }
  if (count % 2 != 0) store(out, count - 1, load<T>(values, load<uint32_t>(indices, count - 1)));
}

void take_bits(span::BitSpan bits, const uint8_t* indices, span::MutableBitSpan out) {
  const uint8_t* bytes = bits.data + bits.offset / 8;
  const size_t shift = bits.offset % 8;
  for (size_t start = 0; start < out.length; start += kWordBits) {
    const size_t count = smaller(kWordBits, out.length - start);
    uint64_t word = 0;
    HWY_UNROLL(8)
    for (size_t i = count; i-- > 0;) {
      const size_t bit = shift + load<uint32_t>(indices, start + i);
      word = 2 * word + ((bytes[bit / 8] >> (bit % 8)) & 1);
    }
    write_bits(out, start, count, word);
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void take(size_t width, const void* values, std::span<const uint32_t> indices, void* out) {
  const auto typed = [&]<class T>() {
    LANEWISE_DISPATCH(take_values<T>)(bytes_of(values), bytes_of(indices.data()), indices.size(),
                                      bytes_of(out));
  };
  visit_width(width, typed, [&] {
    for (size_t i = 0; i < indices.size(); ++i) {
      std::memcpy(bytes_of(out) + i * width,
                  bytes_of(values) + load<uint32_t>(indices.data(), i) * width, width);
    }
  });
}

void take_bits(span::BitSpan bits, std::span<const uint32_t> indices, span::MutableBitSpan out) {
  if (!indices.empty()) LANEWISE_DISPATCH(take_bits)(bits, bytes_of(indices.data()), out);
}

}  // namespace lanewise::detail

namespace lanewise::span {

Status take_bits(BitSpan bits, std::span<const uint32_t> indices, MutableBitSpan out) {
  if (indices.size() != out.length) return detail::fault(ErrorCode::kLengthMismatch);
  const Status in_range = check_indices(indices, bits.length);
  if (in_range) detail::take_bits(bits, indices, out);
  return in_range;
}

}  // namespace lanewise::span
#endif
