// Non-owning views of bits, least significant first as in Arrow, at any bit offset.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/base/memory.h"

namespace lanewise::span {

/// As a validity, or as the optional mask of an aggregate, a `BitSpan` without data is all set.
struct BitSpan {
  const uint8_t* data = nullptr;
  size_t offset = 0;
  size_t length = 0;

  [[nodiscard]] size_t size() const { return length; }
  bool operator[](size_t index) const {
    return ((data[(offset + index) / 8] >> ((offset + index) % 8)) & 1) != 0;
  }
  [[nodiscard]] BitSpan subspan(size_t start, size_t count) const {
    return {data, offset + start, count};
  }
};

struct MutableBitSpan {
  uint8_t* data = nullptr;
  size_t offset = 0;
  size_t length = 0;

  operator BitSpan() const { return {data, offset, length}; }
  [[nodiscard]] size_t size() const { return length; }
  bool operator[](size_t index) const { return BitSpan(*this)[index]; }
  void set(size_t index, bool value) const {
    uint8_t& byte = data[(offset + index) / 8];
    const size_t shift = (offset + index) % 8;
    byte = static_cast<uint8_t>((byte & ~(1U << shift)) | (static_cast<unsigned>(value) << shift));
  }
  [[nodiscard]] MutableBitSpan subspan(size_t start, size_t count) const {
    return {data, offset + start, count};
  }
};

/// Booleans that may be null.
struct NullableBits {
  BitSpan values;
  BitSpan validity = {};
};

/// The bytes that hold `bits` bits.
constexpr size_t bytes_for(size_t bits) { return bits / 8 + (bits % 8 != 0 ? 1 : 0); }

}  // namespace lanewise::span
