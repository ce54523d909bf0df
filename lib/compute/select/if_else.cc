#include <array>
#include <utility>

#include "array/rows.h"
#include "compute/indices.h"
#include "compute/mask.h"
#include "compute/reuse.h"
#include "compute/select/gather.h"
#include "compute/select/matched_sides.h"
#include "compute/select/sharing.h"
#include "compute/select/write_bytes.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/selection.h"
#include "lanewise/span/bitwise.h"
#include "lanewise/span/selection.h"

namespace lanewise::detail {
namespace {

/// The bits of a column, or one bit for every row.
struct BitSide {
  span::BitSpan bits;
  bool is_scalar;
};

/// An absent validity is a scalar that is set.
BitSide validity_of(const Side& side) {
  static constexpr uint8_t kSet = 1;
  if (!side->has_validity()) return {{&kSet, 0, 1}, true};
  return {side->validity().bits(), side.is_scalar};
}

void blend_bits(span::BitSpan condition, BitSide yes, BitSide no, span::MutableBitSpan out) {
  // A scalar side reads the condition in its place, then forces every bit to its own.
  const auto keep = [](BitSide side) { return side.is_scalar ? 0 : ~uint64_t{0}; };
  const auto force = [](BitSide side) { return side.is_scalar && side.bits[0] ? ~uint64_t{0} : 0; };
  const auto blend = [keep_a = keep(yes), force_a = force(yes), keep_b = keep(no),
                      force_b = force(no)](uint64_t c, uint64_t a, uint64_t b) {
    return (c & ((a & keep_a) | force_a)) | (~c & ((b & keep_b) | force_b));
  };
  map_words<false>(blend, out, condition, yes.is_scalar ? condition : yes.bits,
                   no.is_scalar ? condition : no.bits);
}

/// Room to copy a short scalar to, so that it takes the same quick path as the rows of a column.
template <class Offset>
struct PaddedScalar {
  std::array<Offset, 2> offsets{};
  std::array<char, kWidestCopy> text{};

  OffsetBytes<Offset> strings_of(const Side& side) {
    const OffsetBytes<Offset> strings = offset_bytes<Offset>(*side.array);
    if (!side.is_scalar || strings.size_of(0) > text.size()) return strings;
    offsets[1] = static_cast<Offset>(strings[0].copy(text.data(), text.size()));
    return {offsets.data(), text.data(), text.data() + text.size()};
  }
};

struct Choice {
  const Bitmap& condition;
  Side yes;
  Side no;
  MemoryPool* pool;

  [[nodiscard]] const DataType& type() const { return yes->type(); }
  [[nodiscard]] size_t length() const { return condition.length(); }

  /// The result's validity, written over that of `donor` if there is one that may be.
  [[nodiscard]] Result<Bitmap> validity(const Array* donor = nullptr) const {
    if (!yes->has_validity() && !no->has_validity()) return Bitmap();
    Result<Bitmap> out = validity_to_write(donor, length(), pool);
    if (out) blend_bits(condition.bits(), validity_of(yes), validity_of(no), writable(out->bits()));
    return out;
  }

  /// Over the values of `donor`, if there is one and they are of fixed width.
  [[nodiscard]] Result<Array> choose(Array* donor = nullptr) const {
    switch (type().layout()) {
      case Layout::kBoolean:
      case Layout::kPrimitive:
      case Layout::kFixedBytes:
        return blend_flat(donor);
      case Layout::kBytes:
        return blend_bytes<int32_t>();
      case Layout::kLargeBytes:
        return blend_bytes<int64_t>();
      case Layout::kByteViews:
        return blend_views();
      case Layout::kStruct:
        return blend_fields();
      case Layout::kDictionary:
        return blend_keys();
      default:
        return interleave();
    }
  }

  [[nodiscard]] Result<Array> blend_flat(Array* donor) const {
    LANEWISE_LET(fresh_array,
                 donor != nullptr ? Array() : allocate_flat(type(), length(), false, pool));
    LANEWISE_LET(valid, validity(donor));
    Array& out = donor != nullptr ? *donor : fresh_array;
    if (type().id() == TypeId::kBoolean) {
      blend_bits(condition.bits(), {bits_of(*yes.array), yes.is_scalar},
                 {bits_of(*no.array), no.is_scalar}, writable(bits_of(out)));
    } else {
      const size_t width = slot_width(type());
      if_else(width, condition.bits(), yes.input(width), no.input(width),
              writable(slot_bytes(out, width)));
    }
    out.data(Unchecked()).validity = std::move(valid);
    return without_field(std::move(out));
  }

  template <class Offset>
  [[nodiscard]] Result<Array> blend_bytes() const {
    LANEWISE_LET(valid, validity());
    std::array<PaddedScalar<Offset>, 2> room;
    const std::array sides{room[0].strings_of(no), room[1].strings_of(yes)};
    const std::array<size_t, 2> row_masks{no.is_scalar ? 0 : SIZE_MAX,
                                          yes.is_scalar ? 0 : SIZE_MAX};
    return write_bytes<Offset>(type(), length(), std::move(valid), pool,
                               [&, bits = condition.bits()](size_t row) {
                                 const size_t side = bits[row] ? 1 : 0;
                                 return Piece{sides[side][row & row_masks[side]], sides[side].end};
                               });
  }

