#include "span/blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/blocks.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

// By the kernels' own vectors: a load that spans several narrower stores waits for them.
void fill_block(uint64_t word, size_t width, uint8_t* out) {
  const Tag<uint64_t> d;
  for (const uint8_t* end = out + kBlockRows * width; out != end; out += kBlockRows) {
    HWY_UNROLL(4)
    for (size_t i = 0; i < kBlockRows / sizeof(word); i += hn::Lanes(d)) {
      store_vector(d, splat<uint64_t>(word), out, i);
    }
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void fill_block(const void* value, size_t width, uint8_t* out) {
  const auto fill = [&](uint64_t word) { LANEWISE_DISPATCH(fill_block)(word, width, out); };
  switch (width) {
    case 1:
      return fill(load<uint8_t>(value) * uint64_t{0x0101010101010101});
    case 2:
      return fill(load<uint16_t>(value) * uint64_t{0x0001000100010001});
    case 4:
      return fill(load<uint32_t>(value) * uint64_t{0x0000000100000001});
    default:
      return fill(load<uint64_t>(value));
  }
}

}  // namespace lanewise::detail
#endif
