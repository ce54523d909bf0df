// The leaves of a comparator. Pairs come at random, so they avoid every branch that they can: one
// misprediction costs more than a whole comparison.
#include <array>
#include <concepts>
#include <optional>
#include <type_traits>

#include "compute/order/bytes_order.h"
#include "compute/order/gathered_order.h"
#include "compute/order/row_order.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {
namespace {

struct Leaf {
  const Array& left;
  const Array& right;
  Signs signs;
  const RowOrder* on_tie;
};

/// `rule(left_row, right_row)` is negative, zero or positive.
template <class Rule>
class FlatOrder final : public RowOrder {
 public:
  FlatOrder(const Leaf& leaf, Rule rule) : rule_(rule), on_tie_(leaf.on_tie) {
    if (leaf.left.type().layout() == Layout::kPrimitive)
      columns_.emplace(leaf.left, leaf.right, leaf.signs);
  }

  [[gnu::flatten, nodiscard]] int64_t compare(size_t left, size_t right) const override {
    const int64_t answer = rule_(left, right);
    return on_tie_ == nullptr || answer != 0 ? answer : on_tie_->compare(left, right);
  }

  [[gnu::flatten]] void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                                     int8_t* out) const override {
    if (columns_ && count >= GatheredOrder::kLeastPairs)
      return columns_->compare(left, right, count, out);
    const Rule rule = rule_;  // A copy, which the stores cannot be feared to change.
    for (size_t i = 0; i < count; ++i) out[i] = sign_of(rule(left[i], right[i]));
  }

 private:
  Rule rule_;
  const RowOrder* on_tie_;
  std::optional<GatheredOrder> columns_;
};

template <class Rule>
OrderPointer order_of(const Leaf& leaf, Rule rule) {
  return OrderPointer(new FlatOrder<Rule>(leaf, rule));
}

/// Adds the direction and the nulls to `values(left_row, right_row)`, which gives a difference in
/// ascending order, and with `kReadsNulls` may be given the slots under nulls.
template <bool kReadsNulls, class Values>
OrderPointer order_by(const Leaf& leaf, Values values) {
  const Array& left = leaf.left;
  const Array& right = leaf.right;
  const Signs signs = leaf.signs;
  const int64_t direction = signs.direction;
  if (!left.has_validity() && !right.has_validity()) {
    return order_of(leaf, [=](size_t i, size_t j) { return values(i, j) * direction; });
  }
  // By which rows are valid: the weight of the values, and what the nulls add.
  const std::array<int64_t, 4> weights{0, 0, 0, direction};
  const std::array<int64_t, 4> of_nulls{0, signs.of_nulls(true, false), signs.of_nulls(false, true),
                                        0};
  return order_of(leaf, [=, a = ValidBits(left), b = ValidBits(right)](size_t i, size_t j) {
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

OrderPointer make_flat_order(const Array& left, const Array& right, Signs signs,
                             const RowOrder* on_tie) {
  const Leaf leaf{left, right, signs, on_tie};
  if (left.type().id() == TypeId::kBoolean) {
    return order_by<true>(leaf, [a = bits_of(left), b = bits_of(right)](size_t i, size_t j) {
      return static_cast<int64_t>(a[i]) - static_cast<int64_t>(b[j]);
    });
  }
  if (left.type().layout() == Layout::kPrimitive) {
    return visit(left.type().value_type(), [&]<class T>() {
      const auto order_in = [&]<FloatOrder kFloats>(std::integral_constant<FloatOrder, kFloats>) {
        return order_by<true>(leaf, [a = slots<T>(left), b = slots<T>(right)](size_t i, size_t j) {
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
      return order_by<kReadsNulls>(
          leaf, [a, b](size_t i, size_t j) -> int64_t { return compare_bytes(a, i, b, j); });
    });
  });
}

}  // namespace lanewise::detail
