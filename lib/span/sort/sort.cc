#include "lanewise/span/sort.h"

#include <memory>

#include "span/sort/sorter.h"
#include "span/sort/value_keys.h"

namespace lanewise {
namespace {

constexpr size_t kAlignment = 64;

}  // namespace

size_t span::sort_scratch_bytes(size_t rows) {
  return detail::scratch_words(rows) * sizeof(uint64_t) + kAlignment;
}

span::Status detail::sort_to_indices(ValueType type, const void* values, size_t length,
                                     span::BitSpan validity, SortOptions options,
                                     std::span<uint32_t> out, std::span<uint8_t> scratch) {
  if (length > kMaxIndexedRows) return fault(ErrorCode::kTooLarge);
  if (out.size() > length || scratch.size() < span::sort_scratch_bytes(length) ||
      !has_length(OptionalBits{validity}, length)) {
    return fault(ErrorCode::kLengthMismatch);
  }
  void* words = scratch.data();
  size_t space = scratch.size();
  std::align(kAlignment, scratch_words(length) * sizeof(uint64_t), words, space);
  const ValueKeys keys(type, values, options.floats);
  const SortLevel level{validity, options.nulls_first, &keys, options.descending, 1};
  run_sort({{&level, 1}, length, length, static_cast<uint64_t*>(words), false, out});
  return {};
}

}  // namespace lanewise
