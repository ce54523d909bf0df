// A new array for an element-wise kernel to write into.
#pragma once

#include <cstddef>
#include <span>

#include "array/allocate.h"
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
  const bool is_boolean = data.type.id() == TypeId::kBoolean;
  const size_t bytes =
      is_boolean ? span::bytes_for(length) : length * width_of(data.type.value_type());
  data.values = is_boolean ? try_allocate_bits(length, pool) : try_allocate(bytes, pool);
  if (data.values.data() == nullptr) return out_of_memory(bytes);
  data.length = length;
  if (!nullable) return {};
  return join_validities(data.validity, inputs, pool);
}

/// New booleans, which `write(bits, validity)` fills in.
template <class Write>
LANEWISE_INLINE Result<BooleanArray> new_booleans(size_t length, MemoryPool* pool, Write write) {
  Result<BooleanArray> result(
      tl::in_place, Unchecked(),
      ArrayData{TypeId::kBoolean, length, 0, try_allocate_bits(length, pool)});
  ArrayData& data = result->data(Unchecked());
  if (Status done = data.values.data() != nullptr ? write(writable(result->bits()), data.validity)
                                                  : out_of_memory(span::bytes_for(length));
      !done) [[unlikely]] {
    set_failure(result, done);
  }
  return result;
}

}  // namespace lanewise::detail
