// Choosing fixed-width values and bits. These kernels fail with `kLengthMismatch`. They know no
// nulls: select a validity with the kernels for bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/span/indices.h"

namespace lanewise::detail {

// These take values of any `width` in bytes.

/// Returns how many rows `mask` keeps, or more than `capacity` if they do not fit.
size_t filter(size_t width, const void* values, const span::BitSpan& mask, void* out,
              size_t capacity);

/// `out` has exactly as many bits as `mask` has set. Targets without PEXT ignore `use_pext`.
void filter_bits(const span::BitSpan& bits, const span::BitSpan& mask,
                 const span::MutableBitSpan& out, bool use_pext);

/// The indices must be in range, also under nulls.
void take(size_t width, const void* values, std::span<const uint32_t> indices, void* out);
void take_bits(const span::BitSpan& bits, std::span<const uint32_t> indices,
               const span::MutableBitSpan& out);

void if_else(size_t width, span::BitSpan condition, Input if_true, Input otherwise, void* out);

}  // namespace lanewise::detail

namespace lanewise::span {

/// Writes the values whose bit is set in `mask` to the front of `out`, and returns how many there
/// are. `out` needs room for just those; the rest of it may be overwritten. It may start where
/// `values` does.
template <Values In, Values Out>
  requires std::same_as<ElementOf<In>, ElementOf<Out>>
Result<size_t> filter(const In& values, const BitSpan& mask, Out&& out) {
  if (values.size() != mask.length) return detail::fault(ErrorCode::kLengthMismatch);
  const size_t count =
      detail::filter(sizeof(ElementOf<In>), values.data(), mask, out.data(), out.size());
  if (count > out.size()) return detail::fault(ErrorCode::kLengthMismatch);
  return count;
}

/// The same for bits. Those after the kept ones keep their value.
Result<size_t> filter_bits(const BitSpan& bits, const BitSpan& mask, const MutableBitSpan& out);

/// `out[i] = values[indices[i]]`, where `out` does not overlap `values`. Fails with
/// `kIndexOutOfRange` before it writes anything.
template <Values In, Values Out>
  requires std::same_as<ElementOf<In>, ElementOf<Out>>
Status take(const In& values, std::span<const uint32_t> indices, Out&& out) {
  if (indices.size() != out.size()) return detail::fault(ErrorCode::kLengthMismatch);
  const Status in_range = check_indices(indices, values.size());
  if (in_range) detail::take(sizeof(ElementOf<In>), values.data(), indices, out.data());
  return in_range;
}

/// The same for bits.
Status take_bits(const BitSpan& bits, std::span<const uint32_t> indices, const MutableBitSpan& out);

/// `out[i] = condition[i] ? if_true[i] : otherwise[i]`. Each side is values or one scalar.
template <Values Out, ValuesOrScalar<ElementOf<Out>> IfTrue,
          ValuesOrScalar<ElementOf<Out>> Otherwise>
Status if_else(BitSpan condition, const IfTrue& if_true, const Otherwise& otherwise, Out&& out) {
  if (!detail::all_have_length(out.size(), condition, if_true, otherwise)) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  detail::if_else(sizeof(ElementOf<Out>), condition, detail::input_of(if_true),
                  detail::input_of(otherwise), out.data());
  return {};
}

}  // namespace lanewise::span
