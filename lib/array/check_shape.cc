// The checks of an array that do not read its rows.
#include <algorithm>
#include <array>
#include <cstdint>

#include "array/layout.h"
#include "array/retype.h"
#include "base/errors.h"

namespace lanewise::detail {
namespace {

/// Stands in for the buffers that an empty array may lack, its one zero offset included.
alignas(kBufferAlignment) constexpr std::array<uint8_t, 8> kZeros{};

template <class... Parts>
Failure invalid(const Parts&... parts) {
  return failure(ErrorCode::kInvalid, parts...);
}

size_t alignment_of(const DataType& type, size_t index) {
  if (type.layout() == Layout::kFixedBytes) return 1;
  return std::clamp<size_t>(slot_width(type, index), 1, alignof(uint64_t));
}

Status check_buffers(ArrayParts& parts, MemoryPool* pool) {
  const Layout layout = parts.type.layout();
  const size_t expected = fixed_buffer_count(layout);
  if (layout == Layout::kByteViews ? parts.buffers.size() < expected
                                   : parts.buffers.size() != expected) {
    return invalid(parts.type, " needs ", expected, " buffers after its validity, got ",
                   parts.buffers.size());
  }
  for (size_t index = 0; index < parts.buffers.size(); ++index) {
    Buffer& buffer = parts.buffers[index];
    const size_t needed = bytes_needed(parts.type, index, parts.offset + parts.length);
    if (buffer.data() == nullptr) buffer = Buffer::borrow(kZeros.data(), 0);
    if (parts.length == 0 && index < expected) buffer = Buffer::borrow(kZeros.data(), needed);
    if (buffer.size() < needed) {
      return invalid("buffer ", index + (has_validity_buffer(parts.type.id()) ? 1 : 0), " has ",
                     buffer.size(), " bytes, too few for ", parts.length, " rows of ", parts.type,
                     " at offset ", parts.offset);
    }
    if (reinterpret_cast<uintptr_t>(buffer.data()) % alignment_of(parts.type, index) != 0) {
      LANEWISE_LET(aligned, Buffer::copy_of(buffer.data(), needed, pool));
      buffer = std::move(aligned);
    }
  }
  return {};
}

size_t child_rows_needed(const ArrayParts& parts) {
  switch (parts.type.layout()) {
    case Layout::kStruct:
    case Layout::kSparseUnion:
      return parts.offset + parts.length;
    case Layout::kFixedList:
      return saturating_product(parts.offset + parts.length, parts.type.fixed_size());
    case Layout::kRunEnds:
      return parts.children[0].length();
    default:
      return 0;
  }
}

Status check_children(ArrayParts& parts) {
  const std::span<const Field> fields = parts.type.fields();
  if (parts.children.size() != fields.size()) {
    return invalid(parts.type, " needs ", fields.size(), " children, got ", parts.children.size());
  }
  for (size_t i = 0; i < fields.size(); ++i) {
    Array& child = parts.children[i];
    // As a map's entries, structs may differ in their names.
    if (child.type() != fields[i].type && (parts.type.id() != TypeId::kMap ||
                                           parts.type.with_fields({child.field()}) != parts.type)) {
      return invalid("child '", fields[i].name, "' should be ", fields[i].type, " but is ",
                     child.type());
    }
    if (child.length() < child_rows_needed(parts)) {
      return invalid("child '", fields[i].name, "' has ", child.length(), " rows but needs ",
                     child_rows_needed(parts));
    }
    child = retyped(std::move(child), fields[i].type);
  }
  return {};
}

}  // namespace

Result<Array> check_shape(ArrayParts parts, MemoryPool* pool) {
  if (parts.length > INT64_MAX || parts.offset > INT64_MAX - parts.length) {
    return invalid("offset ", parts.offset, " and length ", parts.length, " are too large");
  }
  if (parts.length == 0) parts.offset = 0;
  if (parts.validity.buffer().data() != nullptr) {
    if (!has_validity_buffer(parts.type.id())) {
      return invalid(parts.type, " has no validity bitmap");
    }
    if (parts.validity.length() != parts.length) {
      return invalid("the validity has ", parts.validity.length(), " bits for ", parts.length,
                     " rows");
    }
  }
  LANEWISE_TRY(check_buffers(parts, pool));
  LANEWISE_TRY(check_children(parts));
  return assemble(std::move(parts));
}

}  // namespace lanewise::detail
