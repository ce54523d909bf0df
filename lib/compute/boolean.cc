#include "lanewise/compute/boolean.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "array/rows.h"
#include "base/errors.h"
#include "base/small_count.h"
#include "compute/literal.h"
#include "compute/reuse.h"
#include "compute/small_vector.h"
#include "lanewise/span/boolean.h"

namespace lanewise {
namespace detail {
namespace {

bool is_boolean_column(const Operand& operand) {
  return operand.is_column() && operand.array()->type().id() == TypeId::kBoolean;
}

/// The value of a boolean literal, or of a boolean scalar that is not null.
std::optional<bool> constant_of(const Operand& operand) {
  if (const bool* literal = std::get_if<bool>(&operand.literal())) return *literal;
  const Array* row = operand.array();
  if (row == nullptr || operand.is_column() || !BooleanArray::holds(row->type()) ||
      row->is_null(0)) {
    return std::nullopt;
  }
  return bits_of(*row)[0];
}

Result<BooleanArray> repeat(const Operand& operand, size_t length, MemoryPool* pool) {
  if (operand.array() == nullptr && std::holds_alternative<std::monostate>(operand.literal())) {
    return typed<BooleanArray>(make_nulls(TypeId::kBoolean, length, pool));
  }
  const bool* literal = std::get_if<bool>(&operand.literal());
  if (operand.array() == nullptr && literal == nullptr) {
    return literal_mismatch(operand.literal(), TypeId::kBoolean);
  }
  if (literal == nullptr) {
    const Array& row = *operand.array();
    if (!BooleanArray::holds(row.type())) return not_a(row.type(), BooleanArray::kind());
    if (row.is_null(0)) return typed<BooleanArray>(make_nulls(row.type(), length, pool));
  }
  LANEWISE_LET(
      bits,
      Bitmap::filled(length, literal != nullptr ? *literal : bits_of(*operand.array())[0], pool));
  return BooleanArray(std::move(bits));
}

/// Calls `kernel` with each scalar repeated into a column, which is cheap for bits and can become
/// the result. This is also where the wrong type is refused.
template <class Kernel>
[[gnu::noinline]] Result<BooleanArray> with_columns(std::span<const Operand> operands,
                                                    MemoryPool* pool, Kernel kernel) {
  size_t length = 1;
  for (const Operand& operand : operands) {
    if (operand.is_column()) length = operand.array()->length();
  }
  std::vector<Operand> columns(operands.begin(), operands.end());
  std::vector<BooleanArray> repeated(operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    if (is_boolean_column(operands[i])) continue;
    LANEWISE_LET(column, repeat(operands[i], length, pool));
    repeated[i] = std::move(column);
    columns[i] = std::move(repeated[i]);
  }
  return kernel(columns);
}

constexpr bool apply(BitOp op, bool left, bool right) {
  if (op == BitOp::kAnd || op == BitOp::kAndNot) return left && right == (op == BitOp::kAnd);
  return op == BitOp::kOr ? left || right : left != right;
}

/// Turns each false of `column` into `if_false`, and each true into `if_true`.
[[gnu::noinline]] Result<BooleanArray> translate(const Operand& column, bool if_false, bool if_true,
                                                 MemoryPool* pool) {
  const std::array columns{column.array()};
  return into_operand_or_new<BooleanArray>(
      TypeId::kBoolean, column, column, columns, pool, [&](Array& out) {
        const span::MutableBitSpan bits = writable(bits_of(out));
        if (if_false == if_true) {
          span::fill_bits(bits, if_true);
        } else {
          (void)(if_true ? span::copy_bits(bits_of(*columns[0]), bits)
                         : span::not_(bits_of(*columns[0]), bits));
        }
        return Status();
      });
}

template <BitOp kOp>
[[gnu::flatten]] Result<BooleanArray> logic(const Operand& left, const Operand& right,
                                            MemoryPool* pool) {
  if (!is_boolean_column(left) || !is_boolean_column(right)) [[unlikely]] {
    if (const std::optional<bool> value = constant_of(right); value && is_boolean_column(left)) {
      return translate(left, apply(kOp, false, *value), apply(kOp, true, *value), pool);
    }
    if (const std::optional<bool> value = constant_of(left); value && is_boolean_column(right)) {
      return translate(right, apply(kOp, *value, false), apply(kOp, *value, true), pool);
    }
    return with_columns(std::array{left, right}, pool, [pool](std::span<const Operand> sides) {
      return logic<kOp>(sides[0], sides[1], pool);
    });
  }
  const std::array columns{left.array(), right.array()};
  return into_operand_or_new<BooleanArray>(
      TypeId::kBoolean, left, right, columns, pool, [&](Array& out) {
        if constexpr (kOp == BitOp::kNot) {
          (void)span::not_(bits_of(*columns[0]), writable(bits_of(out)));
        } else {
          (void)combine<kOp>({bits_of(*columns[0]), bits_of(*columns[1])}, writable(bits_of(out)));
        }
        return Status();
      });
}

template <BitOp kOp>
Result<BooleanArray> kleene(std::span<const Operand> inputs, MemoryPool* pool);

/// A constant either changes nothing, or decides every row.
template <BitOp kOp>
[[gnu::noinline]] Result<BooleanArray> kleene_with_scalars(std::span<const Operand> inputs,
                                                           MemoryPool* pool) {
  constexpr bool kDecisive = kOp == BitOp::kOr;
  SmallVector<Operand> others(inputs.size());
  bool is_decided = false;
  for (const Operand& input : inputs) {
    const std::optional<bool> value = constant_of(input);
    if (!value) others.push_back(input);
    is_decided = is_decided || value == kDecisive;
  }
  if (others.span().empty() || others.span().size() == inputs.size()) {
    return with_columns(inputs, pool, [pool](std::span<const Operand> columns) {
      return kleene<kOp>(columns, pool);
    });
  }
  Result<BooleanArray> result = kleene<kOp>(others.span(), pool);
  if (result && is_decided) {
    span::fill_bits(writable(result->bits()), kDecisive);
    result->data(Unchecked()).validity = {};
  }
  return result;
}

/// Three-valued AND or OR of equally long boolean columns. `validity` is absent if none has one.
template <BitOp kOp, size_t kCount>
LANEWISE_INLINE void fold_columns(std::span<const Operand, kCount> inputs,
                                  const span::MutableBitSpan& out,
                                  const span::MutableBitSpan& validity) {
  if (validity.data == nullptr) {
    const SmallVector<span::BitSpan> views(
        inputs, [](const Operand& input) { return bits_of(*input.array()); });
    (void)(kOp == BitOp::kAnd ? span::all_of(views.span(), out) : span::any_of(views.span(), out));
  } else {
    const SmallVector<span::NullableBits> views(inputs, [](const Operand& input) {
      return span::NullableBits{bits_of(*input.array()), input.array()->validity().bits()};
    });
    (void)(kOp == BitOp::kAnd ? span::all_of(views.span(), out, validity)
                              : span::any_of(views.span(), out, validity));
  }
}

/// The same into the memory of an operand that was moved in, as far as that may be overwritten.
template <BitOp kOp>
[[gnu::noinline]] Result<BooleanArray> kleene_of_moved(std::span<const Operand> inputs,
                                                       bool nullable, MemoryPool* pool) {
  const auto reusable = std::ranges::find_if(inputs, donor_of);
  const Array* donor = reusable != inputs.end() ? reusable->array() : nullptr;
  const size_t length = inputs[0].array()->length();
  LANEWISE_LET(validity, nullable ? validity_to_write(donor, length, pool) : Bitmap());
  LANEWISE_LET(values, donor != nullptr
                           ? Bitmap(Unchecked(), donor->data().values, donor->offset(), length)
                           : allocate_bitmap(length, pool));
  fold_columns<kOp>(inputs, writable(values.bits()), writable(validity.bits()));
  for (const Operand& input : inputs) consume(input);
  BooleanArray result(std::move(values));
  result.data(Unchecked()).validity = std::move(validity);
  return result;
}

template <BitOp kOp, size_t kCount>
[[gnu::flatten, gnu::noinline]] Result<BooleanArray> kleene_of_some(
    std::span<const Operand, kCount> inputs, MemoryPool* pool) {
  bool is_moved = false;
  bool nullable = false;
#pragma GCC unroll 4
  for (const Operand& input : inputs) {
    if (!is_boolean_column(input)) [[unlikely]] {
      return kleene_with_scalars<kOp>(inputs, pool);
    }
    if (input.array()->length() != inputs[0].array()->length()) {
      return lengths_differ(inputs[0].array()->length(), input.array()->length());
    }
    is_moved |= input.moved() != nullptr;
    nullable |= input.array()->has_validity();
  }
  if (is_moved) return kleene_of_moved<kOp>(inputs, nullable, pool);
  const size_t length = inputs[0].array()->length();
  return new_booleans(length, pool, [&](span::MutableBitSpan out, Bitmap& validity) -> Status {
    if (nullable) LANEWISE_TRY(allocate_into(validity, length, pool));
    fold_columns<kOp>(inputs, out, writable(validity.bits()));
    return {};
  });
}

template <BitOp kOp>
Result<BooleanArray> kleene(std::span<const Operand> inputs, MemoryPool* pool) {
  if (inputs.empty()) return fail(ErrorCode::kInvalid, "all_of and any_of need at least one input");
  return with_small_count(inputs, [pool](auto some) { return kleene_of_some<kOp>(some, pool); });
}

template <BitOp kOp, class Column>
Result<BooleanArray> kleene_of_arrays(std::span<const Column> inputs, MemoryPool* pool) {
  const SmallVector<Operand> operands(inputs, [](const Column& input) { return Operand(input); });
  return kleene<kOp>(operands.span(), pool);
}

}  // namespace
}  // namespace detail

using detail::BitOp;

Result<BooleanArray> and_(const Operand& left, const Operand& right, MemoryPool* pool) {
  return detail::logic<BitOp::kAnd>(left, right, pool);
}
Result<BooleanArray> or_(const Operand& left, const Operand& right, MemoryPool* pool) {
  return detail::logic<BitOp::kOr>(left, right, pool);
}
Result<BooleanArray> xor_(const Operand& left, const Operand& right, MemoryPool* pool) {
  return detail::logic<BitOp::kXor>(left, right, pool);
}
Result<BooleanArray> and_not(const Operand& left, const Operand& right, MemoryPool* pool) {
  return detail::logic<BitOp::kAndNot>(left, right, pool);
}
Result<BooleanArray> not_(const Operand& input, MemoryPool* pool) {
  return detail::logic<BitOp::kNot>(input, input, pool);
}

Result<BooleanArray> all_of(std::initializer_list<Operand> inputs, MemoryPool* pool) {
  return detail::kleene<BitOp::kAnd>(inputs, pool);
}
Result<BooleanArray> all_of(std::span<const BooleanArray> inputs, MemoryPool* pool) {
  return detail::kleene_of_arrays<BitOp::kAnd>(inputs, pool);
}
Result<BooleanArray> all_of(std::span<const Array> inputs, MemoryPool* pool) {
  return detail::kleene_of_arrays<BitOp::kAnd>(inputs, pool);
}

Result<BooleanArray> any_of(std::initializer_list<Operand> inputs, MemoryPool* pool) {
  return detail::kleene<BitOp::kOr>(inputs, pool);
}
Result<BooleanArray> any_of(std::span<const BooleanArray> inputs, MemoryPool* pool) {
  return detail::kleene_of_arrays<BitOp::kOr>(inputs, pool);
}
Result<BooleanArray> any_of(std::span<const Array> inputs, MemoryPool* pool) {
  return detail::kleene_of_arrays<BitOp::kOr>(inputs, pool);
}

Result<BooleanArray> is_not_null(const Array& array, MemoryPool* pool) {
  LANEWISE_LET(valid, array.logical_validity(pool));
  if (valid.buffer().data() != nullptr) return BooleanArray(std::move(valid));
  return detail::repeat(true, array.length(), pool);
}

Result<BooleanArray> is_null(const Array& array, MemoryPool* pool) {
  // Sharing the validity first would take two atomic steps, which is most of a small call.
  if (array.has_validity() && !detail::has_hidden_nulls(array)) {
    return detail::new_booleans(array.length(), pool,
                                [&](span::MutableBitSpan bits, Bitmap& /*validity*/) {
                                  (void)span::not_(array.validity().bits(), bits);
                                  return Status();
                                });
  }
  LANEWISE_LET(valid, is_not_null(array, pool));
  return not_(std::move(valid), pool);
}

}  // namespace lanewise
