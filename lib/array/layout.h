// The buffers of each layout, for the code that builds arrays or reads them whole.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/array/array.h"

namespace lanewise::detail {

/// How many buffers follow the validity, not counting the data buffers of views.
size_t fixed_buffer_count(Layout layout);

/// The bytes for each row in buffer `index`, or 0 for bits and for the data of strings.
size_t slot_width(const DataType& type, size_t index = 0);

/// Whether the first buffer has offsets, one more than there are rows.
constexpr bool has_offsets(Layout layout) {
  using enum Layout;
  return layout == kBytes || layout == kLargeBytes || layout == kList || layout == kLargeList;
}

/// Whether each row, a null too, takes a fixed number of each child's rows and no buffer but the
/// validity.
constexpr bool has_rows_in_children(TypeId id) {
  return id == TypeId::kStruct || id == TypeId::kFixedSizeList;
}

/// The bytes that `rows` rows need in buffer `index`, or `SIZE_MAX` if no buffer can be that long.
/// It is 0 for the data of strings, which depends on the rows.
size_t bytes_needed(const DataType& type, size_t index, size_t rows);

/// `a * b`, or `SIZE_MAX`, which no pool can give.
inline size_t saturating_product(size_t a, size_t b) {
  size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

/// Buffer `index` from the array's first row.
template <class T>
const T* slots(const Array& array, size_t index = 0) {
  const Buffer& buffer = index == 0 ? array.data().values : array.buffer(index);
  return reinterpret_cast<const T*>(buffer.data()) + array.offset();
}

/// The first buffer from the array's first row, for layouts with a `slot_width`.
inline const uint8_t* slot_bytes(const Array& array, size_t width) {
  return array.data().values.data() + array.offset() * width;
}

/// The memory of a buffer that the caller has just allocated.
template <class T>
T* fresh(const Buffer& buffer) {
  return reinterpret_cast<T*>(writable(buffer.data()));
}

template <class T>
Result<Buffer> allocate_slots(size_t count, MemoryPool* pool) {
  return Buffer::allocate(saturating_product(count, sizeof(T)), pool);
}

/// An array of parts that are known to be valid.
Array assemble(ArrayParts&& parts);

/// The parts of `array`, without its field.
ArrayParts parts_of(const Array& array);

/// `array` as a kernel's result, which has no field.
Array without_field(Array array);

/// `length` nulls with the type and the dictionaries of `model`.
Result<Array> nulls_like(const Array& model, size_t length, MemoryPool* pool);

/// The type of a dictionary's or run-end array's values, however deep, or else `type` itself.
inline const DataType& decoded_type(const DataType& type) {
  return is_encoded(type.id()) ? decoded_type(type.fields().back().type) : type;
}

/// Child `index` of a struct or sparse union, cut to the rows of `array`.
inline Array column_of(const Array& array, size_t index) {
  return array.children()[index].slice(array.offset(), array.length());
}

/// Checks what takes O(1) for each buffer and child, and realigns buffers. `Array::make` is this
/// and `check_contents`.
Result<Array> check_shape(ArrayParts parts, MemoryPool* pool);

/// Checks offsets, views, UTF-8, keys, type ids and run ends, given a right shape and valid
/// children.
Status check_contents(const Array& array);

}  // namespace lanewise::detail
