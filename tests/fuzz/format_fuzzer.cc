// Any bytes as a format string. One that is accepted must be exported as one that means the same.
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "fuzz/require.h"
#include "interop/producer.h"

namespace lanewise::test {
namespace {

/// The first byte chooses the children and the buffers, all of which are empty.
Column column_of(uint8_t shape, std::string format) {
  const Column key{"i", 0, {std::nullopt, std::nullopt}};
  const Column entries{"+s", 0, {std::nullopt}, {key, key}};
  Column column{std::move(format)};
  column.buffers.resize(shape & 3);
  column.children.resize(shape >> 2 & 3, (shape & 16) != 0 ? entries : key);
  if ((shape & 32) != 0) column.dictionary = {key};
  column.flags = shape >> 5;
  return column;
}

void import_format(uint8_t shape, std::string format) {
  Producer producer(column_of(shape, std::move(format)));
  if (const Result<Array> array = producer.import()) {
    require(array->type().validate().has_value(), "an imported type is valid");
    const DataType again = round_trip(*array).type();
    require(again == array->type(), to_string(again) + " is " + to_string(array->type()));
  } else {
    require(array.error().code == ErrorCode::kInvalid, "a bad format is kInvalid");
  }
  require(producer.is_released_once(), "both structs are released once");
}

}  // namespace
}  // namespace lanewise::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 0) lanewise::test::import_format(data[0], {data + 1, data + size});
  return 0;
}
