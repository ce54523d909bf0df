// Immutable bits at any bit offset in a buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <utility>

#include "lanewise/array/buffer.h"
#include "lanewise/span/bit_span.h"

namespace lanewise {

namespace detail {
/// Selects a constructor that checks nothing.
struct Unchecked {};

inline span::MutableBitSpan writable(span::BitSpan bits) {
  return {writable(bits.data), bits.offset, bits.length};
}
}  // namespace detail

/// A default `Bitmap` has no buffer. As a validity it means that no row is null.
class Bitmap {
 public:
  constexpr Bitmap() = default;
  Bitmap(detail::Unchecked /*tag*/, Buffer buffer, size_t offset, size_t length)
      : buffer_(std::move(buffer)), offset_(offset), length_(length) {}
  Bitmap(const Bitmap&) = default;
  Bitmap(Bitmap&& other) noexcept
      : buffer_(std::move(other.buffer_)),
        offset_(detail::take_field(other.offset_)),
        length_(detail::take_field(other.length_)) {}
  Bitmap& operator=(const Bitmap&) = default;
  Bitmap& operator=(Bitmap&& other) noexcept {
    buffer_ = std::move(other.buffer_);
    offset_ = detail::take_field(other.offset_);
    length_ = detail::take_field(other.length_);
    return *this;
  }

  /// `length` bits of `buffer` from bit `offset`. Fails with `kInvalid` if it has too few.
  static Result<Bitmap> make(Buffer buffer, size_t offset, size_t length);

  /// `length` copies of `value`. Fails with `kOutOfMemory`.
  static Result<Bitmap> filled(size_t length, bool value, MemoryPool* pool = nullptr);

  /// A copy of `bits` at offset 0. Fails with `kOutOfMemory`.
  static Result<Bitmap> copy_of(span::BitSpan bits, MemoryPool* pool = nullptr);

  [[nodiscard]] size_t length() const { return length_; }
  [[nodiscard]] size_t offset() const { return offset_; }
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }
  [[nodiscard]] span::BitSpan bits() const { return {buffer_.data(), offset_, length_}; }
  bool operator[](size_t index) const { return bits()[index]; }
  [[nodiscard]] size_t true_count() const;

  /// The bits to fill in if this is the buffer's sole owner, else an empty view.
  [[nodiscard]] span::MutableBitSpan mutable_bits() {
    return buffer_.is_sole_owner() ? detail::writable(bits()) : span::MutableBitSpan{};
  }

  /// Shares the buffer. A range that passes the end is cut there.
  [[nodiscard]] Bitmap slice(size_t start, size_t count) const;

  /// The buffer, leaving this bitmap empty.
  [[nodiscard]] Buffer release() && {
    offset_ = length_ = 0;
    return std::move(buffer_);
  }

  friend bool operator==(const Bitmap& left, const Bitmap& right);

 private:
  Buffer buffer_;
  size_t offset_ = 0;
  size_t length_ = 0;
};

/// Such as "0110", first bit first.
std::string to_string(const Bitmap& bitmap);
std::ostream& operator<<(std::ostream& stream, const Bitmap& bitmap);

namespace detail {

/// A bitmap whose bits the caller must write.
Result<Bitmap> allocate_bitmap(size_t length, MemoryPool* pool);

}  // namespace detail
}  // namespace lanewise
