#include "span/sort/value_keys.h"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstring>

#include "span/blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/sort/value_keys.cc"
#include <hwy/foreach_target.h>

#include "span/order_key-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class T>
constexpr bool kIsWideDecimal = std::same_as<T, Int128> || std::same_as<T, Int256>;

/// A wide decimal clamped to 64 bits, from its keys. All but the first have their sign bit flipped.
template <class... Rest>
HWY_INLINE Vec<int64_t> clamped(Vec<int64_t> highest, Rest... rest) {
  Vec<int64_t> lowest = highest;
  ((lowest = hn::Xor(rest, sign_bit<int64_t>())), ...);
  const Vec<int64_t> sign = hn::BroadcastSignBit(lowest);
  Vec<int64_t> beyond = hn::Xor(highest, sign);
  size_t index = 0;
  ((beyond = ++index < sizeof...(rest) ? hn::Or(beyond, hn::Xor3(rest, sign_bit<int64_t>(), sign))
                                       : beyond),
   ...);
  const Vec<int64_t> limit = hn::Xor(hn::BroadcastSignBit(highest), splat<int64_t>(INT64_MAX));
  return hn::IfThenElse(hn::Eq(beyond, splat<int64_t>(0)), lowest, limit);
}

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
                                    [[maybe_unused]] size_t index = kIsWideDecimal<T> ? 1 : 0;
                                    if constexpr (kIsWideDecimal<T>) {
                                      if (depth == 0) key = clamped(key, rest...);
                                    }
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

std::optional<size_t> ValueKeys::next_depth(SortRows rows, size_t depth) const {
  const size_t words = (width_of(type_) + 7) / 8;
  if (!is_wide_decimal()) return depth + 1 < words ? std::optional(depth + 1) : std::nullopt;
  if (depth > 0) return depth < words ? std::optional(depth + 1) : std::nullopt;
  // Only at a limit may the clamped values of unequal decimals be equal.
  const auto lowest = load<int64_t>(values_, rows[0] * words);
  bool is_at_limit = lowest == INT64_MIN || lowest == INT64_MAX;
  for (size_t i = 1; i < words; ++i)
    is_at_limit |= load<int64_t>(values_, rows[0] * words + i) != lowest >> 63;
  return is_at_limit ? std::optional<size_t>(1) : std::nullopt;
}

int ValueKeys::compare(size_t left, size_t right) const {
  return visit(type_, [&]<class T>() {
    return compare_values(load<T>(values_, left), load<T>(values_, right), floats_);
  });
}

}  // namespace lanewise::detail
#endif
