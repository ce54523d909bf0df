// Few set bits are listed by their bytes, until a cluster or the end of the room stops that.
#include <algorithm>
#include <vector>

#include "lanewise/span/convert.h"
#include "support/expect.h"
#include "support/guarded.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

TARGET_TEST(SparseIndices, WithClustersAndAnyRoom) {
  for (size_t seed = 0; seed < scaled(600); ++seed) {
    Random random(seed);
    const size_t rows = 512 * random.below(8) + (random.one_in(2) ? 0 : random.below(512));
    const size_t offset = random.one_in(2) ? 0 : random.below(8);
    const size_t bytes = span::bytes_for(offset + rows);
    const Guarded memory(std::vector<uint8_t>(bytes), Placement::kPageEnd);
    const span::MutableBitSpan bits{memory.data(), offset, rows};
    const size_t gap = random.pick({25, 100, 1'000});
    const size_t cluster = random.below(rows);
    const size_t cluster_end = cluster + random.pick({0, 0, 16, 17, 40});
    std::vector<uint32_t> expected;
    for (size_t row = 0; row < rows; ++row) {
      if (!random.one_in(gap) && (row < cluster || row >= cluster_end)) continue;
      bits.set(row, true);
      expected.push_back(static_cast<uint32_t>(row));
    }

    const size_t room = expected.size() + random.pick({0, 1, 15, 16});
    const Guarded indices(std::vector<uint8_t>(room * sizeof(uint32_t)), Placement::kPageEnd);
    const std::span out(reinterpret_cast<uint32_t*>(indices.data()), room);
    ASSERT_TRUE(std::ranges::equal(out.first(must(span::bits_to_indices(bits, out))), expected))
        << "seed " << seed;
    if (expected.empty()) continue;
    EXPECT_EQ(span::bits_to_indices(bits, out.last(expected.size() - 1)).error().code,
              ErrorCode::kLengthMismatch);
  }
}

}  // namespace
}  // namespace lanewise::test
