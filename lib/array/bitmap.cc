#include "lanewise/array/bitmap.h"

#include <algorithm>

#include "array/allocate.h"
#include "base/errors.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/words.h"

namespace lanewise {

Result<Bitmap> detail::allocate_bitmap(size_t length, MemoryPool* pool) {
  Buffer buffer = try_allocate_bits(length, pool);
  if (buffer.data() == nullptr) return out_of_memory(span::bytes_for(length));
  return Result<Bitmap>(tl::in_place, Unchecked(), std::move(buffer), 0, length);
}

Result<Bitmap> Bitmap::make(Buffer buffer, size_t offset, size_t length) {
  const size_t bytes = buffer.data() == nullptr ? 0 : buffer.size();
  if (offset > SIZE_MAX - length || span::bytes_for(offset + length) > bytes) {
    return detail::failure(ErrorCode::kInvalid, "a buffer of ", bytes, " bytes does not hold ",
                           length, " bits at offset ", offset);
  }
  return Bitmap(detail::Unchecked(), std::move(buffer), offset, length);
}

Result<Bitmap> Bitmap::filled(size_t length, bool value, MemoryPool* pool) {
  Result<Bitmap> bitmap = detail::allocate_bitmap(length, pool);
  if (bitmap) span::fill_bits(bitmap->mutable_bits(), value);
  return bitmap;
}

Result<Bitmap> Bitmap::copy_of(span::BitSpan bits, MemoryPool* pool) {
  Result<Bitmap> bitmap = detail::allocate_bitmap(bits.length, pool);
  if (bitmap) (void)span::copy_bits(bits, bitmap->mutable_bits());
  return bitmap;
}

size_t Bitmap::true_count() const { return span::true_count(bits()); }

Bitmap Bitmap::slice(size_t start, size_t count) const {
  start = std::min(start, length_);
  return {detail::Unchecked(), buffer_, offset_ + start, std::min(count, length_ - start)};
}

bool operator==(const Bitmap& left, const Bitmap& right) {
  if (left.length() != right.length()) return false;
  uint64_t differences = 0;
  detail::for_each_word(left.length(), [&](size_t start, size_t count) {
    differences |= detail::read_bits(left.bits(), start, count) ^
                   detail::read_bits(right.bits(), start, count);
  });
  return differences == 0;
}

}  // namespace lanewise
