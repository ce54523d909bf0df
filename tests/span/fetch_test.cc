// Inputs beyond the L2 cache take loops that fetch ahead. Those must agree with the usual ones.
#include <vector>

#include "../../lib/span/fetch.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/selection.h"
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

TEST(Fetch, DistantInputsGiveWhatTheirBatchesDo) {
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
    const Array all_mask = repeated(mask, times);
    const Array all_sparse = repeated(sparse, times);
    const Scalar one = must(Scalar::at(batch, 0));
    const Scalar other = must(Scalar::at(batch, 1));
    const auto agree = [&](const auto& whole, const auto& part) {
      return must(whole) == repeated(must(part), times);
    };
    for_each_target([&] {
      EXPECT_TRUE(agree(gt(all, one), gt(batch, one)));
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

}  // namespace
}  // namespace lanewise::test
