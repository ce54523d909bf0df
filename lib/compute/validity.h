// The validity of a result that is null wherever an input is.
#pragma once

#include "compute/small_vector.h"
#include "lanewise/array/bitmap.h"

namespace lanewise::detail {

/// The AND of validities of one length, at the least cost.
class JointValidity {
 public:
  /// `validity` may be a default `Bitmap`, and must outlive this object.
  void add(const Bitmap& validity);

  /// Makes `out` the AND. If that is the first one added, it is overwritten when it is a sole
  /// owner. If only one input has nulls, its bitmap is shared. If it fails, `out` is unchanged.
  Status store(Bitmap& out, MemoryPool* pool) const;

 private:
  SmallVector<const Bitmap*> bitmaps_;
  SmallVector<span::BitSpan> views_;
};

}  // namespace lanewise::detail
