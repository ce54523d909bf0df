#include "lanewise/compute/arithmetic.h"

#include <array>

#include "base/errors.h"
#include "compute/reuse.h"
#include "compute/side.h"
#include "lanewise/span/boolean.h"

namespace lanewise::detail {

namespace {

/// The result for a null scalar: the column's own values, all under nulls.
[[gnu::noinline]] Result<Array> all_nulls(const Array& column, const Operand& left,
                                          const Operand& right, MemoryPool* pool) {
  if (!left.is_column() && !right.is_column()) return make_nulls(column.type(), 1, pool);
  const Array* moved = left.moved() != nullptr ? left.moved() : right.moved();
  LANEWISE_LET(validity, validity_to_write(moved, column.length(), pool));
  span::fill_bits(writable(validity.bits()), false);
  Array nulls(Unchecked(), {column.type(), column.length(), column.offset(), column.data().values,
                            std::move(validity)});
  consume(left);
  consume(right);
  return nulls;
}

}  // namespace

[[gnu::flatten]] Result<Array> arithmetic(Domain domain,
                                          span::Status (*kernel)(const ArithmeticCall&),
                                          const Operand& left, const Operand& right,
                                          MemoryPool* pool) {
  SideHolder a;
  SideHolder b;
  LANEWISE_TRY(a.resolve(left, right, pool));
  LANEWISE_TRY(b.resolve(right, left, pool));
  const Array& column = *((*a).is_scalar && right.array() != nullptr ? *b : *a).array;
  const DataType& type = column.type();
  if (!is_number(type.id()) || !takes(domain, type.value_type())) {
    return not_a(type, domain == Domain::kNumbers ? "integer or float" : "integer");
  }
  if (a->type() != b->type()) return types_differ(a->type(), b->type());

  std::array<const Array*, 2> columns{&column, &column};
  if (!(*b).is_scalar) columns[1] = (*b).array;
  if (((*a).is_scalar && a->is_null(0)) || ((*b).is_scalar && b->is_null(0))) [[unlikely]] {
    return all_nulls(column, left, right, pool);
  }

  const size_t width = width_of(type.value_type());
  return into_operand_or_new<Array>(type, left, right, columns, pool, [&](Array& out) -> Status {
    const span::Status done =
        kernel({type.value_type(), (*a).input(width), (*b).input(width),
                writable(slot_bytes(out, width)), out.length(), out.validity().bits()});
    if (done) return {};
    return failure_at(done.error().row, done.error().code, describe(done.error().code), " in ",
                      type);
  });
}

}  // namespace lanewise::detail
