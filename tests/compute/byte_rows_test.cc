// Strings and lists of plain items compare a vector at a time, so each byte of a row gets its turn
// to be the first that differs. Random rows seldom agree for that long.
#include <algorithm>
#include <compare>
#include <string>
#include <utility>
#include <vector>

#include "lanewise/array/make_nested.h"
#include "lanewise/compute/comparator.h"
#include "lanewise/compute/comparison.h"
#include "support/expect.h"
#include "support/heap.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

using enum CompareOp;

/// Rows that start with the first `shared` items of `base`, and then are cut short, made longer,
/// changed in one item, or left as they are.
template <class Row>
std::vector<Row> variants_of(const Row& base, size_t shared, size_t count, Random& random) {
  std::vector<Row> rows(count, base);
  for (Row& row : rows) {
    const size_t position = random.between(shared, base.size());
    if (random.one_in(4)) row.resize(position);
    if (random.one_in(8)) row.push_back(0);
    if (position >= row.size() || random.one_in(4)) continue;
    auto* bytes = reinterpret_cast<uint8_t*>(&row[position]);
    // Two bytes of an item, so that a lower one may disagree with the one that decides.
    for (int i = 0; i < 2; ++i) {
      const size_t byte = random.below(sizeof(row[0]));
      bytes[byte] ^= random.pick<uint8_t>({0x01, 0x80, 0xFF});
    }
  }
  return rows;
}

template <class Row>
Row random_row(size_t size, Random& random) {
  Row row(size, 0);
  for (auto& item : row)
    item = static_cast<typename Row::value_type>(random.one_in(8) ? 0 : random.next());
  return row;
}

template <class Row>
void expect_order(const std::vector<Row>& left, const Array& a, const std::vector<Row>& right,
                  const Array& b) {
  const Scalar scalar = must(Scalar::at(b, 0));
  const Comparator comparator = must(make_comparator(a, b));
  for_each_target([&] {
    for (const bool is_scalar : {false, true}) {
      const auto answers = [&](CompareOp op) {
        return must(is_scalar ? compare(a, op, scalar) : compare(a, op, b));
      };
      const BooleanArray less = answers(kLt);
      const BooleanArray equal = answers(kEq);
      const BooleanArray greater = answers(kGt);
      for (size_t row = 0; row < left.size(); ++row) {
        const size_t other = is_scalar ? 0 : row;
        const std::strong_ordering order = left[row] <=> right[other];
        ASSERT_TRUE(less[row] == std::is_lt(order) && equal[row] == std::is_eq(order) &&
                    greater[row] == std::is_gt(order) && comparator(row, other) == order)
            << a.slice(row, 1) << " and " << b.slice(other, 1) << " at row " << row;
      }
    }
  });
}

TEST(ByteRows, StringsThatDifferAtEachPosition) {
  const std::vector<TypeId> layouts{TypeId::kBinary, TypeId::kLargeBinary, TypeId::kBinaryView};
  for (size_t index = 0; index < scaled(300) && !HasFailure(); ++index) {
    Random random(index);
    const auto base = random_row<std::string>(index % 140, random);
    const size_t shared = random.one_in(2) ? 0 : random.between(0, base.size());
    const size_t count = index % 50 == 49 ? 4'200 : random.between(60, 200);
    auto left = variants_of(base, shared, count, random);
    auto right = variants_of(base, shared, count, random);
    DataType left_type = random.pick(layouts);
    DataType right_type = random.one_in(5) ? random.pick(layouts) : left_type;
    if (random.one_in(5)) {
      left_type = right_type = DataType::fixed_size_binary(static_cast<int32_t>(base.size()));
      for (std::string& row : left) row.resize(base.size());
      for (std::string& row : right) row.resize(base.size());
    }
    SCOPED_TRACE("case " + std::to_string(index));
    expect_order(left, must(make_array<std::string_view>(left, left_type)), right,
                 must(make_array<std::string_view>(right, right_type)));
  }
}

TEST(ByteRows, FixedSizesThatANumberHas) {
  for (const int32_t size : {1, 2, 4, 8, 16, 32}) {
    Random random(size);
    const auto base = random_row<std::string>(size, random);
    auto left = variants_of(base, 0, 300, random);
    auto right = variants_of(base, 0, 300, random);
    for (std::string& row : left) row.resize(size);
    for (std::string& row : right) row.resize(size);
    const DataType type = DataType::fixed_size_binary(size);
    expect_order(left, must(make_array<std::string_view>(left, type)), right,
                 must(make_array<std::string_view>(right, type)));
  }
}

