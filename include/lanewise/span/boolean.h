// Kernels on bitmaps, vectorised at every combination of bit offsets. Bits outside `out` keep their
// value. They fail only with `kLengthMismatch`. Only a validity may be without data.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "lanewise/span/views.h"

namespace lanewise::detail {

enum class BitOp : uint8_t { kAnd, kOr, kXor, kAndNot, kNot };
using BitPair = std::array<span::BitSpan, 2>;

template <BitOp kOp>
span::Status combine(const BitPair& inputs, const span::MutableBitSpan& out);

// Of the valid rows. The two views are equally long, unless the validity is absent.
size_t count_set(const span::BitSpan& bits, const span::BitSpan& validity);
bool has_bit(bool value, const span::BitSpan& bits, const span::BitSpan& validity);

}  // namespace lanewise::detail

namespace lanewise::span {

inline Status and_(BitSpan left, BitSpan right, MutableBitSpan out) {
  return detail::combine<detail::BitOp::kAnd>({left, right}, out);
}
inline Status or_(BitSpan left, BitSpan right, MutableBitSpan out) {
  return detail::combine<detail::BitOp::kOr>({left, right}, out);
}
inline Status xor_(BitSpan left, BitSpan right, MutableBitSpan out) {
  return detail::combine<detail::BitOp::kXor>({left, right}, out);
}
/// `left AND NOT right`.
inline Status and_not(BitSpan left, BitSpan right, MutableBitSpan out) {
  return detail::combine<detail::BitOp::kAndNot>({left, right}, out);
}
Status not_(const BitSpan& bits, const MutableBitSpan& out);

/// The rows that are valid in both. If one validity is absent it returns the other, and otherwise
/// their AND, which it writes to `room`.
inline Result<BitSpan> join_validity(BitSpan left, BitSpan right, MutableBitSpan room) {
  if (!detail::all_have_length(room.length, detail::OptionalBits{left},
                               detail::OptionalBits{right})) {
    return detail::fault(ErrorCode::kLengthMismatch);
  }
  if (left.data == nullptr || right.data == nullptr) return left.data != nullptr ? left : right;
  (void)and_(left, right, room);
  return room;
}

/// Copies bits, shifting them from one offset to the other.
Status copy_bits(const BitSpan& bits, const MutableBitSpan& out);
void fill_bits(MutableBitSpan out, bool value);

/// The AND, or the OR, of any number of bitmaps in one pass. Of none they give ones, or zeros.
Status all_of(std::span<const BitSpan> inputs, const MutableBitSpan& out);
Status any_of(std::span<const BitSpan> inputs, const MutableBitSpan& out);
inline Status all_of(std::initializer_list<BitSpan> inputs, const MutableBitSpan& out) {
  return all_of(std::span(inputs), out);
}
inline Status any_of(std::initializer_list<BitSpan> inputs, const MutableBitSpan& out) {
  return any_of(std::span(inputs), out);
}

/// The same in SQL's three-valued logic: false AND null is false, and true OR null is true.
Status all_of(std::span<const NullableBits> inputs, const MutableBitSpan& out,
              const MutableBitSpan& out_validity);
Status any_of(std::span<const NullableBits> inputs, const MutableBitSpan& out,
              const MutableBitSpan& out_validity);

/// The number of set bits.
inline size_t true_count(BitSpan bits) { return detail::count_set(bits, {}); }
/// Whether a bit is set, and whether all are. They stop at the first that decides it.
inline bool any(BitSpan bits) { return detail::has_bit(true, bits, {}); }
inline bool all(BitSpan bits) { return !detail::has_bit(false, bits, {}); }

/// The same over the rows that are not null.
Result<size_t> true_count(BitSpan bits, BitSpan validity);
Result<bool> any(BitSpan bits, BitSpan validity);
Result<bool> all(BitSpan bits, BitSpan validity);

}  // namespace lanewise::span
