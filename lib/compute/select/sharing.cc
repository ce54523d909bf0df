#include "compute/select/sharing.h"

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <utility>

#include "array/offsets.h"
#include "lanewise/span/closure.h"

namespace lanewise::detail {
namespace {

using Order = std::strong_ordering;

Order by_buffers(const Array& a, const Array& b, size_t first) {
  const auto extent = [](const Buffer& buffer) {
    return std::pair(reinterpret_cast<uintptr_t>(buffer.data()), buffer.size());
  };
  const size_t count = a.buffer_count();
  Order order = count <=> b.buffer_count();
  for (size_t i = first; std::is_eq(order) && i < count; ++i) {
    order = extent(a.buffer(i)) <=> extent(b.buffer(i));
  }
  return order;
}

/// By addresses and extents. Arrays of one type that are equal in those have the same rows.
Order by_memory(const Array& a, const Array& b) {
  const auto extent = [](const Array& array) {
    const span::BitSpan validity = array.validity().bits();
    return std::array{array.offset(), array.length(), reinterpret_cast<uintptr_t>(validity.data),
                      validity.offset};
  };
  Order order = extent(a) <=> extent(b);
  if (std::is_eq(order)) order = by_buffers(a, b, 0);
  for (size_t i = 0; std::is_eq(order) && i < a.children().size(); ++i) {
    order = by_memory(a.children()[i], b.children()[i]);
  }
  return order;
}

struct BySharedPart {
  bool operator()(const Array* a, const Array* b) const {
    return std::is_lt(a->children().empty() ? by_buffers(*a, *b, 1)
                                            : by_memory(a->children()[0], b->children()[0]));
  }
};

}  // namespace

Sharing::Sharing(std::span<const Array> arrays) {
  distinct.reserve(arrays.size());
  starts.reserve(arrays.size());
  std::pmr::map<const Array*, size_t, BySharedPart> groups(&memory_);
  for (const Array& array : arrays) {
    const auto [group, is_new] = groups.try_emplace(&array, total);
    starts.push_back(group->second);
    if (!is_new) continue;
    distinct.emplace_back(array);
    total = saturating_sum(
        total, array.children().empty() ? array.buffer_count() - 1 : array.children()[0].length());
  }
}

void copy_views(const Array& array, size_t start, ByteView* out, size_t traffic) {
  if (start == 0) {
    return copy_bytes(slots<ByteView>(array), array.length() * sizeof(ByteView), out, traffic);
  }
  // The second word of a long view starts with its buffer's number.
  const auto renumber = [start](Int128 view) {
    const uint64_t is_long = (ByteView::kInlineBytes - (view.words[0] & UINT32_MAX)) >> 32;
    return Int128({view.words[0], view.words[1] + (start & is_long)});
  };
  map_values(renumber, array.length(), reinterpret_cast<Int128*>(out), slots<Int128>(array));
}

std::vector<Buffer> view_buffers(Buffer views, const Sharing& sharing) {
  std::vector<Buffer> buffers;
  buffers.reserve(1 + sharing.total);
  buffers.push_back(std::move(views));
  for (const Array& array : sharing.distinct) {
    for (size_t i = 1; i < array.buffer_count(); ++i) buffers.push_back(array.buffer(i));
  }
  return buffers;
}

}  // namespace lanewise::detail
