// Logical nulls.
#include <algorithm>

#include "array/rows.h"
#include "base/errors.h"
#include "lanewise/span/boolean.h"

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
  return std::ranges::any_of(array.children(), [](const Array& child) {
    return child.has_validity() || has_hidden_nulls(child);
  });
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
  LANEWISE_LET(valid, Bitmap::filled(length(), true, pool));
  detail::for_each_null_range(*this, [bits = valid.mutable_bits()](detail::RowRange rows) {
    span::fill_bits(bits.subspan(rows.start, rows.size), false);
  });
  return std::move(valid);
}

}  // namespace lanewise
