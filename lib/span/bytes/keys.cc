#include "span/bytes/keys.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "span/bytes/keys.cc"
#include <hwy/foreach_target.h>

#include "span/bytes/keys-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {
namespace {

template <class Offset>
size_t write_string_keys(const OffsetBytes<Offset> strings, size_t count, uint64_t flip,
                         uint64_t* out) {
  size_t rows = count / kWordBits * kWordBits;
  while (rows > 0 && locate(strings, rows - 1).room < sizeof(uint64_t)) rows -= kWordBits;
  // In lots, so that the words have left the store buffer, but not the L1 cache, when vectors read
  // them.
  constexpr size_t kLotRows = 8 * kWordBits;
  for (size_t first = 0; first < rows; first += kLotRows) {
    write_block_keys(strings.from(first), 0, smaller(kLotRows, rows - first), flip, out + first);
  }
  return rows;
}

}  // namespace
}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanewise::detail {

template <class Offset>
size_t write_string_keys(const OffsetBytes<Offset>& strings, size_t count, uint64_t flip,
                         uint64_t* out) {
  return LANEWISE_DISPATCH(write_string_keys<Offset>)(strings, count, flip, out);
}
template size_t write_string_keys(const OffsetBytes<int32_t>&, size_t, uint64_t, uint64_t*);
template size_t write_string_keys(const OffsetBytes<int64_t>&, size_t, uint64_t, uint64_t*);

}  // namespace lanewise::detail
#endif
