// A mask that drops few rows has its stretches copied whole.
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "lanewise/span/selection.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

TARGET_TEST(FilterStretches, EndAtEachEdgeOfAWordAndOfTheMask) {
  for (const size_t rows : {2'048, 2'050}) {
    for (const size_t dropped : {size_t{0}, size_t{62}, size_t{63}, size_t{64}, rows - 2}) {
      std::vector<int64_t> values(rows);
      std::iota(values.begin(), values.end(), 0);
      std::vector<int64_t> expected = values;
      std::erase_if(expected, [&](size_t row) { return row == dropped || row == dropped + 1; });
      Bitmap mask = must(Bitmap::filled(rows + 3, true));
      const span::MutableBitSpan bits = mask.mutable_bits().subspan(3, rows);
      bits.set(dropped, false);
      bits.set(dropped + 1, false);

      std::vector<int64_t> out(rows - 2);
      EXPECT_EQ(must(span::filter(values, bits, out)), out.size());
      EXPECT_EQ(out, expected) << rows << " rows, without " << dropped;
      out.pop_back();
      EXPECT_FALSE(span::filter(values, bits, out));

      const std::span in_place = std::span(values).first(rows - 2);
      must(span::filter(values, bits, in_place));
      EXPECT_TRUE(std::ranges::equal(in_place, expected));
    }
  }
}

}  // namespace
}  // namespace lanewise::test
