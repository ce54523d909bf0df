#include "array/layout.h"

#include "array/rows.h"

namespace lanewise::detail {

using enum Layout;

size_t fixed_buffer_count(Layout layout) {
  switch (layout) {
    case kNull:
    case kFixedList:
    case kStruct:
    case kRunEnds:
      return 0;
    case kBytes:
    case kLargeBytes:
    case kListView:
    case kLargeListView:
    case kDenseUnion:
      return 2;
    default:
      return 1;
  }
}

size_t slot_width(const DataType& type, size_t index) {
  switch (type.layout()) {
    case kPrimitive:
      return width_of(type.value_type());
    case kFixedBytes:
      return type.fixed_size();
    case kBytes:
      return index == 0 ? sizeof(int32_t) : 0;
    case kLargeBytes:
      return index == 0 ? sizeof(int64_t) : 0;
    case kByteViews:
      return index == 0 ? sizeof(ByteView) : 0;
    case kList:
    case kListView:
      return sizeof(int32_t);
    case kLargeList:
    case kLargeListView:
      return sizeof(int64_t);
    case kSparseUnion:
    case kDenseUnion:
      return index == 0 ? sizeof(int8_t) : sizeof(int32_t);
    case kDictionary:
      return width_of(value_type_of(type.key_type()));
    default:
      return 0;
  }
}

size_t bytes_needed(const DataType& type, size_t index, size_t rows) {
  if (type.layout() == kBoolean) return span::bytes_for(rows);
  const bool one_more = has_offsets(type.layout()) && rows != SIZE_MAX;
  return saturating_product(rows + (one_more ? 1 : 0), slot_width(type, index));
}

Array assemble(ArrayParts&& parts) {
  ArrayData data{std::move(parts.type), parts.length, parts.offset, {}, std::move(parts.validity)};
  if (!parts.buffers.empty()) {
    data.values = std::move(parts.buffers.front());
    parts.buffers.erase(parts.buffers.begin());
  }
  if (!parts.buffers.empty() || !parts.children.empty()) {
    data.extras = Shared<ArrayExtras>({std::move(parts.buffers), std::move(parts.children)});
  }
  return {Unchecked(), std::move(data)};
}

Array assemble_runs(const DataType& type, Buffer ends, Array values) {
  const size_t count = values.length();
  Array run_ends(Unchecked(), {type.fields()[0].type, count, 0, std::move(ends)});
  const size_t length =
      count == 0 ? 0 : Positions(run_ends, run_ends.type().value_type())[count - 1];
  return assemble({type, length, 0, {}, {}, {std::move(run_ends), std::move(values)}});
}

Array without_field(Array array) {
  const Shared<ArrayExtras>& extras = array.data().extras;
  if (extras && extras->field) return assemble(parts_of(array));
  return array;
}

ArrayParts parts_of(const Array& array) {
  ArrayParts parts{array.type(), array.length(), array.offset(), array.validity()};
  parts.buffers.reserve(array.buffer_count());
  for (size_t i = 0; i < array.buffer_count(); ++i) parts.buffers.push_back(array.buffer(i));
  parts.children.assign(array.children().begin(), array.children().end());
  return parts;
}

}  // namespace lanewise::detail
