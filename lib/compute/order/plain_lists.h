// Lists whose items are fixed-width and never null, which compare as rows of bytes.
#pragma once

#include "array/rows.h"
#include "lanewise/base/order.h"

namespace lanewise::detail {

/// Whether the rows of two comparable list arrays are equal exactly where their bytes are.
inline bool have_plain_equality(const Array& left, const Array& right, FloatOrder floats) {
  const auto is_plain = [&](const Array& list) {
    const Array& items = list.children()[0];
    return items.type().layout() == Layout::kPrimitive && !items.has_validity() &&
           (floats == FloatOrder::kTotal || !is_float(items.type().value_type()));
  };
  const Layout layout = left.type().layout();
  return has_offsets(layout) && right.type().layout() == layout && is_plain(left) &&
         is_plain(right);
}

/// Whether their items are integers besides.
inline bool have_plain_order(const Array& left, const Array& right) {
  return have_plain_equality(left, right, FloatOrder::kSql) &&
         is_integer(left.children()[0].type().value_type());
}

template <class Offset>
ItemBytes<Offset> item_bytes(const Array& list) {
  const Array& items = list.children()[0];
  const ValueType type = items.type().value_type();
  const char* data = chars_of(items.data().values) + items.offset() * width_of(type);
  return {slots<Offset>(list),
          data,
          data + items.length() * width_of(type),
          {width_of(type), is_signed_integer(type)}};
}

/// Returns `function(left_reader, right_reader)` for two such arrays.
template <class Function>
decltype(auto) visit_item_bytes(const Array& left, const Array& right, Function function) {
  if (left.type().layout() == Layout::kList) {
    return function(item_bytes<int32_t>(left), item_bytes<int32_t>(right));
  }
  return function(item_bytes<int64_t>(left), item_bytes<int64_t>(right));
}

}  // namespace lanewise::detail
