// A new array for an element-wise kernel to write into.
#pragma once

#include <cstddef>
#include <span>

#include "array/allocate.h"
#include "base/errors.h"
#include "compute/validity.h"
#include "lanewise/compute/output.h"

namespace lanewise::detail {

/// `prepare_output`, inline: on a batch of bits it would otherwise take as long as the kernel.
template <size_t kCount>
LANEWISE_INLINE Status prepare_new(Array& out, std::span<const Array* const, kCount> inputs,
                                   MemoryPool* pool) {
  const size_t length = inputs.front()->length();
  bool nullable = false;
  for (const Array* input : inputs) {
    if (input->length() != length) return lengths_differ(length, input->length());
    nullable = nullable || input->has_validity();
  }
  ArrayData& data = out.data(Unchecked());
  LANEWISE_TRY(allocate_values(data, length, pool));
  if (!nullable) return {};
  return join_validities(data.validity, inputs, pool);
}

/// A new array of booleans or fixed-width values, built where the caller receives it.
/// `write(array)` fills it in, and returns a `Status`.
template <class Out, class Write>
LANEWISE_INLINE Result<Out> new_flat(const DataType& type, size_t length, MemoryPool* pool,
                                     Write write) {
  Result<Out> result(tl::in_place, Unchecked(), ArrayData{type});
  if (Status ready = allocate_values(result->data(Unchecked()), length, pool); !ready)
      [[unlikely]] {
    set_failure(result, ready);
  } else if (Status done = write(*result); !done) [[unlikely]] {
    set_failure(result, done);
  }
  return result;
}

/// New booleans, which `write(bits, validity)` fills in.
template <class Write>
LANEWISE_INLINE Result<BooleanArray> new_booleans(size_t length, MemoryPool* pool, Write write) {
  return new_flat<BooleanArray>(TypeId::kBoolean, length, pool, [&](BooleanArray& out) {
    return write(writable(out.bits()), out.data(Unchecked()).validity);
  });
}

}  // namespace lanewise::detail
