#include "compute/compare/plain_ranges.h"

#include <algorithm>
#include <optional>

#include "array/rows.h"

namespace lanewise::detail {
namespace {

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
  if (is_bytes(scalar.type().id())) {
    return std::span(bytes_of(bytes_at(scalar, 0).data()), bytes_at(scalar, 0).size());
  }
  const auto data = plain_data(scalar, floats);
  const size_t width = data ? slot_width(scalar.children()[0].type()) : 0;
  const RowRange items = ListRanges(scalar)[0];
  return data ? std::optional(data->subspan(items.start * width, items.size * width))
              : std::nullopt;
}

}  // namespace

PlainRanges::PlainRanges(const Comparison& comparison) : comparison_(comparison) {
  const DataType& type = comparison.left->type();
  const Side& right = comparison.right;
  if (!has_offsets(type.layout()) ||
      (!right.is_scalar && right->type().layout() != type.layout())) {
    return;
  }
  const auto a = plain_data(*comparison.left.array, comparison.options.floats);
  const auto b =
      (right.is_scalar ? plain_row : plain_data)(*right.array, comparison.options.floats);
  if (!a || !b || (right.is_scalar && b->size() > INT32_MAX)) return;
  offset_width_ = slot_width(type);
  left_ = *a;
  right_ = *b;
  if (!right.is_scalar) return;
  store(bytes_of(scalar_offsets_.data()) + offset_width_, 0, static_cast<uint32_t>(b->size()));
  if (b->size() < padded_.size()) {
    std::ranges::copy(*b, padded_.begin());
    right_ = padded_;
  }
}

ByteRanges PlainRanges::ranges(const Side& side, std::span<const uint8_t> data,
                               size_t start) const {
  if (side.is_scalar) return {scalar_offsets_.data(), 0, data.data(), data.size()};
  return {slots_from(side, start).data, SIZE_MAX, data.data(), data.size()};
}

void PlainRanges::narrow_by_equality(span::MutableBitSpan mask) const {
  const Side& left = comparison_.left;
  const size_t item_width = is_list(left->type().id()) ? slot_width(left->children()[0].type()) : 1;
  detail::narrow_by_equality(mask, comparison_.op, [&](size_t start, span::MutableBitSpan part) {
    narrow_by_sizes(part, start, comparison_);
    std::array<uint32_t, kNarrowRows> rows;
    const size_t count = *span::bits_to_indices(part, rows);
    if (count == 0) return;
    alignas(64) std::array<uint64_t, kNarrowRows / kWordBits> equal{};
    equal_ranges(offset_width_, item_width, ranges(left, left_, start),
                 ranges(comparison_.right, right_, start), {rows.data(), count}, equal.data());
    (void)span::copy_bits({bytes_of(equal.data()), 0, part.length}, part);
  });
}

void PlainRanges::narrow_by_order(span::MutableBitSpan mask, size_t start) const {
  order_ranges(offset_width_, ranges(comparison_.left, left_, start), comparison_.op,
               ranges(comparison_.right, right_, start), mask);
}

void narrow_lists(span::MutableBitSpan mask, const Comparison& comparison) {
  if (comparison.op == CompareOp::kEq || comparison.op == CompareOp::kNeq) {
    if (const PlainRanges ranges(comparison); ranges) return ranges.narrow_by_equality(mask);
  }
  if (comparison.op == CompareOp::kEq) narrow_by_sizes(mask, 0, comparison);
  narrow_by_comparator(mask, comparison);
}

}  // namespace lanewise::detail
