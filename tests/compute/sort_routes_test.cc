// Inputs that take each of the sorter's routes, against a plain sort with the row as the last key.
#include <algorithm>
#include <numeric>
#include <ranges>
#include <string>
#include <tuple>
#include <vector>

#include "lanewise/compute/equality.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

using Keys = std::vector<uint64_t>;

template <class Draw>
Keys keys_of(size_t count, Draw draw) {
  Keys keys(count);
  std::ranges::generate(keys, draw);
  return keys;
}

void expect_sorted(const Keys& first, const Keys& second = {}, size_t limit = SIZE_MAX) {
  std::vector<uint32_t> expected(std::min(limit, first.size()));

  const auto key = [&](uint32_t row) {
    return std::tuple(first[row], second.empty() ? 0 : second[row], row);
  };
  std::vector<uint32_t> rows(first.size());
  std::iota(rows.begin(), rows.end(), 0U);
  std::ranges::partial_sort_copy(rows, expected, {}, key, key);
  std::vector<SortColumn> columns{{must(make_array<uint64_t>(first))}};
  if (!second.empty()) columns.push_back({must(make_array<uint64_t>(second))});
  for_each_target([&] {
    ASSERT_TRUE(std::ranges::equal(must(lexsort_to_indices(columns, limit)).values(), expected))
        << first.size() << " rows";
  });
}

