// Inputs that other columnar libraries have got wrong, as far as they concern spans.
#include <array>
#include <numeric>
#include <vector>

#include "../../lib/base/cpu_traits.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/compare.h"
#include "lanewise/span/selection.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace lanewise::test {
namespace {

using Bytes = std::vector<uint8_t>;

TARGET_TEST(SpanPitfall, NeighbouringBits) {
  const auto and_zeros = [](Bytes bytes, size_t offset, size_t length) {
    const Bytes zeros(2);
    const span::MutableBitSpan out{bytes.data(), offset, length};
    must(span::and_(out, {zeros.data(), 0, length}, out));
    return bytes;
  };
  EXPECT_EQ(and_zeros({0xFF}, 2, 3), (Bytes{0xE3}));
  EXPECT_EQ(and_zeros({0xFF, 0xFF, 0xFF}, 0, 11), (Bytes{0x00, 0xF8, 0xFF}));
}

TARGET_TEST(SpanPitfall, EqualOffsets) {
  const uint8_t input = 0x18;
  uint8_t out = 0x07;
  must(span::and_({&input, 3, 2}, {&input, 3, 2}, {&out, 3, 2}));
  EXPECT_EQ(out, 0x1F);
}

TARGET_TEST(SpanPitfall, SwappedOffsets) {
  const uint8_t left = 0xB4;
  const uint8_t right = 0x6A;
  Bitmap out = bitmap("1110");
  must(span::and_not({&left, 2, 4}, {&right, 1, 4}, out.mutable_bits()));
  EXPECT_EQ(to_string(out), "0001");
}

TARGET_TEST(SpanPitfall, TwoScalars) {
  const auto fill = [](int32_t left, int32_t right, bool narrows) {
    Bitmap out = bitmap(std::string(70, '0') + std::string(70, '1'));
    detail::compare(ValueType::kInt32, {&left, true}, CompareOp::kLt, {&right, true},
                    FloatOrder::kSql, {out.mutable_bits(), narrows});
    return out.true_count();
  };
  EXPECT_EQ(fill(1, 2, false), 140U);
  EXPECT_EQ(fill(1, 2, true), 70U);
  EXPECT_EQ(fill(2, 1, false), 0U);
  EXPECT_EQ(fill(2, 1, true), 0U);
}

TARGET_TEST(SpanPitfall, ReadingPastTheEnd) {
  const Guarded nine(Bytes(9, 0xFF), Placement::kPageEnd);
  EXPECT_EQ(span::true_count({nine.data(), 5, 64}), 64U);
  EXPECT_EQ(span::true_count({nullptr, 0, 0}), 0U);
}

TARGET_TEST(SpanPitfall, OneVectorLengthAssumed) {
  std::array<int32_t, 37> values{};
  std::iota(values.begin(), values.end(), 0);
  Bitmap mask = must(Bitmap::filled(values.size(), false));
  must(span::compare(values, CompareOp::kGtEq, int32_t{30}, mask.mutable_bits()));
  std::array<int32_t, 7> kept{};
  EXPECT_EQ(must(span::filter(values, mask.bits(), kept)), 7U);
  EXPECT_EQ(kept, (std::array{30, 31, 32, 33, 34, 35, 36}));
}

// The scalar and SSE4 targets have no PEXT, so both ways run.
TARGET_TEST(SpanPitfall, FilteringBitsWithAndWithoutPext) {
  const uint8_t validity = 0xB6;
  const uint8_t mask = 0xF0;
  Bitmap out = bitmap("0010");
  EXPECT_EQ(must(span::filter_bits({&validity, 0, 8}, {&mask, 0, 8}, out.mutable_bits())), 4U);
  EXPECT_EQ(to_string(out), "1101");
}

TEST(SpanPitfall, NoPextBeforeZen3) {
  EXPECT_TRUE(detail::microcodes_pext("AuthenticAMD", 0x17));
  EXPECT_TRUE(detail::microcodes_pext("HygonGenuine", 0x18));
  EXPECT_FALSE(detail::microcodes_pext("AuthenticAMD", 0x19));
  EXPECT_FALSE(detail::microcodes_pext("GenuineIntel", 6));
}

TARGET_TEST(SpanPitfall, VectorTails) {
  const Guarded mask(Bytes{0x05}, Placement::kPageEnd);
  const Guarded memory(Bytes(8), Placement::kPageEnd);
  const std::span out(reinterpret_cast<int32_t*>(memory.data()), 2);
  EXPECT_EQ(must(span::filter(std::array{5, 6, 7}, {mask.data(), 0, 3}, out)), 2U);
  EXPECT_EQ(out[0], 5);
  EXPECT_EQ(out[1], 7);
  EXPECT_TRUE(memory.margins_are_intact());
}

}  // namespace
}  // namespace lanewise::test
