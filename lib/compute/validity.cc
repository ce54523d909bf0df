#include "compute/validity.h"

#include "array/allocate.h"
#include "base/errors.h"
#include "compute/small_vector.h"
#include "lanewise/span/boolean.h"

namespace lanewise::detail {

Status join_validities(Bitmap& validity, std::span<const Array* const> inputs, MemoryPool* pool) {
  SmallVector<span::BitSpan> distinct(inputs.size() + 1);
  const Bitmap* last = nullptr;
  const auto add = [&](const Bitmap& bitmap) {
    span::BitSpan bits = bitmap.bits();  // Not const, or GCC keeps it in memory.
    if (bits.data == nullptr) return;
    for (const span::BitSpan& known : distinct.span()) {
      if (known.data == bits.data && known.offset == bits.offset) return;
    }
    distinct.push_back(bits);
    last = &bitmap;
  };
  add(validity);
  const bool has_own = last != nullptr;
  for (const Array* input : inputs) add(input->validity());

  const std::span<const span::BitSpan> views = distinct.span();
  if (views.size() <= 1) {
    if (last != nullptr && !has_own) validity = *last;
    return {};
  }
  if (validity.buffer().is_sole_owner()) {
    (void)span::all_of(views, writable(validity.bits()));
    return {};
  }
  // An in-place call promises not to allocate for a bitmap that has no nulls in this slice.
  if (has_own && views.size() == 2) {
    if (span::all(views[1])) return {};
    if (span::all(views[0])) {
      validity = *last;
      return {};
    }
  }
  Bitmap joint;
  LANEWISE_TRY(allocate_into(joint, views[0].length, pool));
  (void)span::all_of(views, writable(joint.bits()));
  validity = std::move(joint);
  return {};
}

}  // namespace lanewise::detail
