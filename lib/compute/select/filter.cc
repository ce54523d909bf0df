#include <optional>
#include <utility>

#include "base/cpu_traits.h"
#include "compute/indices.h"
#include "compute/mask.h"
#include "compute/reuse.h"
#include "compute/select/filter_ranges.h"
#include "compute/select/gather.h"
#include "lanewise/compute/selection.h"
#include "lanewise/span/boolean.h"
#include "lanewise/span/selection.h"

namespace lanewise {
namespace detail {
namespace {

class Filter {
 public:
  Filter(span::BitSpan mask, size_t count, const UInt32Array* indices, MemoryPool* pool)
      : mask_(mask), count_(count), indices_(indices), pool_(pool) {}

  Result<Array> apply(const Operand& operand) {
    const Layout layout = operand.array()->type().layout();
    const bool has_one_buffer =
        (selects_by_slots(layout) || layout == Layout::kBoolean) && fixed_buffer_count(layout) == 1;
    if (Array* donor = donor_of(operand); donor != nullptr && has_one_buffer) {
      return compact(*donor);
    }
    return operand.moved() != nullptr ? copy_and_consume(operand) : copy(*operand.array());
  }

 private:
  Result<Array> copy_and_consume(const Operand& operand) {
    Result<Array> result = copy(*operand.array());
    if (result) consume(operand);
    return result;
  }

  Result<Bitmap> copy_bits(span::BitSpan bits) const {
    if (bits.data == nullptr) return Bitmap();
    Result<Bitmap> out = allocate_bitmap(count_, pool_);
    if (out) filter_bits(bits, mask_, writable(out->bits()), has_fast_pext());
    return out;
  }

  Result<Array> compact(Array& values) const {
    ArrayData& data = values.data(Unchecked());
    const auto compact_bits = [&](span::BitSpan bits) {
      filter_bits(bits, mask_, writable(bits).subspan(0, count_), has_fast_pext());
    };
    if (data.validity.buffer().is_sole_owner()) {
      compact_bits(data.validity.bits());
    } else {
      LANEWISE_LET(validity, copy_bits(data.validity.bits()));
      data.validity = std::move(validity);
    }
    if (data.type.id() == TypeId::kBoolean) {
      compact_bits(bits_of(values));
    } else {
      const size_t width = slot_width(data.type);
      filter(width, slot_bytes(values, width), mask_, writable(slot_bytes(values, width)), count_);
    }
    return without_field(std::move(values).slice(0, count_));
  }

  [[gnu::flatten]] Result<Array> copy_primitives(const Array& values) const {
    return new_flat<Array>(values.type(), count_, pool_, [&](Array& out) -> Status {
      if (values.has_validity()) {
        LANEWISE_TRY(allocate_into(out.data(Unchecked()).validity, count_, pool_));
        filter_bits(values.validity().bits(), mask_, writable(out.validity().bits()),
                    has_fast_pext());
      }
      const size_t width = width_of(values.type().value_type());
      filter(width, slot_bytes(values, width), mask_, writable(out.data().values.data()), count_);
      return {};
    });
  }

  Result<Array> copy(const Array& values) {
    if (count_ == values.length()) return without_field(values);
    const Layout layout = values.type().layout();
    // Given their list, a few rows are quicker to fetch than to find.
    const bool is_listed = indices_ != nullptr && count_ < values.length() / kSparse;
    if (layout == Layout::kPrimitive && !is_listed) return copy_primitives(values);
    if (layout == Layout::kRunEnds) return filter_runs(values, mask_, pool_);
    // Nearly all of the rows are a few long stretches of bytes.
    if ((layout == Layout::kBytes || layout == Layout::kLargeBytes) &&
        values.length() - count_ < values.length() / kStretch) {
      LANEWISE_LET(validity, copy_bits(values.validity().bits()));
      return filter_stretches(values, mask_, count_, std::move(validity), pool_);
    }
    if (is_listed ||
        !(selects_by_slots(layout) || layout == Layout::kBoolean || layout == Layout::kStruct)) {
      LANEWISE_TRY(list_rows());
      return gather(values, {indices_->values()}, pool_);
    }

    LANEWISE_LET(validity, copy_bits(values.validity().bits()));
    if (layout == Layout::kBoolean) {
      LANEWISE_LET(bits, copy_bits(bits_of(values)));
      return Array(Unchecked(),
                   {values.type(), count_, 0, std::move(bits).release(), std::move(validity)});
    }
    if (layout == Layout::kStruct) {
      ArrayParts parts{values.type(), count_, 0, std::move(validity)};
      for (size_t i = 0; i < values.children().size(); ++i) {
        LANEWISE_LET(child, copy(column_of(values, i)));
        parts.children.push_back(std::move(child));
      }
      return assemble(std::move(parts));
    }
    return select_slots(values, count_, std::move(validity), pool_,
                        [&](size_t width, const void* slots, void* out) {
                          filter(width, slots, mask_, out, count_);
                        });
  }

  Status list_rows() {
    if (indices_ != nullptr) return {};
    LANEWISE_LET(listed, list_bits(mask_, count_, pool_));
    indices_ = &own_indices_.emplace(std::move(listed));
    return {};
  }

  /// Rows for each one that is kept, and for each one that is dropped.
  static constexpr size_t kSparse = 12;
  static constexpr size_t kStretch = 32;

  span::BitSpan mask_;
  size_t count_;
  const UInt32Array* indices_;
  std::optional<UInt32Array> own_indices_;
  MemoryPool* pool_;
};

}  // namespace

Result<Array> filter(const Operand& values, const Array& mask, MemoryPool* pool) {
  return with_true_bits(mask, values.array()->length(), pool, [&](span::BitSpan bits) {
    return Filter(bits, span::true_count(bits), nullptr, pool).apply(values);
  });
}

Result<Array> filter(const Operand& values, const PreparedMask& mask, MemoryPool* pool) {
  LANEWISE_TRY(check_mask_length(mask.bits().length(), values.array()->length()));
  return Filter(mask.bits().bits(), mask.indices().length(), &mask.indices(), pool).apply(values);
}

}  // namespace detail

Result<PreparedMask> prepare_mask(const Array& mask, MemoryPool* pool) {
  LANEWISE_LET(bits, detail::true_bits(mask, mask.length(), pool));
  LANEWISE_LET(indices, detail::list_bits(bits.bits(), bits.true_count(), pool));
  return PreparedMask(std::move(bits), std::move(indices));
}

}  // namespace lanewise