TEST(SortRoutes, KeysThatLieCloseTogether) {
  Random random(7);
  for (const size_t values : {2, 256, 2'048, 2'049}) {
    Keys close = keys_of(3'000, [&] { return UINT64_MAX - random.below(values); });
    close[1] = UINT64_MAX;
    close[2] = UINT64_MAX - (values - 1);
    expect_sorted(close);
    expect_sorted(close, {}, 2'999);
    expect_sorted(close, keys_of(3'000, [&] { return random.next(); }));
    expect_sorted(keys_of(3'000, [&] { return random.below(2) << 63; }), close);
  }
}

TEST(SortRoutes, CountsBesideEachPowerOfTwo) {
  Random random(1);
  for (size_t power = 64; power <= (is_scaled_down() ? 2'048 : 16'384); power *= 2) {
    for (const size_t count : {power - 1, power, power + 1, power + power / 2 + 3}) {
      // The greatest key is what the network pads with.
      expect_sorted(keys_of(count, [&] { return random.one_in(50) ? UINT64_MAX : random.next(); }));
    }
  }
}

TEST(SortRoutes, LongKeysWithFewValuesOrOneTooMany) {
  Random random(2);
  for (const size_t distinct : {2, 1'024, 1'025}) {
    // In pairs that differ only in the bit that an item drops.
    Keys values = keys_of(distinct, [&] { return random.next(); });
    for (size_t i = 3; i < distinct; i += 2) values[i] = values[i - 1] ^ 1;
    size_t row = 0;
    expect_sorted(keys_of(33'000, [&] {
      return ++row > 33'000 - distinct ? values[row % distinct]
                                       : values[random.below(distinct - 1)];
    }));
    expect_sorted(keys_of(3'000, [&] { return random.pick(values); }));
  }
}

TEST(SortRoutes, AsManyValuesAsTheRowsAllowOrOneMore) {
  Random random(8);
  for (const size_t distinct : {100, 101}) {
    const Keys values = keys_of(distinct, [&] { return random.next(); });
    const Keys keys = keys_of(3'200, [&] { return random.pick(values); });
    expect_sorted(keys);
    expect_sorted(keys, {}, 3'000);
    expect_sorted(keys, keys_of(3'200, [&] { return random.below(3); }));
  }
}

TEST(SortRoutes, KeysInOrderButForOnePair) {
  for (const size_t swapped : {0, 62, 63, 64, 65, 198}) {
    Keys keys(200);
    std::iota(keys.begin(), keys.end(), uint64_t{INT64_MAX} - 100);
    std::swap(keys[swapped], keys[swapped + 1]);
    expect_sorted(keys);
    for (uint64_t& key : keys) key = ~key;
    expect_sorted(keys);
  }
}

// Every byte has few values, which a radix pass takes for few distinct keys, as it does in text.
TEST(SortRoutes, GroupsThatLeadingBitsLeaveTied) {
  Random random(5);
  for (const uint64_t varying :
       {0x8040'2010'0804'0201ULL, 0xC060'3018'0C06'0301ULL, 0x8000'0000'FFFF'0000ULL}) {
    for (const size_t count : {size_t{60}, scaled(40'000)}) {
      const Keys keys = keys_of(count, [&] { return random.next() & varying; });
      expect_sorted(keys);
      expect_sorted(keys_of(count, [&] { return random.below(3); }), keys);
    }
  }
}

// Most items tie in small groups, which the keys' lowest bits order, or else the next column.
TEST(SortRoutes, DenseTiesThatWholeKeysSettle) {
  Random random(6);
  for (const size_t count : {70, 3'000}) {
    const Keys leads = keys_of(count / 5, [&] { return random.next() << 8; });
    const Keys keys = keys_of(count, [&] { return random.pick(leads) + random.below(3); });
    expect_sorted(keys);
    expect_sorted(keys, keys_of(count, [&] { return random.below(3); }));
  }
}

TEST(SortRoutes, DistinctFallingKeys) {
  Random random(8);
  uint64_t key = UINT64_MAX;
  const Keys falling = keys_of(500, [&] { return key -= 1 + (random.next() >> 10); });
  for (const size_t limit : {500, 499, 125, 124, 1}) expect_sorted(falling, {}, limit);

  const Keys groups = keys_of(500, [&] { return random.below(2) << 63; });
  for (const size_t limit : {500, 300}) expect_sorted(groups, falling, limit);

  for (const size_t row : {0, 64, 498}) {
    Keys tied = falling;
    tied[row + 1] = tied[row];
    expect_sorted(tied);
  }

  const auto rows_left = std::views::iota(1U, 501U) | std::views::reverse;
  const auto column = must(make_array<uint64_t>(falling));
  for_each_target([&] { EXPECT_TRUE(std::ranges::equal(must(rank(column)).values(), rows_left)); });
}

TEST(SortRoutes, FallingKeysWithDuplicates) {
  Random random(3);
  for (const uint64_t step : {uint64_t{1}, uint64_t{1} << 54}) {
    uint64_t key = UINT64_MAX;
    const Keys falling = keys_of(500, [&] { return key -= random.pick<uint64_t>({0, 1, step}); });
    expect_sorted(falling);
    expect_sorted(falling, keys_of(500, [&] { return random.below(3); }));
  }
}

TEST(SortRoutes, TwoColumnsOfEachWidthInOneItem) {
  Random random(4);
  for (const int first_bits : {1, 7, 17, 18}) {
    for (const int second_bits : {0, 1, 37, 38, 48, 54, 55, 64}) {
      // Half of the second keys differ from another only in their lowest bits.
      const auto draw = [&](int bits) { return bits == 0 ? 0 : random.next() >> (64 - bits); };
      Keys first = keys_of(300, [&] { return draw(first_bits) & ~uint64_t{0xFFF0}; });
      const Keys second = keys_of(
          300, [&] { return draw(random.one_in(2) ? second_bits : std::min(second_bits, 2)); });
      expect_sorted(first, second);
      std::ranges::sort(first);
      expect_sorted(first, second);
    }
  }
}

TARGET_TEST(SortRoutes, WideDecimalsAroundTheLimitsOf64Bits) {
  constexpr uint64_t kOnes = UINT64_MAX;
  constexpr uint64_t kSign = uint64_t{1} << 63;
  const std::vector<Int256> ascending{Int256({5, 0, 0, kSign}),
                                      Int256({5, kOnes, 0, kOnes}),
                                      Int256({kSign - 1, kOnes, kOnes, kOnes}),
                                      INT64_MIN,
                                      -1,
                                      0,
                                      INT64_MAX,
                                      Int256({kSign, 0, 0, 0}),
                                      Int256({5, 1, 0, 0}),
                                      Int256({5, 0, 1, 0}),
                                      Int256({kOnes, kOnes, kOnes, 0})};
  for (size_t first = 0; first < ascending.size(); ++first) {
    std::vector<Int256> rotated = ascending;
    std::rotate(rotated.begin(), rotated.begin() + static_cast<ptrdiff_t>(first), rotated.end());
    EXPECT_EQ(must(sort(must(make_array<Int256>(rotated)))), must(make_array<Int256>(ascending)));
  }
}

// Row numbers this wide leave no room for the whole of a key that is short enough to be joined.
TEST(SortRoutes, TheTopOfMillionsOfRowsByTwoColumns) {
  if (is_scaled_down()) GTEST_SKIP() << "too slow at this scale";
  Random random(5);
  constexpr size_t kRows = 2'200'000;
  const Keys first = keys_of(
      kRows, [&] { return random.one_in(10'000) ? random.below(4) : (uint64_t{1} << 42) + 1; });
  expect_sorted(first, keys_of(kRows, [&] { return random.below(1'000); }), 400);
}

TEST(SortRoutes, TheTopOfStringsThatSplitOffOneRowAtATime) {
  std::vector<std::string> rows;
  for (size_t size = 600; size > 0; --size) rows.push_back(std::string(size, 'a') + 'b');
  EXPECT_EQ(show(sort_to_indices(must(make_array<std::string_view>(rows)), {}, 2)),
            "uint32 [0, 1]");
}

}  // namespace
}  // namespace lanewise::test
