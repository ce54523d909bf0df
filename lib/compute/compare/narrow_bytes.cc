// Strings and binaries. Vectors settle what sizes and prefixes can; only the rest is read row by
// row.
#include <algorithm>
#include <array>

#include <utility>

#include "array/rows.h"
#include "compute/compare/narrow.h"
#include "compute/compare/plain_ranges.h"
#include "compute/order/bytes_order.h"
#include "lanewise/span/boolean.h"
#include "span/variable_size.h"

namespace lanewise::detail {
namespace {

using enum CompareOp;

/// A scalar's one value, for every row.
struct RepeatedBytes {
  std::string_view text;
  const char* end;
  std::string_view operator[](size_t /*row*/) const { return text; }
};

/// Calls `function(reader)`.
template <class Function>
void visit_side(const Side& side, Function function) {
  if (!side.is_scalar) return visit_bytes(*side.array, function);
  // A short one is copied, so that a whole word can be read from it.
  const std::string_view text = bytes_at(*side.array, 0);
  std::array<char, sizeof(uint64_t)> padded{};
  text.copy(padded.data(), padded.size());
  const char* data = text.size() < padded.size() ? padded.data() : text.data();
  function(RepeatedBytes{{data, text.size()}, data + std::max(text.size(), padded.size())});
}

void narrow_by_bytes(span::MutableBitSpan mask, size_t first_row, const Comparison& comparison) {
  const Holds holds(comparison.op);
  visit_bytes(*comparison.left.array, [&](auto left) {
    visit_side(comparison.right, [&](auto right) {
      BytesComparer compare(left, right);
      for (size_t start = 0; start < mask.length; start += kWordBits) {
        const size_t count = std::min(kWordBits, mask.length - start);
        const uint64_t live = read_bits(mask, start, count);
        if (live == 0) continue;
        const auto row_at = [row = first_row + start](size_t bit) { return row + bit; };
        const OrderBits order = compare(live, row_at, row_at);
        write_bits(mask, start, count, live & holds.where(order.less, order.greater));
      }
    });
  });
}

/// Both sides as views, if the left is a column of them and the right is one too, or a scalar.
class ViewSides {
 public:
  explicit ViewSides(const Comparison& comparison) : comparison_(comparison) {
    if (comparison.right.is_scalar) {
      scalar_ = ByteView::of(bytes_at(*comparison.right.array, 0), 0, 0);
    }
  }

  explicit operator bool() const {
    return comparison_.left->type().layout() == Layout::kByteViews &&
           (comparison_.right.is_scalar ||
            comparison_.right->type().layout() == Layout::kByteViews);
  }
  [[nodiscard]] Input left(size_t start) const { return slots_from(comparison_.left, start); }
  [[nodiscard]] Input right(size_t start) const {
    return comparison_.right.is_scalar ? Input{&scalar_, true}
                                       : slots_from(comparison_.right, start);
  }

