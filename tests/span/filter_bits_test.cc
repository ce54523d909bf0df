// Bits are appended in steps that depend on the mask's density, a part at a time.
#include <string>
#include <utility>

#include "lanewise/compute/boolean.h"
#include "lanewise/compute/selection.h"
#include "lanewise/span/selection.h"
#include "support/expect.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

std::string random_bits(size_t count, size_t percent, Random& random) {
  std::string bits;
  for (size_t i = 0; i < count; ++i) bits += random.percent(percent) ? '1' : '0';
  return bits;
}

// Without PEXT is how AMD's CPUs before Zen 3 run the targets that have the instruction.
TARGET_TEST(FilterBits, OfEachDensityWithAndWithoutPext) {
  Random random(1);
  for (const size_t percent : {0, 3, 20, 50, 87, 100}) {
    const size_t count = random.between(8'200, 17'000);
    const std::string bits = random_bits(count, random.pick({10, 90}), random);
    const std::string mask = random_bits(count, percent, random);
    std::string expected = "1";
    for (size_t i = 0; i < count; ++i) {
      if (mask[i] == '1') expected += bits[i];
    }
    expected += '1';
    for (const bool use_pext : {false, true}) {
      Bitmap out = must(Bitmap::filled(expected.size(), true));
      detail::filter_bits(bitmap(bits).bits(), bitmap(mask).bits(),
                          out.mutable_bits().subspan(1, expected.size() - 2), use_pext);
      ASSERT_TRUE(out == bitmap(expected)) << percent << "% kept, PEXT " << use_pext;
    }
  }
}

TARGET_TEST(FilterBits, InPlaceOverItsOwnMask) {
  Random random(2);
  BooleanArray mask(bitmap(random_bits(20'000, 50, random)));
  const size_t count = true_count(mask);
  const uint8_t* memory = mask.bits().data;
  const BooleanArray& itself = mask;
  const BooleanArray kept = must(filter(std::move(mask), itself));
  EXPECT_EQ(kept.bits().data, memory);
  EXPECT_EQ(kept.length(), count);
  EXPECT_TRUE(all(kept));
}

}  // namespace
}  // namespace lanewise::test
