#include "compute/select/matched_sides.h"

#include <optional>
#include <utility>

#include "array/retype.h"
#include "array/rows.h"
#include "base/errors.h"

namespace lanewise::detail {
namespace {

/// A literal's row, which only borrows its bytes, as a value of the plain `type`.
Result<Array> stored_row(const Array& literal, const DataType& type, MemoryPool* pool) {
  if (is_bytes(type.id())) {
    return make_bytes(type, std::array{std::optional(bytes_at(literal, 0))}, pool);
  }
  LANEWISE_LET(bytes, Buffer::copy_of(literal.buffer(0).data(), literal.buffer(0).size(), pool));
  return Array(Unchecked(), {type, 1, 0, std::move(bytes)});
}

/// A row of the decoded type as one of `type` itself.
Result<Array> encoded_row(const Array& row, const DataType& type, MemoryPool* pool) {
  if (!is_encoded(type.id())) return row;
  if (row.is_null(0)) return make_nulls(type, 1, pool);
  LANEWISE_LET(value, encoded_row(row, type.fields().back().type, pool));
  // A null row already has the right key, 0, or the right run end, 1.
  LANEWISE_LET(nulls, make_nulls(type, 1, pool));
  ArrayParts parts = parts_of(nulls);
  parts.validity = {};
  parts.type =
      with_field_as(type, type.fields().size() - 1, value.type(), type.fields().back().nullable);
  parts.children.back() = without_field(std::move(value));
  return assemble(std::move(parts));
}

}  // namespace

Status MatchedSides::convert(Side& side, bool is_literal, const DataType& type, MemoryPool* pool) {
  // A null literal has the type already.
  const bool is_plain =
      is_literal ? !side->is_null(0) : side.is_scalar && side->type() == decoded_type(type);
  if (!is_plain) return {};
  LANEWISE_LET(plain, is_literal ? stored_row(*side.array, decoded_type(type), pool) : *side.array);
  LANEWISE_LET(row, encoded_row(plain, type, pool));
  converted_ = std::move(row);
  side.array = &converted_;
  return {};
}

Status MatchedSides::resolve(const Operand& first, const Operand& second, MemoryPool* pool) {
  LANEWISE_TRY(holders_[0].resolve(first, second, pool, LiteralUse::kStored));
  LANEWISE_TRY(holders_[1].resolve(second, first, pool, LiteralUse::kStored));
  auto& [a, b] = sides_;
  a = *holders_[0];
  b = *holders_[1];

  // The type is that of an array, and of an encoded one beside a plain scalar.
  const bool first_leads =
      first.array() != nullptr &&
      (second.array() == nullptr || is_encoded(a->type().id()) || !is_encoded(b->type().id()));
  const DataType& type = (first_leads ? a : b)->type();
  if (type.layout() != Layout::kPrimitive && type.layout() != Layout::kBoolean) {
    LANEWISE_TRY(convert(first_leads ? b : a, (first_leads ? second : first).array() == nullptr,
                         type, pool));
  }
  if (a->type() != b->type()) return types_differ(a->type(), b->type());
  if (!have_same_fields(a->type(), b->type())) {
    retyped_ = of_joined_type(std::array{*a.array, *b.array});
    a.array = &retyped_.front();
    b.array = &retyped_.back();
  }
  return {};
}

}  // namespace lanewise::detail