  [[nodiscard]] Result<Array> blend_views() const {
    LANEWISE_LET(valid, validity());
    LANEWISE_LET(views, allocate_slots<ByteView>(length(), pool));
    const std::array sides{*no.array, *yes.array};
    const Sharing sharing(sides);
    Input chosen = yes.input(sizeof(ByteView));
    alignas(Int128) ByteView scalar{};
    if (sharing.starts[1] != 0) {
      ByteView* renumbered = yes.is_scalar ? &scalar : fresh<ByteView>(views);
      copy_views(*yes.array, sharing.starts[1], renumbered);
      chosen.data = renumbered;
    }
    if_else(sizeof(ByteView), condition.bits(), chosen, no.input(sizeof(ByteView)),
            fresh<ByteView>(views));
    return assemble(
        {type(), length(), 0, std::move(valid), view_buffers(std::move(views), sharing)});
  }

  [[nodiscard]] Result<Array> blend_fields() const {
    LANEWISE_LET(valid, validity());
    ArrayParts parts{type(), length(), 0, std::move(valid)};
    for (size_t i = 0; i < yes->children().size(); ++i) {
      const Array chosen = column_of(*yes.array, i);
      const Array other = column_of(*no.array, i);
      const Choice field{condition, {&chosen, yes.is_scalar}, {&other, no.is_scalar}, pool};
      LANEWISE_LET(child, field.choose());
      parts.children.push_back(std::move(child));
    }
    return assemble(std::move(parts));
  }

  /// Joining the sides gives their keys one dictionary. If both use too many values, the chosen
  /// rows may not.
  [[nodiscard]] Result<Array> blend_keys() const {
    Result<Array> joined = concat({*yes.array, *no.array}, pool);
    if (!joined) return joined.error().code == ErrorCode::kTooLarge ? interleave() : joined;
    const Array chosen = key_array(*joined).slice(0, yes->length());
    const Array other = key_array(*joined).slice(yes->length(), no->length());
    const Choice between{condition, {&chosen, yes.is_scalar}, {&other, no.is_scalar}, pool};
    LANEWISE_LET(keys, between.blend_flat(nullptr));
    return assemble(
        {type(), length(), 0, keys.validity(), {keys.buffer(0)}, {joined->children()[0]}});
  }

  /// Lists, which are quicker to join whole than to filter: picks each row from the two sides
  /// joined. Fails with `kTooLarge` if those outgrow their offsets, although the result may not.
  [[nodiscard]] Result<Array> pick_from_both() const {
    LANEWISE_LET(joined, concat({*no.array, *yes.array}, pool));
    LANEWISE_TRY(check_indexable(joined.length()));
    LANEWISE_LET(positions, allocate_indices(length(), pool));
    const std::span<uint32_t> out = writable(positions);
    const span::BitSpan bits = condition.bits();
    for (size_t row = 0; row < out.size(); ++row) {
      out[row] = static_cast<uint32_t>(row + out.size() * static_cast<size_t>(bits[row]));
    }
    return gather(joined, {out}, pool);
  }

  /// Any type: joins the rows that each side gives, then puts them back in order.
  [[nodiscard]] Result<Array> interleave() const {
    if (has_offsets(type().layout()) && !yes.is_scalar && !no.is_scalar &&
        is_flat(type().fields()[0].type.id())) {
      Result<Array> picked = pick_from_both();
      if (picked || picked.error().code != ErrorCode::kTooLarge) return picked;
    }
    LANEWISE_TRY(check_indexable(length()));
    const BooleanArray chosen(condition);
    LANEWISE_LET(not_chosen, not_(chosen, pool));
    const auto rows_of = [&](const Side& side, const BooleanArray& mask) -> Result<Array> {
      if (side.is_scalar) return side->slice(0, any(mask) ? 1 : 0);
      return lanewise::filter(*side.array, mask, pool);
    };
    LANEWISE_LET(first, rows_of(no, not_chosen));
    LANEWISE_LET(second, rows_of(yes, chosen));
    LANEWISE_LET(joined, concat({first, second}, pool));

    LANEWISE_LET(positions, allocate_indices(length(), pool));
    const std::span<uint32_t> out = writable(positions);
    const uint32_t no_step = no.is_scalar ? 0 : 1;
    const uint32_t yes_step = yes.is_scalar ? 0 : 1;
    uint32_t next_no = 0;
    auto next_yes = static_cast<uint32_t>(first.length());
    for_each_word(out.size(), [&](size_t start, size_t count) {
      uint64_t word = read_bits(condition.bits(), start, count);
      for (size_t row = start; row < start + count; ++row, word >>= 1) {
        const uint32_t is_yes = 0 - static_cast<uint32_t>(word & 1);
        out[row] = (next_yes & is_yes) | (next_no & ~is_yes);
        next_yes += yes_step & is_yes;
        next_no += no_step & ~is_yes;
      }
    });
    return gather(joined, {out}, pool);
  }
};

}  // namespace

Result<Array> if_else(const Array& condition, const Operand& if_true, const Operand& otherwise,
                      MemoryPool* pool) {
  LANEWISE_LET(bits, true_bits(condition, condition.length(), pool));
  MatchedSides sides;
  LANEWISE_TRY(sides.resolve(if_true, otherwise, pool));
  for (const Side& side : {sides[0], sides[1]}) {
    if (!side.is_scalar) LANEWISE_TRY(check_mask_length(bits.length(), side->length()));
  }
  const Choice choice{bits, sides[0], sides[1], pool};
  Result<Array> result =
      choice.choose(donor_of(if_true) != nullptr ? donor_of(if_true) : donor_of(otherwise));
  if (result) {
    consume(if_true);
    consume(otherwise);
  }
  return result;
}

}  // namespace lanewise::detail
