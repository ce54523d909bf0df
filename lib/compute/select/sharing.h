// Which of the arrays that are being joined have the same child, or the same data buffers. Batches
// of one column usually do, and the result should hold those once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lanewise/array/array.h"
#include "span/bytes/rows.h"

namespace lanewise::detail {

struct Sharing {
  /// The first array of each group.
  std::vector<Array> distinct;
  /// For each array, the rows of the children, or the data buffers, of the groups before its own.
  std::vector<size_t> starts;
  size_t total = 0;
};

/// Groups dictionaries or list views by the memory of their child, and views by their data buffers.
Sharing find_sharing(std::span<const Array> arrays);

/// Copies the views of `array`, whose data buffers come after `start` others.
void copy_views(const Array& array, size_t start, ByteView* out);

/// Appends the data buffers of view arrays, in the order that the starts count on.
void add_data_buffers(const Sharing& sharing, ArrayParts& parts);

}  // namespace lanewise::detail
