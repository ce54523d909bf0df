#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace lanewise::detail {

/// A list of views that allocates, and initialises, nothing until it passes `kInline` of them.
template <class T, size_t kInline = 32>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SmallVector() {}  // NOLINT(modernize-use-equals-default): a default would be deleted
  SmallVector(const SmallVector&) = delete;
  SmallVector& operator=(const SmallVector&) = delete;

  void push_back(const T& value) {
    if (size_ < kInline) [[likely]] {
      inline_[size_++] = value;
    } else {
      spill(value);
    }
  }

  [[nodiscard]] std::span<const T> span() const {
    return {size_ <= kInline ? inline_ : heap_.data(), size_};
  }

 private:
  [[gnu::noinline]] void spill(T value) {
    if (size_++ == kInline) heap_.assign(inline_, inline_ + kInline);
    heap_.push_back(value);
  }

  union {
    T inline_[kInline];  // NOLINT(modernize-avoid-c-arrays): assigning to an element starts its
                         // life
  };
  size_t size_ = 0;
  std::vector<T> heap_;
};

}  // namespace lanewise::detail
