#include "span/bytes/compare.h"

#include <array>
#include <bit>
#include <concepts>

#include "base/holds.h"

#include "lanewise/span/boolean.h"
#include "lanewise/span/convert.h"
#include "span/blocks.h"
#include "span/fetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/bytes/compare.cc"
#include <hwy/foreach_target.h>

#include "span/bytes/equal-inl.h"
#include "span/bytes/order-inl.h"
#include "span/bytes/screen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

/// The scratch for this many rows is on the stack, and in the L1 cache.
constexpr size_t kScreenedRows = 4096;

/// Writes 1 to `signs[row]` for each of the ascending `rows` that differs. Their sizes do not.
template <class Left, class Right>
HWY_NOINLINE void find_unequal(const Left left, const Right right, std::span<const uint32_t> rows,
                               int8_t* signs) {
  const auto is_padded = [&](uint32_t row) {
    return smaller(locate(left, row).room, locate(right, row).room) >= kShortRowBytes;
  };
  // Except behind views, rows lie in order, so only the last few are near the end of the data.
  size_t padded = std::same_as<Left, ViewBytes> ? 0 : rows.size();
  while (padded > 0 && !is_padded(rows[padded - 1])) --padded;
  const auto step = [&]<bool kPadded>(uint32_t row) LANEWISE_LAMBDA {
    const std::string_view a = locate(left, row).text;
    const char* b = locate(right, row).text.data();
    // With gaps between the rows, the CPU does not fetch ahead by itself.
    if constexpr (!kIsRepeated<Right>) {
      fetch_after(a.data());
      fetch_after(b);
    }
    signs[row] =
        differ<kPadded>(a.data(), b, kIsRepeated<Right> ? right.size_of(row) : a.size()) ? 1 : 0;
  };
  for (const uint32_t row : rows.first(padded)) step.template operator()<true>(row);
  for (const uint32_t row : rows.subspan(padded)) {
    is_padded(row) ? step.template operator()<true>(row) : step.template operator()<false>(row);
  }
}

/// Writes -1 or 1 to `signs[row]` for those of `rows` that differ from a long scalar in their first
/// 64 bytes, and returns the others at the front of `rows`. `right` is from a `PaddedString`.
template <class Left>
HWY_NOINLINE std::span<uint32_t> settle_by_leads(const Left left, std::string_view right,
                                                 std::span<uint32_t> rows, int8_t* signs) {
  constexpr size_t kLeadBytes = kWordBits;
  const Tag<uint8_t> d;
  // A copy, which the stores cannot be feared to change.
  const auto lead = load<std::array<uint8_t, kLeadBytes>>(right.data());
  const uint64_t reach = low_bits(smaller(right.size(), kLeadBytes));
  size_t open = 0;
  for (const uint32_t row : rows) {
    const Location own = locate(left, row);
    const char* text = own.text.data();
    fetch_after(text);
    if constexpr (std::same_as<Left, ViewBytes>) {
      fetch_after(left.views + row, kScreenedRows * sizeof(ByteView));
    }
    const auto are_equal = [&](size_t i) LANEWISE_LAMBDA {
      return hn::Eq(load_operand(d, text, i), load_operand(d, lead.data(), i));
    };
    const uint64_t unequal = own.room >= kLeadBytes ? reach & ~word_where(d, are_equal) : 0;
    const auto at = static_cast<size_t>(std::countr_zero(unequal));
    if (unequal != 0 && at < own.text.size()) [[likely]] {
      signs[row] = load<uint8_t>(text, at) < lead[at] ? -1 : 1;
    } else {
      rows[open++] = row;
    }
  }
  return rows.first(open);
}

/// Writes a negative, zero or positive number to `signs[row]` for each of the ascending `rows`.
template <class Left, class Right>
HWY_NOINLINE void find_order(const Left left, const Right right, std::span<const uint32_t> rows,
                             int8_t* signs) {
  const RowComparer compare(left);
  for (const uint32_t row : rows) {
    const Location own = locate(left, row);
    fetch_after(own.text.data());
    signs[row] = compare(own, locate(right, row));
  }
}

/// A number for each row of a part, at first zero.
class RowSigns {
 public:
  HWY_INLINE explicit RowSigns(size_t rows) {
    for (size_t start = 0; start < rows; start += kWordBits) {
      for_each_vector(Tag<int8_t>(), [&](size_t i) LANEWISE_LAMBDA {
        store_vector(Tag<int8_t>(), splat<int8_t>(0), &signs_[start + i]);
      });
    }
  }
  int8_t* data() { return signs_.data(); }

  /// Of the 64 rows from `start`.
  [[nodiscard]] HWY_INLINE uint64_t negative(size_t start) const {
    return word_where(Tag<int8_t>(), [&](size_t i) LANEWISE_LAMBDA {
      return hn::Lt(at(start + i), splat<int8_t>(0));
    });
  }
  [[nodiscard]] HWY_INLINE uint64_t positive(size_t start) const {
    return word_where(Tag<int8_t>(), [&](size_t i) LANEWISE_LAMBDA {
      return hn::Gt(at(start + i), splat<int8_t>(0));
    });
  }