TEST(ByteRows, EachWayToLeaveALongScalar) {
  for (const size_t size : {32, 33, 63, 64, 65}) {
    const std::string scalar(size, 'm');
    std::vector<std::string> rows{scalar + "m"};
    for (size_t at = 0; at < size; ++at) {
      for (const char* rest : {"", "a", "z"}) rows.push_back(std::string(at, 'm') + rest);
    }
    rows.push_back(scalar);  // Last, with no room after it.
    const std::vector<std::string> right(rows.size(), scalar);
    for (const TypeId layout : {TypeId::kBinary, TypeId::kBinaryView}) {
      expect_order(rows, must(make_array<std::string_view>(rows, layout)), right,
                   must(make_array<std::string_view>(right, layout)));
    }
  }
}

/// A sliced dictionary of variants of `base`, whose `count` rows are also put in `rows`.
template <class Key>
Array dictionary_of(const std::string& base, size_t count, std::vector<std::string>& rows,
                    Random& random) {
  const auto values = variants_of(base, 0, 20, random);
  std::vector<Key> keys(count + 1);
  for (Key& key : keys) key = static_cast<Key>(random.below(values.size() - 1));
  for (size_t row = 1; row <= count; ++row) rows.push_back(values[keys[row] + 1]);
  const Array strings = must(make_array<std::string_view>(values, TypeId::kBinary));
  return must(make_dictionary(must(make_array<Key>(keys)), strings.slice(1, 19))).slice(1, count);
}

TEST(ByteRows, DictionariesOfSuchStrings) {
  for (size_t index = 0; index < scaled(140) && !HasFailure(); ++index) {
    Random random(index);
    const auto base = random_row<std::string>(index / 2, random);
    // Beside the limits for following each row's key, against a scalar and against other keys.
    const auto count = random.pick<size_t>({40, 56, 57, 256, 257});
    const bool is_narrow = index % 2 == 0;
    std::vector<std::string> left;
    std::vector<std::string> right;
    const Array a =
        (is_narrow ? dictionary_of<uint8_t> : dictionary_of<int32_t>)(base, count, left, random);
    const Array b =
        (is_narrow ? dictionary_of<int16_t> : dictionary_of<int32_t>)(base, count, right, random);
    expect_order(left, a, right, b);
  }
}

template <class T>
void check_lists() {
  using Row = std::vector<T>;
  for (size_t index = 0; index < scaled(30) && !testing::Test::HasFailure(); ++index) {
    Random random(index * sizeof(T));
    const auto base = random_row<Row>(random.between(0, 100 / sizeof(T)), random);
    const TypeId kind = random.pick({TypeId::kList, TypeId::kLargeList});
    const size_t count = random.between(60, 200);
    const auto as_lists = [&](const std::vector<Row>& rows) -> Array {
      Row items(3);  // Sliced off again, to give the items an offset.
      ListSizes sizes;
      for (const Row& row : rows) {
        items.insert(items.end(), row.begin(), row.end());
        sizes.emplace_back(row.size());
      }
      return must(make_list(must(make_array<T>(items)).slice(3, items.size()), sizes, kind));
    };
    const std::vector<Row> left = variants_of(base, 0, count, random);
    const std::vector<Row> right = variants_of(base, 0, count, random);
    expect_order(left, as_lists(left), right, as_lists(right));
  }
}

TEST(ByteRows, ListsOfIntegersThatDifferAtEachPosition) {
  check_lists<int8_t>();
  check_lists<uint8_t>();
  check_lists<int16_t>();
  check_lists<uint16_t>();
  check_lists<int32_t>();
  check_lists<uint32_t>();
  check_lists<int64_t>();
  check_lists<uint64_t>();
}

TARGET_TEST(ByteRows, ListsOfWideDecimalsAreEqualByBytesButOrderedByValue) {
  const auto lists_of = [](int64_t first) {
    return must(
        make_list(must(make_array<Int128>(std::vector<Int128>(140, first))), ListSizes(70, 2)));
  };
  EXPECT_EQ(must(eq(lists_of(-1), lists_of(-1))).values().true_count(), 70U);
  EXPECT_EQ(must(eq(lists_of(-1), lists_of(1))).values().true_count(), 0U);
  EXPECT_EQ(must(lt(lists_of(-1), lists_of(1))).values().true_count(), 70U);
}

TARGET_TEST(ByteRows, NarrowingByTwoLayoutsAllocatesNothing) {
  const Array left = texts({"a", "b"});
  const Array right = texts({"a", "c"}, TypeId::kStringView);
  BooleanArray mask = bools("TT");
  TestPool pool;
  const size_t heap_before = heap_allocations();
  mask = must(narrow(std::move(mask), left, kLt, right, {}, &pool));
  EXPECT_EQ(heap_allocations(), heap_before);
  EXPECT_EQ(pool.allocations(), 0U);
  EXPECT_EQ(to_string(mask), "boolean [false, true]");
}

}  // namespace
}  // namespace lanewise::test
