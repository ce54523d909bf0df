// Dictionaries and run-end arrays, compared once for each distinct value or run where they can be.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "array/rows.h"
#include "base/errors.h"
#include "compute/compare/narrow.h"
#include "compute/indices.h"
#include "compute/order/bytes_order.h"
#include "compute/select/gather.h"
#include "lanewise/compute/sort.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/indices.h"
#include "lanewise/span/selection.h"
#include "lanewise/span/words.h"
#include "span/bit_changes.h"

namespace lanewise::detail {
namespace {

/// Roughly, comparing a pair of rows costs this many comparisons of a value with a scalar, and
/// ranking a value this many pairs.
constexpr size_t kCostRatio = 4;

/// For so few rows that a comparator would take longer to make than they take to compare.
constexpr size_t kFewRows = 256;

bool has_runs(const Side& side) { return side->type().id() == TypeId::kRunEndEncoded; }
bool has_keys(const Side& side) { return side->type().id() == TypeId::kDictionary; }

/// For each of `count` rows of both sides, whether they are valid and the comparison holds.
Result<Bitmap> answers_to(const Comparison& comparison, size_t count) {
  LANEWISE_LET(answers, Bitmap::filled(count, true, comparison.pool));
  const span::MutableBitSpan bits = answers.mutable_bits();
  LANEWISE_TRY(narrow_by_nulls(bits, comparison.left, false, comparison.pool));
  LANEWISE_TRY(narrow_by_nulls(bits, comparison.right, false, comparison.pool));
  LANEWISE_TRY(narrow_rows(bits, comparison));
  return std::move(answers);
}

/// The same for values of the primitive type behind an encoded left side, nulls aside.
Result<Bitmap> answers_for_slots(const Comparison& comparison, Input left, Input right,
                                 size_t count) {
  Result<Bitmap> answers = allocate_bitmap(count, comparison.pool);
  if (answers) {
    compare(comparison.left->children().back().type().value_type(), left, comparison.op, right,
            comparison.options.floats, {answers->mutable_bits()});
  }
  return answers;
}

/// The answers for `rows` of the values behind an encoded left side, against the scalar. Those for
/// nulls may be anything: their rows are not in a mask.
Result<Bitmap> answers_for_values(const Comparison& comparison, RowRange rows) {
  const Array& values = comparison.left->children().back();
  if (values.type().layout() != Layout::kPrimitive) {
    const Array& scalar = *comparison.right.array;
    if (rows.size == values.length()) return answers_to(comparison.with(values, scalar), rows.size);
    return answers_to(comparison.with(values.slice(rows.start, rows.size), scalar), rows.size);
  }
  const Slot scalar = plain_slot(*comparison.right.array);
  const size_t width = slot_width(values.type());
  return answers_for_slots(comparison, {slot_bytes(values, width) + rows.start * width, false},
                           {slot_bytes(*scalar.array, width) + scalar.row * width, true},
                           rows.size);
}

/// Narrows by one answer for each run; `start_of(run)` is its first row. Marking the rows where the
/// answer changes, and then XORing each bit with those before it, has no branch on a run's length.
template <class StartOf>
Status narrow_by_runs(span::MutableBitSpan mask, const Bitmap& answers, StartOf start_of,
                      MemoryPool* pool) {
  const size_t word_count = mask.length / kWordBits + 1;
  LANEWISE_LET(buffer, allocate_slots<uint64_t>(word_count, pool));
  const std::span words(fresh<uint64_t>(buffer), word_count);
  std::ranges::fill(words, 0);
  for_each_change(answers.bits(), [&](size_t run, bool /*answer*/) {
    const size_t row = start_of(run);
    words[row / kWordBits] |= uint64_t{1} << row % kWordBits;
  });
  uint64_t carry = 0;
  for (uint64_t& word : words) {
    uint64_t sum = word;
    for (const int shift : {1, 2, 4, 8, 16, 32}) sum ^= sum << shift;
    word = sum ^ carry;
    carry = 0 - (word >> 63);
  }
  (void)span::and_(mask, {buffer.data(), 0, mask.length}, mask);
  return {};
}

Status runs_against_scalar(span::MutableBitSpan mask, const Comparison& comparison) {
  const Runs runs(*comparison.left.array);
  const RowRange used = runs.used();
  LANEWISE_LET(answers, answers_for_values(comparison, used));
  const auto start_of = [&](size_t run) { return runs.start_of(used.start + run); };
  return narrow_by_runs(mask, answers, start_of, comparison.pool);
}

/// The answer for each pair of runs. Those for nulls may be anything: their rows are not in a mask.
Result<Bitmap> answers_at(const Comparison& comparison, std::span<const uint32_t> left_runs,
                          std::span<const uint32_t> right_runs) {
  const Array& left = comparison.left->children()[1];
  const Array& right = comparison.right->children()[1];
  const size_t count = left_runs.size();
  if (left.type().layout() != Layout::kPrimitive) {
    LANEWISE_LET(a, gather(left, {left_runs}, comparison.pool));
    LANEWISE_LET(b, gather(right, {right_runs}, comparison.pool));
    return answers_to(comparison.with(a, b), count);
  }
  const size_t width = slot_width(left.type());
  LANEWISE_LET(values, Buffer::allocate(2 * count * width, comparison.pool));
  uint8_t* a = fresh<uint8_t>(values);
  uint8_t* b = a + count * width;
  take(width, slot_bytes(left, width), left_runs, a);
  take(width, slot_bytes(right, width), right_runs, b);
  return answers_for_slots(comparison, {a, false}, {b, false}, count);
}

/// Cuts the runs of each side at the ends of the other's, and compares the pieces.
Status runs_against_runs(span::MutableBitSpan mask, const Comparison& comparison) {
  const Runs left(*comparison.left.array);
  const Runs right(*comparison.right.array);
  const size_t most = left.used().size + right.used().size;
  LANEWISE_LET(lists, allocate_indices(3 * most, comparison.pool));
  const std::span<uint32_t> left_runs = writable(lists).first(most);
  const std::span<uint32_t> right_runs = writable(lists).subspan(most, most);
  const std::span<uint32_t> starts = writable(lists).last(most);
  size_t count = 0;
  for (size_t a = left.used().start, b = right.used().start, row = 0; row < mask.length; ++count) {
    left_runs[count] = static_cast<uint32_t>(a);
    right_runs[count] = static_cast<uint32_t>(b);
    starts[count] = static_cast<uint32_t>(row);
    const size_t a_end = left.end_of(a);
    const size_t b_end = right.end_of(b);
    row = std::min(a_end, b_end);
    a += (a_end - b_end - 1) >> 63;
    b += (b_end - a_end - 1) >> 63;
  }
  LANEWISE_LET(answers, answers_at(comparison, left_runs.first(count), right_runs.first(count)));
  return narrow_by_runs(
      mask, answers, [&](size_t piece) { return starts[piece]; }, comparison.pool);
}

Status keys_against_scalar(span::MutableBitSpan mask, const Comparison& comparison) {
  LANEWISE_LET(answers,
               answers_for_values(comparison, {0, comparison.left->children()[0].length()}));
  if (is_sparse(mask)) {
    narrow_each_row(mask, [bits = answers.bits(), keys = keys_of(*comparison.left.array)](
                              size_t row) { return bits[keys[row]]; });
    return {};
  }
  const ValueType type = value_type_of(comparison.left->type().key_type());
  const uint8_t* slots = slot_bytes(*comparison.left.array, width_of(type));
  for_each_part(mask, [&](size_t start, span::MutableBitSpan part) {
    alignas(64) std::array<uint32_t, kNarrowRows> keys;
    alignas(64) std::array<uint8_t, kNarrowRows / 8> found{};
    const std::span used = std::span(keys).first(part.length);
    write_safe_indices(type, slots + start * width_of(type), part, used);
    detail::take_bits(answers.bits(), used, {found.data(), 0, part.length});
    (void)span::and_(part, {found.data(), 0, part.length}, part);
  });
  return {};
}

/// Ranks the values of both dictionaries together, and compares the rows' ranks.
Status keys_against_keys(span::MutableBitSpan mask, const Comparison& comparison,
                         const Array& all_values) {
  const SortOptions order{.nested_nulls = comparison.options.nested_nulls,
                          .floats = comparison.options.floats};
  const size_t left_count = comparison.left->children()[0].length();
  LANEWISE_LET(ranks, rank(all_values, order, comparison.pool));
  LANEWISE_LET(a, decode(*comparison.left.array, ranks, comparison.pool));
  LANEWISE_LET(b,
               decode(*comparison.right.array, ranks.slice(left_count, SIZE_MAX), comparison.pool));
  return narrow_rows(mask, comparison.with(a, b));
}

/// Follows the key of each row. The right side is a scalar or has keys to strings too.
void narrow_few_keys(span::MutableBitSpan mask, const Comparison& comparison) {
  std::array<std::array<uint32_t, kFewRows>, 2> widened;
  const auto strings = [&](const Side& side, uint32_t* room) -> KeyedBytes {
    const ValueType type = value_type_of(side->type().key_type());
    if (width_of(type) == sizeof(uint32_t)) return {*side.array, slots<uint32_t>(*side.array)};
    write_safe_indices(type, slot_bytes(*side.array, width_of(type)), {}, {room, mask.length});
    return {*side.array, room};
  };
  const KeyedBytes left = strings(comparison.left, widened[0].data());
  if (comparison.right.is_scalar) {
    const Slot scalar = plain_slot(*comparison.right.array);
    narrow_keyed_strings(mask, left, comparison.op, bytes_at(*scalar.array, scalar.row));
  } else {
    narrow_keyed_strings(mask, left, comparison.op, strings(comparison.right, widened[1].data()));
  }
}

bool suits_few_keys(size_t rows, const Side& left, const Side& right) {
  if (rows > kFewRows || !has_keys_to_strings(*left.array)) return false;
  // Against a scalar, a small dictionary is quicker to compare than the rows.
  return right.is_scalar ? 3 * left->children()[0].length() > rows
                         : has_keys_to_strings(*right.array);
}

/// Whether a copy of a row's value is small, and cannot outgrow any offsets.
bool has_small_values(const Side& side) {
  const Array& values = side->children().back();
  const Layout layout = values.type().layout();
  return (layout == Layout::kBoolean || layout == Layout::kPrimitive ||
          layout == Layout::kByteViews) &&
         values.length() <= kMaxIndexedRows;
}

/// `side` with one level of encoding less, in `store` if it has any.
Result<Side> decoded(const Side& side, std::optional<Array>& store, MemoryPool* pool) {
  if (!is_encoded(side->type().id())) return side;
  if (!side.is_scalar) {
    LANEWISE_LET(rows, decode(*side.array, side->children().back(), pool));
    return Side{&store.emplace(std::move(rows)), false};
  }
  const Slot slot = indirect_slot(*side.array, 0);
  return Side{&store.emplace(slot.array->slice(slot.row, 1)), true};
}

}  // namespace

Status narrow_encoded(span::MutableBitSpan mask, const Comparison& comparison) {
  const Side& left = comparison.left;
  const Side& right = comparison.right;
  if (suits_few_keys(mask.length, left, right)) {
    narrow_few_keys(mask, comparison);
    return {};
  }
  const size_t rows = std::min(mask.length, kMaxIndexedRows / kCostRatio);
  if (right.is_scalar) {
    if (has_runs(left)) return runs_against_scalar(mask, comparison);
    // A batch may use only a sliver of a dictionary that it shares with many others.
    if (has_keys(left) && left->children()[0].length() <= kCostRatio * rows) {
      return keys_against_scalar(mask, comparison);
    }
  } else if (has_runs(left) && has_runs(right)) {
    if (has_small_values(left) && has_small_values(right) && rows == mask.length) {
      return runs_against_runs(mask, comparison);
    }
  } else if (has_keys(left) && has_keys(right) &&
             left->children()[0].type().layout() != Layout::kPrimitive &&
             left->children()[0].length() + right->children()[0].length() <= rows / kCostRatio) {
    // The dictionaries do not join if their types differ, or if they would outgrow their offsets.
    Result<Array> all_values = concat({left->children()[0], right->children()[0]}, comparison.pool);
    if (all_values) return keys_against_keys(mask, comparison, *all_values);
    if (all_values.error().code == ErrorCode::kOutOfMemory) {
      return tl::unexpected(std::move(all_values.error()));
    }
  }

  const auto is_cheap = [](const Side& side) {
    return side.is_scalar || !is_encoded(side->type().id()) || has_small_values(side);
  };
  if (!is_cheap(left) || !is_cheap(right) || is_sparse(mask)) {
    narrow_by_comparator(mask, comparison);
    return {};
  }
  std::optional<Array> left_store;
  std::optional<Array> right_store;
  LANEWISE_LET(a, decoded(left, left_store, comparison.pool));
  LANEWISE_LET(b, decoded(right, right_store, comparison.pool));
  return narrow_rows(mask, {a, comparison.op, b, comparison.options, comparison.pool});
}

}  // namespace lanewise::detail
