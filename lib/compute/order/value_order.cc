// The leaves of a comparator for booleans and fixed-width values.
#include "base/value_order.h"

#include "array/layout.h"
#include "compute/order/flat_order.h"
#include "compute/order/gathered_order.h"
#include "lanewise/array/primitive_array.h"

namespace lanewise::detail {

OrderPointer make_value_order(const Leaf& leaf) {
  const auto& [left, right, signs, on_tie] = leaf;
  if (left.type().id() == TypeId::kBoolean) {
    const auto values = [a = bits_of(left), b = bits_of(right)](size_t i, size_t j) {
      return int{a[i]} - int{b[j]};
    };
    return order_by<true>(leaf, values, Settled(), OneByOne());
  }
  return visit(left.type().value_type(), [&leaf]<class T>() {
    const auto values = [a = slots<T>(leaf.left), b = slots<T>(leaf.right),
                         floats = leaf.signs.floats](size_t i, size_t j) {
      return compare_values(a[i], b[j], floats);
    };
    return order_by<true>(leaf, values, Settled(),
                          GatheredOrder(leaf.left, leaf.right, leaf.signs));
  });
}

}  // namespace lanewise::detail
