#include <cstring>

#include "lanewise/span/boolean.h"
#include "lanewise/span/selection.h"
#include "span/bit_changes.h"
#include "span/by_width.h"
#include "span/fetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/filter.cc"
#include <hwy/foreach_target.h>

#include "span/compress-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class T, bool kFetches>
struct StoredValues {
  const uint8_t* data;

  HWY_INLINE void approach([[maybe_unused]] size_t row) const {
    if constexpr (kFetches) fetch_later<kWordBits * sizeof(T)>(data + row * sizeof(T));
  }
  [[nodiscard]] HWY_INLINE StoredValues from(size_t row) const {
    return {opaque(data + row * sizeof(T))};  // Or GCC adds the two again for each row.
  }
  [[nodiscard]] HWY_INLINE T one(size_t row) const { return load<T>(data, row); }
  [[nodiscard]] HWY_INLINE auto vector(size_t row) const {
    return load_vector(CompressTag<T>(), data, row);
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

template <class T, bool kFetches>
size_t filter_values(const uint8_t* values, const span::BitSpan& mask, uint8_t* out,
                     size_t capacity) {
  return compress_rows<T>(StoredValues<T, kFetches>{values}, mask, out, capacity);
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {
namespace {

/// Copies each stretch of kept rows by one call, which suits rows of any width.
size_t filter_by_stretches(size_t width, const uint8_t* values, span::BitSpan mask, uint8_t* out,
                           size_t capacity) {
  const size_t count = span::true_count(mask);
  if (count > capacity) return count;
  size_t first = 0;
  const auto copy_up_to = [&](size_t end) {
    std::memmove(out, values + first * width, (end - first) * width);
    out += (end - first) * width;
  };
  for_each_change(mask, [&](size_t row, bool is_kept) {
    if (!is_kept) copy_up_to(row);
    first = row;
  });
  if (mask.length > 0 && mask[mask.length - 1]) copy_up_to(mask.length);
  return count;
}

}  // namespace

size_t filter(size_t width, const void* values, const span::BitSpan& mask, void* out,
              size_t capacity) {
  const auto by_stretches = [&] {
    return filter_by_stretches(width, bytes_of(values), mask, bytes_of(out), capacity);
  };
  // `capacity` is usually the count. Long copies can align their stores, which vectors of rows
  // cannot.
  constexpr size_t kLongStretchBytes = 4096;
  if (capacity < mask.length &&
      (mask.length - capacity) * kLongStretchBytes < mask.length * width) {
    return by_stretches();
  }
  const auto typed = [&]<class T>() {
    constexpr size_t kLinesPerKeptRow = 4;      // Beyond this, fetching every line does not pay.
    constexpr bool kMayFetch = sizeof(T) < 32;  // Nor does it for the 32 lines of a block of these.
    const size_t bytes = mask.length * sizeof(T);
    auto* kernel = is_distant(bytes) && capacity > bytes / kLineBytes / kLinesPerKeptRow
                       ? &LANEWISE_DISPATCH(filter_values<T, kMayFetch>)
                       : &LANEWISE_DISPATCH(filter_values<T, false>);
    return kernel(bytes_of(values), mask, bytes_of(out), capacity);
  };
  return visit_width(width, typed, by_stretches);
}

}  // namespace lanewise::detail
#endif
