#include "lanewise/compute/output.h"

#include "base/errors.h"
#include "compute/new_output.h"
#include "compute/validity.h"

namespace lanewise::detail {

Failure lengths_differ(size_t left, size_t right) {
  return failure(ErrorCode::kLengthMismatch, "lengths differ: ", left, " and ", right);
}

Status check_mask_length(size_t mask_length, size_t length) {
  if (mask_length == length) return {};
  return failure(ErrorCode::kLengthMismatch, "the mask has ", mask_length,
                 " rows, but the values have ", length);
}

Failure is_shared() {
  return fail(ErrorCode::kShared,
              "cannot work in place: the values have another holder, or are not from a pool");
}

Status prepare_output(Array& out, Inputs inputs, MemoryPool* pool) {
  return prepare_new(out, inputs, pool);
}

Status prepare_in_place(Array& target, Inputs others, MemoryPool* pool) {
  for (const Array* other : others) {
    if (other->length() != target.length()) return lengths_differ(target.length(), other->length());
  }
  if (!target.is_reusable()) return is_shared();

  ArrayData& data = target.data(Unchecked());
  LANEWISE_TRY(join_validities(data.validity, others, pool));
  data.extras = {};
  return {};
}

}  // namespace lanewise::detail
