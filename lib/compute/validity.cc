#include "compute/validity.h"

#include "base/errors.h"
#include "lanewise/span/boolean.h"

namespace lanewise::detail {

void JointValidity::add(const Bitmap& validity) {
  const span::BitSpan bits = validity.bits();
  if (bits.data == nullptr) return;
  for (const span::BitSpan& known : views_.span()) {
    if (known.data == bits.data && known.offset == bits.offset) return;
  }
  bitmaps_.push_back(&validity);
  views_.push_back(bits);
}

Status JointValidity::store(Bitmap& out, MemoryPool* pool) const {
  const std::span<const Bitmap* const> bitmaps = bitmaps_.span();
  if (bitmaps.empty()) return {};
  if (bitmaps.size() == 1) {
    if (bitmaps[0] != &out) out = *bitmaps[0];
    return {};
  }
  if (bitmaps[0] == &out) {
    if (out.buffer().is_sole_owner()) {
      (void)span::all_of(views_.span(), out.mutable_bits());
      return {};
    }
    // An in-place call promises not to allocate for a bitmap that has no nulls in this slice.
    if (bitmaps.size() == 2 && span::all(views_.span()[1])) return {};
    if (bitmaps.size() == 2 && span::all(out.bits())) {
      out = *bitmaps[1];
      return {};
    }
  }
  LANEWISE_LET(joint, allocate_bitmap(bitmaps[0]->length(), pool));
  (void)span::all_of(views_.span(), writable(joint.bits()));
  out = std::move(joint);
  return {};
}

}  // namespace lanewise::detail
