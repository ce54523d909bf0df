// The order of strings: unsigned bytes, and a prefix is less. Most pairs differ in their first
// eight bytes, which one integer comparison settles with no call to `memcmp`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "array/rows.h"
#include "base/value_order.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

/// The strings that 32-bit keys name. Only for rows whose keys are not null.
struct KeyedBytes {
  /// `wide_keys` are the dictionary's own, or a copy of them.
  KeyedBytes(const Array& dictionary, const uint32_t* wide_keys)
      : keys(wide_keys), values(offset_bytes<int32_t>(dictionary.children()[0])) {}

  const uint32_t* keys;
  OffsetBytes<int32_t> values;

  std::string_view operator[](size_t row) const { return values[keys[row]]; }
};

inline bool has_keys_to_strings(const Array& array) {
  return array.type().id() == TypeId::kDictionary &&
         array.children()[0].type().layout() == Layout::kBytes;
}

LANEWISE_INLINE Location locate(const KeyedBytes& bytes, size_t row) {
  return locate(bytes.values, bytes.keys[row]);
}

/// -1 or 1 if the first bytes of two rows settle their order, else 0. Views have theirs at hand,
/// which saves following them.
template <class Left, class Right>
LANEWISE_INLINE int compare_heads(const Left& left, size_t left_row, const Right& right,
                                  size_t right_row) {
  if constexpr (std::same_as<Left, ViewBytes> && std::same_as<Right, ViewBytes>) {
    return sign_of_difference(
        __builtin_bswap32(load<uint32_t>(left.views[left_row].bytes.data())),
        __builtin_bswap32(load<uint32_t>(right.views[right_row].bytes.data())));
  } else {
    // Not const, or GCC keeps them in memory.
    auto [a, a_room] = locate(left, left_row);
    auto [b, b_room] = locate(right, right_row);
    if (a_room < 8 || b_room < 8) [[unlikely]] {
      return 0;
    }
    static constexpr auto kLeading = [] {
      std::array<uint64_t, 9> masks{};
      for (size_t count = 0; count < masks.size(); ++count) masks[count] = low_bits(8 * count);
      return masks;
    }();
    const uint64_t shared = kLeading[smaller(smaller(a.size(), b.size()), sizeof(uint64_t))];
    const uint64_t x = load<uint64_t>(a.data()) & shared;
    const uint64_t y = load<uint64_t>(b.data()) & shared;
    if (x == y) [[unlikely]] {
      return 0;
    }
    return -static_cast<int>(__builtin_bswap64(x) < __builtin_bswap64(y)) | 1;
  }
}

/// Negative, zero or positive.
template <class Bytes>
LANEWISE_INLINE int compare_bytes(const Bytes& bytes, size_t left, size_t right) {
  const int answer = compare_heads(bytes, left, bytes, right);
  return answer != 0 ? answer : locate(bytes, left).text.compare(locate(bytes, right).text);
}

}  // namespace lanewise::detail
