// Arrow C++ reads and casts the columns. They cross to Lanewise without a copy.
#include <arrow/api.h>
#include <arrow/c/bridge.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>

#include <memory>

#include "lineitem.h"

namespace demo {
namespace {

void check(const arrow::Status& status, const std::string& subject) {
  if (!status.ok()) throw std::runtime_error(subject + ": " + status.message());
}

template <class T>
T check(arrow::Result<T> result, const std::string& subject) {
  check(result.status(), subject);
  return std::move(result).ValueUnsafe();
}

/// The column `name`, cast to `type`, which stores values of `T`.
template <class T>
lw::PrimitiveArray<T> column(const arrow::RecordBatch& batch, const std::string& name,
                             const std::shared_ptr<arrow::DataType>& type) {
  auto values = check(arrow::compute::Cast(*batch.GetColumnByName(name), type), name);
  if (arrow::is_decimal(*type)) values = check(values->View(arrow::int64()), name);

  ArrowArray array;
  ArrowSchema schema;
  check(arrow::ExportArray(*values, &array, &schema), name);
  return must(must(lw::import_array(&array, &schema)).as<T>());
}

}  // namespace

Lineitem read_parquet(const std::string& path) {
  const auto file = check(arrow::io::ReadableFile::Open(path), path);
  const auto reader = check(parquet::arrow::OpenFile(file, arrow::default_memory_pool()), path);

  std::vector<int> columns;
  for (const char* name :
       {"l_orderkey", "l_shipdate", "l_quantity", "l_extendedprice", "l_discount"}) {
    columns.push_back(reader->parquet_reader()->metadata()->schema()->ColumnIndex(name));
    if (columns.back() < 0) throw std::runtime_error(path + " has no column " + name);
  }
  const auto whole = check(reader->ReadTable(columns), path);
  arrow::TableBatchReader batches(whole);
  batches.set_chunksize(kBatchRows);

  const auto hundredths = arrow::decimal64(18, 2);
  Lineitem table;
  while (const auto batch = check(batches.Next(), path)) {
    table.push_back({
        .order_key = column<int64_t>(*batch, "l_orderkey", arrow::int64()),
        .ship_date = column<int32_t>(*batch, "l_shipdate", arrow::date32()),
        .quantity = column<int64_t>(*batch, "l_quantity", hundredths),
        .price = column<int64_t>(*batch, "l_extendedprice", hundredths),
        .discount = column<int64_t>(*batch, "l_discount", hundredths),
    });
  }
  if (table.empty()) throw std::runtime_error(path + " has no rows");
  return table;
}

}  // namespace demo
