// Another library's side of the C Data Interface, which hands over whatever it is told to.
// It needs no GoogleTest, since the fuzzers use it too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lanewise/interop/c_data.h"

namespace lanewise::test {

/// Nothing stands for a null pointer.
using RawBuffer = std::optional<std::string>;

template <class T>
std::string raw(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

/// One level of a schema and of its array.
struct Column {
  std::string format;
  int64_t length = 0;
  std::vector<RawBuffer> buffers = {};
  std::vector<Column> children = {};
  /// None or one.
  std::vector<Column> dictionary = {};
  int64_t offset = 0;
  int64_t null_count = -1;
  std::string name = {};
  int64_t flags = ARROW_FLAG_NULLABLE;
  RawBuffer metadata = std::nullopt;
  /// How many bytes past an aligned address each buffer starts.
  size_t misalignment = 0;
};

inline Column named(std::string name, Column column) {
  column.name = std::move(name);
  return column;
}

/// The structs of a `Column`, to tamper with and to import. Each buffer ends where its allocation
/// does and is freed on release, so the address sanitizer sees a read that is too far or too late.
class Producer {
 public:
  explicit Producer(const Column& column) {
    schema = *add_schema(column);
    array = *add_array(column);
    schema.private_data = array.private_data = this;
    schema.release = [](ArrowSchema* self) { release(self, &Producer::schema_memory_); };
    array.release = [](ArrowArray* self) { release(self, &Producer::array_memory_); };
  }
  Producer(const Producer&) = delete;
  Producer& operator=(const Producer&) = delete;

  Result<Array> import(Validation validation = Validation::kFull, MemoryPool* pool = nullptr) {
    return import_array(&array, &schema, validation, pool);
  }

  [[nodiscard]] int schema_releases() const { return schema_memory_.releases; }
  [[nodiscard]] int array_releases() const { return array_memory_.releases; }
  /// Only the root is the consumer's to release, so a child that it releases counts against it.
  [[nodiscard]] bool is_released_once() const {
    return schema_releases() == 1 && array_releases() == 1 && child_releases_ == 0;
  }

  ArrowSchema schema{};
  ArrowArray array{};

 private:
  struct Memory {
    std::deque<std::vector<char>> blocks;
    int releases = 0;

    char* copy(const void* data, size_t size, size_t misalignment = 0) {
      // An empty buffer needs an address too.
      if (size + misalignment == 0) misalignment = alignof(std::max_align_t);
      char* start = blocks.emplace_back(misalignment + size).data() + misalignment;
      if (size > 0) std::memcpy(start, data, size);
      return start;
    }
    const char* copy_text(const std::string& text) { return copy(text.c_str(), text.size() + 1); }
    template <class T>
    T* copy_list(const std::vector<T>& items) {
      if (items.empty()) return nullptr;
      return reinterpret_cast<T*>(
          copy(static_cast<const void*>(items.data()), items.size() * sizeof(T)));
    }
  };

  template <class CStruct>
  static void release(CStruct* self, Memory Producer::* which) {
    Memory& memory = static_cast<Producer*>(self->private_data)->*which;
    ++memory.releases;
    memory.blocks.clear();
    self->release = nullptr;
  }

  template <class CStruct>
  CStruct* add(CStruct c, const Column& column, Memory& memory,
               CStruct* (Producer::*add_child)(const Column&)) {
    std::vector<CStruct*> children;
    children.reserve(column.children.size());
    for (const Column& child : column.children) children.push_back((this->*add_child)(child));
    c.n_children = static_cast<int64_t>(children.size());
    c.children = memory.copy_list(children);
    if (!column.dictionary.empty()) c.dictionary = (this->*add_child)(column.dictionary[0]);
    c.private_data = this;
    c.release = [](CStruct* self) {
      ++static_cast<Producer*>(self->private_data)->child_releases_;
    };
    return memory.copy_list<CStruct>({c});
  }

  ArrowSchema* add_schema(const Column& column) {
    ArrowSchema c{};
    c.format = schema_memory_.copy_text(column.format);
    if (!column.name.empty()) c.name = schema_memory_.copy_text(column.name);
    if (const RawBuffer& metadata = column.metadata) {
      c.metadata = schema_memory_.copy(metadata->data(), metadata->size(), column.misalignment);
    }
    c.flags = column.flags;
    return add(c, column, schema_memory_, &Producer::add_schema);
  }

  ArrowArray* add_array(const Column& column) {
    std::vector<const void*> buffers;
    buffers.reserve(column.buffers.size());
    for (const RawBuffer& buffer : column.buffers) {
      buffers.push_back(
          buffer ? array_memory_.copy(buffer->data(), buffer->size(), column.misalignment)
                 : nullptr);
    }
    ArrowArray c{};
    c.length = column.length;
    c.null_count = column.null_count;
    c.offset = column.offset;
    c.n_buffers = static_cast<int64_t>(buffers.size());
    c.buffers = array_memory_.copy_list(buffers);
    return add(c, column, array_memory_, &Producer::add_array);
  }

  Memory schema_memory_;
  Memory array_memory_;
  int child_releases_ = 0;
};

}  // namespace lanewise::test
