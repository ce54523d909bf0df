// Quotients come from estimates, which are most likely to be off beside an exact multiple.
#include <bit>
#include <cfenv>
#include <limits>
#include <vector>

#include "lanewise/span/arithmetic.h"
#include "support/expect.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

/// Of any size, and often all ones or beside a power of two.
template <class T>
T any_size(Random& random) {
  uint64_t bits = random.one_in(4) ? UINT64_MAX : random.next();
  bits >>= random.below(64);
  if (random.one_in(4)) bits = std::bit_floor(bits) + random.below(3) - 1;
  return static_cast<T>(random.one_in(3) ? 0 - bits : bits);
}

template <class T>
void check_beside_multiples() {
  constexpr size_t kRows = 64;
  Random random(sizeof(T));
  for (size_t round = 0; round < scaled(400); ++round) {
    const T divisor = any_size<T>(random);
    if (divisor == 0 || (std::is_signed_v<T> && divisor == T(-1))) continue;
    std::vector<T> dividends;
    std::vector<T> expected;
    while (dividends.size() < kRows) {
      const auto multiple = static_cast<T>(any_size<T>(random) / divisor * divisor);
      dividends.push_back(static_cast<T>(static_cast<uint64_t>(multiple) + random.below(3) - 1));
      expected.push_back(static_cast<T>(dividends.back() / divisor));
    }
    std::vector<T> out(kRows);
    ASSERT_TRUE(span::div(dividends, divisor, out));
    ASSERT_EQ(out, expected) << "by the scalar " << +divisor;
    ASSERT_TRUE(span::div(dividends, std::vector<T>(kRows, divisor), out));
    ASSERT_EQ(out, expected) << "by a column of " << +divisor;
  }
}

/// Small divisors of 64-bit rows have a method of their own, whose error is greatest for the rows
/// whose halves are greatest.
template <class T>
void check_small_divisors() {
  using Limits = std::numeric_limits<T>;
  Random random(1);
  for (size_t round = 0; round < scaled(600); ++round) {
    const auto size = static_cast<T>(round % 2 == 0 ? 2 + round / 4 : 65540 - round / 4);
    const T divisor = std::is_signed_v<T> && round % 4 >= 2 ? 0 - size : size;
    std::vector<T> dividends{Limits::min(), Limits::max(), 0, static_cast<T>(-1)};
    while (dividends.size() < 64) {
      const uint64_t end = static_cast<uint64_t>(dividends[random.below(2)]);
      const auto row = static_cast<T>(end ^ random.below(4) << 32 ^ (random.one_in(2) ? 0 : ~0U));
      dividends.push_back(
          static_cast<T>(static_cast<uint64_t>(row / size * size) + random.below(3) - 1));
    }
    std::vector<T> quotients(dividends.size());
    std::vector<T> remainders(dividends.size());
    ASSERT_TRUE(span::div(dividends, divisor, quotients));
    ASSERT_TRUE(span::rem(dividends, divisor, remainders));
    for (size_t i = 0; i < dividends.size(); ++i) {
      ASSERT_EQ(quotients[i], dividends[i] / divisor) << dividends[i] << " / " << divisor;
      ASSERT_EQ(remainders[i], dividends[i] % divisor) << dividends[i] << " % " << divisor;
    }
  }
}

void check_each_width() {
  check_small_divisors<int64_t>();
  check_small_divisors<uint64_t>();
  check_beside_multiples<int16_t>();
  check_beside_multiples<uint16_t>();
  check_beside_multiples<int32_t>();
  check_beside_multiples<uint32_t>();
  check_beside_multiples<int64_t>();
  check_beside_multiples<uint64_t>();
}

TARGET_TEST(Division, IsExactBesideMultiplesInEveryRoundingMode) {
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    ASSERT_EQ(std::fesetround(mode), 0);
    check_each_width();
    ASSERT_EQ(std::fesetround(FE_TONEAREST), 0);
  }
}

template <class T>
void check_no_float_signal() {
  const std::vector<T> dividends{6, 7, std::numeric_limits<T>::min(), 8};
  const std::vector<T> divisors{1, 0, static_cast<T>(-1), 3};
  std::vector<T> out(4);
  std::feclearexcept(FE_ALL_EXCEPT);
  ASSERT_TRUE(span::div(dividends, divisors, out, bitmap("1001").bits()));
  EXPECT_EQ(std::fetestexcept(FE_DIVBYZERO | FE_INVALID), 0) << sizeof(T) << " bytes";
}

TARGET_TEST(Division, OfIntegersNeverDividesAFloatByZero) {
  check_no_float_signal<int32_t>();
  check_no_float_signal<uint32_t>();
  check_no_float_signal<int64_t>();
}

}  // namespace
}  // namespace lanewise::test
