#include "compute/select/gather.h"

#include <algorithm>

#include "array/offsets.h"
#include "array/rows.h"
#include "compute/indices.h"
#include "compute/new_output.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/closure.h"
#include "lanewise/span/selection.h"

namespace lanewise::detail {
namespace {

template <class T>
constexpr auto to_index = [](T index) { return static_cast<uint32_t>(index); };

Result<Bitmap> gather_bits(span::BitSpan bits, const Picks& picks, MemoryPool* pool) {
  Result<Bitmap> out = allocate_bitmap(picks.size(), pool);
  if (out) detail::take_bits(bits, picks.rows, writable(out->bits()));
  return out;
}

Result<Bitmap> gather_validity(const Array& values, const Picks& picks, MemoryPool* pool) {
  if (!has_validity_buffer(values.type().id())) return Bitmap();
  if (!values.has_validity()) return picks.validity;
  Result<Bitmap> valid = gather_bits(values.validity().bits(), picks, pool);
  if (valid && picks.validity.length() > 0) {
    (void)span::and_(valid->bits(), picks.validity.bits(), writable(valid->bits()));
  }
  return valid;
}

[[gnu::flatten]] Result<Array> gather_primitives(const Array& values, const Picks& picks,
                                                 MemoryPool* pool) {
  return new_flat<Array>(values.type(), picks.size(), pool, [&](Array& out) -> Status {
    if (values.has_validity() || picks.validity.length() > 0) {
      LANEWISE_LET(validity, gather_validity(values, picks, pool));
      out.data(Unchecked()).validity = std::move(validity);
    }
    const size_t width = width_of(values.type().value_type());
    take(width, slot_bytes(values, width), picks.rows, writable(out.data().values.data()));
    return {};
  });
}

/// A struct or a sparse union. A null index makes every child null, which makes a union's row null.
Result<Array> gather_columns(const Array& values, const Picks& picks, Bitmap validity,
                             MemoryPool* pool) {
  ArrayParts parts{values.type(), picks.size(), 0, std::move(validity)};
  if (values.type().id() == TypeId::kSparseUnion) {
    LANEWISE_LET(ids, allocate_slots<int8_t>(picks.size(), pool));
    take(1, slots<int8_t>(values), picks.rows, fresh<int8_t>(ids));
    parts.buffers.push_back(std::move(ids));
  }
  for (size_t i = 0; i < values.children().size(); ++i) {
    LANEWISE_LET(child, gather(column_of(values, i), picks, pool));
    parts.children.push_back(std::move(child));
  }
  return assemble(std::move(parts));
}

}  // namespace

Result<Array> gather(const Array& values, const Picks& picks, MemoryPool* pool) {
  const Layout layout = values.type().layout();
  if (values.length() == 0 || layout == Layout::kNull)
    return nulls_like(values, picks.size(), pool);
  if (layout == Layout::kPrimitive) return gather_primitives(values, picks, pool);
  LANEWISE_LET(validity, gather_validity(values, picks, pool));
  if (selects_by_slots(layout)) {
    return select_slots(
        values, picks.size(), std::move(validity), pool,
        [&](size_t width, const void* slots, void* out) { take(width, slots, picks.rows, out); });
  }
  switch (layout) {
    case Layout::kBoolean: {
      LANEWISE_LET(bits, gather_bits(bits_of(values), picks, pool));
      return Array(Unchecked(), {values.type(), picks.size(), 0, std::move(bits).release(),
                                 std::move(validity)});
    }
    case Layout::kBytes:
    case Layout::kLargeBytes:
      return gather_bytes(values, picks, std::move(validity), pool);
    case Layout::kStruct:
    case Layout::kSparseUnion:
      return gather_columns(values, picks, std::move(validity), pool);
    case Layout::kDenseUnion:
      return gather_dense_union(values, picks, pool);
    case Layout::kRunEnds:
      return gather_runs(values, picks, pool);
    default:
      return gather_lists(values, picks, std::move(validity), pool);
  }
}

void write_safe_indices(ValueType type, const void* indices, span::BitSpan validity,
                        std::span<uint32_t> out) {
  visit<IntegerTypes>(type, [&]<class T>() {
    using Unsigned = UnsignedLike<T>;
    if (sizeof(T) == sizeof(uint32_t) && validity.data != nullptr) return;
    map_values(to_index<Unsigned>, out.size(), out.data(), static_cast<const Unsigned*>(indices));
    indices = out.data();
  });
  if (validity.data == nullptr) return;
  constexpr uint32_t kFirstRow = 0;
  if_else(sizeof(uint32_t), validity, {indices, false}, {&kFirstRow, true}, out.data());
}

Result<UInt32Array> safe_indices(const Array& indices, MemoryPool* pool) {
  const ValueType type = indices.type().value_type();
  const ArrayData& data = indices.data();
  if (width_of(type) == sizeof(uint32_t) && !indices.has_validity()) {
    return UInt32Array(Unchecked(),
                       ArrayData{TypeId::kUInt32, data.length, data.offset, data.values});
  }
  LANEWISE_LET(safe, allocate_indices(indices.length(), pool));
  write_safe_indices(type, slot_bytes(indices, width_of(type)), indices.validity().bits(),
                     writable(safe));
  safe.data(Unchecked()).validity = indices.validity();
  return std::move(safe);
}

Result<UInt32Array> checked_indices(const Array& indices, size_t length, MemoryPool* pool) {
  if (!is_integer(indices.type().id())) return not_a(indices.type(), "indices of integer");
  const ValueType type = indices.type().value_type();
  const span::Status in_range =
      check_indices(type, slot_bytes(indices, width_of(type)), indices.length(),
                    std::min(length, kMaxIndexedRows + 1), indices.validity().bits());
  if (in_range) return safe_indices(indices, pool);
  const size_t row = in_range.error().row;
  return visit<IntegerTypes>(type, [&]<class T>() {
    const T index = slots<T>(indices)[row];
    if (index > 0 && std::cmp_less(index, length)) {
      return failure_at(row, ErrorCode::kTooLarge, "index ", index, " needs more than 32 bits");
    }
    return failure_at(row, ErrorCode::kIndexOutOfRange, "index ", index, " is outside the ", length,
                      " values");
  });
}

Result<UInt32Array> value_positions(const Array& encoded, MemoryPool* pool) {
  LANEWISE_TRY(check_indexable(encoded.children().back().length()));
  if (encoded.type().id() == TypeId::kDictionary) return safe_indices(key_array(encoded), pool);
  LANEWISE_LET(numbers, allocate_indices(saturating_sum(encoded.length(), kIndexSlack), pool));
  Runs(encoded).for_each([out = writable(numbers).data()](size_t run, RowRange rows) {
    write_range<0>(out + rows.start, run, rows.size);
  });
  return std::move(numbers).slice(0, encoded.length());
}

Result<Array> decode(const Array& encoded, const Array& values, MemoryPool* pool) {
  LANEWISE_LET(rows, value_positions(encoded, pool));
  return gather(values, Picks::of(rows), pool);
}

}  // namespace lanewise::detail
