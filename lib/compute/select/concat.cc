#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "array/offsets.h"
#include "array/retype.h"
#include "array/rows.h"
#include "compute/select/gather.h"
#include "compute/select/sharing.h"
#include "compute/select/unify.h"
#include "compute/side.h"
#include "lanewise/compute/selection.h"
#include "lanewise/span/arithmetic.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/streaming.h"

namespace lanewise {
namespace detail {
namespace {

/// Adds `shift` to `count` signed integers of `width` bytes, wrapping.
void shift_slots(size_t width, const void* slots, size_t count, size_t shift, void* out) {
  const auto type = static_cast<ValueType>(std::countr_zero(width));
  (void)arithmetic<ArithmeticOp::kAddWrapping>(
      {type, {slots, false}, {&shift, true}, out, count, {}});
}

bool has_ordered_dictionary(const DataType& type) {
  return (type.id() == TypeId::kDictionary && type.is_ordered()) ||
         std::ranges::any_of(type.fields(), has_ordered_dictionary, &Field::type);
}

/// Joins arrays of one type.
class Joiner {
 public:
  Joiner(std::span<const Array> arrays, size_t length, MemoryPool* pool)
      : arrays_(arrays), parts_{arrays[0].type(), length}, pool_(pool) {}

  Result<Array> join() && {
    if (std::ranges::any_of(arrays_, &Array::has_validity)) {
      LANEWISE_LET(validity, join_bits([](const Array& array) { return array.validity().bits(); }));
      parts_.validity = std::move(validity);
    }
    LANEWISE_TRY(join_rows());
    return assemble(std::move(parts_));
  }

 private:
  [[nodiscard]] const DataType& type() const { return parts_.type; }

  /// Calls `step(array, first_row)` on each array.
  template <class Step>
  void for_each(Step step) const {
    size_t first = 0;
    for (const Array& array : arrays_) {
      step(array, first);
      first += array.length();
    }
  }

  template <class BitsOf>
  Result<Bitmap> join_bits(BitsOf bits_of) const {
    LANEWISE_LET(joined, Bitmap::filled(parts_.length, true, pool_));
    for_each([&](const Array& array, size_t first) {
      const span::BitSpan bits = bits_of(array);
      if (bits.data != nullptr) {
        (void)span::copy_bits(bits, joined.mutable_bits().subspan(first, bits.length));
      }
    });
    return std::move(joined);
  }

  /// Adds the next buffer, with a slot for each row: a copy of its own, plus `shift(array)`.
  template <class Shift>
  Status join_slots(Shift shift) {
    const size_t index = parts_.buffers.size();
    const size_t width = slot_width(type(), index);
    LANEWISE_LET(joined, Buffer::allocate(bytes_needed(type(), index, parts_.length), pool_));
    const size_t extra = has_offsets(type().layout()) ? 1 : 0;
    if (extra > 0) store_position(joined, width, 0, 0);
    for_each([&](const Array& array, size_t first) {
      if (array.length() == 0) return;
      const uint8_t* slots = array.buffer(index).data() + array.offset() * width;
      uint8_t* out = fresh<uint8_t>(joined) + first * width;
      if (const size_t by = shift(array); by != 0) {
        shift_slots(width, slots, array.length() + extra, by, out);
      } else {
        copy_bytes(slots, (array.length() + extra) * width, out, 2 * joined.size());
      }
    });
    parts_.buffers.push_back(std::move(joined));
    return {};
  }
  Status join_slots() {
    return join_slots([](const Array& /*array*/) { return size_t{0}; });
  }

  /// Adds the next child: `part(array)` of each of `arrays`, joined.
  template <class Arrays, class Part>
  Status join_child(const Arrays& arrays, Part part) {
    std::vector<Array> children;
    children.reserve(arrays.size());
    for (const Array& array : arrays) children.push_back(part(array));
    LANEWISE_LET(joined, concat(children, pool_));
    parts_.children.push_back(std::move(joined));
    return {};
  }

  /// A function that gives each of the arrays its start.
  [[nodiscard]] auto start_in(const Sharing& sharing) const {
    return [&sharing, first = arrays_.data()](const Array& array) {
      return sharing.starts[static_cast<size_t>(&array - first)];
    };
  }

