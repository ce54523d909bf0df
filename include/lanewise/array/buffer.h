// Immutable, reference-counted bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "lanewise/array/memory_pool.h"
#include "lanewise/array/shared.h"
#include "lanewise/base/memory.h"
#include "lanewise/base/result.h"

namespace lanewise {

namespace detail {
struct BufferLayout;
}

class Buffer {
 public:
  constexpr Buffer() = default;
  Buffer(const void* data, size_t size, detail::Hold owner)
      : data_(static_cast<const uint8_t*>(data)), size_(size), owner_(std::move(owner)) {}
  Buffer(const Buffer&) = default;
  Buffer(Buffer&& other) noexcept
      : data_(detail::take_field(other.data_)),
        size_(detail::take_field(other.size_)),
        owner_(std::move(other.owner_)) {}
  Buffer& operator=(const Buffer&) = default;
  Buffer& operator=(Buffer&& other) noexcept {
    data_ = detail::take_field(other.data_);
    size_ = detail::take_field(other.size_);
    owner_ = std::move(other.owner_);
    return *this;
  }

  /// Uninitialised, 64-byte aligned memory in one allocation. Fails with `kOutOfMemory`.
  static Result<Buffer> allocate(size_t size, MemoryPool* pool = nullptr);
  static Result<Buffer> copy_of(const void* data, size_t size, MemoryPool* pool = nullptr);

  /// The caller's memory, which must outlive every array over it, and is never written.
  static Buffer borrow(const void* data, size_t size) { return {data, size, {}}; }

  /// The same, kept alive by `owner` (a `std::shared_ptr`, say) until the last holder lets go.
  template <class Owner>
  static Buffer borrow(const void* data, size_t size, Owner owner) {
    return {data, size, detail::Shared<Owner>(std::move(owner)).hold()};
  }

  [[nodiscard]] const uint8_t* data() const { return data_; }
  [[nodiscard]] size_t size() const { return size_; }

  /// Whether this is the only holder of memory that came from a pool.
  [[nodiscard]] bool is_sole_owner() const { return owner_.may_overwrite(); }

  /// The bytes to fill in if `is_sole_owner()`, else null.
  [[nodiscard]] uint8_t* mutable_data() {
    return is_sole_owner() ? const_cast<uint8_t*>(data_) : nullptr;
  }

 private:
  friend struct detail::BufferLayout;

  const uint8_t* data_ = nullptr;
  size_t size_ = 0;
  detail::Hold owner_;
};

namespace detail {

/// For a kernel that has allocated `data`, or found that it is the sole owner.
template <class T>
T* writable(const T* data) {
  return const_cast<T*>(data);
}

}  // namespace detail
}  // namespace lanewise
