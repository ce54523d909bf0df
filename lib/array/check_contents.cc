// The checks of an array that read its rows. After them no kernel can go out of bounds.
#include <algorithm>
#include <array>
#include <utility>

#include "array/rows.h"
#include "array/utf8.h"
#include "base/errors.h"
#include "lanewise/span/indices.h"

namespace lanewise::detail {
namespace {

template <class... Parts>
Failure invalid_at(size_t row, const Parts&... parts) {
  return failure_at(row, ErrorCode::kInvalid, parts...);
}

bool stores_a_value(const Array& array, size_t row) {
  return !array.has_validity() || array.validity()[row];
}

template <class Offset>
Status check_offsets(const Array& array, size_t limit) {
  const Offset* offsets = slots<Offset>(array);
  if (offsets[0] < 0) return invalid_at(0, "negative offset ", offsets[0]);
  for (size_t row = 0; row < array.length(); ++row) {
    if (offsets[row + 1] < offsets[row]) {
      return invalid_at(row, "offsets fall from ", offsets[row], " to ", offsets[row + 1]);
    }
    if (static_cast<size_t>(offsets[row + 1]) > limit) {
      return invalid_at(row, "offset ", offsets[row + 1], " is past the end, ", limit, ",");
    }
  }
  return {};
}

Status check_views(const Array& array) {
  const ViewBytes bytes = view_bytes(array);
  const size_t buffers = array.buffer_count() - 1;
  for (size_t row = 0; row < array.length(); ++row) {
    if (!stores_a_value(array, row)) continue;
    const ByteView& view = bytes.views[row];
    if (view.size > ByteView::kInlineBytes) {
      if (view.size > INT32_MAX || view.offset() > INT32_MAX) {
        return invalid_at(row, "negative size or offset in the view");
      }
      if (view.buffer() >= buffers) {
        return invalid_at(row, "view into buffer ", view.buffer(), " of ", buffers);
      }
      if (size_t{view.offset()} + view.size > array.buffer(view.buffer() + 1).size()) {
        return invalid_at(row, "view past the end of its buffer");
      }
    }
    if (ByteView::of(bytes[row], view.buffer(), view.offset()).bytes != view.bytes) {
      return invalid_at(row, "wrong prefix or padding in the view");
    }
  }
  return {};
}

Status check_utf8(const Array& array) {
  return visit_bytes(array, [&]<class Bytes>(Bytes bytes) -> Status {
    if constexpr (requires { bytes.offsets; }) {
      const auto* first = bytes.data + bytes.offsets[0];
      if (is_ascii({first, bytes.data + bytes.offsets[array.length()]})) return {};
    }
    for (size_t row = 0; row < array.length(); ++row) {
      if (stores_a_value(array, row) && !is_utf8(bytes[row])) {
        return invalid_at(row, "invalid UTF-8");
      }
    }
    return {};
  });
}

// The format asks this of the rows under nulls too.
Status check_list_views(const Array& array) {
  const ListRanges ranges(array);
  const size_t limit = array.children()[0].length();
  for (size_t row = 0; row < array.length(); ++row) {
    const RowRange items = ranges[row];
    if (items.start > limit || items.size > limit - items.start) {
      return invalid_at(row, "offset ", static_cast<int64_t>(items.start), " and size ",
                        static_cast<int64_t>(items.size), " are outside the ", limit, " items");
    }
  }
  return {};
}

Status check_map_keys(const Array& array) {
  const Array& entries = array.children()[0];
  if (entries.null_count() > 0) return failure(ErrorCode::kInvalid, "a map has a null entry");
  if (entries.children()[0].slice(entries.offset(), entries.length()).null_count() > 0) {
    return failure(ErrorCode::kInvalid, "a map has a null key");
  }
  return {};
}

Status check_union(const Array& array) {
  const UnionRows rows(array);
  std::array<size_t, INT8_MAX + 1> last_rows{};
  for (size_t row = 0; row < array.length(); ++row) {
    const int field = array.type().field_of(rows.type_id(row));
    if (field < 0) return invalid_at(row, "unknown type id ", int{rows.type_id(row)});
    const size_t limit = array.children()[static_cast<size_t>(field)].length();
    if (rows.child_row(row) >= limit) {
      return invalid_at(row, "union offset ", static_cast<int64_t>(rows.child_row(row)),
                        " is outside its child of ", limit, " rows");
    }
    const size_t last = std::exchange(last_rows[static_cast<size_t>(field)], rows.child_row(row));
    if (rows.child_row(row) < last) {
      return invalid_at(row, "union offsets fall from ", last, " to ", rows.child_row(row));
    }
  }
  return {};
}

Status check_keys(const Array& array) {
  const ValueType type = value_type_of(array.type().key_type());
  const size_t limit = array.children()[0].length();
  const auto checked = check_indices(type, slot_bytes(array, width_of(type)), array.length(), limit,
                                     array.validity().bits());
  if (checked) return {};
  return invalid_at(checked.error().row, "key outside the dictionary of ", limit, " values");
}

Status check_runs(const Array& array) {
  const Array& ends = array.children()[0];
  if (ends.null_count() > 0) return failure(ErrorCode::kInvalid, "a run end is null");
  return visit<IntegerTypes>(ends.type().value_type(), [&]<class T>() -> Status {
    T previous = 0;
    for (const T end : std::span(slots<T>(ends), ends.length())) {
      if (end <= previous) {
        return failure(ErrorCode::kInvalid, "run end ", end, " does not exceed ", previous);
      }
      previous = end;
    }
    if (static_cast<size_t>(previous) < array.offset() + array.length()) {
      return failure(ErrorCode::kInvalid, "the runs end at ", previous, ", before row ",
                     array.offset() + array.length());
    }
    return {};
  });
}

Status check_structure(const Array& array) {
  switch (array.type().layout()) {
    case Layout::kBytes:
      return check_offsets<int32_t>(array, array.buffer(1).size());
    case Layout::kLargeBytes:
      return check_offsets<int64_t>(array, array.buffer(1).size());
    case Layout::kByteViews:
      return check_views(array);
    case Layout::kList:
      return check_offsets<int32_t>(array, array.children()[0].length());
    case Layout::kLargeList:
      return check_offsets<int64_t>(array, array.children()[0].length());
    case Layout::kListView:
    case Layout::kLargeListView:
      return check_list_views(array);
    case Layout::kSparseUnion:
    case Layout::kDenseUnion:
      return check_union(array);
    case Layout::kDictionary:
      return check_keys(array);
    case Layout::kRunEnds:
      return check_runs(array);
    default:
      return {};
  }
}

}  // namespace

Status check_contents(const Array& array) {
  LANEWISE_TRY(check_structure(array));
  if (is_string(array.type().id())) return check_utf8(array);
  if (array.type().id() == TypeId::kMap) return check_map_keys(array);
  return {};
}

}  // namespace lanewise::detail
