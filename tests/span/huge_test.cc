// Sizes beyond the caches and beyond 32 bits, and memory that must not be read.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <numeric>

#include "lanewise/base/cpu_info.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/closure.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/selection.h"
#include "lanewise/compute/sort.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/convert.h"
#include "support/expect.h"

namespace lanewise::test {
namespace {

constexpr size_t kFourGibi = size_t{1} << 32;
constexpr size_t kHugeBits = kFourGibi + 1'000;

/// Zeros that cost no memory until they are written.
class Mapping {
 public:
  explicit Mapping(size_t bytes, int access = PROT_READ | PROT_WRITE)
      : data_(mmap(nullptr, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
        bytes_(bytes) {
    if (data_ == MAP_FAILED) throw std::bad_alloc();
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(data_, bytes_); }

  [[nodiscard]] uint8_t* data() const { return static_cast<uint8_t*>(data_); }
  [[nodiscard]] Buffer buffer() const { return Buffer::borrow(data_, bytes_); }

 private:
  void* data_;
  size_t bytes_;
};

TARGET_TEST(Huge, BitOffsets) {
  const Mapping memory(kHugeBits / 8 + 1'024);
  const span::MutableBitSpan left{memory.data(), kFourGibi - 3, 3'000};
  const span::MutableBitSpan out{memory.data(), kFourGibi + 4'001, 3'000};
  span::fill_bits(left.subspan(1, 2'000), true);
  must(span::not_(left, out));
  EXPECT_EQ(span::true_count(out), 1'000U);
  must(span::or_(left, out, out));
  EXPECT_TRUE(span::all(out));
  EXPECT_FALSE(span::any({memory.data(), 0, 8'192})) << "an offset wrapped around";

  const BooleanArray array(must(Bitmap::make(memory.buffer(), 0, kHugeBits)));
  EXPECT_EQ(show(not_(array.slice(kFourGibi - 3, 3))), "boolean [true, false, false]");
}

TEST(Huge, Bitmaps) {
  if (is_scaled_down()) GTEST_SKIP() << "it reads and writes 512 MiB";
  const Mapping sparse_memory(span::bytes_for(kHugeBits) + 1);
  const Mapping out_memory(span::bytes_for(kHugeBits) + 1);
  const span::MutableBitSpan sparse{sparse_memory.data(), 3, kHugeBits};
  const span::MutableBitSpan out{out_memory.data(), 5, kHugeBits};
  sparse.set(kFourGibi + 700, true);
  for_each_target([&] {
    EXPECT_TRUE(span::any(sparse));
    must(span::not_(sparse, out));
    EXPECT_EQ(span::true_count(out), kHugeBits - 1);
    EXPECT_FALSE(span::BitSpan(out)[kFourGibi + 700]);
    out.set(kFourGibi + 700, true);
  });
}

// Results that cannot stay in the last cache take another way to memory.
TEST(Huge, ResultsLargerThanTheCaches) {
  if (is_scaled_down()) GTEST_SKIP() << "it fills the last cache several times";
  const size_t rows =
      std::max(cpu_info().l3_bytes, size_t{8} << 20) / (2 * sizeof(int64_t)) + 1'001;
  std::vector<int64_t> sequence(rows + 1);
  std::iota(sequence.begin(), sequence.end(), 0);
  const Int64Array numbers = must(make_array<int64_t>(sequence));
  const Int64Array values = numbers.slice(0, rows);
  const auto is_next = [&](const Int64Array& result) {
    return result.length() == rows &&
           std::memcmp(result.values().data(), &sequence[1], rows * sizeof(int64_t)) == 0;
  };
  // Only the last three rows overflow, and the first of those is null.
  const int64_t addend = INT64_MAX - static_cast<int64_t>(rows - 4);
  const Array with_null = must(nullif(values, must(eq(values, rows - 3))));
  for_each_target([&] {
    TestPool pool;
    EXPECT_TRUE(is_next(must(add(values, 1, &pool))));
    EXPECT_TRUE(is_next(must(greatest(values, numbers.slice(1, rows), &pool))));
    EXPECT_TRUE(is_next(must(unary(values, [](int64_t x) { return x + 1; }, &pool))));
    EXPECT_TRUE(is_next(must(
        must(concat({numbers.slice(1, 3), numbers.slice(4, rows - 3)}, &pool)).as<int64_t>())));
    EXPECT_EQ(show(add(with_null, addend, &pool)), "overflow at " + std::to_string(rows - 2));
  });
}

TEST(Huge, MoreRowsThanIndicesCanAddress) {
  const Mapping memory(span::bytes_for(kHugeBits));
  const BooleanArray mask(must(Bitmap::make(memory.buffer(), 0, kHugeBits)));
  std::array<uint32_t, 1> indices{};
  EXPECT_EQ(span::bits_to_indices(mask.bits(), indices).error().code, ErrorCode::kTooLarge);
  EXPECT_TRUE(fails(sort_to_indices(mask), ErrorCode::kTooLarge));
  EXPECT_TRUE(fails(rank(mask), ErrorCode::kTooLarge));
  EXPECT_TRUE(fails(partition({{mask}}), ErrorCode::kTooLarge));
  if (is_scaled_down()) return;
  EXPECT_TRUE(fails(mask_to_indices(mask), ErrorCode::kTooLarge));
}

TEST(Huge, MoreBytesThanOffsetsCanAddress) {
  constexpr std::array<int32_t, 2> kOffsets{0, 1 << 30};
  const Mapping unreadable(kOffsets[1], PROT_NONE);
  const Array binary = must(Array::make(
      {.type = TypeId::kBinary,
       .length = 1,
       .buffers = {Buffer::borrow(kOffsets.data(), sizeof(kOffsets)), unreadable.buffer()}}));
  EXPECT_TRUE(fails(take(binary, ints({0, 0})), ErrorCode::kTooLarge));
  EXPECT_TRUE(fails(concat({binary, binary}), ErrorCode::kTooLarge));
  EXPECT_TRUE(fails(if_else(bools("TT"), must(Scalar::at(binary, 0)), ""), ErrorCode::kTooLarge));
}

TARGET_TEST(Narrow, DoesNotReadTheRowsOfWordsThatAreZero) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t rows_in_page = page / sizeof(int32_t);
  const Mapping memory(3 * page);
  ASSERT_EQ(mprotect(memory.data() + page, page, PROT_NONE), 0);
  const Array column = must(Array::make(
      {.type = TypeId::kInt32, .length = 3 * rows_in_page, .buffers = {memory.buffer()}}));
  Bitmap bits = must(Bitmap::filled(column.length(), true));
  span::fill_bits(bits.mutable_bits().subspan(rows_in_page, rows_in_page), false);
  const BooleanArray mask(bits);

  EXPECT_EQ(true_count(must(narrow(mask, column, CompareOp::kLt, 1))), 2 * rows_in_page);
  EXPECT_EQ(true_count(must(narrow(mask, column, CompareOp::kEq, column))), 2 * rows_in_page);
  EXPECT_EQ(true_count(must(narrow(mask, column, -1, 1))), 2 * rows_in_page);
}

}  // namespace
}  // namespace lanewise::test
