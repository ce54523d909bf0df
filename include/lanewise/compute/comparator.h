// The order of two rows, for every type.
#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "lanewise/array/array.h"
#include "lanewise/base/order.h"

namespace lanewise {

namespace detail {

/// -1, 0 or 1. Every standard library stores an ordering so, which makes the conversion free.
constexpr std::weak_ordering ordering_of(int8_t sign) {
  return std::bit_cast<std::weak_ordering>(sign);
}
static_assert(std::is_lt(ordering_of(-1)) && std::is_eq(ordering_of(0)) &&
              std::is_gt(ordering_of(1)));

/// Compares rows of one pair of arrays. There is one for each level of a nested type.
class RowOrder {
 public:
  RowOrder() = default;
  RowOrder(const RowOrder&) = delete;
  RowOrder& operator=(const RowOrder&) = delete;
  virtual ~RowOrder() = default;

  /// -1, 0 or 1.
  [[nodiscard]] virtual int8_t compare(size_t left, size_t right) const = 0;
  /// The same for each pair.
  virtual void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                            int8_t* out) const = 0;
  /// An order that gives the same answers with fewer calls for each pair, if there is one. It may
  /// use this one.
  [[nodiscard]] virtual std::unique_ptr<const RowOrder> make_shortcut() const { return nullptr; }
};

}  // namespace detail

/// Copyable and thread-safe. It keeps both arrays alive.
class Comparator {
 public:
  // A move copies, so that a comparator is never without its arrays.
  Comparator(const Comparator&) = default;
  Comparator& operator=(const Comparator&) = default;

  /// `left[left_row]` against `right[right_row]`. Like `operator[]`, it does not check the rows.
  std::weak_ordering operator()(size_t left_row, size_t right_row) const {
    return detail::ordering_of(order_->compare(left_row, right_row));
  }

  /// Many pairs, which is quicker: `out[i]` is -1, 0 or 1 as `left[left_rows[i]]` is less than,
  /// equal to or greater than `right[right_rows[i]]`. Fails with `kLengthMismatch` or
  /// `kIndexOutOfRange`.
  Status operator()(std::span<const uint32_t> left_rows, std::span<const uint32_t> right_rows,
                    std::span<int8_t> out) const;

 private:
  struct State;
  explicit Comparator(detail::Shared<State> state);
  friend Result<Comparator> make_comparator(const Array&, const Array&, SortOptions);

  const detail::RowOrder* order_;
  detail::Shared<State> state_;
};

/// Two nulls are equal, and `options` places them. The logical types must match: a dictionary or
/// run-end array counts as its values, and all layouts of strings, of binaries and of lists are
/// alike. A decimal's precision and the name of a time zone may differ. Otherwise it fails with
/// `kTypeMismatch`, naming both types.
Result<Comparator> make_comparator(const Array& left, const Array& right, SortOptions options = {});

}  // namespace lanewise
