// Inputs beyond the L2 cache are fetched ahead, or read in another order. That must not show.
#include <numeric>
#include <vector>

#include "lanewise/compute/comparison.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/selection.h"
#include "lanewise/span/aggregate.h"
#include "lanewise/span/closure.h"
#include "lanewise/span/interleave.h"
#include "lanewise/span/streaming.h"
#include "support/expect.h"
#include "support/generate.h"

namespace lanewise::test {
namespace {

constexpr size_t kBatchRows = 4'099;
constexpr size_t kDistantBytes = 1'100'000;
static_assert(detail::is_distant(kDistantBytes));

struct Column {
  DataType type;
  size_t width;
};

Array repeated(const Array& batch, size_t times) {
  return must(concat(std::vector<Array>(times, batch)));
}

/// Each of `percents` is the share of true rows in an equal part.
Array mask_of(Random& random, const std::vector<size_t>& percents) {
  Rows rows;
  for (size_t row = 0; row < kBatchRows; ++row) {
    rows.push_back(Value::of_bool(random.percent(percents[row * percents.size() / kBatchRows])));
  }
  return encode(random, TypeId::kBoolean, rows);
}

TEST(DistantInputs, GiveWhatTheirBatchesDo) {
  Random random(1);
  for (const Column& column : {Column{TypeId::kInt8, 1},
                               {TypeId::kFloat16, 2},
                               {TypeId::kUInt32, 4},
                               {TypeId::kFloat64, 8},
                               {TypeId::kStringView, 16},
                               {DataType::decimal256(70, 0), 32}}) {
    SCOPED_TRACE(to_string(column.type));
    const size_t times = kDistantBytes / (kBatchRows * column.width) + 1;
    const Array batch =
        encode(random, column.type, random_rows(random, column.type, kBatchRows, 0));
    // Few rows first, since only a mask that starts so has its rows picked.
    const Array mask = mask_of(random, {4, 50, 100, 0, 90});
    const Array sparse = mask_of(random, {5});
    const Array all = repeated(batch, times);
    const Array others =
        encode(random, column.type, random_rows(random, column.type, kBatchRows, 0));
    const Array all_others = repeated(others, times);
    const Array all_mask = repeated(mask, times);
    const Array all_sparse = repeated(sparse, times);
    const Scalar one = must(Scalar::at(batch, 0));
    const Scalar other = must(Scalar::at(batch, 1));
    const auto agree = [&](const auto& whole, const auto& part) {
      return must(whole) == repeated(must(part), times);
    };
    for_each_target([&] {
      EXPECT_TRUE(agree(gt(all, one), gt(batch, one)));
      EXPECT_TRUE(agree(lt(all, all_others), lt(batch, others)));
      // Bounds in the wrong order read no values, and one of these has the right order.
      EXPECT_TRUE(agree(between(all, one, other), between(batch, one, other)));
      EXPECT_TRUE(agree(between(all, other, one), between(batch, other, one)));
      EXPECT_TRUE(agree(narrow(all_mask, all, CompareOp::kNeq, other),
                        narrow(mask, batch, CompareOp::kNeq, other)));
      EXPECT_TRUE(agree(filter(all, all_mask), filter(batch, mask)));
      EXPECT_TRUE(agree(filter(all, all_sparse), filter(batch, sparse)));
      EXPECT_TRUE(agree(filter(repeated(batch, times), all_mask), filter(batch, mask)));
    });
  }
}

TEST(DistantInputs, PiecesCoverEachUnitOnceAndEndWithTheLast) {
  for (const size_t width : {1, 24, 1024, 2048}) {
    for (const size_t length : {0, 1, 3, 4, 43, 171, 4096, 5123}) {
      const detail::Interleaved pieces(length, width);
      std::vector<int> visits(length);
      size_t end = 0;
      for (const auto [first, count] : pieces) {
        end = first + count;
        for (size_t unit = first; unit < end; ++unit) ++visits.at(unit);
      }
      EXPECT_EQ(visits, std::vector<int>(length, 1)) << length << " of " << width << " bytes";
      EXPECT_EQ(end, length);
    }
  }
}

TARGET_TEST(DistantInputs, AnExtremeIsFoundInEachStream) {
  std::vector<int32_t> values(kDistantBytes / sizeof(int32_t) + 77);
  for (size_t part = 0; part <= 9; ++part) {
    int32_t& value = values[(values.size() - 1) * part / 9];
    value = -1;
    EXPECT_EQ(must(span::min(values)), -1) << "after " << part << " ninths";
    value = 0;
  }
}

template <class T>
void check_sum(size_t bytes) {
  std::vector<T> values(bytes / sizeof(T) + 77);
  int64_t expected = 0;
  for (size_t row = 0; row < values.size(); ++row) {
    values[row] = static_cast<T>(static_cast<int64_t>(row % 30'011) - 1000);
    expected += values[row];
  }
  EXPECT_EQ(must(span::sum(values)), expected) << values.size() << " of " << sizeof(T) << " bytes";
}

TARGET_TEST(DistantInputs, ASumTakesEachRowOnce) {
  // As far as is quick: some CPUs have caches of a gigabyte.
  size_t bytes = kDistantBytes;
  while (!is_scaled_down() && bytes < 64 * kDistantBytes && !detail::exceeds_caches(bytes))
    bytes *= 2;
  for (const size_t size : {kDistantBytes, bytes}) {
    check_sum<int16_t>(size);
    check_sum<int64_t>(size);
  }
}

TARGET_TEST(DistantInputs, AClosureChangesEachRowOnce) {
  std::vector<int32_t> rows(kDistantBytes / sizeof(int32_t) + 77);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<int32_t> values(rows.size(), 1);
  ASSERT_TRUE(span::map_in_place([](int32_t a, int32_t b) { return a + b - 1; }, values, rows));
  EXPECT_TRUE(values == rows);
}

}  // namespace
}  // namespace lanewise::test
