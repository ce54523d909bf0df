// Between the three forms of a selection: bitmap, byte mask and row indices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lanewise/span/views.h"

namespace lanewise::detail {

/// Room for a whole vector after the last of a list of indices, which spares a loop over the rest.
inline constexpr size_t kIndexSlack = 16;

}  // namespace lanewise::detail

namespace lanewise::span {

/// Sets the bit of each byte that is not zero. Fails with `kLengthMismatch`.
Status bytes_to_bits(std::span<const uint8_t> bytes, MutableBitSpan out);

/// Writes a byte of 0 or 1 for each bit. Fails with `kLengthMismatch`.
Status bits_to_bytes(BitSpan bits, std::span<uint8_t> out);

/// Writes the positions of the set bits in ascending order, and returns how many there are. The
/// rest of `out` may be overwritten. Fails with `kLengthMismatch` if `out` is too short, and with
/// `kTooLarge` for more than `kMaxIndexedRows` bits.
Result<size_t> bits_to_indices(BitSpan bits, std::span<uint32_t> out);

/// Sets the bits at `indices`, which may repeat and come in any order, and clears the others.
/// Fails with `kIndexOutOfRange` before it writes anything.
Status indices_to_bits(std::span<const uint32_t> indices, MutableBitSpan out);

}  // namespace lanewise::span
