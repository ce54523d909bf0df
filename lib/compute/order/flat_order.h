// The leaves of a comparator. Pairs come at random, so they avoid every branch that they can: one
// misprediction costs more than a whole comparison.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "compute/order/row_order.h"

namespace lanewise::detail {

struct Leaf {
  const Array& left;
  const Array& right;
  Signs signs;
  /// If there is one, equal rows are left to it.
  const RowOrder* on_tie = nullptr;
};

/// Whether the values are likely in some cache. If not, it is best to skip the slots under nulls,
/// and to have few instructions wait for the others.
inline bool is_cached(const Leaf& leaf) {
  constexpr size_t kCachedRows = size_t{1} << 20;
  return leaf.left.length() + leaf.right.length() <= kCachedRows;
}

/// For values that their first comparison settles.
struct Settled {
  int operator()(size_t /*left*/, size_t /*right*/) const { return 0; }
};

/// For values that have no quicker way to do many pairs.
struct OneByOne {
  static constexpr size_t kMostPairs = 1024;
  bool operator()(auto... /*pairs*/) const { return false; }
};

/// `rule(left_row, right_row)` is -1, 0 or 1. With `kMayTie`, its zeros go on to
/// `settle`, which is another such rule, and then to `on_tie`. `many(left_rows, right_rows, count,
/// out)` sees up to `Many::kMostPairs` pairs before the rules do, unless there is an `on_tie`, and
/// returns whether it has done them.
template <bool kMayTie, class Rule, class Settle, class Many>
class FlatOrder final : public RowOrder {
 public:
  FlatOrder(Rule rule, Settle settle, Many many, const RowOrder* on_tie)
      : rule_(rule), settle_(settle), many_(many), on_tie_(on_tie) {}

  [[gnu::flatten, nodiscard]] int8_t compare(size_t left, size_t right) const override {
    const int8_t answer = rule_(left, right);
    return !kMayTie || answer != 0 ? answer : break_tie(left, right);
  }

  [[gnu::flatten]] void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                                     int8_t* out) const override {
    const Rule rule = rule_;  // A copy, which the stores cannot be feared to change.
    for (size_t start = 0; start < count; start += Many::kMostPairs) {
      const size_t end = start + std::min(Many::kMostPairs, count - start);
      if (on_tie_ == nullptr && many_(left + start, right + start, end - start, out + start))
        continue;
      for (size_t i = start; i < end; ++i) {
        const int8_t answer = rule(left[i], right[i]);
        out[i] = !kMayTie || answer != 0 ? answer : break_tie(left[i], right[i]);
      }
    }
  }

 private:
  // Out of line, so that `compare` saves no registers.
  [[gnu::noinline, gnu::flatten, nodiscard]] int8_t break_tie(size_t left, size_t right) const {
    const int8_t answer = settle_(left, right);
    return answer != 0 || on_tie_ == nullptr ? answer : on_tie_->compare(left, right);
  }

  Rule rule_;
  Settle settle_;
  Many many_;
  const RowOrder* on_tie_;
};

/// A validity that starts on a byte, which takes half the loads of a `ValidBits`.
class AlignedBits {
 public:
  explicit AlignedBits(const Array& array)
      : data_(array.validity().buffer().data() + array.validity().offset() / 8) {}
  static bool suits(const Array& array) {
    return array.has_validity() && array.validity().offset() % 8 == 0;
  }

  [[nodiscard]] size_t bit(size_t row) const { return (size_t{data_[row / 8]} >> (row % 8)) & 1; }

 private:
  const uint8_t* data_;
};

/// Adds the direction and the nulls to `values(left_row, right_row)`, which gives a sign in
/// ascending order, and with `kReadsNulls` may be given the slots under nulls too. `rest` settles
/// its zeros.
template <bool kReadsNulls, class Values, class Rest, class Many>
OrderPointer order_by(const Leaf& leaf, Values values, Rest rest, Many many) {
  const Signs signs = leaf.signs;
  const ValidBits a(leaf.left);
  const ValidBits b(leaf.right);
  const auto settle = [=](size_t i, size_t j) {
    return signs.of_values(a[i] && b[j] ? rest(i, j) : 0);
  };
  const auto order_of = [&]<class Rule>(Rule rule) {
    if constexpr (std::same_as<Rest, Settled>) {
      if (leaf.on_tie == nullptr) {
        return OrderPointer(new FlatOrder<false, Rule, Settled, Many>(rule, {}, many, nullptr));
      }
    }
    return OrderPointer(
        new FlatOrder<true, Rule, decltype(settle), Many>(rule, settle, many, leaf.on_tie));
  };
  const auto directed = [=](size_t i, size_t j) { return signs.of_values(values(i, j)); };
  if (!leaf.left.has_validity() && !leaf.right.has_validity()) return order_of(directed);
  // By which rows are valid: the weight of the values, and what the nulls add.
  const std::array<int8_t, 4> weights{0, 0, 0, signs.of_values(1)};
  const std::array of_nulls = signs.by_validity();
  const auto with_nulls = [&](auto left, auto right) {
    const auto validity = [=](size_t i, size_t j) { return left.bit(i) + 2 * right.bit(j); };
    const auto around_nulls = [&](auto rule) {
      return order_of([=](size_t i, size_t j) {
        const size_t valid = validity(i, j);
        return valid != 3 ? of_nulls[valid] : static_cast<int8_t>(rule(i, j));
      });
    };
    if constexpr (!kReadsNulls) {
      return around_nulls(directed);
    } else {
      if (signs.direction > 0 && !is_cached(leaf)) return around_nulls(values);
      return order_of([=](size_t i, size_t j) {
        const size_t valid = validity(i, j);
        return static_cast<int8_t>(values(i, j) * weights[valid] + of_nulls[valid]);
      });
    }
  };
  if (AlignedBits::suits(leaf.left) && AlignedBits::suits(leaf.right)) {
    return with_nulls(AlignedBits(leaf.left), AlignedBits(leaf.right));
  }
  return with_nulls(a, b);
}

OrderPointer make_value_order(const Leaf& leaf);
OrderPointer make_string_order(const Leaf& leaf);

// These are null unless the arrays have the usual layouts.

/// Dictionaries of strings, without the call from the keys' order to the values'.
OrderPointer make_keyed_string_order(const Leaf& leaf);
/// Lists of integers, by their first items alone: `on_tie` must be set.
OrderPointer make_first_item_order(const Leaf& leaf);

/// The part of `make_order` for boolean, primitive, string and binary arrays.
inline OrderPointer make_flat_order(const Leaf& leaf) {
  return is_bytes(leaf.left.type().id()) ? make_string_order(leaf) : make_value_order(leaf);
}

}  // namespace lanewise::detail