 private:
  const Comparison& comparison_;
  ByteView scalar_{};
};

void narrow_bytes_by_equality(span::MutableBitSpan mask, const Comparison& comparison) {
  const ViewSides views(comparison);
  if (views && comparison.right.is_scalar &&
      bytes_at(*comparison.right.array, 0).size() <= ByteView::kInlineBytes) {
    // A short string has only one view.
    compare(ValueType::kInt128, views.left(0), comparison.op, views.right(0), {}, {mask, true});
    return;
  }
  narrow_by_equality(mask, comparison.op, [&](size_t start, span::MutableBitSpan part) {
    if (views) {
      compare_view_heads(views.left(start), HeadTest::kEqual, views.right(start), {part, true});
    }
    narrow_by_bytes(part, start, comparison.with(kEq));
  });
}

/// Narrows by what the first bytes settle, and returns the rows that they leave tied. `test(less,
/// lesser, greater, sink)` narrows by whether the heads are less, or else equal.
template <class Test>
MaskCopy narrow_by_heads(span::MutableBitSpan part, CompareOp op, Input left, Input right,
                         Test test) {
  MaskCopy tied(part);
  if (!Holds(op)(-1)) std::swap(left, right);
  test(true, left, right, BitSink{part, true});
  test(false, left, right, BitSink{tied.bits(), true});
  return tied;
}

/// Keys are made for all rows, so they are for masks with a set bit in every word, and many more.
bool is_dense(span::BitSpan part) {
  bool has_zero_word = false;
  for_each_word(part.length, [&](size_t start, size_t count) {
    has_zero_word |= read_bits(part, start, count) == 0;
  });
  return !has_zero_word && part.length >= 4 * kWordBits && 2 * span::true_count(part) > part.length;
}

/// The keys of a side's `count` rows from `start`, in `keys`.
Input keys_of(const Side& side, size_t start, size_t count,
              std::array<uint64_t, kNarrowRows>& keys) {
  if (side.is_scalar) {
    start = 0;
    count = 1;
  }
  visit_bytes(*side.array, [&](auto bytes) {
    for (size_t i = write_first_keys(bytes, start, count, 0, keys.data()); i < count; ++i) {
      keys[i] = key_of(bytes, bytes[start + i]);
    }
  });
  return {keys.data(), side.is_scalar};
}

void narrow_bytes_by_order(span::MutableBitSpan mask, const Comparison& comparison) {
  const ViewSides views(comparison);
  const PlainRanges ranges(comparison);
  const auto read_whole_rows = [&](span::MutableBitSpan part, size_t start) {
    ranges ? ranges.narrow_by_order(part, start) : narrow_by_bytes(part, start, comparison);
  };
  const auto by_views = [&](span::MutableBitSpan part, size_t start) {
    return narrow_by_heads(part, comparison.op, views.left(start), views.right(start),
                           [](bool less, Input a, Input b, const BitSink& sink) {
                             compare_view_heads(
                                 a, less ? HeadTest::kLessPrefix : HeadTest::kEqualPrefix, b, sink);
                           });
  };
  const auto by_keys = [&](span::MutableBitSpan part, size_t start) {
    alignas(64) std::array<uint64_t, kNarrowRows> left;
    alignas(64) std::array<uint64_t, kNarrowRows> right;
    return narrow_by_heads(part, comparison.op, keys_of(comparison.left, start, part.length, left),
                           keys_of(comparison.right, start, part.length, right),
                           [](bool less, Input a, Input b, const BitSink& sink) {
                             compare(ValueType::kUInt64, a, less ? kLt : kEq, b, {}, sink);
                           });
  };
  // A view under a null has no key that is safe to make.
  const auto has_keys = [](const Side& side) {
    return side.is_scalar || side->type().layout() != Layout::kByteViews;
  };

  // Strings with a shared prefix show in their first rows, and are not worth any more heads.
  bool heads_help = views || (has_keys(comparison.left) && has_keys(comparison.right));
  constexpr size_t kTrialRows = 4 * kWordBits;
  for (size_t start = 0, size = kTrialRows; start < mask.length;
       start += size, size = kNarrowRows) {
    const span::MutableBitSpan part = mask.subspan(start, std::min(size, mask.length - start));
    if (!heads_help || (!views && !is_dense(part))) {
      read_whole_rows(part, start);
      continue;
    }
    MaskCopy tied = views ? by_views(part, start) : by_keys(part, start);
    heads_help = views || span::true_count(tied.bits()) < part.length * 3 / 4;
    read_whole_rows(tied.bits(), start);
    (void)span::or_(part, tied.bits(), part);
  }
}

}  // namespace

void narrow_bytes(span::MutableBitSpan mask, const Comparison& comparison) {
  if (comparison.op != kEq && comparison.op != kNeq) {
    narrow_bytes_by_order(mask, comparison);
  } else if (const PlainRanges ranges(comparison); ranges) {
    ranges.narrow_by_equality(mask);
  } else {
    narrow_bytes_by_equality(mask, comparison);
  }
}

}  // namespace lanewise::detail
