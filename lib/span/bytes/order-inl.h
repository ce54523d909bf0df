// The order of two rows of bytes, with no branch on their sizes or on where they differ.

#if defined(LANEWISE_SPAN_BYTES_ORDER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_BYTES_ORDER_INL_H_
#undef LANEWISE_SPAN_BYTES_ORDER_INL_H_
#else
#define LANEWISE_SPAN_BYTES_ORDER_INL_H_
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include "base/value_order.h"
#include "span/bytes/rows.h"
#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// -1, 0 or 1 for rows of any size and place.
inline HWY_NOINLINE int order_of_items(std::string_view left, std::string_view right,
                                       ItemType items) {
  const auto [a, b] = std::ranges::mismatch(left, right);
  if (a == left.end() || b == right.end()) return sign_of_difference(left.size(), right.size());
  const size_t start = static_cast<size_t>(a - left.begin()) & (0 - items.width);
  const auto key_of = [&](std::string_view text) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + start, items.width);
    return (word << (64 - 8 * items.width)) ^ (uint64_t{items.is_signed} << 63);
  };
  return sign_of_difference(key_of(left), key_of(right));
}

/// Orders rows of what a `Bytes` reads.
template <class Bytes>
class RowComparer {
 public:
  HWY_INLINE explicit RowComparer([[maybe_unused]] const Bytes& bytes) {
    if constexpr (kHasItems) {
      items_ = bytes.items;
      item_starts_ = UINT64_MAX / low_bits(items_.width);
    }
  }

  /// Negative, zero or positive.
  HWY_INLINE int8_t operator()(const Location& left, const Location& right) const {
    return compare<2>(left, right);
  }

 private:
  static constexpr bool kHasItems = requires(Bytes bytes) { bytes.items; };

  /// By up to `kVectors` vectors, and then the slow way.
  template <size_t kVectors>
  [[nodiscard]] HWY_INLINE int8_t compare(const Location& left, const Location& right) const {
    const Tag<uint8_t> d;
    // Masked loads would need no room, but wait for one cache miss at a time.
    if (kIsScalar || left.room < hn::Lanes(d) || right.room < hn::Lanes(d)) [[unlikely]] {
      return of_any_rows(left.text, right.text);
    }
    const Vec<uint8_t> a = hn::Xor(load_vector(d, left.text.data()), sign_bits());
    const Vec<uint8_t> b = hn::Xor(load_vector(d, right.text.data()), sign_bits());
    const size_t common = smaller(left.text.size(), right.text.size());
    if constexpr (kVectors > 1 && !kHasMaskRegisters) {
      // Where vectors are short, one more often ends the rows.
      if (common >= hn::Lanes(d) && hn::AllTrue(d, hn::Eq(a, b))) {
        return compare<kVectors - 1>(after(left, hn::Lanes(d)), after(right, hn::Lanes(d)));
      }
    }
    const uint64_t less = bits_of(d, hn::Lt(a, b));
    const uint64_t greater = bits_of(d, hn::Gt(a, b));
    if (common >= smaller(hn::Lanes(d), kWordBits - 1)) [[unlikely]] {
      const bool differ = ((less | greater) & low_bits(common)) != 0;
      return differ ? by_first_difference(less, greater) : of_any_rows(left.text, right.text);
    }
    const uint64_t end = uint64_t{1} << common;
    const int by_bytes = kHasItems ? by_first_difference(less & (end - 1), greater & (end - 1))
                                   : by_first_difference(less | end, greater | end);
    return static_cast<int8_t>(2 * by_bytes +
                               sign_of_difference(left.text.size(), right.text.size()));
  }

  [[nodiscard]] HWY_INLINE int8_t of_any_rows(std::string_view left, std::string_view right) const {
    return static_cast<int8_t>(kHasItems ? order_of_items(left, right, items_)
                                         : sign_of_difference(left.compare(right), 0));
  }

  static HWY_INLINE Location after(const Location& row, size_t bytes) {
    return {{row.text.data() + bytes, row.text.size() - bytes}, row.room - bytes};
  }

  /// Of signed items: with them flipped, all bytes compare as unsigned ones.
  [[nodiscard]] HWY_INLINE Vec<uint8_t> sign_bits() const {
    const Tag<uint8_t> d;
    if constexpr (!kHasItems) return hn::Zero(d);
    const Mask<uint8_t> is_highest =
        hn::Eq(hn::And(hn::Iota(d, 1), splat<uint8_t>(items_.width - 1)), hn::Zero(d));
    return hn::IfThenElseZero(is_highest, splat<uint8_t>(items_.is_signed ? 0x80 : 0));
  }

  /// The first item that differs decides, by its highest byte that does.
  [[nodiscard]] HWY_INLINE int8_t by_first_difference(uint64_t less, uint64_t greater) const {
    if constexpr (!kHasItems)
      return static_cast<int8_t>(std::countr_zero(less) - std::countr_zero(greater));
    const uint64_t unequal = less | greater;
    const uint64_t starts = (unequal ^ (unequal - 1)) & item_starts_;
    const uint64_t deciding = (starts << items_.width) - starts;
    return static_cast<int8_t>(sign_of_difference(greater & deciding, less & deciding));
  }

  ItemType items_{1, false};
  /// A bit for the first byte of each item.
  uint64_t item_starts_ = 0;
};

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
