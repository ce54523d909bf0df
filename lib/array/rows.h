// Reading single rows of each layout. A reader is a few pointers, made once outside a loop.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "array/layout.h"
#include "base/visit.h"
#include "span/bytes/rows.h"

namespace lanewise::detail {

inline const char* chars_of(const Buffer& buffer) {
  return reinterpret_cast<const char*>(buffer.data());
}

template <class Offset>
OffsetBytes<Offset> offset_bytes(const Array& array) {
  const Buffer& data = array.buffer(1);
  return {slots<Offset>(array), chars_of(data), chars_of(data) + data.size()};
}

/// `ViewBytes` takes a buffer's address and size by their places.
struct BufferLayout {
  static_assert(offsetof(Buffer, data_) == 0 && offsetof(Buffer, size_) == sizeof(size_t));
};

/// A reader loads the first data buffer even for a short view, and may outlive the `Array` object.
inline constexpr Buffer kNoDataBuffer;

inline ViewBytes view_bytes(const Array& array) {
  const Shared<ArrayExtras>& extras = array.data().extras;
  const Buffer& views = array.data().values;
  return {slots<ByteView>(array), chars_of(views) + views.size(),
          extras && !extras->buffers.empty() ? extras->buffers.data() : &kNoDataBuffer,
          sizeof(Buffer)};
}

/// Returns `function(reader)` with the reader of a string or binary array.
template <class Function>
decltype(auto) visit_bytes(const Array& array, Function function) {
  switch (array.type().layout()) {
    case Layout::kBytes:
      return function(offset_bytes<int32_t>(array));
    case Layout::kLargeBytes:
      return function(offset_bytes<int64_t>(array));
    case Layout::kByteViews:
      return function(view_bytes(array));
    default:
      const size_t size = array.type().fixed_size();
      const char* data = chars_of(array.buffer(0)) + array.offset() * size;
      return function(FixedBytes{data, size, data + array.length() * size});
  }
}

inline std::string_view bytes_at(const Array& array, size_t row) {
  return visit_bytes(array, [&](auto bytes) { return bytes[row]; });
}

struct RowRange {
  size_t start;
  size_t size;
};

/// Where the rows of a list in any layout lie in its child. Its branches are the same for each row.
class ListRanges {
 public:
  explicit ListRanges(const Array& array) : width_(slot_width(array.type())) {
    if (width_ == 0) {
      fixed_size_ = array.type().fixed_size();
      first_ = array.offset();
      return;
    }
    starts_ = slot_bytes(array, width_);
    has_sizes_ = !has_offsets(array.type().layout());
    seconds_ = has_sizes_ ? array.buffer(1).data() + array.offset() * width_ : starts_ + width_;
  }

  RowRange operator[](size_t row) const {
    if (width_ == 0) return {(first_ + row) * fixed_size_, fixed_size_};
    const size_t start = read(starts_, row);
    return {start, read(seconds_, row) - (has_sizes_ ? 0 : start)};
  }

 private:
  [[nodiscard]] size_t read(const uint8_t* slots, size_t row) const {
    return static_cast<size_t>(width_ == 4 ? load<int32_t>(slots, row) : load<int64_t>(slots, row));
  }

  size_t width_;
  const uint8_t* starts_ = nullptr;
  const uint8_t* seconds_ = nullptr;
  bool has_sizes_ = false;
  size_t fixed_size_ = 0;
  size_t first_ = 0;
};

/// Dictionary keys or run ends of any integer type, where they are known not to be negative.
class Positions {
 public:
  Positions(const Array& array, ValueType type)
      : width_(width_of(type)), data_(slot_bytes(array, width_)) {}

  /// Returns `use(position_of)`, so that a loop in it need not look at the width.
  template <class Use>
  [[nodiscard]] LANEWISE_INLINE size_t read(Use use) const {
    const auto as = [&]<class T>(T /*type*/) {
      return use([data = data_](size_t row) -> size_t { return load<T>(data, row); });
    };
    if (width_ == 4) return as(uint32_t());
    if (width_ == 1) return as(uint8_t());
    return width_ == 2 ? as(uint16_t()) : as(uint64_t());
  }

  size_t operator[](size_t row) const {
    return read([row](auto position_of) { return position_of(row); });
  }

