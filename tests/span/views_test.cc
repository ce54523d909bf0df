// The typed span functions, which the registered kernels reach below their types, and their faults.
#include <array>
#include <cmath>
#include <vector>

#include "lanewise/span/aggregate.h"
#include "lanewise/span/arithmetic.h"
#include "lanewise/span/bitwise.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/selection.h"
#include "lanewise/span/sort.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

using Ints = std::vector<int32_t>;
using Indices = std::vector<uint32_t>;
const std::string kMismatch = describe(ErrorCode::kLengthMismatch);

template <class Bound>
constexpr bool kBoundsInts = requires(Ints values, Bound bound, span::MutableBitSpan out) {
  span::between(values, bound, bound, out);
};
static_assert(kBoundsInts<int32_t> && !kBoundsInts<int64_t> && !kBoundsInts<double>);

TEST(Spans, ValiditiesJoinWhetherOrNotTheyAreThere) {
  const Bitmap left = bitmap("110");
  const Bitmap right = bitmap("011");
  Bitmap out = bitmap("101");
  const span::MutableBitSpan room = out.mutable_bits();
  const span::BitSpan absent = span::BitSpan().subspan(8, 3);
  EXPECT_EQ(must(span::join_validity({}, absent, room)).data, nullptr);
  EXPECT_EQ(must(span::join_validity(left.bits(), {}, room)).data, left.bits().data);
  EXPECT_EQ(must(span::join_validity(absent, right.bits(), room)).data, right.bits().data);
  EXPECT_EQ(must(span::join_validity(left.bits(), right.bits(), room)).data, room.data);
  EXPECT_EQ(to_string(out), "010");
  EXPECT_EQ(show(span::join_validity(left.bits(), {}, room.subspan(0, 2))), kMismatch);
}

TEST(Spans, BitmapsMayComeInBraces) {
  Bitmap out = bitmap("000");
  must(span::all_of({bitmap("110").bits(), bitmap("011").bits()}, out.mutable_bits()));
  EXPECT_EQ(to_string(out), "010");
  must(span::any_of({bitmap("100").bits(), bitmap("001").bits()}, out.mutable_bits()));
  EXPECT_TRUE(out.mutable_bits()[0] && !out.mutable_bits()[1]);
}

TARGET_TEST(Spans, Arithmetic) {
  const Ints values{7, -8, INT32_MIN};
  Ints out(3);
  must(span::add(values, Ints{1, 2, 3}, out));
  EXPECT_EQ(out, (Ints{8, -6, INT32_MIN + 3}));
  must(span::sub(int32_t{-1}, values, out));
  EXPECT_EQ(out, (Ints{-8, 7, INT32_MAX}));
  EXPECT_EQ(show(span::neg(values, out)), "overflow at 2");
  EXPECT_EQ(show(span::neg(values, out, bitmap("110").bits())), "ok");
  EXPECT_EQ(show(span::div(values, int32_t{0}, out, bitmap("011").bits())),
            "division by zero at 1");
}

TARGET_TEST(Spans, Aggregates) {
  const std::array<int8_t, 4> values{100, 100, -5, 7};
  EXPECT_EQ(must(span::sum(values)), 202);
  EXPECT_EQ(must(span::sum(values, bitmap("1110").bits(), bitmap("0111").bits())), 95);
  EXPECT_EQ(must(span::min(values)), -5);
  EXPECT_EQ(must(span::max(values, bitmap("0011").bits())), 7);
  EXPECT_EQ(must(span::max(values, {}, bitmap("0000").bits())), std::nullopt);
  EXPECT_TRUE(std::signbit(*must(span::min(std::array{0.0, -0.0}, {}, {}, FloatOrder::kTotal))));
}

TARGET_TEST(Spans, Comparisons) {
  const Ints values{1, 5, 9, 5};
  Bitmap mask = bitmap("0000");
  must(span::compare(values, CompareOp::kGtEq, int32_t{5}, mask.mutable_bits()));
  EXPECT_EQ(to_string(mask), "0111");
  must(span::narrow(mask.mutable_bits(), values, CompareOp::kNeq, Ints{0, 0, 0, 5}));
  EXPECT_EQ(to_string(mask), "0110");
  must(span::narrow(mask.mutable_bits(), values, 1, 5));
  EXPECT_EQ(to_string(mask), "0100");
  must(span::between(values, 1, 5, mask.mutable_bits()));
  EXPECT_EQ(to_string(mask), "1101");
}

TARGET_TEST(Spans, Selection) {
  const Ints values{5, 6, 7};
  Ints out(3);
  EXPECT_EQ(must(span::filter(values, bitmap("001").bits(), out)), 1U);
  EXPECT_EQ(out[0], 7);
  must(span::take(values, Indices{2, 2, 0}, out));
  EXPECT_EQ(out, (Ints{7, 7, 5}));
  EXPECT_EQ(show(span::take(values, Indices{0, 3, 0}, out)), "index out of range at 1");
  EXPECT_EQ(out, (Ints{7, 7, 5}));
  must(span::if_else(bitmap("010").bits(), values, int32_t{-1}, out));
  EXPECT_EQ(out, (Ints{-1, 6, -1}));
}

