#include "support/expect.h"

#include <utility>

namespace lanewise::test {
namespace {

Bitmap bits_where(std::string_view rows, std::string_view set, MemoryPool* pool) {
  Bitmap bits = must(Bitmap::filled(rows.size(), false, pool));
  for (size_t i = 0; i < rows.size(); ++i) {
    bits.mutable_bits().set(i, set.contains(rows[i]));
  }
  return bits;
}

}  // namespace

Int32Array ints(List<int32_t> values, DataType type, MemoryPool* pool) {
  return must(make_array<int32_t>(values, std::move(type), pool));
}

Int64Array longs(List<int64_t> values, DataType type) {
  return must(make_array<int64_t>(values, std::move(type)));
}

Float64Array doubles(List<double> values) { return must(make_array<double>(values)); }

BytesArray texts(List<std::string_view> values, DataType type) {
  return must(make_array<std::string_view>(values, std::move(type)));
}

BooleanArray bools(std::string_view rows, MemoryPool* pool) {
  ArrayParts parts{TypeId::kBoolean, rows.size()};
  parts.buffers.push_back(bits_where(rows, "Tn", pool).release());
  if (rows.find_first_of("Nn") != std::string_view::npos) {
    parts.validity = bits_where(rows, "TF", pool);
  }
  return must(must(Array::make(std::move(parts))).as<bool>());
}

Bitmap bitmap(std::string_view bits) { return bits_where(bits, "1", nullptr); }

Array with_validity(const Array& array, std::string_view validity) {
  ArrayParts parts{array.type(), array.length(), array.offset(), bitmap(validity)};
  for (size_t i = 0; i < array.buffer_count(); ++i) parts.buffers.push_back(array.buffer(i));
  parts.children.assign(array.children().begin(), array.children().end());
  return must(Array::make(std::move(parts)));
}

std::string show(const Error& error) {
  return describe(error.code) + (error.row ? " at " + std::to_string(*error.row) : "");
}

std::string show(span::Fault fault) {
  if (fault.code == ErrorCode::kLengthMismatch) return describe(fault.code);
  return show(Error{fault.code, "", fault.row});
}

testing::AssertionResult is_error(const Error* error, ErrorCode code,
                                  std::initializer_list<std::string_view> words) {
  if (error == nullptr) return testing::AssertionFailure() << "it succeeded";
  if (error->code != code) {
    return testing::AssertionFailure() << describe(error->code) << ": " << error->message;
  }
  for (const std::string_view word : words) {
    if (!error->message.contains(word)) {
      return testing::AssertionFailure() << "'" << word << "' is not in: " << error->message;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace lanewise::test
