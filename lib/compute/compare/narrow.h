// Every comparison of a whole column is a narrowing: of the rows that are set in a mask, keep those
// for which it holds. Nested types narrow by one child after another.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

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

// Parts of `narrow_rows`, for which only the right side may be a scalar.
void narrow_bytes(span::MutableBitSpan mask, const Comparison& comparison);
void narrow_lists(span::MutableBitSpan mask, const Comparison& comparison);
Status narrow_encoded(span::MutableBitSpan mask, const Comparison& comparison);
void narrow_by_comparator(span::MutableBitSpan mask, const Comparison& comparison);

/// Whether `op` holds for an answer of -1, 0 or 1, without a branch.
class Holds {
 public:
  // Bits for less, equal and greater, in the order of `CompareOp`.
  explicit Holds(CompareOp op)
      : answers_(
            std::array{0b010U, 0b101U, 0b001U, 0b011U, 0b100U, 0b110U}[static_cast<size_t>(op)]) {}
  bool operator()(int answer) const { return ((answers_ >> (answer + 1)) & 1) != 0; }

  /// The same for words of answers.
  [[nodiscard]] uint64_t where(uint64_t less, uint64_t greater) const {
    const auto all_if = [&](int answer) { return 0 - static_cast<uint64_t>((*this)(answer)); };
    return (less & all_if(-1)) | (~(less | greater) & all_if(0)) | (greater & all_if(1));
  }

 private:
  unsigned answers_;
};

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

/// A copy of up to `kNarrowRows` bits.
class MaskCopy {
 public:
  explicit MaskCopy(span::BitSpan bits);
  [[nodiscard]] span::MutableBitSpan bits() { return {bytes_.data(), 0, length_}; }

 private:
  alignas(64) std::array<uint8_t, kNarrowRows / 8> bytes_{};
  size_t length_;
};

/// Calls `step(start, part)` on each `kNarrowRows` rows of `mask`.
template <class Step>
void for_each_part(span::MutableBitSpan mask, Step step) {
  for (size_t start = 0; start < mask.length; start += kNarrowRows) {
    step(start, mask.subspan(start, std::min(kNarrowRows, mask.length - start)));
  }
}

/// Narrows by `kEq` or `kNeq`, given `keep_equal(start, part)`.
template <class KeepEqual>
void narrow_by_equality(span::MutableBitSpan mask, CompareOp op, KeepEqual keep_equal) {
  for_each_part(mask, [&](size_t start, span::MutableBitSpan part) {
    if (op == CompareOp::kEq) return keep_equal(start, part);
    MaskCopy equal(part);
    keep_equal(start, equal.bits());
    (void)span::and_not(part, equal.bits(), part);
  });
}

}  // namespace lanewise::detail
