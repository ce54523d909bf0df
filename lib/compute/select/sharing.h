// Which of the arrays that are being joined have the same child, or the same data buffers. Batches
// of one column usually do, and the result should hold those once.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory_resource>
#include <span>
#include <vector>

#include "lanewise/array/array.h"
#include "span/bytes/rows.h"

namespace lanewise::detail {

class Sharing {
  // A few arrays need no allocation.
  std::array<std::byte, 512> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size(),
                                              std::pmr::new_delete_resource()};

 public:
  /// Groups dictionaries or list views by the memory of their child, and views by their data
  /// buffers. The arrays must outlive it.
  explicit Sharing(std::span<const Array> arrays);

  /// The first array of each group.
  std::pmr::vector<std::reference_wrapper<const Array>> distinct{&memory_};
  /// For each array, the rows of the children, or the data buffers, of the groups before its own.
  std::pmr::vector<size_t> starts{&memory_};
  size_t total = 0;
};

/// Copies the views of `array`, whose data buffers come after `start` others. `traffic` is as for
/// `copy_bytes`.
void copy_views(const Array& array, size_t start, ByteView* out, size_t traffic = 0);

/// `views`, and then the data buffers in the order that the starts count on.
std::vector<Buffer> view_buffers(Buffer views, const Sharing& sharing);

}  // namespace lanewise::detail
