// Strings and lists. Vectors settle what sizes and prefixes can; only the rest is read row by row.
#include <algorithm>
#include <array>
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

/// The bytes that the offsets of a string or list array point into, if equal rows have equal bytes.
std::optional<std::span<const uint8_t>> plain_data(const Array& array, FloatOrder floats) {
  if (is_bytes(array.type().id())) return std::span(array.buffer(1).data(), array.buffer(1).size());
  const Array& items = array.children()[0];
  const bool is_plain = items.type().layout() == Layout::kPrimitive && !items.has_validity() &&
                        (floats == FloatOrder::kTotal || !is_float(items.type().value_type()));
  if (!is_plain) return std::nullopt;
  const size_t width = slot_width(items.type());
  return std::span(slot_bytes(items, width), items.length() * width);
}

/// The same for the one row of a scalar.
std::optional<std::span<const uint8_t>> plain_row(const Array& scalar, FloatOrder floats) {
  if (is_bytes(scalar.type().id()))
    return std::span(bytes_of(bytes_at(scalar, 0).data()), bytes_at(scalar, 0).size());
  const auto data = plain_data(scalar, floats);
  const size_t width = data ? slot_width(scalar.children()[0].type()) : 0;
  const RowRange items = ListRanges(scalar)[0];
  return data ? std::optional(data->subspan(items.start * width, items.size * width))
              : std::nullopt;
}

/// Equality of strings, or of lists of plain items, that have offsets of one width. Returns false,
/// having done nothing, for other layouts.
bool narrow_equal_ranges(span::MutableBitSpan mask, const Comparison& comparison) {
  const Array& left = *comparison.left.array;
  const Array& right = *comparison.right.array;
  const bool is_scalar = comparison.right.is_scalar;
  const Layout layout = left.type().layout();
  if (!has_offsets(layout) || (!is_scalar && right.type().layout() != layout)) return false;
  const auto a = plain_data(left, comparison.options.floats);
  auto b = (is_scalar ? plain_row : plain_data)(right, comparison.options.floats);
  if (!a || !b || (is_scalar && b->size() > INT32_MAX)) return false;

  static constexpr uint64_t kFirstOffset = 0;
  std::array<uint8_t, kShortRangeBytes> padded{};
  if (is_scalar && b->size() < padded.size()) {
    std::ranges::copy(*b, padded.begin());
    b = padded;
  }
  const size_t item_width = is_list(left.type().id()) ? slot_width(left.children()[0].type()) : 1;
  narrow_by_equality(mask, comparison.op, [&](size_t start, span::MutableBitSpan part) {
    narrow_by_sizes(part, start, comparison);
    const ByteRanges x{slots_from(comparison.left, start).data, SIZE_MAX, a->data(), a->size()};
    const ByteRanges y{is_scalar ? &kFirstOffset : slots_from(comparison.right, start).data,
                       is_scalar ? 0 : SIZE_MAX, b->data(), b->size()};
    narrow_listed_rows(part, [&](std::span<const uint32_t> rows, uint8_t* keep) {
      equal_ranges(slot_width(left.type()), item_width, x, y, rows, keep);
    });
  });
  return true;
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
    if (views)
      compare_view_heads(views.left(start), HeadTest::kEqual, views.right(start), {part, true});
    narrow_by_bytes(part, start, comparison.with(kEq));
  });
}

void narrow_bytes_by_order(span::MutableBitSpan mask, const Comparison& comparison) {
  const ViewSides views(comparison);
  if (!views) return narrow_by_bytes(mask, 0, comparison);
  for_each_part(mask, [&](size_t start, span::MutableBitSpan part) {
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

}  // namespace

void narrow_bytes(span::MutableBitSpan mask, const Comparison& comparison) {
  if (comparison.op != kEq && comparison.op != kNeq) {
    narrow_bytes_by_order(mask, comparison);
  } else if (!narrow_equal_ranges(mask, comparison)) {
    narrow_bytes_by_equality(mask, comparison);
  }
}

void narrow_lists(span::MutableBitSpan mask, const Comparison& comparison) {
  const bool is_equality = comparison.op == kEq || comparison.op == kNeq;
  if (is_equality && narrow_equal_ranges(mask, comparison)) return;
  if (comparison.op == kEq) narrow_by_sizes(mask, 0, comparison);
  narrow_by_comparator(mask, comparison);
}

}  // namespace lanewise::detail