  Status join_shared_child(const Sharing& sharing) {
    return join_child(sharing.distinct, [](const Array& array) { return array.children()[0]; });
  }

  /// The bytes or items that the rows of an array with offsets, or of fixed-size lists, cover.
  static RowRange covered(const Array& array) {
    if (array.length() == 0) return {0, 0};
    const ListRanges ranges(array);
    const RowRange last = ranges[array.length() - 1];
    return {ranges[0].start, last.start + last.size - ranges[0].start};
  }

  Status join_ranges() {
    size_t total = 0;
    if (has_offsets(type().layout())) {
      LANEWISE_TRY(join_slots([&](const Array& array) {
        const RowRange range = covered(array);
        return std::exchange(total, saturating_sum(total, range.size)) - range.start;
      }));
      LANEWISE_TRY(check_position(type(), slot_width(type()), total));
    }
    if (is_list(type().id())) {
      return join_child(arrays_, [](const Array& array) {
        return array.children()[0].slice(covered(array).start, covered(array).size);
      });
    }
    LANEWISE_LET(data, Buffer::allocate(total, pool_));
    uint8_t* next = fresh<uint8_t>(data);
    for (const Array& array : arrays_) {
      const RowRange range = covered(array);
      copy_bytes(array.buffer(1).data() + range.start, range.size, next, 2 * total);
      next += range.size;
    }
    parts_.buffers.push_back(std::move(data));
    return {};
  }

  Status join_views() {
    const Sharing sharing(arrays_);
    LANEWISE_LET(views, allocate_slots<ByteView>(parts_.length, pool_));
    for_each([&](const Array& array, size_t first) {
      copy_views(array, start_in(sharing)(array), fresh<ByteView>(views) + first, 2 * views.size());
    });
    parts_.buffers = view_buffers(std::move(views), sharing);
    return {};
  }

  Status join_list_views() {
    const Sharing sharing(arrays_);
    LANEWISE_TRY(check_position(type(), slot_width(type()), sharing.total));
    LANEWISE_TRY(join_shared_child(sharing));
    LANEWISE_TRY(join_slots(start_in(sharing)));
    return join_slots();
  }

  Status join_columns() {
    for (size_t i = 0; i < type().fields().size(); ++i) {
      LANEWISE_TRY(join_child(arrays_, [&](const Array& array) { return column_of(array, i); }));
    }
    return type().id() == TypeId::kSparseUnion ? join_slots() : Status();
  }

  // The offsets into a child must not fall, so slices of one array cannot share theirs.
  Status join_dense_union() {
    LANEWISE_TRY(join_slots());
    LANEWISE_TRY(join_slots());
    const int8_t* ids = fresh<int8_t>(parts_.buffers[0]);
    auto* offsets = fresh<uint32_t>(parts_.buffers[1]);
    for (size_t field = 0; field < type().fields().size(); ++field) {
      std::vector<Array> pieces;
      size_t total = 0;
      for_each([&, id = type().type_ids()[field]](const Array& array, size_t first) {
        const RowRange used = UnionRows(array).used(id);
        const auto shift = static_cast<uint32_t>(total - used.start);
        for (size_t row = first; row < first + array.length(); ++row) {
          offsets[row] += ids[row] == id ? shift : 0;
        }
        pieces.push_back(array.children()[field].slice(used.start, used.size));
        total += used.size;
      });
      LANEWISE_TRY(check_position(type(), sizeof(int32_t), total));
      LANEWISE_LET(child, concat(pieces, pool_));
      parts_.children.push_back(std::move(child));
    }
    return {};
  }

  Status join_dictionaries() {
    const Sharing sharing(arrays_);
    if (sharing.distinct.size() > 1 && type().is_ordered()) {
      LANEWISE_LET(unified, unify_ordered(sharing, pool_));
      return join_keys(sharing, std::move(unified));
    }
    LANEWISE_TRY(join_shared_child(sharing));
    if (sharing.distinct.size() == 1 || sharing.total <= key_count(type())) {
      return join_slots(start_in(sharing));
    }
    LANEWISE_LET(unified, unify_used(arrays_, sharing, parts_.children[0], pool_));
    return join_keys(sharing, std::move(unified));
  }