 private:
  [[nodiscard]] HWY_INLINE Vec<int8_t> at(size_t row) const {
    return load_vector(Tag<int8_t>(), &signs_[row]);
  }

  alignas(64) std::array<int8_t, kScreenedRows> signs_;
};

// Vectors settle what sizes and prefixes can. The other rows are listed, since a loop over each
// word's bits would end in a misprediction.
template <bool kEquality, class Left, class Right>
[[gnu::flatten]] void narrow_part(span::MutableBitSpan mask, const Left& left, Holds holds,
                                  const Right& right, size_t all_rows) {
  alignas(64) std::array<uint64_t, kScreenedRows / kWordBits> open;
  alignas(64) std::array<uint64_t, kScreenedRows / kWordBits> kept;
  size_t count = 0;
  // Copies, which the stores cannot be feared to change.
  const Left a = left;
  const Right b = right;
  const bool interleaves = std::same_as<Left, ViewBytes> && is_distant(all_rows * sizeof(ByteView));
  const Interleaved blocks(mask.length, sizeof(ByteView));
  static_assert(Interleaved(kScreenedRows, sizeof(ByteView))[0].count == kWordBits);
  for (size_t i = 0; i < blocks.size(); ++i) {
    const size_t start = interleaves ? blocks[i].first : i * kWordBits;
    const size_t size = smaller(kWordBits, mask.length - start);
    // The last rows are screened at the end of a whole block, if there is one.
    const size_t skipped = size == kWordBits ? 0 : Edge(start, size, mask.length).skipped;
    const uint64_t live = read_bits(mask, start, size) << skipped;
    const size_t first = start - skipped;
    const Verdicts verdicts =
        live == 0 ? kAllOpen
                  : screen<kEquality>(a.from(first), b.from(first), size + skipped, live);
    open[start / kWordBits] = (live & verdicts.open) >> skipped;
    kept[start / kWordBits] =
        (live & ~verdicts.open & holds.where(verdicts.less, verdicts.greater)) >> skipped;
    count += static_cast<size_t>(std::popcount(live & verdicts.open));
  }

  if (count > 0) {
    alignas(64) std::array<uint32_t, kScreenedRows + kIndexSlack> rows;
    (void)span::bits_to_indices({bytes_of(open.data()), 0, mask.length},
                                {rows.data(), count + kIndexSlack});
    RowSigns signs(mask.length);
    if constexpr (kEquality) {
      find_unequal(left, right, {rows.data(), count}, signs.data());
    } else {
      std::span listed(rows.data(), count);
      if constexpr (kIsRepeated<Right> && !requires { left.items; }) {
        if (is_long_scalar(right)) listed = settle_by_leads(left, right.text, listed, signs.data());
      }
      find_order(left, right, listed, signs.data());
    }
    for (size_t start = 0; start < mask.length; start += kWordBits) {
      const uint64_t less = kEquality ? 0 : signs.negative(start);
      kept[start / kWordBits] |= open[start / kWordBits] & holds.where(less, signs.positive(start));
    }
  }
  (void)span::copy_bits({bytes_of(kept.data()), 0, mask.length}, mask);
}

template <class Left, class Right>
void narrow_bytes(span::MutableBitSpan mask, const Left& left, CompareOp op, const Right& right) {
  const auto narrow =
      is_equality(op) ? narrow_part<true, Left, Right> : narrow_part<false, Left, Right>;
  for (size_t start = 0; start < mask.length; start += kScreenedRows) {
    narrow(mask.subspan(start, smaller(kScreenedRows, mask.length - start)), left.from(start),
           Holds(op), right.from(start), mask.length);
  }
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

template <class Bytes>
void narrow_bytes(span::MutableBitSpan mask, const Bytes& left, CompareOp op, const Bytes& right) {
  LANEWISE_DISPATCH(narrow_bytes<Bytes, Bytes>)(mask, left, op, right);
}

template <class Bytes>
void narrow_bytes(span::MutableBitSpan mask, const Bytes& left, CompareOp op,
                  std::string_view right) {
  LANEWISE_DISPATCH(narrow_bytes<Bytes, RepeatedBytes>)(mask, left, op, PaddedString(right).rows());
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type
#define LANEWISE_EXPORT_BYTES(Bytes)                                                       \
  template void narrow_bytes(span::MutableBitSpan, const Bytes&, CompareOp, const Bytes&); \
  template void narrow_bytes(span::MutableBitSpan, const Bytes&, CompareOp, std::string_view);
// NOLINTEND(bugprone-macro-parentheses)

LANEWISE_EXPORT_BYTES(OffsetBytes<int32_t>)
LANEWISE_EXPORT_BYTES(OffsetBytes<int64_t>)
LANEWISE_EXPORT_BYTES(ViewBytes)
LANEWISE_EXPORT_BYTES(FixedBytes)
LANEWISE_EXPORT_BYTES(ItemBytes<int32_t>)
LANEWISE_EXPORT_BYTES(ItemBytes<int64_t>)

}  // namespace lanewise::detail
#endif
