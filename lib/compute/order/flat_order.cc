// The leaves of a comparator.
#include <concepts>

#include "compute/order/bytes_order.h"
#include "compute/order/row_order.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {
namespace {

/// `values(left_row, right_row)` compares two values. If it can be trusted with the slots under
/// nulls, the choice between its answer and that of the nulls needs no branch to mispredict.
template <class Values, bool kNullable, bool kReadsNulls>
class FlatOrder final : public RowOrder {
 public:
  FlatOrder(const Array& left, const Array& right, Signs signs, Values values)
      : rule_{values, ValidBits(left), ValidBits(right), signs} {}

  [[nodiscard]] int compare(size_t left, size_t right) const override { return rule_(left, right); }

  void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                    int8_t* out) const override {
    const Rule rule = rule_;  // A copy, which the stores cannot be feared to change.
    for (size_t i = 0; i < count; ++i) out[i] = static_cast<int8_t>(rule(left[i], right[i]));
  }

 private:
  struct Rule {
    Values values;
    ValidBits left_valid;
    ValidBits right_valid;
    Signs signs;

    LANEWISE_INLINE int operator()(size_t left, size_t right) const {
      if constexpr (kNullable) {
        const bool a = left_valid[left];
        const bool b = right_valid[right];
        if constexpr (kReadsNulls) {
          return ((values(left, right) * signs.direction) &
                  -(static_cast<int>(a) & static_cast<int>(b))) |
                 signs.of_nulls(a, b);
        }
        if (!a || !b) return signs.of_nulls(a, b);
      }
      return values(left, right) * signs.direction;
    }
  };

  Rule rule_;
};

template <bool kReadsNulls, class Values>
OrderPointer order_by(const Array& left, const Array& right, Signs signs, Values values) {
  if (left.has_validity() || right.has_validity()) {
    return OrderPointer(new FlatOrder<Values, true, kReadsNulls>(left, right, signs, values));
  }
  return OrderPointer(new FlatOrder<Values, false, kReadsNulls>(left, right, signs, values));
}

}  // namespace

OrderPointer make_flat_order(const Array& left, const Array& right, Signs signs) {
  if (left.type().id() == TypeId::kBoolean) {
    return order_by<true>(left, right, signs,
                          [a = bits_of(left), b = bits_of(right)](size_t i, size_t j) {
                            return static_cast<int>(a[i]) - static_cast<int>(b[j]);
                          });
  }
  if (left.type().layout() == Layout::kPrimitive) {
    return visit(left.type().value_type(), [&]<class T>() {
      return order_by<true>(left, right, signs,
                            [a = slots<T>(left), b = slots<T>(right), floats = signs.floats](
                                size_t i, size_t j) { return compare_values(a[i], b[j], floats); });
    });
  }
  return visit_bytes(left, [&]<class Left>(Left a) {
    return visit_bytes(right, [&]<class Right>(Right b) {
      constexpr bool kReadsNulls =
          !std::same_as<Left, ViewBytes> && !std::same_as<Right, ViewBytes>;
      return order_by<kReadsNulls>(
          left, right, signs, [a, b](size_t i, size_t j) { return compare_bytes(a, i, b, j); });
    });
  });
}

}  // namespace lanewise::detail