  Status join_keys(const Sharing& sharing, Unified unified) {
    parts_.children = {std::move(unified.values)};
    LANEWISE_TRY(join_slots());
    if (unified.keys.length() == 0) return {};
    const size_t width = slot_width(type());
    for_each([&](const Array& array, size_t first) {
      const Positions keys = keys_of(array);
      const std::span<const uint32_t> new_keys =
          unified.keys.values().subspan(start_in(sharing)(array));
      for (size_t row = 0; row < array.length(); ++row) {
        const uint64_t key =
            array.has_validity() && !array.validity()[row] ? 0 : new_keys[keys[row]];
        std::memcpy(fresh<uint8_t>(parts_.buffers[0]) + (first + row) * width, &key, width);
      }
    });
    return {};
  }

  Status join_runs() {
    const DataType& end_type = type().fields()[0].type;
    const size_t width = slot_width(end_type);
    LANEWISE_TRY(check_position(type(), width, parts_.length));
    size_t count = 0;
    for (const Array& array : arrays_) count += Runs(array).used().size;
    LANEWISE_LET(ends, allocate_flat(end_type, count, false, pool_));
    size_t next = 0;
    for_each([&](const Array& array, size_t first) {
      Runs(array).for_each([&](size_t /*run*/, RowRange rows) {
        store_position(ends.buffer(0), width, next++, first + rows.start + rows.size);
      });
    });
    parts_.children.push_back(std::move(ends));
    return join_child(arrays_, [](const Array& array) {
      const RowRange used = Runs(array).used();
      return array.children()[1].slice(used.start, used.size);
    });
  }

  Status join_rows() {
    switch (type().layout()) {
      case Layout::kNull:
        return {};
      case Layout::kBoolean:
        return join_bits(bits_of).map(
            [&](Bitmap&& bits) { parts_.buffers.push_back(std::move(bits).release()); });
      case Layout::kPrimitive:
      case Layout::kFixedBytes:
        return join_slots();
      case Layout::kByteViews:
        return join_views();
      case Layout::kListView:
      case Layout::kLargeListView:
        return join_list_views();
      case Layout::kStruct:
      case Layout::kSparseUnion:
        return join_columns();
      case Layout::kDenseUnion:
        return join_dense_union();
      case Layout::kDictionary:
        return join_dictionaries();
      case Layout::kRunEnds:
        return join_runs();
      default:
        return join_ranges();
    }
  }

  std::span<const Array> arrays_;
  ArrayParts parts_;
  MemoryPool* pool_;
};

}  // namespace
}  // namespace detail

Result<Array> concat(std::span<const Array> arrays, MemoryPool* pool) {
  if (arrays.empty()) return fail(ErrorCode::kInvalid, "concat needs at least one array");
  const DataType& type = arrays[0].type();
  size_t length = 0;
  bool fields_differ = false;
  for (const Array& array : arrays) {
    if (array.type() != type) return detail::types_differ(type, array.type());
    fields_differ = fields_differ || !detail::have_same_fields(type, array.type());
    length = detail::saturating_sum(length, array.length());
  }
  if (fields_differ) return concat(detail::of_joined_type(arrays), pool);
  LANEWISE_TRY(detail::check_position(type, sizeof(int64_t), length));
  // Even without rows, an ordered dictionary says which values there are.
  if (arrays.size() > 1 && detail::has_ordered_dictionary(type))
    return detail::Joiner(arrays, length, pool).join();
  if (const auto whole = std::ranges::find(arrays, length, &Array::length); whole != arrays.end()) {
    return detail::without_field(*whole);
  }
  if (std::ranges::count(arrays, 0, &Array::length) == 0) {
    return detail::Joiner(arrays, length, pool).join();
  }
  std::vector<Array> filled(arrays.begin(), arrays.end());
  std::erase_if(filled, [](const Array& array) { return array.length() == 0; });
  return concat(filled, pool);
}

}  // namespace lanewise
