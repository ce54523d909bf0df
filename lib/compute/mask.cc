#include "compute/mask.h"

#include "base/errors.h"
#include "lanewise/span/boolean.h"

namespace lanewise::detail {

Result<Bitmap> true_bits(const Array& mask, size_t length, MemoryPool* pool) {
  LANEWISE_TRY(check_mask(mask, length));
  if (!mask.has_validity()) return Bitmap(Unchecked(), mask.data().values, mask.offset(), length);
  Result<Bitmap> bits = allocate_bitmap(length, pool);
  if (bits) (void)span::and_(bits_of(mask), mask.validity().bits(), writable(bits->bits()));
  return bits;
}

}  // namespace lanewise::detail
