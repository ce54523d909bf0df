#include "compute/side.h"

#include "base/errors.h"
#include "compute/literal.h"

namespace lanewise::detail {

Failure types_differ(const DataType& left, const DataType& right) {
  return failure(ErrorCode::kTypeMismatch, "types differ: ", left, " and ", right);
}

Status SideHolder::resolve_literal(const Operand::Literal& literal, const Operand& other,
                                   MemoryPool* pool, LiteralUse use) {
  if (other.array() == nullptr) {
    return fail(ErrorCode::kInvalid,
                "a literal has no type of its own: give an array or a Scalar too");
  }
  const DataType& type = decoded_type(other.array()->type());
  const auto* text = std::get_if<std::string_view>(&literal);
  if (std::holds_alternative<std::monostate>(literal)) {
    LANEWISE_LET(nulls, make_nulls(other.array()->type(), 1, pool));
    row_.emplace(std::move(nulls));
  } else if (text != nullptr && is_bytes(type.id())) {
    if (text->size() > INT32_MAX) {
      return failure(ErrorCode::kTooLarge, "a literal of ", text->size(), " bytes");
    }
    const void* bytes = text->empty() ? static_cast<const void*>(bytes_.data()) : text->data();
    row_.emplace(Unchecked(),
                 ArrayData{DataType::fixed_size_binary(static_cast<int32_t>(text->size())), 1, 0,
                           Buffer::borrow(bytes, text->size())});
  } else {
    LANEWISE_TRY(convert_literal(literal, type, use, bytes_.data()));
    row_.emplace(Unchecked(), ArrayData{type, 1, 0, Buffer::borrow(bytes_.data(), bytes_.size())});
  }
  side_.array = &*row_;
  return {};
}

}  // namespace lanewise::detail
