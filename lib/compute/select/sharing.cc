#include "compute/select/sharing.h"

#include <cstdint>
#include <map>
#include <utility>

#include "array/offsets.h"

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
  std::map<Fingerprint, size_t> starts;
  for (const Array& array : arrays) {
    const bool has_child = !array.children().empty();
    Fingerprint print;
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

}  // namespace lanewise::detail
