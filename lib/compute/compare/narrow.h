// Every comparison of a whole column is a narrowing: of the rows that are set in a mask, keep those
// for which it holds. Nested types narrow by one child after another.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/holds.h"
#include "compute/side.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

/// Of comparable sides, as long as the mask unless they are scalars.
struct Comparison {
  Side left;
  CompareOp op;
  Side right;
  CompareOptions options;
  MemoryPool* pool;

  [[nodiscard]] Comparison with(CompareOp other) const {
    return {left, other, right, options, pool};
  }
  [[nodiscard]] Comparison with(const Array& a, const Array& b) const {
    return {{&a, left.is_scalar}, op, {&b, right.is_scalar}, options, pool};
  }
};

/// Clears the rows of `mask` for which the comparison does not hold. No row that is set may be null
/// on either side. Only nested and encoded types allocate, and so can fail.
Status narrow_rows(span::MutableBitSpan mask, const Comparison& comparison);

/// The same with null as a value, as it is inside a struct. For `kEq`, `kLt` and `kGt`.
Status narrow_rows_and_nulls(span::MutableBitSpan mask, const Comparison& comparison);

/// Clears the rows of `mask` that are null in `side`, or with `keep_nulls` the others.
Status narrow_by_nulls(span::MutableBitSpan mask, const Side& side, bool keep_nulls,
                       MemoryPool* pool);

/// Overwrites the `answers` to `kEq` or `kNeq` where a side is null, with null as a value. Either
/// validity may be absent.
void answer_nulls(span::MutableBitSpan answers, CompareOp op, span::BitSpan left,
                  span::BitSpan right);

// Parts of `narrow_rows`, for which only the right side may be a scalar.
void narrow_strings(span::MutableBitSpan mask, const Comparison& comparison);
void narrow_lists(span::MutableBitSpan mask, const Comparison& comparison);
Status narrow_encoded(span::MutableBitSpan mask, const Comparison& comparison);
void narrow_by_comparator(span::MutableBitSpan mask, const Comparison& comparison);

struct KeyedBytes;
void narrow_keyed_strings(span::MutableBitSpan mask, const KeyedBytes& left, CompareOp op,
                          const KeyedBytes& right);
void narrow_keyed_strings(span::MutableBitSpan mask, const KeyedBytes& left, CompareOp op,
                          std::string_view right);

/// Whether so few rows are set that looking at just those beats a pass over the whole column.
inline bool is_sparse(span::BitSpan mask) { return span::true_count(mask) < mask.length / 16; }

/// Keeps the set rows for which `test(row)` holds.
template <class Test>
void narrow_each_row(span::MutableBitSpan mask, Test test) {
  for_each_word(mask.length, [&](size_t start, size_t count) {
    uint64_t kept = 0;
    for_each_set_bit(read_bits(mask, start, count),
                     [&](size_t bit) { kept |= static_cast<uint64_t>(test(start + bit)) << bit; });
    write_bits(mask, start, count, kept);
  });
}

/// Narrowing works through this many rows at a time, so that its scratch is on the stack and in L1.
inline constexpr size_t kNarrowRows = 2048;

/// Calls `step(start, part)` on each `kNarrowRows` rows of `mask`.
template <class Step>
void for_each_part(span::MutableBitSpan mask, Step step) {
  for (size_t start = 0; start < mask.length; start += kNarrowRows) {
    step(start, mask.subspan(start, std::min(kNarrowRows, mask.length - start)));
  }
}

}  // namespace lanewise::detail