 private:
  size_t width_;
  const uint8_t* data_;
};

inline Positions keys_of(const Array& dictionary) {
  return {dictionary, value_type_of(dictionary.type().key_type())};
}

inline Array key_array(const Array& dictionary) {
  const ArrayData& data = dictionary.data();
  return {Unchecked(),
          {data.type.key_type(), data.length, data.offset, data.values, data.validity}};
}

/// The runs of a run-end array, in the rows of its slice.
class Runs {
 public:
  explicit Runs(const Array& array)
      : ends_(array.children()[0], array.children()[0].type().value_type()),
        count_(array.children()[0].length()),
        offset_(array.offset()),
        length_(array.length()) {}

  [[nodiscard]] size_t run_of(size_t row) const {
    return ends_.read([&](auto end_of) {
      size_t first = 0;
      for (size_t count = count_; count > 1; count -= count / 2) {
        if (end_of(first + count / 2 - 1) <= offset_ + row) first += count / 2;
      }
      return first;
    });
  }

  /// The row after a run that is in the slice.
  [[nodiscard]] size_t end_of(size_t run) const { return std::min(ends_[run] - offset_, length_); }

  /// The first row of such a run.
  [[nodiscard]] size_t start_of(size_t run) const {
    return run == 0 ? 0 : std::max(ends_[run - 1], offset_) - offset_;
  }

  /// The runs that the slice touches.
  [[nodiscard]] RowRange used() const {
    if (length_ == 0) return {0, 0};
    const size_t first = offset_ == 0 ? 0 : run_of(0);
    const bool reaches_end = ends_[count_ - 1] == offset_ + length_;
    return {first, (reaches_end ? count_ : run_of(length_ - 1) + 1) - first};
  }

  /// Calls `step(run, rows)` for each of them.
  template <class Step>
  void for_each(Step step) const {
    for (size_t row = 0, run = used().start; row < length_; ++run) {
      const size_t end = end_of(run);
      step(run, RowRange{row, end - row});
      row = end;
    }
  }

 private:
  Positions ends_;
  size_t count_;
  size_t offset_;
  size_t length_;
};

/// Where a union keeps each row.
class UnionRows {
 public:
  explicit UnionRows(const Array& array)
      : ids_(slots<int8_t>(array)),
        offsets_(array.type().id() == TypeId::kDenseUnion ? slots<int32_t>(array, 1) : nullptr),
        first_(array.offset()),
        length_(array.length()) {}

  [[nodiscard]] int8_t type_id(size_t row) const { return ids_[row]; }
  [[nodiscard]] size_t child_row(size_t row) const {
    return offsets_ != nullptr ? static_cast<size_t>(offsets_[row]) : first_ + row;
  }

  /// The rows of a child from the first that the array uses to the last.
  [[nodiscard]] RowRange used(int8_t id) const {
    size_t start = SIZE_MAX;
    size_t end = 0;
    for (size_t row = 0; row < length_; ++row) {
      if (type_id(row) != id) continue;
      start = std::min(start, child_row(row));
      end = std::max(end, child_row(row) + 1);
    }
    return end == 0 ? RowRange{0, 0} : RowRange{start, end - start};
  }

 private:
  const int8_t* ids_;
  const int32_t* offsets_;
  size_t first_;
  size_t length_;
};

struct Slot {
  const Array* array;
  size_t row;
};

/// Where a dictionary, run-end or union array keeps a row whose own validity bit is set.
Slot indirect_slot(const Array& array, size_t row);

/// Where a scalar that is not null has its value, behind any encodings.
inline Slot plain_slot(const Array& scalar) {
  Slot slot{&scalar, 0};
  while (is_encoded(slot.array->type().id())) slot = indirect_slot(*slot.array, slot.row);
  return slot;
}

/// Whether a row can be null although `array` has no validity bit to say so.
bool has_hidden_nulls(const Array& array);

inline bool may_have_nulls(const Array& array) {
  return array.has_validity() || (!is_flat(array.type().id()) && has_hidden_nulls(array));
}

/// A run-end array of `type` whose runs have `values`, and end as the slots of `ends` say.
Array assemble_runs(const DataType& type, Buffer ends, Array values);

}  // namespace lanewise::detail
