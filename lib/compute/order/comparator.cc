#include "lanewise/compute/comparator.h"

#include <algorithm>

#include "base/errors.h"
#include "compute/order/row_order.h"
#include "compute/side.h"
#include "lanewise/compute/equality.h"
#include "lanewise/span/indices.h"

namespace lanewise {
namespace detail {
namespace {

Status check_rows(std::span<const uint32_t> rows, size_t length, const char* side) {
  const span::Status in_range = span::check_indices(rows, length);
  if (in_range) return {};
  const size_t pair = in_range.error().row;
  return failure_at(pair, ErrorCode::kIndexOutOfRange, "index ", rows[pair], " is outside the ",
                    length, " rows on the ", side);
}

}  // namespace

Signs Signs::of(SortOptions options) {
  const int direction = options.descending ? -1 : 1;
  const int null = options.nulls_first ? -1 : 1;
  const int as_value = options.nested_nulls == NestedNulls::kGreatest ? direction : -direction;
  return {direction, null, options.nested_nulls == NestedNulls::kFollow ? null : as_value,
          options.floats};
}

bool are_comparable(const DataType& left_type, const DataType& right_type) {
  const DataType& left = decoded_type(left_type);
  const DataType& right = decoded_type(right_type);
  const TypeId a = left.id();
  const TypeId b = right.id();
  if (is_bytes(a)) return is_bytes(b) && is_string(a) == is_string(b);
  if (is_union(a)) {
    const auto matches = [&](int8_t id) {
      const int other = right.field_of(id);
      return other >= 0 &&
             are_comparable(left.fields()[static_cast<size_t>(left.field_of(id))].type,
                            right.fields()[static_cast<size_t>(other)].type);
    };
    return is_union(b) && left.fields().size() == right.fields().size() &&
           std::ranges::all_of(left.type_ids(), matches);
  }
  if (a != b && !(is_list(a) && is_list(b) && a != TypeId::kMap && b != TypeId::kMap)) return false;
  if (is_decimal(a)) return left.scale() == right.scale();
  if (a == TypeId::kTimestamp && left.zone().empty() != right.zone().empty()) return false;
  if (left.layout() == Layout::kPrimitive) return left.unit() == right.unit();
  return std::ranges::equal(left.fields(), right.fields(), are_comparable, &Field::type,
                            &Field::type);
}

Status check_comparable(const DataType& left, const DataType& right) {
  if (are_comparable(left, right)) return {};
  return failure(ErrorCode::kTypeMismatch, "cannot compare ", left, " with ", right);
}

}  // namespace detail

struct Comparator::State {
  Array left;
  Array right;
  detail::OrderPointer order;
  detail::OrderPointer shortcut = order->make_shortcut();
};

Comparator::Comparator(detail::Shared<State> state)
    : order_(state->shortcut ? state->shortcut.get() : state->order.get()),
      state_(std::move(state)) {}

Status Comparator::operator()(std::span<const uint32_t> left_rows,
                              std::span<const uint32_t> right_rows, std::span<int8_t> out) const {
  if (left_rows.size() != right_rows.size()) {
    return detail::lengths_differ(left_rows.size(), right_rows.size());
  }
  if (left_rows.size() != out.size()) return detail::lengths_differ(left_rows.size(), out.size());
  Status left = detail::check_rows(left_rows, state_->left.length(), "left");
  // The first pair that fails may fail on the right.
  LANEWISE_TRY(
      detail::check_rows(right_rows.first(left ? right_rows.size() : left.error().row.value_or(0)),
                         state_->right.length(), "right"));
  if (!left) return left;
  // Going a column at a time pays only for many pairs.
  constexpr size_t kFewPairs = 128;
  const detail::RowOrder& order = out.size() <= kFewPairs ? *order_ : *state_->order;
  order.compare_many(left_rows.data(), right_rows.data(), out.size(), out.data());
  return {};
}

Result<Comparator> make_comparator(const Array& left, const Array& right, SortOptions options) {
  LANEWISE_TRY(detail::check_comparable(left.type(), right.type()));
  return Comparator(detail::Shared<Comparator::State>(
      {left, right, make_order(left, right, detail::Signs::of(options))}));
}

bool operator==(const Array& left, const Array& right) {
  if (left.type() != right.type() || left.length() != right.length()) return false;
  if (left.length() == 0) return true;
  const detail::OrderPointer order = make_order(left, right, detail::Signs::of({}));
  for (size_t row = 0; row < left.length(); ++row) {
    if (order->compare(row, row) != 0) return false;
  }
  return true;
}

}  // namespace lanewise