TARGET_TEST(Spans, Sorting) {
  const Ints values{3, 9, 3, 1};
  std::vector<uint8_t> scratch(span::sort_scratch_bytes(values.size()));
  Indices top(3);
  must(span::sort_to_indices(values, top, scratch, bitmap("1110").bits(), {.descending = true}));
  EXPECT_EQ(top, (Indices{3, 1, 0}));
  EXPECT_EQ(show(span::sort_to_indices(values, top, std::span(scratch).first(8))), kMismatch);
  EXPECT_EQ(show(span::sort_to_indices(Ints(2), top, scratch)), kMismatch);
}

TEST(Spans, SortingNeedsLittleMoreThanTwoWordsARow) {
  EXPECT_LE(span::sort_scratch_bytes(10'000'000), 17 * size_t{10'000'000});
}

TARGET_TEST(Spans, AllOfNothingIsTrueAndAnyOfNothingIsFalse) {
  Bitmap out = bitmap("010");
  must(span::all_of(std::span<const span::BitSpan>(), out.mutable_bits()));
  EXPECT_EQ(to_string(out), "111");
  must(span::any_of(std::span<const span::BitSpan>(), out.mutable_bits()));
  EXPECT_EQ(to_string(out), "000");
}

TARGET_TEST(Spans, AnOutputThatIsTooShortForTheKeptRowsIsAFaultAndIsNotOverrun) {
  const Bitmap mask = must(Bitmap::filled(300, true));
  Indices out(301, 77);
  Bitmap out_bits = must(Bitmap::filled(301, false));
  for (const size_t room : {0, 1, 63, 64, 299}) {
    out[room] = 77;
    EXPECT_EQ(show(span::filter(Indices(300), mask.bits(), std::span(out).first(room))), kMismatch);
    EXPECT_EQ(show(span::bits_to_indices(mask.bits(), std::span(out).first(room))), kMismatch);
    EXPECT_EQ(out[room], 77U);
    EXPECT_EQ(
        show(span::filter_bits(mask.bits(), mask.bits(), out_bits.mutable_bits().subspan(0, room))),
        kMismatch);
    EXPECT_FALSE(out_bits[room]);
  }
}

TEST(Spans, ABadIndexIsFoundBeforeAnyBitIsWritten) {
  Bitmap out = bitmap("10");
  EXPECT_EQ(show(span::indices_to_bits(Indices{1, 2}, out.mutable_bits())),
            "index out of range at 1");
  EXPECT_EQ(show(span::take_bits(bitmap("01").bits(), Indices{0, 2}, out.mutable_bits())),
            "index out of range at 1");
  EXPECT_EQ(to_string(out), "10");
}

TEST(Spans, UnequalLengthsAreFaults) {
  const Ints two(2);
  Ints three(3);
  std::array<uint8_t, 4> bytes{};
  const span::BitSpan two_bits{bytes.data(), 0, 2};
  const span::MutableBitSpan three_bits{bytes.data(), 8, 3};
  const auto same = [](auto value) { return value; };
  const std::array<span::BitSpan, 2> bitmaps{three_bits, two_bits};
  const std::array<span::NullableBits, 1> nullable{{{three_bits, two_bits}}};
  const std::vector<std::string> faults{
      show(span::add(three, two, three)),
      show(span::add(three, three, three, two_bits)),
      show(span::sum(three, two_bits)),
      show(span::min(three, {}, two_bits)),
      show(span::compare(three, CompareOp::kEq, two, three_bits)),
      show(span::between(two, 0, 1, three_bits)),
      show(span::and_(three_bits, two_bits, three_bits)),
      show(span::xor_(two_bits, three_bits, three_bits)),
      show(span::not_(two_bits, three_bits)),
      show(span::copy_bits(two_bits, three_bits)),
      show(span::all_of(bitmaps, three_bits)),
      show(span::any_of(nullable, three_bits, three_bits)),
      show(span::true_count(three_bits, two_bits)),
      show(span::any(three_bits, two_bits)),
      show(span::all(three_bits, two_bits)),
      show(span::bytes_to_bits(bytes, three_bits)),
      show(span::bits_to_bytes(two_bits, bytes)),
      show(span::check_indices(three, 1, two_bits)),
      show(span::filter(three, two_bits, three)),
      show(span::filter_bits(three_bits, two_bits, three_bits)),
      show(span::take(three, Indices(2), three)),
      show(span::take_bits(two_bits, Indices(2), three_bits)),
      show(span::if_else(two_bits, three, three, three)),
      show(span::map(same, three, two)),
      show(span::bitwise(same, three_bits, two_bits)),
  };
  for (size_t i = 0; i < faults.size(); ++i) EXPECT_EQ(faults[i], kMismatch) << "call " << i;
}

}  // namespace
}  // namespace lanewise::test
