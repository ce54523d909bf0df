#include "compute/select/filter_ranges.h"

#include <bit>
#include <cstring>
#include <utility>

#include "array/offsets.h"
#include "array/rows.h"
#include "compute/indices.h"
#include "compute/select/gather.h"
#include "lanewise/span/closure.h"

namespace lanewise::detail {
namespace {

/// Calls `visit(row)` for each bit that is not set.
template <class Visit>
void for_each_dropped(span::BitSpan mask, Visit visit) {
  for_each_word(mask.length, [&](size_t start, size_t count) {
    for_each_set_bit(~read_bits(mask, start, count) & low_bits(count),
                     [&](size_t bit) { visit(start + bit); });
  });
}

template <class Offset>
Result<Array> copy_stretches(const Array& values, span::BitSpan mask, size_t count, Bitmap validity,
                             MemoryPool* pool) {
  const OffsetBytes<Offset> bytes = offset_bytes<Offset>(values);
  auto total = static_cast<size_t>(bytes.offsets[mask.length] - bytes.offsets[0]);
  for_each_dropped(mask, [&](size_t row) { total -= bytes[row].size(); });
  LANEWISE_LET(offsets, allocate_slots<Offset>(count + 1, pool));
  LANEWISE_LET(data, Buffer::allocate(total, pool));

  Offset* out = fresh<Offset>(offsets);
  *out = 0;
  size_t first = 0;
  const auto copy_up_to = [&](size_t end) {
    const Offset* from = bytes.offsets + first;
    std::memcpy(fresh<char>(data) + *out, bytes.data + *from,
                static_cast<size_t>(bytes.offsets[end] - *from));
    map_cached([shift = *out - *from](Offset offset) { return offset + shift; }, end - first,
               out + 1, from + 1);
    out += end - first;
    first = end + 1;
  };
  for_each_dropped(mask, copy_up_to);
  copy_up_to(mask.length);
  return assemble(
      {values.type(), count, 0, std::move(validity), {std::move(offsets), std::move(data)}});
}

}  // namespace

Result<Array> filter_stretches(const Array& values, span::BitSpan mask, size_t count,
                               Bitmap validity, MemoryPool* pool) {
  const auto copy =
      values.type().layout() == Layout::kBytes ? copy_stretches<int32_t> : copy_stretches<int64_t>;
  return copy(values, mask, count, std::move(validity), pool);
}

Result<Array> filter_runs(const Array& values, span::BitSpan mask, MemoryPool* pool) {
  LANEWISE_TRY(check_indexable(values.children()[1].length()));
  const Runs runs(values);
  const DataType& end_type = values.children()[0].type();
  const size_t width = slot_width(end_type);
  LANEWISE_LET(ends, Buffer::allocate(runs.used().size * width, pool));
  LANEWISE_LET(kept_runs, allocate_indices(runs.used().size, pool));

  // Each word of the mask with the count before it gives any row's count without a loop.
  struct Word {
    uint64_t bits;
    size_t before;
  };
  LANEWISE_LET(table, allocate_slots<Word>(mask.length / kWordBits + 1, pool));
  Word* words = fresh<Word>(table);
  const std::span<uint32_t> out = writable(kept_runs);
  const size_t count = run_on_active_target([&, mask, words, out, width]() LANEWISE_LOOP {
    size_t total = 0;
    for_each_word(mask.length, [&](size_t start, size_t rows) {
      words[start / kWordBits] = {read_bits(mask, start, rows), total};
      total += static_cast<size_t>(std::popcount(words[start / kWordBits].bits));
    });
    size_t kept = 0;
    size_t previous = 0;
    runs.for_each([&](size_t run, RowRange rows) {
      const size_t last = rows.start + rows.size - 1;
      const Word& word = words[last / kWordBits];
      const size_t end =
          word.before + static_cast<size_t>(std::popcount(word.bits << (63 - last % kWordBits)));
      out[kept] = static_cast<uint32_t>(run);
      store_position(ends, width, kept, end);
      kept += static_cast<size_t>(end != std::exchange(previous, end));
    });
    return kept;
  });

  LANEWISE_LET(run_values, gather(values.children()[1], {out.first(count)}, pool));
  return assemble_runs(values.type(), std::move(ends), std::move(run_values));
}

}  // namespace lanewise::detail
