// The caller's closure over fixed-width values, at the full width of the active target.
// These kernels fail only with `kLengthMismatch`, and know no nulls: the closure sees every slot,
// in no set order. It must return the output's type. It is copied and called as const, so keep any
// state behind a reference.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "lanewise/base/memory.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/interleave.h"
#include "lanewise/span/per_target.h"
#include "lanewise/span/streaming.h"
#include "lanewise/span/views.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {

template <class Closure, class... In>
using ResultOf = std::remove_cvref_t<std::invoke_result_t<const Closure&, In...>>;

/// A closure by value if that is a plain copy, so that its captures can live in registers.
template <class Closure>
auto hold(const Closure& closure) {
  if constexpr (std::is_trivially_copy_constructible_v<Closure> &&
                sizeof(std::decay_t<Closure>) <= 256) {
    return closure;
  } else {
    return [&closure](auto... values) { return closure(values...); };
  }
}

template <class Closure, class Out, class... In>
void map_cached(const Closure& closure, size_t length, Out* out, const In*... inputs) {
  run_on_active_target([=, f = hold(closure)]() LANEWISE_LOOP {
    for (size_t row = 0; row < length; ++row) {
      store(out, row, static_cast<Out>(f(load<In>(inputs, row)...)));
    }
  });
}

template <class Closure, class Out, class... In>
void map_values(const Closure& closure, size_t length, Out* out, const In*... inputs) {
  static_assert(std::same_as<ResultOf<Closure, In...>, Out>,
                "the closure must return the output's type");
  if (!should_stream(out, length * (sizeof(Out) + ... + sizeof(In)))) [[likely]] {
    return map_cached(closure, length, out, inputs...);
  }
  stream_rows(out, length, sizeof(Out), {StreamedInput{inputs, sizeof(In)}...},
              [&](size_t start, size_t count, void* buffer) {
                map_cached(closure, count, static_cast<Out*>(buffer), (inputs + start)...);
                return true;
              });
}

// Apart from `map_cached` because Clang runs a scalar loop when two pointers turn out to be equal.
template <class Closure, class T, class... In>
void map_cached_in_place(const Closure& closure, size_t length, T* values, const In*... others) {
  run_on_active_target([=, f = hold(closure)]() LANEWISE_LOOP {
    LANEWISE_UNROLL
    for (size_t row = 0; row < length; ++row) {
      store(values, row, f(load<T>(values, row), load<In>(others, row)...));
    }
  });
}

template <class Closure, class T, class... In>
void map_values_in_place(const Closure& closure, size_t length, T* values, const In*... others) {
  static_assert(std::same_as<ResultOf<Closure, T, In...>, T>,
                "a closure that works in place must return the type of its first argument");
  if (!is_distant(length * sizeof(T))) [[likely]] {
    return map_cached_in_place(closure, length, values, others...);
  }
  for (const auto [first, count] : Interleaved(length, sizeof(T))) {
    map_cached_in_place(closure, count, values + first, (others + first)...);
  }
}

// Compilers vectorise a loop that writes bytes but not one that writes bits, so this packs bytes
// while they are in the L1 cache.
template <class Closure, class... In>
void map_to_bits(const Closure& closure, span::MutableBitSpan out, const In*... inputs) {
  static_assert(std::same_as<ResultOf<Closure, In...>, bool>, "the closure must return bool");
  constexpr size_t kChunkRows = 2048;
  alignas(64) std::array<uint8_t, kChunkRows> bytes;
  for (size_t start = 0; start < out.length; start += kChunkRows) {
    const size_t count = smaller(kChunkRows, out.length - start);
    map_cached(closure, count, bytes.data(), (inputs + start)...);
    (void)span::bytes_to_bits({bytes.data(), count}, out.subspan(start, count));
  }
}

}  // namespace lanewise::detail

namespace lanewise::span {

/// `out[i] = closure(inputs[i]...)`.
template <class Closure, Values Out, Values... In>
Status map(const Closure& closure, Out&& out, const In&... inputs) {
  if (!detail::all_have_length(out.size(), inputs...)) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::map_values(closure, out.size(), out.data(), inputs.data()...);
  return {};
}

/// The same for a closure that returns `bool`, into bits.
template <class Closure, Values... In>
Status map(const Closure& closure, MutableBitSpan out, const In&... inputs) {
  if (!detail::all_have_length(out.length, inputs...)) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::map_to_bits(closure, out, inputs.data()...);
  return {};
}

/// `values[i] = closure(values[i], others[i]...)`.
template <class Closure, Values InOut, Values... In>
Status map_in_place(const Closure& closure, InOut&& values, const In&... others) {
  if (!detail::all_have_length(values.size(), others...)) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::map_values_in_place(closure, values.size(), values.data(), others.data()...);
  return {};
}

}  // namespace lanewise::span
