// A filter chooses its loop by the mask's density, which says nothing of where the rows lie.
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "lanewise/span/selection.h"
#include "support/expect.h"
#include "support/guarded.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

TARGET_TEST(FilterRoutes, StretchesEndAtEachEdgeOfAWordAndOfTheMask) {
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

template <class T>
void check_cluster_in_place(size_t first, size_t count, size_t rows_per_gap) {
  constexpr size_t kRows = 2'048;
  Random random(first + count);
  std::vector<T> values;
  std::vector<T> expected;
  Bitmap mask = must(Bitmap::filled(kRows, false));
  for (size_t row = 0; row < kRows; ++row) {
    values.push_back(static_cast<T>(static_cast<int64_t>(row)));
    if (row < first || row >= first + count || random.one_in(rows_per_gap)) continue;
    mask.mutable_bits().set(row, true);
    expected.push_back(values.back());
  }
  const std::span in_place = std::span(values).first(expected.size());
  must(span::filter(values, mask.bits(), in_place));
  EXPECT_TRUE(std::ranges::equal(in_place, expected))
      << count << " rows of " << sizeof(T) << " bytes from " << first;
}

// With nothing dropped yet, a write past a block's own rows would hit rows that are still unread.
TARGET_TEST(FilterRoutes, ALeadingClusterOfEachDensityStaysWholeInPlace) {
  for (const size_t count : {40, 63, 66, 100, 140, 200, 250, 600, 2'040}) {
    for (const size_t first : {0, 1, 3}) {
      for (const size_t rows_per_gap : {size_t{20}, SIZE_MAX}) {
        check_cluster_in_place<uint8_t>(first, count, rows_per_gap);
        check_cluster_in_place<uint16_t>(first, count, rows_per_gap);
        check_cluster_in_place<uint32_t>(first, count, rows_per_gap);
        check_cluster_in_place<uint64_t>(first, count, rows_per_gap);
        check_cluster_in_place<Int128>(first, count, rows_per_gap);
        check_cluster_in_place<Int256>(first, count, rows_per_gap);
      }
    }
  }
}

template <class T>
void check_two_gaps(size_t first, size_t second) {
  constexpr size_t kRows = 258;
  std::vector<T> values(kRows);
  std::iota(values.begin(), values.end(), T{1});
  std::vector<T> expected;
  Bitmap mask = must(Bitmap::filled(kRows, true));
  for (size_t row = 0; row < kRows; ++row) {
    // In the first block, where the output overlaps the input, and in the last whole one.
    const bool is_dropped = row % 192 == first || row % 192 == second;
    mask.mutable_bits().set(row, !is_dropped);
    if (!is_dropped) expected.push_back(values[row]);
  }
  const std::span in_place = std::span(values).first(expected.size());
  must(span::filter(values, mask.bits(), in_place));
  ASSERT_TRUE(std::ranges::equal(in_place, expected)) << "without " << first << " and " << second;
}

TARGET_TEST(FilterRoutes, NarrowValuesCloseOneOrTwoGapsAnywhereInABlock) {
  for (size_t first = 0; first < 64; ++first) {
    for (size_t second = first; second < 64; ++second) {
      check_two_gaps<uint8_t>(first, second);
      check_two_gaps<uint16_t>(first, second);
    }
  }
}

TARGET_TEST(FilterRoutes, ClosingGapsReadsNothingAfterTheLastBlock) {
  for (const size_t rows : {256, 257}) {
    const std::vector<uint8_t> sevens(rows, 7);
    const Guarded values(sevens, Placement::kPageEnd);
    Bitmap mask = must(Bitmap::filled(rows, true));
    mask.mutable_bits().set(5, false);
    mask.mutable_bits().set(9, false);
    std::vector<uint8_t> out(rows - 2);
    must(span::filter(std::span(values.data(), rows), mask.bits(), out));
    EXPECT_EQ(out, std::vector<uint8_t>(rows - 2, 7));
  }
}

}  // namespace
}  // namespace lanewise::test
