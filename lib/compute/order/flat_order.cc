// The leaves of a comparator. Pairs come at random, so they avoid every branch that they can: one
// misprediction costs more than a whole comparison.
#include <algorithm>
#include <array>
#include <concepts>
#include <utility>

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

/// `rule(left_row, right_row)` is negative, zero or positive. With `kMayTie`, its zeros go on to
/// `settle`, which is another such rule, and then to `on_tie`. `many(left_rows, right_rows, count,
/// out)` is a quicker way to do many pairs, and returns false if these are too few for it.
template <bool kMayTie, class Rule, class Settle, class Many>
class FlatOrder final : public RowOrder {
 public:
  FlatOrder(Rule rule, Settle settle, Many many, const RowOrder* on_tie)
      : rule_(rule), settle_(settle), many_(many), on_tie_(on_tie) {}

  [[gnu::flatten, nodiscard]] int64_t compare(size_t left, size_t right) const override {
    const int64_t answer = rule_(left, right);
    return !kMayTie || answer != 0 ? answer : break_tie(left, right);
  }

  void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                    int8_t* out) const override {
    if (many_(left, right, count, out)) return;
    for (size_t i = 0; i < count; ++i) out[i] = sign_of(compare(left[i], right[i]));
  }

 private:
  // Out of line, so that `compare` saves no registers.
  [[gnu::noinline, gnu::flatten, nodiscard]] int64_t break_tie(size_t left, size_t right) const {
    const int64_t answer = settle_(left, right);
    return answer != 0 || on_tie_ == nullptr ? answer : on_tie_->compare(left, right);
  }

  Rule rule_;
  Settle settle_;
  Many many_;
  const RowOrder* on_tie_;
};

/// The `many` of strings.
template <class Left, class Right>
struct ManyBytes {
  Left left;
  Right right;
  ValidBits left_valid;
  ValidBits right_valid;
  Signs signs;

  bool operator()(const uint32_t* left_rows, const uint32_t* right_rows, size_t count,
                  int8_t* out) const {
    constexpr size_t kLeastPairs = 16;
    if (count < kLeastPairs) return false;
    BytesComparer compare(left, right);
    for (size_t start = 0; start < count; start += kWordBits) {
      const size_t size = std::min(kWordBits, count - start);
      const auto a = [rows = left_rows + start](size_t i) { return rows[i]; };
      const auto b = [rows = right_rows + start](size_t i) { return rows[i]; };
      uint64_t a_valid = 0;
      uint64_t b_valid = 0;
      for (size_t i = size; i-- > 0;) {
        a_valid = 2 * a_valid + left_valid.bit(a(i));
        b_valid = 2 * b_valid + right_valid.bit(b(i));
      }
      // A short loop has many more of the strings' cache misses in flight.
      if constexpr (!std::same_as<Left, ViewBytes> || !std::same_as<Right, ViewBytes>) {
        for_each_set_bit(a_valid & b_valid, [&](size_t i) {
          __builtin_prefetch(left[a(i)].data());
          __builtin_prefetch(right[b(i)].data());
        });
      }
      OrderBits order = compare(a_valid & b_valid, a, b);
      if (signs.direction < 0) std::swap(order.less, order.greater);
      (signs.null < 0 ? order.less : order.greater) |= b_valid & ~a_valid;
      (signs.null < 0 ? order.greater : order.less) |= a_valid & ~b_valid;
      for (size_t i = 0; i < size; ++i) {
        out[start + i] = static_cast<int8_t>(((order.greater >> i) & 1) - ((order.less >> i) & 1));
      }
    }
    return true;
  }
};

/// For values that their first comparison settles.
struct Settled {
  int64_t operator()(size_t /*left*/, size_t /*right*/) const { return 0; }
};

/// Adds the direction and the nulls to `values(left_row, right_row)`, which gives a difference in
/// ascending order, and with `reads_nulls` is given the slots under nulls too. `rest` settles its
/// zeros.
template <class Values, class Rest, class Many>
OrderPointer order_by(const Leaf& leaf, bool reads_nulls, Values values, Rest rest, Many many) {
  const int64_t direction = leaf.signs.direction;
  const ValidBits a(leaf.left);
  const ValidBits b(leaf.right);
  const auto settle = [=](size_t i, size_t j) { return a[i] && b[j] ? rest(i, j) * direction : 0; };
  const auto order_of = [&]<class Rule>(Rule rule) {
    if constexpr (std::same_as<Rest, Settled>) {
      if (leaf.on_tie == nullptr) {
        return OrderPointer(new FlatOrder<false, Rule, Settled, Many>(rule, {}, many, nullptr));
      }
    }
    return OrderPointer(
        new FlatOrder<true, Rule, decltype(settle), Many>(rule, settle, many, leaf.on_tie));
  };
  if (!leaf.left.has_validity() && !leaf.right.has_validity()) {
    return order_of([=](size_t i, size_t j) { return values(i, j) * direction; });
  }
  // By which rows are valid: the weight of the values, and what the nulls add.
  const std::array<int64_t, 4> weights{0, 0, 0, direction};
  const std::array<int64_t, 4> of_nulls{0, leaf.signs.of_nulls(true, false),
                                        leaf.signs.of_nulls(false, true), 0};
  // In arrays beyond the caches, a miss for a null's slot costs more than a mispredicted branch.
  constexpr size_t kMostCachedRows = size_t{1} << 20;
  const size_t read_from =
      reads_nulls && leaf.left.length() + leaf.right.length() <= kMostCachedRows ? 0 : 3;
  return order_of([=](size_t i, size_t j) {
    const size_t valid = a.bit(i) + 2 * b.bit(j);
    if (valid < read_from) return of_nulls[valid];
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
    return order_by(
        leaf, true,
        [a = ValidBits(bits_of(left)), b = ValidBits(bits_of(right))](size_t i, size_t j) {
          return static_cast<int64_t>(a.bit(i) - b.bit(j));
        },
        Settled(), [](auto... /*pairs*/) { return false; });
  }
  if (left.type().layout() == Layout::kPrimitive) {
    return visit(left.type().value_type(), [&]<class T>() {
      return order_by(
          leaf, true,
          [a = slots<T>(left), b = slots<T>(right), floats = signs.floats](size_t i, size_t j) {
            return difference(a[i], b[j], floats);
          },
          Settled(), GatheredOrder(left, right, signs));
    });
  }
  return visit_bytes(left, [&]<class Left>(Left a) {
    return visit_bytes(right, [&]<class Right>(Right b) {
      // Only a view against another layout is followed for its head.
      constexpr bool kReadsNulls = std::same_as<Left, ViewBytes> == std::same_as<Right, ViewBytes>;
      return order_by(
          leaf, kReadsNulls,
          [a, b](size_t i, size_t j) -> int64_t {
            const auto [x, y] = heads_of(a, i, b, j);
            return sign_of_difference(x, y);
          },
          [a, b](size_t i, size_t j) -> int64_t {
            return tied_text(a, i).compare(tied_text(b, j));
          },
          ManyBytes<Left, Right>{a, b, ValidBits(left), ValidBits(right), signs});
    });
  });
}

}  // namespace lanewise::detail
