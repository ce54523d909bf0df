#include "harness/case.h"

namespace lanewise::bench {

Inputs generate(const Case& c, size_t rows, size_t variant) {
  Inputs inputs;
  for (const Source& source : c.inputs) {
    if (source.draw == Source::Draw::kScalar) {
      inputs.push_back({source.column({kMiddleKey}), true});
      continue;
    }
    const uint64_t seed = mix(variant, inputs.size());
    const uint64_t first_seed = mix(variant, 0);
    Keys keys(rows);
    for (size_t row = 0; row < rows; ++row) {
      const bool as_first = source.draw == Source::Draw::kHalfAsFirst && mix(~seed, row) % 2 == 0;
      keys[row] = mix(as_first ? first_seed : seed, row);
    }
    inputs.push_back({source.column(keys)});
  }
  return inputs;
}

}  // namespace lanewise::bench
