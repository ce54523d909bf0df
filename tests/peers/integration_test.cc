// Apache Arrow's integration files, which were written by another implementation for all to read.
// LANEWISE_ARROW_TEST_DATA names a folder of them, from apache/arrow-testing.
#include <arrow/array/array_base.h>
#include <arrow/c/abi.h>
#include <arrow/c/bridge.h>
#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "interop/exported.h"
#include "lanewise/compute/comparator.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/sort.h"
#include "peers/arrow_cpp.h"
#include "support/generate.h"
#include "support/order.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

template <class T>
T ok(arrow::Result<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

struct Batch {
  std::string label;
  std::shared_ptr<arrow::RecordBatch> rows;
};

class Integration : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("LANEWISE_ARROW_TEST_DATA");
    if (folder == nullptr) {
      // A brief run would not show the reason.
      std::cout << "Integration files skipped: LANEWISE_ARROW_TEST_DATA is unset\n";
      GTEST_SKIP();
    }
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() == ".arrow_file") read(entry.path());
    }
    ASSERT_FALSE(batches_.empty()) << "no *.arrow_file in " << folder;
  }

  void for_each_batch(const std::function<void(const arrow::RecordBatch&)>& body) const {
    for (const auto& [label, rows] : batches_) {
      const int64_t length = rows->num_rows();
      for (const auto& [start, count] : {std::pair<int64_t, int64_t>{0, length},
                                         {1, length - 2},
                                         {length / 2, length / 3},
                                         {length, 0}}) {
        if (count < 0) continue;
        SCOPED_TRACE(testing::Message() << label << ", " << count << " rows from " << start);
        body(*rows->Slice(start, count));
      }
    }
  }

  void for_each_column(const std::function<void(const arrow::Array&)>& body) const {
    for_each_batch([&](const arrow::RecordBatch& batch) {
      for (int i = 0; i < batch.num_columns(); ++i) {
        SCOPED_TRACE(batch.schema()->field(i)->ToString());
        body(*batch.column(i));
      }
    });
  }

  /// Calls `body` on each target with each column in Lanewise, and with the model of its rows.
  void for_each_import(const std::function<void(const Array&, const Rows&, Random&)>& body) const {
    for_each_target([&] {
      Random random(1);
      for_each_column([&](const arrow::Array& column) {
        const Array array = from_arrow(column);
        body(array, rows_of(array), random);
      });
    });
  }

 private:
  /// A file that has only a schema gives an empty batch.
  void read(const std::filesystem::path& path) {
    const auto file =
        ok(arrow::ipc::RecordBatchFileReader::Open(ok(arrow::io::ReadableFile::Open(path))));
    const std::string name = path.filename();
    if (file->num_record_batches() == 0) {
      batches_.push_back({name, ok(arrow::RecordBatch::MakeEmpty(file->schema()))});
    }
    for (int i = 0; i < file->num_record_batches(); ++i) {
      batches_.push_back({name + ", batch " + std::to_string(i), ok(file->ReadRecordBatch(i))});
    }
  }

  std::vector<Batch> batches_;
};

void expect_rows(const Result<Array>& result, const Array& input, const Rows& expected) {
  const Array output = must(result);
  EXPECT_EQ(output.type(), input.type());
  EXPECT_EQ(difference(rows_of(output), expected), "");
  EXPECT_EQ(arrow_complaint(output), "");
}

TEST_F(Integration, ColumnsComeBackEqualAndValid) {
  for_each_column([](const arrow::Array& column) {
    const Array array = from_arrow(column);
    EXPECT_EQ(static_cast<int64_t>(array.null_count()), column.ComputeLogicalNullCount());
    EXPECT_TRUE(to_arrow(array)->Equals(column)) << array;
    EXPECT_TRUE(to_arrow(array.slice(1, 3))
                    ->Equals(column.Slice(std::min<int64_t>(1, column.length()), 3)));
    EXPECT_EQ(arrow_complaint(array), "");
  });
}

