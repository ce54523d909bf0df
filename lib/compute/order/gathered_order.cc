#include "compute/order/gathered_order.h"

#include <algorithm>
#include <array>

#include "array/layout.h"
#include "lanewise/span/arithmetic.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/selection.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {
namespace {

constexpr size_t kMostPairs = GatheredOrder::kMostPairs;
constexpr size_t kMostBytes = kMostPairs * sizeof(uint64_t);

struct Flags {
  alignas(64) std::array<uint64_t, kMostPairs / kWordBits> words{};
  span::MutableBitSpan first(size_t count) { return {bytes_of(words.data()), 0, count}; }
};

struct Gathered {
  alignas(64) std::array<uint8_t, kMostBytes> values;
  Flags valid;
  /// The pairs in which this side comes later.
  Flags later;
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
  const size_t step = std::min(kMostPairs, kMostBytes / width);
  const auto gather = [&](const Column& column, std::span<const uint32_t> rows, Gathered& into) {
    take(width, column.values, rows, into.values.data());
    if (column.validity.data != nullptr) {
      detail::take_bits(column.validity, rows, into.valid.first(rows.size()));
    } else {
      into.valid.words.fill(~uint64_t{0});
    }
  };
  const auto find_later = [&](Gathered& side, const Gathered& other, std::span<uint8_t> bytes) {
    detail::compare(type_, {side.values.data(), false},
                    signs_.direction > 0 ? CompareOp::kGt : CompareOp::kLt,
                    {other.values.data(), false}, signs_.floats, {side.later.first(bytes.size())});
    for (size_t i = 0; i < side.later.words.size(); ++i) {
      const uint64_t own = side.valid.words[i];
      const uint64_t its = other.valid.words[i];
      side.later.words[i] =
          (side.later.words[i] & own & its) | (signs_.null < 0 ? own & ~its : its & ~own);
    }
    (void)span::bits_to_bytes(side.later.first(bytes.size()), bytes);
  };

  Gathered a;
  Gathered b;
  alignas(64) std::array<uint8_t, kMostPairs> is_less;
  for (size_t start = 0; start < count; start += step) {
    const size_t pairs = std::min(step, count - start);
    const std::span answers(bytes_of(out) + start, pairs);
    gather(left_, {left + start, pairs}, a);
    gather(right_, {right + start, pairs}, b);
    find_later(a, b, answers);
    find_later(b, a, std::span(is_less).first(pairs));
    (void)span::sub_wrapping(answers, std::span(is_less).first(pairs), answers);
  }
}

}  // namespace lanewise::detail
