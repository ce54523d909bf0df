#include "lanewise/span/words.h"

#include <vector>

#include "support/expect.h"
#include "support/guarded.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

TEST(Words, EachShiftAndCountTouchesOnlyItsOwnBits) {
  Random random(1);
  for (size_t shift = 0; shift < 8; ++shift) {
    for (size_t count = 1; count <= 64; ++count) {
      std::vector<uint8_t> expected(span::bytes_for(shift + count));
      for (uint8_t& byte : expected) byte = static_cast<uint8_t>(random.next());
      const Guarded memory(expected, Placement::kPageEnd);
      const span::MutableBitSpan bits{memory.data(), shift, count};
      const uint64_t word = random.next();
      for (size_t i = 0; i < count; ++i) {
        span::MutableBitSpan{expected.data(), shift, count}.set(i, (word >> i & 1) != 0);
      }

      detail::write_bits(bits, 0, count, word);
      ASSERT_EQ(std::vector(memory.data(), memory.data() + memory.size()), expected)
          << count << " bits from " << shift;
      ASSERT_EQ(detail::read_bits(bits, 0, count), word << (64 - count) >> (64 - count));
    }
  }
}

}  // namespace
}  // namespace lanewise::test
