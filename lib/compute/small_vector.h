// A list of views that, when it is short, allocates and initialises nothing.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "lanewise/base/memory.h"

namespace lanewise::detail {

template <class T>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// No more than `capacity` values may be added.
  LANEWISE_INLINE explicit SmallVector(size_t capacity)
      : capacity_(capacity),
        data_(capacity <= kInline ? reinterpret_cast<T*>(inline_.data())
                                  : std::allocator<T>().allocate(capacity)) {}
  /// `project(item)` of each item.
  template <class Items, class Project>
  LANEWISE_INLINE SmallVector(const Items& items, Project project) : SmallVector(items.size()) {
    T* next = data_;
#pragma GCC unroll 4
    for (const auto& item : items) std::construct_at(next++, project(item));
    size_ = items.size();
  }
  SmallVector(const SmallVector&) = delete;
  SmallVector& operator=(const SmallVector&) = delete;
  LANEWISE_INLINE ~SmallVector() {
    if (capacity_ > kInline) std::allocator<T>().deallocate(data_, capacity_);
  }

  void push_back(const T& value) { std::construct_at(data_ + size_++, value); }
  [[nodiscard]] std::span<const T> span() const { return {data_, size_}; }

 private:
  static constexpr size_t kInline = 32;

  alignas(T) std::array<std::byte, kInline * sizeof(T)> inline_;
  size_t capacity_;
  size_t size_ = 0;
  T* data_;
};

}  // namespace lanewise::detail
