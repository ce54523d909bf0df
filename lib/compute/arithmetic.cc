#include "lanewise/compute/arithmetic.h"

#include <array>

#include "base/errors.h"
#include "compute/side.h"

namespace lanewise::detail {

Result<Array> arithmetic(ArithmeticOp op, span::Status (*kernel)(const ArithmeticCall&),
                         const Operand& left, const Operand& right, MemoryPool* pool) {
  SideHolder a;
  SideHolder b;
  LANEWISE_TRY(a.resolve(left, right));
  LANEWISE_TRY(b.resolve(right, left));
  const Array& column = *((*a).is_scalar && right.array() != nullptr ? *b : *a).array;
  const DataType& type = column.type();
  if (!is_number(type.id()) || !takes(op, type.value_type())) {
    return not_a(type, takes(op, ValueType::kFloat64) ? "integer or float" : "integer");
  }
  if (a->type() != b->type()) return types_differ(a->type(), b->type());

  std::array<const Array*, 2> columns{&column, &column};
  if (!(*b).is_scalar) columns[1] = (*b).array;
  if (((*a).is_scalar && a->is_null(0)) || ((*b).is_scalar && b->is_null(0))) [[unlikely]] {
    Result<Array> nulls = make_nulls(type, column.length(), pool);
    if (nulls) {
      consume(left);
      consume(right);
    }
    return nulls;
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
