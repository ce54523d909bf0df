// The loops of a closure that returns a `std::optional`.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "lanewise/span/closure.h"
#include "lanewise/span/selection.h"
#include "lanewise/span/valid_rows.h"

namespace lanewise::detail {

template <class T>
void scatter_over_zeros(const T* values, std::span<const uint32_t> rows, std::span<T> out) {
  std::memset(out.data(), 0, out.size_bytes());
  const size_t count = rows.size();  // GCC 12 cannot unroll a loop with a call in its test.
  LANEWISE_UNROLL
  for (size_t i = 0; i < count; ++i) out[rows[i]] = values[i];
}

/// Writes what `closure` gives for each of `rows` to `out`, and to `flags` whether it gave
/// anything. The rest is zeros. The rows are brought together first, since only a vector loop has
/// no branch on the closure's answer.
template <class Closure, class In, class Out>
LANEWISE_INLINE void map_optional_part(const Closure& closure, const ValidRows& rows,
                                       const In* inputs, std::span<Out> out, uint8_t* flags) {
  std::array<In, kPartRows> taken;
  std::array<Out, kPartRows> results;
  std::array<uint8_t, kPartRows> given;
  const bool has_nulls = rows.size() < out.size();
  if (has_nulls) take(sizeof(In), inputs, rows.list(), taken.data());
  const In* from = has_nulls ? taken.data() : inputs;
  Out* values = has_nulls ? results.data() : out.data();
  uint8_t* has_value = has_nulls ? given.data() : flags;
  for (size_t i = 0, count = rows.size(); i < count; ++i) {
    auto result = closure(from[i]);  // Not const, or GCC keeps it in memory.
    values[i] = static_cast<Out>(result.value_or(typename decltype(result)::value_type{}));
    has_value[i] = result.has_value();
  }
  if (!has_nulls) return;
  scatter_over_zeros(results.data(), rows.list(), out);
  scatter_over_zeros(given.data(), rows.list(), std::span(flags, out.size()));
}

/// `out` is a span of values or of bits. Bits are written as bytes first, as in `map_to_bits`.
template <class Closure, class In, class Out>
void map_optional(const Closure& closure, const In* inputs, span::BitSpan validity, Out out,
                  span::MutableBitSpan out_validity) {
  run_on_active_target([=, f = hold(closure)]() LANEWISE_LOOP {
    for (size_t start = 0; start < out_validity.length; start += kPartRows) {
      const size_t size = smaller(kPartRows, out_validity.length - start);
      const ValidRows rows(validity, start, size);
      std::array<uint8_t, kPartRows> flags;
      if constexpr (std::same_as<Out, span::MutableBitSpan>) {
        std::array<uint8_t, kPartRows> bytes;
        map_optional_part(f, rows, inputs + start, std::span(bytes.data(), size), flags.data());
        (void)span::bytes_to_bits({bytes.data(), size}, out.subspan(start, size));
      } else {
        map_optional_part(f, rows, inputs + start, out.subspan(start, size), flags.data());
      }
      (void)span::bytes_to_bits({flags.data(), size}, out_validity.subspan(start, size));
    }
  });
}

}  // namespace lanewise::detail
