#include "span/sort/value_keys.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "span/blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/sort/value_keys.cc"
#include <hwy/foreach_target.h>

#include "span/order_key-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

/// Writes key `depth` of each value in whole blocks.
template <FixedWidth T, FloatOrder kFloats>
void write_keys(const uint8_t* values, size_t count, size_t depth, uint64_t flip, uint64_t* out) {
  const KeyTag<T> d;
  const Tag<int64_t> wide;
  const Vec<int64_t> to_unsigned = splat<int64_t>(flip ^ (uint64_t{1} << 63));
  for (size_t first = 0; first < count; first += kBlockRows) {
    alignas(64) std::array<SignedLike<T>, kBlockRows> narrow;
    for_each_vector(d, [&](size_t lane) LANEWISE_LAMBDA {
      with_order_keys<T, kFloats>(values + (first + lane) * sizeof(T),
                                  [&](Key<T> key, auto... rest) LANEWISE_LAMBDA {
                                    [[maybe_unused]] size_t index = 0;
                                    ((key = ++index == depth ? rest : key), ...);
                                    if constexpr (sizeof(T) >= 8) {
                                      store_vector(d, hn::Xor(key, to_unsigned), out, first + lane);
                                    } else {
                                      store_vector(d, key, narrow.data(), lane);
                                    }
                                  });
    });
    if constexpr (sizeof(T) < 8) {
      for_each_vector(wide, [&](size_t lane) LANEWISE_LAMBDA {
        const auto key = hn::LoadU(hn::Rebind<SignedLike<T>, Tag<int64_t>>(), &narrow[lane]);
        store_vector(wide, hn::Xor(hn::PromoteTo(wide, key), to_unsigned), out, first + lane);
      });
    }
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

void ValueKeys::write(SortRows rows, size_t depth, uint64_t flip, uint64_t* out) const {
  visit(type_, [&]<class T>() {
    auto kernel = &LANEWISE_DISPATCH(write_keys<T, FloatOrder::kTotal>);
    if constexpr (Float<T>) {
      if (floats_ == FloatOrder::kSql) kernel = &LANEWISE_DISPATCH(write_keys<T, FloatOrder::kSql>);
    }
    size_t start = rows.items == nullptr ? rows.count / kBlockRows * kBlockRows : 0;
    kernel(bytes_of(values_) + (start > 0 ? rows.first * sizeof(T) : 0), start, depth, flip, out);

    // Listed rows, and the last few, are copied together first.
    constexpr size_t kStagedRows = 4 * kBlockRows;
    alignas(64) std::array<T, kStagedRows> values;
    alignas(64) std::array<uint64_t, kStagedRows> keys;
    for (const void* source = values_; start < rows.count; start += kStagedRows) {
      const size_t count = std::min(kStagedRows, rows.count - start);
      for (size_t i = 0; i < count; ++i) values[i] = load<T>(source, rows[start + i]);
      if (count == kStagedRows) {
        kernel(bytes_of(values.data()), count, depth, flip, out + start);
      } else {
        std::memset(&values[count], 0, (0 - count) % kBlockRows * sizeof(T));
        kernel(bytes_of(values.data()), count, depth, flip, keys.data());
        std::copy_n(keys.data(), count, out + start);
      }
    }
  });
}

std::optional<size_t> ValueKeys::next_depth(SortRows /*rows*/, size_t depth) const {
  if (depth + 1 == key_count()) return std::nullopt;
  return depth + 1;
}

int ValueKeys::compare(size_t left, size_t right) const {
  return visit(type_, [&]<class T>() {
    return compare_values(load<T>(values_, left), load<T>(values_, right), floats_);
  });
}

}  // namespace lanewise::detail
#endif
