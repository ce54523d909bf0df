#include "compute/order/gathered_order.h"

#include <algorithm>
#include <array>

#include "array/layout.h"
#include "lanewise/span/arithmetic.h"
#include "lanewise/span/bitwise.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/selection.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {
namespace {

/// The values of a step stay in the L1 cache.
constexpr size_t kStepPairs = 1024;
constexpr size_t kStepBytes = kStepPairs * sizeof(uint64_t);

/// A bit for each pair.
struct Flags {
  alignas(64) std::array<uint64_t, GatheredOrder::kMostPairs / kWordBits> words;
  span::MutableBitSpan part(size_t start, size_t count) {
    return {bytes_of(words.data()), start, count};
  }
};

}  // namespace

GatheredOrder::GatheredOrder(const Array& left, const Array& right, Signs signs)
    : type_(left.type().value_type()),
      left_{slot_bytes(left, width_of(type_)), left.validity().bits()},
      right_{slot_bytes(right, width_of(type_)), right.validity().bits()},
      signs_(signs) {}

void GatheredOrder::compare(const uint32_t* left, const uint32_t* right, size_t count,
                            int8_t* out) const {
  const size_t width = width_of(type_);
  const size_t step = std::min(kStepPairs, kStepBytes / width);
  const size_t words = (count + kWordBits - 1) / kWordBits;
  const auto valid_rows = [&](const Column& column, const uint32_t* rows, Flags& valid) {
    std::fill_n(valid.words.begin(), words, ~uint64_t{0});
    if (column.validity.data == nullptr) return;
    detail::take_bits(column.validity, {rows, count}, valid.part(0, count));
  };
  Flags left_valid;
  Flags right_valid;
  valid_rows(left_, left, left_valid);
  valid_rows(right_, right, right_valid);

  // The pairs in which each side comes later.
  Flags left_later;
  Flags right_later;
  left_later.words[words - 1] = right_later.words[words - 1] = 0;
  for (size_t start = 0; start < count; start += step) {
    const size_t pairs = std::min(step, count - start);
    alignas(64) std::array<uint8_t, kStepBytes> a;
    alignas(64) std::array<uint8_t, kStepBytes> b;
    take(width, left_.values, {left + start, pairs}, a.data());
    take(width, right_.values, {right + start, pairs}, b.data());
    const auto find_later = [&](const uint8_t* own, const uint8_t* other, Flags& later) {
      detail::compare(type_, {own, false}, signs_.direction > 0 ? CompareOp::kGt : CompareOp::kLt,
                      {other, false}, signs_.floats, {later.part(start, pairs)});
    };
    find_later(a.data(), b.data(), left_later);
    find_later(b.data(), a.data(), right_later);
  }

  const auto unpack = [&](Flags& later, Flags& valid, Flags& other_valid, uint8_t* bytes) {
    const auto with_nulls = [first = signs_.null < 0 ? ~uint64_t{0} : 0](
                                uint64_t by_value, uint64_t own, uint64_t other) {
      return (by_value & own & other) | ((own ^ other) & (other ^ first));
    };
    map_words<true>(with_nulls, later.part(0, count), span::BitSpan(valid.part(0, count)),
                    span::BitSpan(other_valid.part(0, count)));
    (void)span::bits_to_bytes(later.part(0, count), {bytes, count});
  };
  alignas(64) std::array<uint8_t, kMostPairs> is_less;
  const std::span answers(bytes_of(out), count);
  unpack(left_later, left_valid, right_valid, answers.data());
  unpack(right_later, right_valid, left_valid, is_less.data());
  (void)span::sub_wrapping(answers, std::span(is_less).first(count), answers);
}

}  // namespace lanewise::detail
