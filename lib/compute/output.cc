#include "lanewise/compute/output.h"

#include "base/errors.h"
#include "compute/validity.h"

namespace lanewise::detail {

Failure lengths_differ(size_t left, size_t right) {
  return failure(ErrorCode::kLengthMismatch, "lengths differ: ", left, " and ", right);
}

Failure is_shared() {
  return fail(ErrorCode::kShared,
              "cannot work in place: the values have another holder, or are not from a pool");
}

Status prepare_output(Array& out, Inputs inputs, MemoryPool* pool) {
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

  JointValidity joint;
  for (const Array* input : inputs) joint.add(input->validity());
  return joint.store(data.validity, pool);
}

Status prepare_in_place(Array& target, Inputs others, MemoryPool* pool) {
  for (const Array* other : others) {
    if (other->length() != target.length()) return lengths_differ(target.length(), other->length());
  }
  if (!target.is_reusable()) return is_shared();

  ArrayData& data = target.data(Unchecked());
  JointValidity joint;
  joint.add(data.validity);
  for (const Array* other : others) joint.add(other->validity());
  LANEWISE_TRY(joint.store(data.validity, pool));
  data.extras = {};
  return {};
}

}  // namespace lanewise::detail
