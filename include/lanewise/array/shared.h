// Reference counts that tell a sole holder so, and cost it no atomic write.
#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace lanewise::detail {

struct Counted {
  std::atomic<size_t> holders;
  void (*destroy)(Counted*);
  /// Whether this is memory from a pool, which a sole holder may overwrite.
  bool is_reusable;
};

/// One count of a `Counted`, or nothing.
class Hold {
 public:
  constexpr Hold() = default;
  explicit Hold(Counted* adopted) : counted_(adopted) {}
  Hold(const Hold& other) : counted_(other.counted_) {
    if (counted_ != nullptr) counted_->holders.fetch_add(1, std::memory_order_relaxed);
  }
  Hold(Hold&& other) noexcept : counted_(std::exchange(other.counted_, nullptr)) {}
  Hold& operator=(const Hold& other) { return *this = Hold(other); }
  Hold& operator=(Hold&& other) noexcept {
    const Hold replaced(std::exchange(counted_, std::exchange(other.counted_, nullptr)));
    return *this;
  }
  constexpr ~Hold() {
    if (counted_ != nullptr) release(counted_);
  }

  [[nodiscard]] Counted* get() const { return counted_; }

  /// Acquires, so that other threads' reads before they let go precede the writes that follow.
  [[nodiscard]] bool may_overwrite() const {
    return counted_ != nullptr && counted_->is_reusable &&
           counted_->holders.load(std::memory_order_acquire) == 1;
  }

 private:
  static void release(Counted* counted);

  Counted* counted_ = nullptr;
};

/// An immutable `T` on the heap, or nothing: one word, where `std::shared_ptr` is two.
template <class T>
class Shared {
 public:
  constexpr Shared() = default;
  explicit Shared(T value)
      : hold_(new Box{{1, [](Counted* box) { delete static_cast<Box*>(box); }, false},
                      std::move(value)}) {}

  explicit operator bool() const { return hold_.get() != nullptr; }
  const T& operator*() const { return static_cast<const Box*>(hold_.get())->value; }
  const T* operator->() const { return &**this; }
  [[nodiscard]] const Hold& hold() const { return hold_; }

 private:
  struct Box : Counted {
    T value;
  };

  Hold hold_;
};

}  // namespace lanewise::detail
