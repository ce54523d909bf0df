#include <cstring>

#include "lanewise/span/boolean.h"
#include "lanewise/span/selection.h"
#include "span/by_width.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/filter.cc"
#include <hwy/foreach_target.h>

#include "span/compress-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class T>
struct StoredValues {
  const uint8_t* data;

  [[nodiscard]] HWY_INLINE T one(size_t row) const { return load<T>(data, row); }
  [[nodiscard]] HWY_INLINE auto vector(size_t row) const {
    return load_vector(Tag<T>(), data, row);
  }
  /// The values at `positions` among the `kVectors` vectors from `row`.
  template <size_t kVectors, class V>
  [[nodiscard]] HWY_INLINE V pick(size_t row, V positions) const {
    return pick_lanes<kVectors>(Tag<T>(), data + row * sizeof(T), positions);
  }
  // Front to back, as filtering in place needs.
  HWY_INLINE void copy_block(size_t row, uint8_t* out) const {
    const Tag<uint64_t> d;
    HWY_UNROLL(4)
    for (size_t word = 0; word < kWordBits * sizeof(T) / 8; word += hn::Lanes(d)) {
      store_vector(d, load_vector(d, data + row * sizeof(T), word), out, word);
    }
  }
};

template <class T>
size_t filter_values(const uint8_t* values, const span::BitSpan& mask, uint8_t* out,
                     size_t capacity) {
  return compress_rows<T>(StoredValues<T>{values}, mask, out, capacity);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

size_t filter(size_t width, const void* values, span::BitSpan mask, void* out, size_t capacity) {
  const auto typed = [&]<class T>() {
    return LANEWISE_DISPATCH(filter_values<T>)(bytes_of(values), mask, bytes_of(out), capacity);
  };
  return visit_width(width, typed, [&] {
    const size_t count = span::true_count(mask);
    if (count > capacity) return count;
    uint8_t* next = bytes_of(out);
    for_each_word(mask.length, [&](size_t start, size_t rows) {
      for_each_set_bit(read_bits(mask, start, rows), [&](size_t bit) {
        std::memmove(next, bytes_of(values) + (start + bit) * width, width);
        next += width;
      });
    });
    return count;
  });
}

}  // namespace lanewise::detail
#endif
