#include "support/inspect.h"

#include <functional>
#include <set>
#include <utility>

#include "support/must.h"

namespace lanewise::test {
namespace {

void for_each_buffer(const Array& array, const std::function<void(const Buffer&)>& visit) {
  visit(array.validity().buffer());
  for (size_t i = 0; i < array.buffer_count(); ++i) visit(array.buffer(i));
  for (const Array& child : array.children()) for_each_buffer(child, visit);
}

Array rebuilt(const Array& array, const std::function<Buffer(const Buffer&)>& convert) {
  ArrayParts parts{array.type(), array.length(), array.offset()};
  if (array.has_validity()) {
    const Bitmap& bits = array.validity();
    parts.validity = must(Bitmap::make(convert(bits.buffer()), bits.offset(), bits.length()));
  }
  for (size_t i = 0; i < array.buffer_count(); ++i) {
    parts.buffers.push_back(convert(array.buffer(i)));
  }
  for (const Array& child : array.children()) parts.children.push_back(rebuilt(child, convert));
  return must(Array::make(std::move(parts)));
}

}  // namespace

const void* address_of(const Array& array) { return array.buffer(0).data(); }

std::string snapshot(const Array& array) {
  std::string bytes = to_string(array.type());
  for (const size_t number : {array.offset(), array.length(), array.validity().offset()}) {
    bytes += ' ' + std::to_string(number);
  }
  for_each_buffer(array, [&](const Buffer& buffer) {
    if (buffer.size() > 0) {
      bytes.append(reinterpret_cast<const char*>(buffer.data()), buffer.size());
    }
  });
  return bytes;
}

Array deep_copy(const Array& array, MemoryPool* pool) {
  return rebuilt(array, [pool](const Buffer& buffer) {
    return must(Buffer::copy_of(buffer.data(), buffer.size(), pool));
  });
}

void require_well_formed(const Array& array) {
  rebuilt(array, [](const Buffer& buffer) { return buffer; });
}

size_t count_new_buffers(const Array& result, std::span<const Array> inputs) {
  std::set<const void*> addresses;
  for_each_buffer(result, [&](const Buffer& buffer) {
    if (buffer.is_sole_owner()) addresses.insert(buffer.data());
  });
  for (const Array& input : inputs) {
    for_each_buffer(input, [&](const Buffer& buffer) { addresses.erase(buffer.data()); });
  }
  return addresses.size();
}

}  // namespace lanewise::test
