// The loops of a closure that returns a `std::optional`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "lanewise/span/closure.h"
#include "lanewise/span/selection.h"
#include "lanewise/span/valid_rows.h"

namespace lanewise::detail {

/// Writes what `closure` gives for each input, or zero, and whether it gave anything.
template <class Closure, class In, class Out>
void map_optional(const Closure& closure, size_t length, const In* inputs, Out* out,
                  uint8_t* flags) {
  run_on_active_target([=, f = hold(closure)]() LANEWISE_LOOP {
    for (size_t i = 0; i < length; ++i) {
      auto result = f(inputs[i]);  // Not const, or GCC keeps it in memory.
      out[i] = static_cast<Out>(result.value_or(typename decltype(result)::value_type{}));
      flags[i] = result.has_value();
    }
  });
}

template <class T>
void scatter_over_zeros(const T* values, std::span<const uint32_t> rows, std::span<T> out) {
  std::memset(out.data(), 0, out.size_bytes());
  LANEWISE_UNROLL
  for (size_t i = 0; i < rows.size(); ++i) out[rows[i]] = values[i];
}

/// `map_optional` for a part that has nulls. Its other rows are brought together first, since only
/// a vector loop has no branch on the closure's answer.
template <class Closure, class In, class Out>
void map_optional_rows(const Closure& closure, size_t size, std::span<const uint32_t> rows,
                       const In* inputs, Out* out, uint8_t* flags) {
  std::array<In, kPartRows> taken;
  std::array<Out, kPartRows> results;
  std::array<uint8_t, kPartRows> given;
  take(sizeof(In), inputs, rows, taken.data());
  map_optional(closure, rows.size(), taken.data(), results.data(), given.data());
  scatter_over_zeros(results.data(), rows, std::span(out, size));
  scatter_over_zeros(given.data(), rows, std::span(flags, size));
}

}  // namespace lanewise::detail
