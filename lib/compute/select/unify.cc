#include "compute/select/unify.h"

#include <algorithm>
#include <utility>

#include "array/rows.h"
#include "compute/indices.h"
#include "compute/order/row_order.h"
#include "compute/select/gather.h"
#include "lanewise/compute/sort.h"

namespace lanewise::detail {
namespace {

/// In total order only identical floats tie.
constexpr SortOptions kIdentity{.floats = FloatOrder::kTotal};

/// The places among all of the dictionaries' values of those that a valid row has the key of.
Result<UInt32Array> list_used(std::span<const Array> arrays, const Sharing& sharing,
                              MemoryPool* pool) {
  LANEWISE_LET(used, Bitmap::filled(sharing.total, false, pool));
  const span::MutableBitSpan bits = used.mutable_bits();
  for (size_t i = 0; i < arrays.size(); ++i) {
    const Positions keys = keys_of(arrays[i]);
    const ValidBits valid(arrays[i]);
    for (size_t row = 0; row < arrays[i].length(); ++row) {
      if (valid[row]) bits.set(sharing.starts[i] + keys[row], true);
    }
  }
  return list_bits(bits, used.true_count(), pool);
}

}  // namespace

size_t key_count(const DataType& dictionary) {
  const size_t bits =
      8 * slot_width(dictionary) - (dictionary.key_type() <= TypeId::kInt64 ? 1 : 0);
  return bits < 64 ? size_t{1} << bits : SIZE_MAX;
}

Result<Unified> unify_used(std::span<const Array> arrays, const Sharing& sharing,
                           const Array& values, MemoryPool* pool) {
  LANEWISE_LET(places, list_used(arrays, sharing, pool));
  LANEWISE_LET(used, gather(values, {places.values()}, pool));
  LANEWISE_LET(ranks, rank(used, kIdentity, pool));
  LANEWISE_LET(keys, allocate_indices(values.length(), pool));
  LANEWISE_LET(firsts, allocate_indices(used.length(), pool));
  LANEWISE_LET(keys_by_rank, allocate_indices(used.length(), pool));
  constexpr uint32_t kUnseen = UINT32_MAX;
  std::ranges::fill(writable(keys_by_rank), kUnseen);

  uint32_t count = 0;
  for (uint32_t row = 0; row < used.length(); ++row) {
    uint32_t& key = writable(keys_by_rank)[ranks.values()[row] - 1];
    if (key == kUnseen) {
      writable(firsts)[count] = row;
      key = count++;
    }
    writable(keys)[places.values()[row]] = key;
  }
  if (count > key_count(arrays[0].type())) {
    return failure(ErrorCode::kTooLarge, count, " distinct values are more than the keys of ",
                   arrays[0].type(), " can address");
  }
  LANEWISE_LET(distinct, gather(used, {firsts.values().first(count)}, pool));
  return Unified{std::move(distinct), std::move(keys)};
}

Result<Unified> unify_ordered(const Sharing& sharing, MemoryPool* pool) {
  const DataType& type = sharing.distinct[0].get().type();
  const auto values_of = [](const Array& array) -> const Array& { return array.children()[0]; };
  const Array& longest = values_of(*std::ranges::max_element(
      sharing.distinct, {}, [&](const Array& array) { return values_of(array).length(); }));
  LANEWISE_TRY(check_indexable(longest.length()));
  LANEWISE_LET(keys, allocate_indices(sharing.total, pool));
  uint32_t* next = writable(keys).data();
  size_t greatest_moved = 0;
  for (const Array& array : sharing.distinct) {
    const Array& values = values_of(array);
    if (values.length() == 0) continue;
    const OrderPointer order = make_order(values, longest, Signs::of(kIdentity));
    for (size_t row = 0, key = 0; row < values.length(); ++row, ++key) {
      while (key < longest.length() && &values != &longest && order->compare(row, key) != 0) ++key;
      if (key == longest.length()) {
        return failure(ErrorCode::kInvalid, "cannot join ordered dictionaries unless the longest ",
                       "has the values of the others, in their order: ", type);
      }
      if (key != row) greatest_moved = std::max(greatest_moved, key);
      *next++ = static_cast<uint32_t>(key);
    }
  }
  if (greatest_moved >= key_count(type)) {
    return failure(ErrorCode::kTooLarge, "the keys of ", type, " cannot address value ",
                   greatest_moved);
  }
  return Unified{longest, greatest_moved > 0 ? std::move(keys) : UInt32Array()};
}

}  // namespace lanewise::detail
