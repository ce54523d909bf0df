#include "queries.h"

#include <cstdlib>
#include <format>
#include <optional>

namespace demo {
namespace {

/// A product of two columns of hundredths, in print.
std::string decimal(std::optional<int64_t> product) {
  if (!product) return "null";
  return std::format("{}{}.{:04}", *product < 0 ? "-" : "", std::abs(*product / 10'000),
                     std::abs(*product % 10'000));
}

}  // namespace

// SELECT sum(l_extendedprice * l_discount), count(*) FROM lineitem
// WHERE l_shipdate BETWEEN '1994-01-01' AND '1994-12-31'
//   AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24
std::string forecast_revenue(const Lineitem& table, lw::MemoryPool* pool) {
  std::vector<std::optional<int64_t>> subtotals;
  size_t rows = 0;
  for (const Batch& batch : table) {
    // The mask is allocated once. Moving it in lets each later predicate narrow it in place.
    auto mask = must(lw::between(batch.ship_date, new_year(1994), new_year(1995) - 1, {}, pool));
    mask = must(lw::narrow(std::move(mask), batch.discount, 5, 7, {}, pool));
    mask = must(lw::narrow(std::move(mask), batch.quantity, lw::CompareOp::kLt, 24'00, {}, pool));

    const auto revenue = must(lw::mul(batch.price, batch.discount, pool));
    subtotals.push_back(must(lw::sum(revenue, mask)));
    rows += lw::true_count(mask);
  }
  const auto total = must(lw::sum(must(lw::make_array<int64_t>(subtotals))));
  return std::format("revenue {} from {} rows\n", decimal(total), rows);
}

// SELECT l_orderkey, l_extendedprice * (1 - l_discount) AS net FROM lineitem
// WHERE l_shipdate >= '1998-01-01' ORDER BY net DESC, l_orderkey LIMIT 10
std::string top_sales(const Lineitem& table, lw::MemoryPool* pool) {
  std::vector<lw::Array> keys, nets;
  for (const Batch& batch : table) {
    const auto recent = must(lw::gt_eq(batch.ship_date, new_year(1998), {}, pool));
    const auto mask = must(lw::prepare_mask(recent, pool));
    auto price = must(lw::filter(batch.price, mask, pool));
    auto discount = must(lw::filter(batch.discount, mask, pool));

    // Nothing else holds the filtered columns, so both steps write over their input.
    const auto share = must(lw::sub(100, std::move(discount), pool));
    nets.push_back(must(lw::mul(std::move(price), share, pool)));
    keys.push_back(must(lw::filter(batch.order_key, mask, pool)));
  }
  const auto key = must(must(lw::concat(keys)).as<int64_t>());
  const auto net = must(must(lw::concat(nets)).as<int64_t>());
  const auto top = must(lw::lexsort_to_indices(
      {{net, {.descending = true, .nulls_first = false}}, {key, {.nulls_first = false}}}, 10));

  std::string text;
  for (const uint32_t row : top.values()) {
    text += std::format("order {:>8}  net {}\n", key[row] ? std::to_string(*key[row]) : "null",
                        decimal(net[row]));
  }
  return text;
}

}  // namespace demo
