// Strings and lists. Vectors settle what sizes and prefixes can; only the rest is read row by row.
#include <cstring>
#include <optional>

#include "array/rows.h"
#include "compute/compare/narrow.h"
#include "compute/order/bytes_order.h"
#include "lanewise/span/boolean.h"
#include "span/variable_size.h"

namespace lanewise::detail {
namespace {

using enum CompareOp;

/// The side's rows from `start`, in buffer `index`.
Input slots_from(const Side& side, size_t start, size_t index = 0) {
  const size_t width = slot_width(side->type(), index);
  return {side->buffer(index).data() + (side->offset() + start) * width};
}

/// Clears the rows whose sizes differ, where both sides keep theirs in offsets of one width.
void narrow_by_sizes(span::MutableBitSpan part, size_t start, const Comparison& comparison) {
  static constexpr int64_t kZero = 0;
  const auto sizes_of = [&](const Side& side) -> std::optional<Sizes> {
    const Layout layout = side->type().layout();
    if (has_offsets(layout)) return Sizes{slots_from(side, start), slots_from(side, start + 1)};
    if (layout != Layout::kListView && layout != Layout::kLargeListView) return std::nullopt;
    return Sizes{{&kZero, true}, slots_from(side, start, 1)};
  };
  const std::optional<Sizes> left = sizes_of(comparison.left);
  if (!left) return;
  const size_t width = slot_width(comparison.left->type());
  const Array& other = *comparison.right.array;
  if (comparison.right.is_scalar) {
    // A size that 32 bits cut short only lets more rows through to the exact test.
    const uint64_t size =
        is_list(other.type().id()) ? ListRanges(other)[0].size : bytes_at(other, 0).size();
    equal_sizes(width, *left, {{&kZero, true}, {&size, true}}, {part, true});
  } else if (const auto right = sizes_of(comparison.right);
             right && slot_width(other.type()) == width) {
    equal_sizes(width, *left, *right, {part, true});
  }
}

/// Narrows by `kEq` or `kNeq`, given `keep_equal(start, part)`.
template <class KeepEqual>
void narrow_by_equality(span::MutableBitSpan mask, CompareOp op, KeepEqual keep_equal) {
  for_each_part(mask, [&](size_t start, span::MutableBitSpan part) {
    MaskCopy equal(part);
    keep_equal(start, equal.bits());
    (void)(op == kEq ? span::and_ : span::and_not)(part, equal.bits(), part);
  });
}

/// Narrows by `test(row)`.
template <class Test>
void narrow_each(span::MutableBitSpan part, size_t start, Test test) {
  narrow_listed_rows(part, [=](std::span<const uint32_t> rows, uint8_t* keep) {
    for (const uint32_t row : rows) keep[row] = test(start + row);
  });
}

/// Returns `function(reader)`, where a scalar's reader repeats it.
template <class Function>
void visit_side(const Side& side, Function function) {
  if (!side.is_scalar) return visit_bytes(*side.array, function);
  // A short one is copied, so that a whole word can be read from it.
  const std::string_view text = bytes_at(*side.array, 0);
  std::array<char, sizeof(uint64_t)> padded{};
  text.copy(padded.data(), padded.size());
  const char* data = text.size() < padded.size() ? padded.data() : text.data();
  function(FixedBytes{data, text.size(), 0, data + std::max(text.size(), padded.size())});
}

void narrow_by_bytes(span::MutableBitSpan part, size_t start, const Comparison& comparison) {
  visit_bytes(*comparison.left.array, [&](auto left) {
    visit_side(comparison.right, [&](auto right) {
      narrow_each(part, start, [=, holds = Holds(comparison.op)](size_t row) {
        return holds(compare_bytes(left, row, right, row));
      });
    });
  });
}

/// Both sides as views, if the left is a column of them and the right is one too, or a scalar.
class ViewSides {
 public:
  explicit ViewSides(const Comparison& comparison) : comparison_(comparison) {
    if (comparison.right.is_scalar)
      scalar_ = ByteView::of(bytes_at(*comparison.right.array, 0), 0, 0);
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
    } else {
      narrow_by_sizes(part, start, comparison);
    }
    narrow_by_bytes(part, start, comparison.with(kEq));
  });
}

void narrow_bytes_by_order(span::MutableBitSpan mask, const Comparison& comparison) {
  const ViewSides views(comparison);
  for_each_part(mask, [&](size_t start, span::MutableBitSpan part) {
    if (!views) return narrow_by_bytes(part, start, comparison);
    MaskCopy tied(part);
    const bool wants_less = Holds(comparison.op)(-1);
    const Input lesser = wants_less ? views.left(start) : views.right(start);
    const Input greater = wants_less ? views.right(start) : views.left(start);
    compare_view_heads(lesser, HeadTest::kLessPrefix, greater, {part, true});
    compare_view_heads(lesser, HeadTest::kEqualPrefix, greater, {tied.bits(), true});
    narrow_by_bytes(tied.bits(), start, comparison);
    (void)span::or_(part, tied.bits(), part);
  });
}

/// Whether equal items have equal bytes.
bool has_plain_items(const Side& side, FloatOrder floats) {
  const Array& items = side->children()[0];
  return items.type().layout() == Layout::kPrimitive && !items.has_validity() &&
         (floats == FloatOrder::kTotal || !is_float(items.type().value_type()));
}

}  // namespace

void narrow_bytes(span::MutableBitSpan mask, const Comparison& comparison) {
  if (comparison.op == kEq || comparison.op == kNeq) {
    narrow_bytes_by_equality(mask, comparison);
  } else {
    narrow_bytes_by_order(mask, comparison);
  }
}

void narrow_lists(span::MutableBitSpan mask, const Comparison& comparison) {
  if (comparison.op != kEq && comparison.op != kNeq) return narrow_by_comparator(mask, comparison);
  const Side& left = comparison.left;
  const Side& right = comparison.right;
  const bool is_plain = has_plain_items(left, comparison.options.floats) &&
                        has_plain_items(right, comparison.options.floats);
  if (!is_plain) {
    // Unequal sizes settle `kEq`; the comparator sees them at once for `kNeq`.
    if (comparison.op == kEq) narrow_by_sizes(mask, 0, comparison);
    return narrow_by_comparator(mask, comparison);
  }
  const size_t width = slot_width(left->children()[0].type());
  const auto equal = [width, a = ListRanges(*left.array), b = ListRanges(*right.array),
                      a_items = slot_bytes(left->children()[0], width),
                      b_items = slot_bytes(right->children()[0], width),
                      right_mask = right.is_scalar ? 0 : SIZE_MAX](size_t row) {
    const RowRange x = a[row];
    const RowRange y = b[row & right_mask];
    return x.size == y.size &&
           std::memcmp(a_items + x.start * width, b_items + y.start * width, x.size * width) == 0;
  };
  narrow_by_equality(mask, comparison.op, [&](size_t start, span::MutableBitSpan part) {
    narrow_by_sizes(part, start, comparison);
    narrow_each(part, start, equal);
  });
}

}  // namespace lanewise::detail
