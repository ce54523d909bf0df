// Keys that lie close together take one counting pass, and no items.
#include <algorithm>
#include <array>
#include <numeric>

#include "lanewise/base/memory.h"
#include "lanewise/span/per_target.h"
#include "span/sort/passes.h"
#include "span/sort/scatter.h"

namespace lanewise::detail {

void place_close_keys(const uint64_t* keys, const KeySurvey& survey, SortRows rows, uint32_t* out) {
  std::array<uint32_t, kMostCloseKeys> table;
  const uint64_t least = survey.least;
  const std::span places = std::span(table).first(survey.greatest - least + 1);
  std::ranges::fill(places, 0);
  LANEWISE_UNROLL
  for (size_t i = 0; i < rows.count; ++i) ++places[keys[i] - least];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), uint32_t{0});
  scatter(
      rows.count, places.data(), [=](size_t i) { return keys[i] - least; },
      [=](size_t i) { return static_cast<uint32_t>(rows[i]); }, out);
}

}  // namespace lanewise::detail