TEST_F(Integration, RecordBatchesComeBackWithTheirSchemas) {
  for_each_batch([](const arrow::RecordBatch& batch) {
    ArrowArray array;
    ArrowSchema schema;
    ASSERT_TRUE(arrow::ExportRecordBatch(batch, &array, &schema).ok());
    const Array whole = must(import_array(&array, &schema));
    for (const int64_t start : {int64_t{0}, batch.num_rows() / 3}) {
      const int64_t count = batch.num_rows() - 2 * start;
      Exported exported(whole.slice(static_cast<size_t>(start), static_cast<size_t>(count)));
      const auto back = ok(arrow::ImportRecordBatch(&exported.array, &exported.schema));
      EXPECT_EQ(back->ValidateFull().ToString(), "OK");
      EXPECT_TRUE(back->Equals(*batch.Slice(start, count), /*check_metadata=*/true))
          << back->schema()->ToString(true);
    }
  });
}

TEST_F(Integration, Comparator) {
  for_each_import([](const Array& array, const Rows& rows, Random& random) {
    const SortOptions options = random_options(random);
    const auto order = must(make_comparator(array, array, options));
    for (size_t left = 0; left < rows.size(); ++left) {
      for (const size_t right : {left, random.below(rows.size()), random.below(rows.size())}) {
        ASSERT_TRUE(order(left, right) == (order_of(rows[left], rows[right], options) <=> 0))
            << rows[left] << " against " << rows[right] << ", " << to_string(options);
      }
    }
  });
}

TEST_F(Integration, Comparisons) {
  for_each_import([](const Array& array, const Rows& rows, Random& random) {
    if (rows.empty()) return;
    const auto op = static_cast<CompareOp>(random.below(6));
    const auto compared = [&](const Value& left, const Value& right) {
      if (left.is_null() || right.is_null()) return Value();
      return Value::of_bool(satisfies(order_of(left, right), op));
    };
    const size_t pivot = random.below(rows.size());
    Rows with_next;
    Rows with_pivot;
    for (size_t row = 0; row < rows.size(); ++row) {
      if (row > 0) with_next.push_back(compared(rows[row - 1], rows[row]));
      with_pivot.push_back(compared(rows[row], rows[pivot]));
    }
    const Array left = array.slice(0, rows.size() - 1);
    const Array right = array.slice(1, rows.size() - 1);
    const Scalar scalar = must(Scalar::at(array, pivot));
    EXPECT_EQ(difference(rows_of(must(compare(left, op, right))), with_next), "");
    EXPECT_EQ(difference(rows_of(must(compare(array, op, scalar))), with_pivot), "");
  });
}

TEST_F(Integration, Selection) {
  for_each_import([](const Array& array, const Rows& rows, Random& random) {
    const Rows flags = random_mask(random, rows.size());
    Rows indices, taken, kept, nulled, mixed;
    for (size_t row = 0; row < rows.size(); ++row) {
      const size_t index = random.below(rows.size());
      indices.push_back(random.one_in(5) ? Value() : Value::of_unsigned(index));
      taken.push_back(indices.back().is_null() ? Value() : rows[index]);
      if (flags[row].is_true()) kept.push_back(rows[row]);
      nulled.push_back(flags[row].is_true() ? Value() : rows[row]);
      mixed.push_back(flags[row].is_true() ? rows[row] : taken.back());
    }
    Rows joined = rows;
    joined.insert(joined.end(), kept.begin(), kept.end());

    const Array mask = encode(random, TypeId::kBoolean, flags);
    const Array shuffled = must(take(array, encode(random, TypeId::kUInt32, indices)));
    expect_rows(shuffled, array, taken);
    expect_rows(filter(array, mask), array, kept);
    expect_rows(nullif(array, mask), array, nulled);
    expect_rows(if_else(mask, array, shuffled), array, mixed);
    expect_rows(concat({array, must(filter(array, mask))}), array, joined);
  });
}

TEST_F(Integration, Sorting) {
  for_each_import([](const Array& array, const Rows& rows, Random& random) {
    const SortOptions options = random_options(random);
    std::vector<uint32_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, [&](uint32_t a, uint32_t b) { return order_of(rows[a], rows[b], options) < 0; });
    const UInt32Array indices = must(sort_to_indices(array, options));
    EXPECT_TRUE(std::ranges::equal(indices.values(), order)) << to_string(options);

    Rows first;
    for (size_t i = 0; i < std::min<size_t>(3, rows.size()); ++i) first.push_back(rows[order[i]]);
    expect_rows(sort(array, options, 3), array, first);
  });
}

}  // namespace
}  // namespace lanewise::test
