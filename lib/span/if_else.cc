#include <array>
#include <cstring>

#include "lanewise/span/selection.h"
#include "span/blocks.h"
#include "span/by_width.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/if_else.cc"
#include <hwy/foreach_target.h>

#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class T>
void blend(span::BitSpan condition, BlockInput if_true, BlockInput otherwise, uint8_t* out) {
  const WordReader words(condition, 0);
  for (size_t first = 0; first < condition.length; first += kBlockRows) {
    const uint64_t word = words[first / kBlockRows];
    if constexpr (sizeof(T) <= 8) {
      const Tag<T> d;
      const size_t byte = first * sizeof(T);
      for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
        store_vector(d,
                     hn::IfThenElse(mask_at(d, word, lane), load_vector(d, if_true.at(byte), lane),
                                    load_vector(d, otherwise.at(byte), lane)),
                     out + byte, lane);
      });
    } else {
      const std::array<BlockInput, 2> sides{otherwise, if_true};
      for (size_t row = first; row < first + kBlockRows; ++row) {
        store(out, row, load<T>(sides[(word >> (row - first)) & 1].at(row * sizeof(T))));
      }
    }
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void if_else(size_t width, span::BitSpan condition, Input if_true, Input otherwise, void* out) {
  const auto typed = [&]<class T>() {
    const auto kernel = &LANEWISE_DISPATCH(blend<T>);
    BlockSource<sizeof(T)> yes(if_true, sizeof(T));
    BlockSource<sizeof(T)> no(otherwise, sizeof(T));
    const size_t whole = condition.length / kBlockRows * kBlockRows;
    if (whole > 0) kernel(condition.subspan(0, whole), yes.whole(0), no.whole(0), bytes_of(out));
    if (whole == condition.length) return;
    const Edge edge(whole, condition.length - whole, condition.length);
    if (!edge.is_padded) {
      // Choosing a row again changes nothing, also in place.
      const size_t first = whole - edge.skipped;
      return kernel(condition.subspan(first, kBlockRows), yes.around(edge), no.around(edge),
                    bytes_of(out) + first * sizeof(T));
    }
    const uint64_t word = read_bits(condition, 0, edge.count);
    alignas(64) BlockBuffer<sizeof(T)> last;
    kernel({bytes_of(&word), 0, kBlockRows}, yes.around(edge), no.around(edge), last.data());
    std::memcpy(out, last.data(), edge.count * sizeof(T));
  };
  visit_width(width, typed, [&] {
    for (size_t row = 0; row < condition.length; ++row) {
      const Input side = condition[row] ? if_true : otherwise;
      std::memmove(bytes_of(out) + row * width,
                   bytes_of(side.data) + (side.is_scalar ? 0 : row * width), width);
    }
  });
}

}  // namespace lanewise::detail
#endif
