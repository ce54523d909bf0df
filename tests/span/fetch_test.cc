// Inputs beyond the L2 cache take loops that fetch ahead. Those must agree with the usual ones.
#include <array>
#include <vector>

#include "lanewise/compute/comparison.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/selection.h"
#include "support/expect.h"
#include "support/generate.h"

namespace lanewise::test {
namespace {

constexpr size_t kBatchRows = 4'099;
constexpr size_t kDistantBytes = 1'100'000;

struct Column {
  DataType type;
  size_t width;
};

Array repeated(const Array& batch, size_t times) {
  return must(concat(std::vector<Array>(times, batch)));
}

/// Few rows first, since only a mask that starts so has its rows picked.
Array mixed_mask(Random& random) {
  constexpr std::array<size_t, 5> kPercents{4, 50, 100, 0, 90};
  Rows rows;
  for (size_t row = 0; row < kBatchRows; ++row) {
    rows.push_back(Value::of_bool(random.percent(kPercents[row * kPercents.size() / kBatchRows])));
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
    const Array mask = mixed_mask(random);
    const Array all = repeated(batch, times);
    const Array all_mask = repeated(mask, times);
    const Scalar low = must(Scalar::at(batch, 0));
    const Scalar high = must(Scalar::at(batch, 1));
    const auto agree = [&](const auto& whole, const auto& part) {
      return must(whole) == repeated(must(part), times);
    };
    for_each_target([&] {
      EXPECT_TRUE(agree(gt(all, low), gt(batch, low)));
      EXPECT_TRUE(agree(between(all, low, high), between(batch, low, high)));
      EXPECT_TRUE(agree(narrow(all_mask, all, CompareOp::kNeq, high),
                        narrow(mask, batch, CompareOp::kNeq, high)));
      EXPECT_TRUE(agree(filter(all, all_mask), filter(batch, mask)));
      EXPECT_TRUE(agree(filter(repeated(batch, times), all_mask), filter(batch, mask)));
    });
  }
}

}  // namespace
}  // namespace lanewise::test
