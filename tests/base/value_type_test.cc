#include "lanewise/base/value_type.h"

#include <cmath>

#include "support/run.h"
#include "support/value.h"

namespace lanewise::test {
namespace {

static_assert(Integer<uint8_t> && Number<float> && FixedWidth<Float16>);
static_assert(!Integer<bool> && !Integer<float> && !Number<Float16> && !FixedWidth<char*>);
static_assert(width_of(ValueType::kInt256) == 32 && width_of(ValueType::kMonthDayNano) == 16);
static_assert(Int128(-2).words[0] == ~uint64_t{1} && Int128(-2).words[1] == ~uint64_t{0});
static_assert(Int128(uint64_t{1} << 63).words[1] == 0 && !std::constructible_from<Int128, double>);
static_assert(Int256(-(__int128_t{1} << 64)) == Int256({0, UINT64_MAX, UINT64_MAX, UINT64_MAX}));

constexpr uint16_t kInfinity = 0x7C00;

double real(unsigned bits) { return Value::of_bits(ValueType::kFloat16, bits).real(); }

TEST(Float16, ConvertsExactlyAndRoundsTiesToEven) {
  for (unsigned bits = 0; bits < kInfinity; bits += is_scaled_down() ? 37 : 1) {
    ASSERT_EQ(Float16{static_cast<uint16_t>(bits)}.to_float(), real(bits));
    ASSERT_EQ(Float16::from(real(bits)).bits, bits);
    ASSERT_EQ(Float16::from(-real(bits)).bits, bits | 0x8000);
    const double tie = (real(bits) + (bits + 1 == kInfinity ? 65536 : real(bits + 1))) / 2;
    ASSERT_EQ(Float16::from(tie).bits, bits + bits % 2);
    ASSERT_EQ(Float16::from(std::nextafter(tie, 0)).bits, bits);
    ASSERT_EQ(Float16::from(std::nextafter(tie, 1e9)).bits, bits + 1);
  }
}

TEST(Float16, KeepsInfinitiesAndNans) {
  EXPECT_EQ(Float16::from(1e300).bits, kInfinity);
  EXPECT_EQ(Float16::from(1e-300).bits, 0);
  EXPECT_EQ(Float16::from(-INFINITY).to_float(), -INFINITY);
  EXPECT_TRUE(std::isnan(Float16::from(NAN).to_float()));
  EXPECT_TRUE(std::isnan(Float16{kInfinity + 1}.to_float()));
}

}  // namespace
}  // namespace lanewise::test
