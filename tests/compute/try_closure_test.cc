// Which rows a closure that may not see a null is given, and in what order.
#include "lanewise/compute/try_closure.h"

#include <optional>
#include <vector>

#include "lanewise/array/make.h"
#include "lanewise/compute/equality.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

template <class Answer>
struct Counter {
  mutable int32_t next = 0;
  Answer operator()(int32_t /*value*/) const { return next++; }
};

TARGET_TEST(TryClosure, OneCopyOfAClosureSeesAllTheRows) {
  const Int32Array zeros = must(make_array<int32_t>(std::vector<int32_t>(5'000)));
  EXPECT_EQ(must(try_unary(zeros, Counter<Result<int32_t>>()))[4'999], 4'999);
  EXPECT_EQ(must(unary_opt(zeros, Counter<std::optional<int32_t>>()))[4'999], 4'999);
}

template <class T>
void check_valid_rows_in_order() {
  constexpr int64_t kSkipped = 3;
  std::vector<std::optional<T>> rows;
  std::vector<T> valid;
  std::vector<std::optional<T>> even;
  for (int64_t row = 0; row < 4'000; ++row) {
    // Long stretches with no nulls, some, and only nulls.
    const bool is_null = row >= 1'200 && (row < 2'400 || row % 7 == 0);
    rows.push_back(is_null ? std::nullopt : std::optional(static_cast<T>(row)));
    if (row < kSkipped) continue;
    if (!is_null) valid.push_back(static_cast<T>(row));
    even.push_back(!is_null && valid.size() % 2 == 0 ? rows.back() : std::nullopt);
  }

  std::vector<T> seen;
  const auto every_second = [&seen](T value) {
    seen.push_back(value);
    return seen.size() % 2 == 0 ? std::optional(value) : std::nullopt;
  };
  const PrimitiveArray<T> array = must(make_array<T>(rows)).slice(kSkipped, even.size());
  EXPECT_EQ(must(unary_opt(array, every_second)), must(make_array<T>(even)));
  EXPECT_TRUE(seen == valid);
}

TARGET_TEST(TryClosure, AnOptionalClosureSeesEachValidRowOnceInOrder) {
  check_valid_rows_in_order<int16_t>();
  check_valid_rows_in_order<Int256>();
}

}  // namespace
}  // namespace lanewise::test
