// The leaves of a comparator for booleans and fixed-width values.
#include "base/value_order.h"

#include "array/layout.h"
#include "compute/order/flat_order.h"
#include "compute/order/gathered_order.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {
namespace {

template <FixedWidth T>
int64_t difference(const T& left, const T& right, FloatOrder floats) {
  if constexpr (Integer<T> && sizeof(T) < sizeof(int64_t)) {
    return int64_t{left} - int64_t{right};
  } else if constexpr (std::same_as<T, Float16>) {
    return float_key(left, floats) - float_key(right, floats);
  } else {
    return compare_values(left, right, floats);
  }
}

}  // namespace

OrderPointer make_value_order(const Leaf& leaf) {
  const auto& [left, right, signs, on_tie] = leaf;
  if (left.type().id() == TypeId::kBoolean) {
    const auto values = [a = bits_of(left), b = bits_of(right)](size_t i, size_t j) {
      return static_cast<int64_t>(a[i]) - static_cast<int64_t>(b[j]);
    };
    return order_by<true>(leaf, values, Settled(), OneByOne());
  }
  return visit(left.type().value_type(), [&leaf]<class T>() {
    const auto values = [a = slots<T>(leaf.left), b = slots<T>(leaf.right),
                         floats = leaf.signs.floats](size_t i, size_t j) {
      return difference(a[i], b[j], floats);
    };
    return order_by<true>(leaf, values, Settled(),
                          GatheredOrder(leaf.left, leaf.right, leaf.signs));
  });
}

}  // namespace lanewise::detail
