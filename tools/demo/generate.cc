#include <algorithm>
#include <random>

#include "lineitem.h"

namespace demo {

Lineitem generate_lineitem() {
  constexpr size_t kRows = 6'001'215;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run should give the same answers.
  std::mt19937_64 random(1);
  // The standard's distributions differ between libraries.
  const auto from = [&](int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % static_cast<uint64_t>(high - low + 1));
  };

  Lineitem table;
  for (size_t start = 0; start < kRows; start += kBatchRows) {
    std::vector<int32_t> ship_date;
    std::vector<int64_t> order_key, quantity, price, discount;
    for (size_t row = start; row < std::min(start + kBatchRows, kRows); ++row) {
      const int64_t items = from(1, 50);
      order_key.push_back(static_cast<int64_t>(row / 4 + 1));
      ship_date.push_back(static_cast<int32_t>(from(new_year(1992), new_year(1999) - 1)));
      quantity.push_back(items * 100);
      price.push_back(items * from(900'00, 2100'00));
      discount.push_back(from(0, 10));
    }
    table.push_back({
        .order_key = must(lw::make_array<int64_t>(order_key)),
        .ship_date = must(lw::make_array<int32_t>(ship_date, lw::TypeId::kDate32)),
        .quantity = must(lw::make_array<int64_t>(quantity)),
        .price = must(lw::make_array<int64_t>(price)),
        .discount = must(lw::make_array<int64_t>(discount)),
    });
  }
  return table;
}

}  // namespace demo
