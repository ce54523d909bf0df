// From buffers to `Value`s. Every read is checked, so a malformed result fails its test in words.
#include <algorithm>
#include <stdexcept>
#include <string>

#include "support/value.h"

namespace lanewise::test {
namespace {

void require(bool condition, const char* complaint) {
  if (!condition) throw std::runtime_error(std::string("malformed array: ") + complaint);
}

const uint8_t* bytes_in(const Buffer& buffer, size_t start, size_t count) {
  require(start <= buffer.size() && count <= buffer.size() - start, "a buffer is too short");
  return buffer.data() + start;
}

bool bit_in(const Buffer& buffer, size_t index) {
  return (*bytes_in(buffer, index / 8, 1) >> index % 8 & 1) != 0;
}

Value slot_in(const Buffer& buffer, ValueType type, size_t index) {
  return load_value(type, bytes_in(buffer, index * width_of(type), width_of(type)));
}

Value text_in(const Buffer& buffer, size_t start, size_t count) {
  const uint8_t* first = bytes_in(buffer, start, count);
  return Value::of_bytes({first, first + count});
}

Value view_at(const Array& array, size_t slot) {
  const auto word = [&](size_t i) {
    return slot_in(array.buffer(0), ValueType::kUInt32, 4 * slot + i).bits;
  };
  if (word(0) <= 12) return text_in(array.buffer(0), 16 * slot + 4, word(0));
  require(1 + word(2) < array.buffer_count(), "a view names no buffer");
  return text_in(array.buffer(1 + word(2)), word(3), word(0));
}

Value items_in(const Array& child, size_t start, size_t count) {
  Rows items;
  for (size_t i = 0; i < count; ++i) items.push_back(value_at(child, start + i));
  return Value::of_items(std::move(items));
}

Value union_at(const Array& array, size_t slot) {
  const Value id = slot_in(array.buffer(0), ValueType::kInt8, slot);
  const auto ids = array.type().type_ids();
  const auto found = std::find(ids.begin(), ids.end(), id.integer());
  require(found != ids.end(), "a type id is unknown");
  if (array.type().id() == TypeId::kDenseUnion) {
    slot = slot_in(array.buffer(1), ValueType::kInt32, slot).bits;
  }
  const Value value = value_at(array.children()[static_cast<size_t>(found - ids.begin())], slot);
  return value.is_null() ? value : Value::of_items({id, value});
}

Value run_at(const Array& array, size_t slot) {
  size_t low = 0;
  for (size_t high = array.children()[0].length(); low < high;) {
    const size_t middle = (low + high) / 2;
    if (value_at(array.children()[0], middle).bits <= slot) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return value_at(array.children()[1], low);
}

}  // namespace

Value value_at(const Array& array, size_t row) {
  using enum Layout;
  require(row < array.length(), "a row is out of range");
  const Bitmap& validity = array.validity();
  if (array.has_validity() && !bit_in(validity.buffer(), validity.offset() + row)) return {};

  const DataType& type = array.type();
  const Layout layout = type.layout();
  const size_t slot = array.offset() + row;
  const auto offset = [&](size_t buffer, size_t index) {
    const bool large = layout == kLargeBytes || layout == kLargeList || layout == kLargeListView;
    return slot_in(array.buffer(buffer), large ? ValueType::kInt64 : ValueType::kInt32, index).bits;
  };
  switch (layout) {
    case kNull:
      return {};
    case kBoolean:
      return Value::of_bool(bit_in(array.buffer(0), slot));
    case kPrimitive:
      return slot_in(array.buffer(0), type.value_type(), slot);
    case kFixedBytes:
      return text_in(array.buffer(0), slot * type.fixed_size(), type.fixed_size());
    case kBytes:
    case kLargeBytes:
      return text_in(array.buffer(1), offset(0, slot), offset(0, slot + 1) - offset(0, slot));
    case kByteViews:
      return view_at(array, slot);
    case kList:
    case kLargeList:
      return items_in(array.children()[0], offset(0, slot), offset(0, slot + 1) - offset(0, slot));
    case kListView:
    case kLargeListView:
      return items_in(array.children()[0], offset(0, slot), offset(1, slot));
    case kFixedList:
      return items_in(array.children()[0], slot * type.fixed_size(), type.fixed_size());
    case kSparseUnion:
    case kDenseUnion:
      return union_at(array, slot);
    case kDictionary:
      return value_at(array.children()[0],
                      slot_in(array.buffer(0), value_type_of(type.key_type()), slot).bits);
    case kRunEnds:
      return run_at(array, slot);
    case kStruct:
      break;
  }
  Rows fields;
  for (const Array& child : array.children()) fields.push_back(value_at(child, slot));
  return Value::of_items(std::move(fields));
}

Rows rows_of(const Array& array) {
  Rows rows;
  rows.reserve(array.length());
  for (size_t row = 0; row < array.length(); ++row) rows.push_back(value_at(array, row));
  return rows;
}

}  // namespace lanewise::test
