#include "compute/select/unify.h"

#include <algorithm>
#include <utility>

#include "compute/indices.h"
#include "compute/select/gather.h"
#include "lanewise/compute/sort.h"

namespace lanewise::detail {

size_t key_count(const DataType& dictionary) {
  const size_t bits =
      8 * slot_width(dictionary) - (dictionary.key_type() <= TypeId::kInt64 ? 1 : 0);
  return bits < 64 ? size_t{1} << bits : SIZE_MAX;
}

Result<Unified> unify(const Array& values, const DataType& dictionary, MemoryPool* pool) {
  // In total order only identical floats tie.
  LANEWISE_LET(ranks, rank(values, {.floats = FloatOrder::kTotal}, pool));
  LANEWISE_LET(firsts, allocate_indices(values.length(), pool));
  LANEWISE_LET(keys_by_rank, allocate_indices(values.length(), pool));
  constexpr uint32_t kUnseen = UINT32_MAX;
  std::ranges::fill(writable(keys_by_rank), kUnseen);

  uint32_t count = 0;
  for (uint32_t row = 0; uint32_t& rank_then_key : writable(ranks)) {
    uint32_t& key = writable(keys_by_rank)[rank_then_key - 1];
    if (key == kUnseen) {
      writable(firsts)[count] = row;
      key = count++;
    }
    rank_then_key = key;
    ++row;
  }
  if (count > key_count(dictionary)) {
    return failure(ErrorCode::kTooLarge, count, " distinct values are more than the keys of ",
                   dictionary, " can address");
  }
  LANEWISE_LET(distinct, gather(values, {firsts.values().first(count)}, pool));
  return Unified{std::move(distinct), std::move(ranks)};
}

}  // namespace lanewise::detail
