// Logical nulls.
#include <algorithm>

#include "array/rows.h"
#include "base/errors.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/words.h"

namespace lanewise {
namespace detail {
namespace {

/// Calls `mark(rows)` on ranges that together are the logical nulls of an array with hidden ones.
template <class Mark>
void for_each_null_range(const Array& array, Mark mark) {
  if (array.type().id() == TypeId::kNull) {
    mark(RowRange{0, array.length()});
  } else if (array.type().id() == TypeId::kRunEndEncoded) {
    Runs(array).for_each([&](size_t run, RowRange rows) {
      if (array.children()[1].is_null(run)) mark(rows);
    });
  } else {
    for (size_t row = 0; row < array.length(); ++row) {
      if (array.is_null(row)) mark(RowRange{row, 1});
    }
  }
}

/// The rows of a dictionary array whose key is valid and names a valid value.
Result<Bitmap> valid_keys(const Array& array, MemoryPool* pool) {
  LANEWISE_LET(of_values, array.children()[0].logical_validity(pool));
  LANEWISE_LET(valid, allocate_bitmap(array.length(), pool));
  const span::BitSpan values = of_values.bits();
  const Positions keys = keys_of(array);
  for_each_word(array.length(), [&](size_t start, size_t count) {
    const uint64_t has_key = read_mask(array.validity().bits(), start, count);
    uint64_t word = 0;
    for (size_t i = count; i-- > 0;) {
      word = 2 * word + static_cast<uint64_t>(values[keys[start + i] & (0 - ((has_key >> i) & 1))]);
    }
    write_bits(valid.mutable_bits(), start, count, word & has_key);
  });
  return std::move(valid);
}

}  // namespace

Slot indirect_slot(const Array& array, size_t row) {
  const std::span<const Array> children = array.children();
  if (array.type().id() == TypeId::kDictionary) return {children.data(), keys_of(array)[row]};
  if (array.type().id() == TypeId::kRunEndEncoded) return {&children[1], Runs(array).run_of(row)};
  const UnionRows rows(array);
  return {&children[static_cast<size_t>(array.type().field_of(rows.type_id(row)))],
          rows.child_row(row)};
}

bool has_hidden_nulls(const Array& array) {
  const TypeId id = array.type().id();
  if (!is_encoded(id) && !is_union(id)) return id == TypeId::kNull;
  return std::ranges::any_of(array.children(),
                             [](const Array& child) { return may_have_nulls(child); });
}

}  // namespace detail

bool Array::is_null(size_t row) const {
  if (has_validity() && !validity()[row]) return true;
  const TypeId id = type().id();
  if (!is_encoded(id) && !is_union(id)) return id == TypeId::kNull;
  const detail::Slot slot = detail::indirect_slot(*this, row);
  return slot.array->is_null(slot.row);
}

size_t Array::null_count() const {
  if (!detail::has_hidden_nulls(*this)) return validity().length() - validity().true_count();
  size_t count = 0;
  detail::for_each_null_range(*this, [&](detail::RowRange rows) { count += rows.size; });
  return count;
}

Result<Bitmap> Array::logical_validity(MemoryPool* pool) const {
  if (!detail::has_hidden_nulls(*this)) return validity();
  // Unless the dictionary is much the larger, its own nulls are worth finding first.
  if (type().id() == TypeId::kDictionary && children()[0].length() > 0 &&
      (children()[0].length() <= length() || !detail::has_hidden_nulls(children()[0]))) {
    return detail::valid_keys(*this, pool);
  }
  LANEWISE_LET(valid, Bitmap::filled(length(), true, pool));
  detail::for_each_null_range(*this, [bits = valid.mutable_bits()](detail::RowRange rows) {
    span::fill_bits(bits.subspan(rows.start, rows.size), false);
  });
  return std::move(valid);
}

}  // namespace lanewise
