// The leaves of a comparator. Pairs come at random, so they avoid every branch that they can: one
// misprediction costs more than a whole comparison.
#include <array>
#include <concepts>
#include <type_traits>

#include "compute/order/bytes_order.h"
#include "compute/order/row_order.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {
namespace {

/// `rule(left_row, right_row)` is negative, zero or positive.
template <class Rule>
class FlatOrder final : public RowOrder {
 public:
  explicit FlatOrder(Rule rule) : rule_(rule) {}

  [[gnu::flatten, nodiscard]] int64_t compare(size_t left, size_t right) const override {
    return rule_(left, right);
  }

  [[gnu::flatten]] void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                                     int8_t* out) const override {
    const Rule rule = rule_;  // A copy, which the stores cannot be feared to change.
    for (size_t i = 0; i < count; ++i) out[i] = sign_of(rule(left[i], right[i]));
  }

 private:
  Rule rule_;
};

template <class Rule>
OrderPointer order_of(Rule rule) {
  return OrderPointer(new FlatOrder<Rule>(rule));
}

/// Adds the direction and the nulls to `values(left_row, right_row)`, which gives a difference in
/// ascending order, and with `kReadsNulls` may be given the slots under nulls.
template <bool kReadsNulls, class Values>
OrderPointer order_by(const Array& left, const Array& right, Signs signs, Values values) {
  const int64_t direction = signs.direction;
  if (!left.has_validity() && !right.has_validity()) {
    return order_of([=](size_t i, size_t j) { return values(i, j) * direction; });
  }
  // By which rows are valid: the weight of the values, and what the nulls add.
  const std::array<int64_t, 4> weights{0, 0, 0, direction};
  const std::array<int64_t, 4> of_nulls{0, signs.of_nulls(true, false), signs.of_nulls(false, true),
                                        0};
  return order_of([=, a = ValidBits(left), b = ValidBits(right)](size_t i, size_t j) {
    const size_t valid = static_cast<size_t>(a[i]) + 2 * static_cast<size_t>(b[j]);
    if (!kReadsNulls && valid != 3) return of_nulls[valid];
    return values(i, j) * weights[valid] + of_nulls[valid];
  });
}

template <FixedWidth T>
int64_t difference(const T& left, const T& right, FloatOrder floats) {
  if constexpr (Integer<T> && sizeof(T) < sizeof(int64_t)) {
    return int64_t{left} - int64_t{right};
  } else {
    return compare_values(left, right, floats);
  }
}

}  // namespace

OrderPointer make_flat_order(const Array& left, const Array& right, Signs signs) {
  if (left.type().id() == TypeId::kBoolean) {
    return order_by<true>(left, right, signs,
                          [a = bits_of(left), b = bits_of(right)](size_t i, size_t j) {
                            return static_cast<int64_t>(a[i]) - static_cast<int64_t>(b[j]);
                          });
  }
  if (left.type().layout() == Layout::kPrimitive) {
    return visit(left.type().value_type(), [&]<class T>() {
      const auto order_in = [&]<FloatOrder kFloats>(std::integral_constant<FloatOrder, kFloats>) {
        return order_by<true>(left, right, signs,
                              [a = slots<T>(left), b = slots<T>(right)](size_t i, size_t j) {
                                return difference(a[i], b[j], kFloats);
                              });
      };
      if constexpr (Float<T>) {
        if (signs.floats == FloatOrder::kSql)
          return order_in(std::integral_constant<FloatOrder, FloatOrder::kSql>());
      }
      return order_in(std::integral_constant<FloatOrder, FloatOrder::kTotal>());
    });
  }
  return visit_bytes(left, [&]<class Left>(Left a) {
    return visit_bytes(right, [&]<class Right>(Right b) {
      constexpr bool kReadsNulls =
          !std::same_as<Left, ViewBytes> && !std::same_as<Right, ViewBytes>;
      return order_by<kReadsNulls>(left, right, signs, [a, b](size_t i, size_t j) -> int64_t {
        return compare_bytes(a, i, b, j);
      });
    });
  });
}

}  // namespace lanewise::detail
