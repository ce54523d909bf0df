// Memory of an exact size between protected pages, so that touching a byte too many is a crash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lanewise::test {

enum class Placement : uint8_t {
  kPageEnd,    ///< The byte after the last is protected.
  kPageStart,  ///< The byte before the first is protected.
  kOdd,        ///< At an odd address, a byte or two before the protected page.
};

class Guarded {
 public:
  Guarded(std::span<const uint8_t> contents, Placement placement);
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded();

  [[nodiscard]] uint8_t* data() const { return data_; }
  [[nodiscard]] size_t size() const { return size_; }

  /// Whether nothing was written next to the contents, on the side that no page protects.
  [[nodiscard]] bool margins_are_intact() const;

  /// Makes any write a crash.
  void make_read_only();

 private:
  [[nodiscard]] std::span<uint8_t> margin_before() const;
  [[nodiscard]] std::span<uint8_t> margin_after() const;

  std::span<uint8_t> pages_;
  uint8_t* data_;
  size_t size_;
  bool is_read_only_ = false;
};

}  // namespace lanewise::test
