// A quick test passes whole vectors of small products, so each large one needs small neighbours.
#include <vector>

#include "lanewise/span/arithmetic.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

TARGET_TEST(Multiplication, FailsExactlyWhereAProductOverflows) {
  std::vector<int64_t> factors;
  for (const int power : {0, 1, 30, 31, 32, 33, 61, 62, 63}) {
    for (const uint64_t step : {uint64_t{0}, uint64_t{1}, UINT64_MAX, uint64_t{INT32_MAX}}) {
      factors.push_back(static_cast<int64_t>((uint64_t{1} << power) + step));
      factors.push_back(static_cast<int64_t>(0 - (uint64_t{1} << power) + step));
    }
  }
  std::vector<int64_t> left(64, 1);
  std::vector<int64_t> right(64, 1);
  std::vector<int64_t> out(64);
  for (const int64_t a : factors) {
    for (const int64_t b : factors) {
      left[5] = a;
      right[5] = b;
      int64_t product = 0;
      const bool fits = !__builtin_mul_overflow(a, b, &product);
      const span::Status status = span::mul(left, right, out);
      ASSERT_EQ(status.has_value(), fits) << a << " * " << b;
      ASSERT_TRUE(fits ? out[5] == product : status.error().row == 5) << a << " * " << b;
    }
  }
}

}  // namespace
}  // namespace lanewise::test
