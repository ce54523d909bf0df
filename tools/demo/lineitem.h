// The columns of TPC-H's lineitem table that the queries read.
#pragma once

#include <lanewise/lanewise.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace demo {

namespace lw = lanewise;

inline constexpr size_t kBatchRows = 8192;

/// Decimals are held as hundredths, so that all arithmetic is exact.
struct Batch {
  lw::Int64Array order_key;
  lw::Int32Array ship_date;
  lw::Int64Array quantity;
  lw::Int64Array price;
  lw::Int64Array discount;
};

using Lineitem = std::vector<Batch>;

/// As many rows as scale factor 1 has, with much the same distributions.
Lineitem generate_lineitem();

Lineitem read_parquet(const std::string& path);

/// 1 January of `year`, as a date32.
constexpr int32_t new_year(int year) {
  const std::chrono::sys_days day = std::chrono::year(year) / 1 / 1;
  return static_cast<int32_t>(day.time_since_epoch().count());
}

/// Lanewise returns its errors. This program turns them into exceptions, for `main` to print.
template <class T>
T must(lw::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace demo
