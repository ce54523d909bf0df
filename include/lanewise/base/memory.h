// Access to memory of any alignment.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

/// For the few helpers that must melt into a loop compiled for another target.
#define LANEWISE_INLINE [[gnu::always_inline]] inline

namespace lanewise::detail {

LANEWISE_INLINE const uint8_t* bytes_of(const void* data) {
  return static_cast<const uint8_t*>(data);
}
LANEWISE_INLINE uint8_t* bytes_of(void* data) { return static_cast<uint8_t*>(data); }

template <class T>
LANEWISE_INLINE T load(const void* data, size_t index = 0) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes_of(data) + index * sizeof(T), sizeof(T));
  return value;
}

template <class T>
LANEWISE_INLINE void store(void* data, size_t index, T value) {
  std::memcpy(bytes_of(data) + index * sizeof(T), static_cast<const void*>(&value), sizeof(T));
}

/// `std::exchange(field, {})`, in a way that keeps compilers from merging the loads of neighbouring
/// fields. Such a load stalls for as long as a small kernel runs, if the fields were just written.
template <class T>
LANEWISE_INLINE T take_field(T& field) {
  T value = field;
  asm("" : "+r"(value));
  field = {};
  return value;
}

}  // namespace lanewise::detail
