#include "compute/select/sharing.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "array/offsets.h"
#include "lanewise/span/closure.h"

namespace lanewise::detail {
namespace {

/// Addresses and extents. Arrays of one type that have the same have the same rows.
using Fingerprint = std::vector<uintptr_t>;

void add_buffers(const Array& array, size_t first, Fingerprint& print) {
  for (size_t i = first; i < array.buffer_count(); ++i) {
    print.insert(print.end(),
                 {reinterpret_cast<uintptr_t>(array.buffer(i).data()), array.buffer(i).size()});
  }
}

void add_rows(const Array& array, Fingerprint& print) {
  const span::BitSpan validity = array.validity().bits();
  print.insert(print.end(),
               {array.offset(), array.length(), reinterpret_cast<uintptr_t>(validity.data),
                validity.offset, array.buffer_count()});
  add_buffers(array, 0, print);
  for (const Array& child : array.children()) add_rows(child, print);
}

}  // namespace

Sharing find_sharing(std::span<const Array> arrays) {
  Sharing sharing;
  sharing.distinct.reserve(arrays.size());
  sharing.starts.reserve(arrays.size());
  std::map<Fingerprint, size_t> starts;
  for (const Array& array : arrays) {
    const bool has_child = !array.children().empty();
    constexpr size_t kUsualWords = 16;
    Fingerprint print;
    print.reserve(kUsualWords);
    has_child ? add_rows(array.children()[0], print) : add_buffers(array, 1, print);
    const auto [group, is_new] = starts.try_emplace(std::move(print), sharing.total);
    sharing.starts.push_back(group->second);
    if (!is_new) continue;
    sharing.distinct.push_back(array);
    sharing.total = saturating_sum(
        sharing.total, has_child ? array.children()[0].length() : array.buffer_count() - 1);
  }
  return sharing;
}

void copy_views(const Array& array, size_t start, ByteView* out) {
  if (start == 0) {
    std::copy_n(slots<ByteView>(array), array.length(), out);
    return;
  }
  // The second word of a long view starts with its buffer's number.
  const auto renumber = [start](Int128 view) {
    const uint64_t is_long = (ByteView::kInlineBytes - (view.words[0] & UINT32_MAX)) >> 32;
    return Int128({view.words[0], view.words[1] + (start & is_long)});
  };
  map_values(renumber, array.length(), reinterpret_cast<Int128*>(out), slots<Int128>(array));
}

void add_data_buffers(const Sharing& sharing, ArrayParts& parts) {
  for (const Array& array : sharing.distinct) {
    for (size_t i = 1; i < array.buffer_count(); ++i) parts.buffers.push_back(array.buffer(i));
  }
}

}  // namespace lanewise::detail
