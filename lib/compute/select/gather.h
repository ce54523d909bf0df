// Rows by index, for every layout: what `take` is, and what the other selections fall back on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "array/layout.h"
#include "base/errors.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {

/// Indices that are all in range, those under nulls too, unless the values are empty.
struct Picks {
  std::span<const uint32_t> rows;
  /// A default `Bitmap` if no index is null.
  Bitmap validity = {};

  [[nodiscard]] size_t size() const { return rows.size(); }
  static Picks of(const UInt32Array& indices) { return {indices.values(), indices.validity()}; }
};

Result<Array> gather(const Array& values, const Picks& picks, MemoryPool* pool);

/// Integers that are known to be in range as 32-bit indices, with 0 under the nulls.
Result<UInt32Array> safe_indices(const Array& indices, MemoryPool* pool);
void write_safe_indices(ValueType type, const void* indices, span::BitSpan validity,
                        std::span<uint32_t> out);

/// The same after checking them against `length`.
Result<UInt32Array> checked_indices(const Array& indices, size_t length, MemoryPool* pool);

/// The key or the run of each row of a dictionary or run-end array, as safe indices.
Result<UInt32Array> value_positions(const Array& encoded, MemoryPool* pool);

/// The value of each row of a dictionary or run-end array, from its `values` or as many others.
Result<Array> decode(const Array& encoded, const Array& values, MemoryPool* pool);

/// Whether each row is just a slot in each buffer, so that a selection of rows shares the rest.
constexpr bool selects_by_slots(Layout layout) {
  using enum Layout;
  return layout == kPrimitive || layout == kFixedBytes || layout == kByteViews ||
         layout == kDictionary || layout == kListView || layout == kLargeListView;
}

/// For such a layout: an array of `length` rows with `validity`, whose buffers of slots
/// `select(width, source, out)` fills in.
template <class Select>
Result<Array> select_slots(const Array& values, size_t length, Bitmap validity, MemoryPool* pool,
                           Select select) {
  const auto selected = [&](size_t index) {
    const size_t width = slot_width(values.type(), index);
    Result<Buffer> buffer = Buffer::allocate(saturating_product(length, width), pool);
    if (buffer) {
      select(width, values.buffer(index).data() + values.offset() * width, fresh<uint8_t>(*buffer));
    }
    return buffer;
  };
  LANEWISE_LET(first, selected(0));
  ArrayData data{values.type(),       length, 0, std::move(first), std::move(validity),
                 values.data().extras};
  if (fixed_buffer_count(values.type().layout()) > 1) {
    LANEWISE_LET(sizes, selected(1));
    data.extras = Shared<ArrayExtras>({{std::move(sizes)}, data.extras->children});
  }
  return without_field({Unchecked(), std::move(data)});
}

// The parts of `gather` for layouts whose rows differ in size. `validity` is the result's.
Result<Array> gather_bytes(const Array& values, const Picks& picks, Bitmap validity,
                           MemoryPool* pool);
Result<Array> gather_lists(const Array& values, const Picks& picks, Bitmap validity,
                           MemoryPool* pool);
Result<Array> gather_dense_union(const Array& values, const Picks& picks, MemoryPool* pool);
Result<Array> gather_runs(const Array& values, const Picks& picks, MemoryPool* pool);

}  // namespace lanewise::detail
