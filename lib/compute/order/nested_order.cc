// The inner nodes of a comparator. Many pairs go through them a column at a time: each child sees
// only the pairs that the columns before it left undecided.
#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "array/rows.h"
#include "base/value_order.h"
#include "compute/order/flat_order.h"

#include "lanewise/span/indices.h"

namespace lanewise::detail {
namespace {

/// Pairs go through in lots that keep each level's frame small.
constexpr size_t kMostPairs = 256;

template <class T>
using PerPair = std::array<T, kMostPairs>;

struct Pair {
  bool is_wanted;
  size_t left;
  size_t right;
  size_t place;
};

/// Pairs of a child's rows, each with the place of its answer.
struct Undecided {
  PerPair<uint32_t> left;
  PerPair<uint32_t> right;
  PerPair<uint8_t> place;
  size_t count = 0;

  /// Replaces the pairs with those of `pair_at(0)` to `pair_at(total - 1)` that are wanted. Without
  /// a branch: one that is not is overwritten by the next.
  template <class PairAt>
  LANEWISE_INLINE void fill(size_t total, PairAt pair_at) {
    size_t kept = 0;
    for (size_t i = 0; i < total; ++i) {
      const Pair pair = pair_at(i);
      left[kept] = static_cast<uint32_t>(pair.left);
      right[kept] = static_cast<uint32_t>(pair.right);
      place[kept] = static_cast<uint8_t>(pair.place);
      kept += pair.is_wanted ? 1 : 0;
    }
    count = kept;
  }

  /// Writes the answers of `order`, and keeps the equal pairs for which `goes_on(place)` holds,
  /// each moved on by `step` rows.
  template <class GoesOn>
  void decide(const RowOrder& order, int8_t* out, size_t step, GoesOn goes_on) {
    PerPair<int8_t> answers;
    order.compare_many(left.data(), right.data(), count, answers.data());
    fill(count, [&](size_t i) {
      const size_t at = place[i];
      const bool equal = answers[i] == 0;
      out[at] = static_cast<int8_t>((out[at] & -static_cast<int>(equal)) | answers[i]);
      return Pair{(equal & goes_on(at)) != 0, left[i] + step, right[i] + step, at};
    });
  }

  /// Writes the answers of `order`, which are final.
  void finish(const RowOrder& order, int8_t* out) const {
    PerPair<int8_t> answers;
    order.compare_many(left.data(), right.data(), count, answers.data());
    for (size_t i = 0, total = count; i < total; ++i) out[place[i]] = answers[i];
  }
};

class NestedOrder : public RowOrder {
 public:
  NestedOrder(const Array& left, const Array& right, Signs signs)
      : left_(left), right_(right), left_valid_(left), right_valid_(right), signs_(signs) {
    const auto is_indexable = [](const Array& child) { return child.length() <= kMaxIndexedRows; };
    has_small_children_ = std::ranges::all_of(left.children(), is_indexable) &&
                          std::ranges::all_of(right.children(), is_indexable);
  }

  void compare_many(const uint32_t* left, const uint32_t* right, size_t count,
                    int8_t* out) const final {
    if (!has_small_children_) return NestedOrder::compare_columns(left, right, count, out);
    for (size_t start = 0; start < count; start += kMostPairs) {
      compare_columns(left + start, right + start, std::min(kMostPairs, count - start),
                      out + start);
    }
  }

 protected:
  virtual void compare_columns(const uint32_t* left, const uint32_t* right, size_t count,
                               int8_t* out) const {
    for (size_t i = 0; i < count; ++i) out[i] = compare(left[i], right[i]);
  }

  /// Writes what the stored validities say of each pair, and lists `child_pair(pair)` of each,
  /// where a pair is wanted if both rows are valid.
  template <class ChildPair>
  LANEWISE_INLINE void set_nulls_apart(const uint32_t* left, const uint32_t* right, size_t count,
                                       int8_t* out, Undecided& pairs, ChildPair child_pair) const {
    // Copies, which the stores cannot be feared to change.
    pairs.fill(count,
               [=, left_valid = left_valid_, right_valid = right_valid_, signs = signs_](size_t i) {
                 const size_t a_row = left[i];
                 const size_t b_row = right[i];
                 const size_t a = left_valid.bit(a_row);
                 const size_t b = right_valid.bit(b_row);
                 out[i] = signs.of_nulls(a != 0, b != 0);
                 return child_pair(Pair{(a & b) != 0, a_row, b_row, i});
               });
  }

  [[nodiscard]] int8_t by_logical_nulls(size_t left, size_t right) const {
    return signs_.of_nulls(left_.is_valid(left), right_.is_valid(right));
  }

  Array left_;
  Array right_;
  ValidBits left_valid_;
  ValidBits right_valid_;
  Signs signs_;

 private:
  bool has_small_children_;
};

bool has_flat_order(const Array& left, const Array& right) {
  return is_flat(left.type().id()) && is_flat(right.type().id());
}

class NullOrder final : public NestedOrder {
 public:
  using NestedOrder::NestedOrder;
  [[nodiscard]] int8_t compare(size_t /*left*/, size_t /*right*/) const override { return 0; }
};

class StructOrder final : public NestedOrder {
 public:
  StructOrder(const Array& left, const Array& right, Signs signs)
      : NestedOrder(left, right, signs) {
    for (size_t i = 0; i < left.children().size(); ++i) {
      fields_.push_back(make_order(column_of(left, i), column_of(right, i), signs.inner()));
    }
  }

  /// Where no row is null, the first field settles most pairs, and hands its ties to this order.
  [[nodiscard]] OrderPointer make_shortcut() const override {
    if (fields_.empty() || left_.has_validity() || right_.has_validity() ||
        !has_flat_order(left_.children()[0], right_.children()[0])) {
      return nullptr;
    }
    return make_flat_order({column_of(left_, 0), column_of(right_, 0), signs_.inner(), this});
  }

  [[nodiscard]] int8_t compare(size_t left, size_t right) const override {
    const bool a = left_valid_[left];
    const bool b = right_valid_[right];
    if (!a || !b) return signs_.of_nulls(a, b);
    for (const OrderPointer& field : fields_) {
      if (const int8_t answer = field->compare(left, right); answer != 0) return answer;
    }
    return 0;
  }

 private:
  void compare_columns(const uint32_t* left, const uint32_t* right, size_t count,
                       int8_t* out) const override {
    if (fields_.empty()) return NestedOrder::compare_columns(left, right, count, out);
    // The first field sees the pairs under nulls too, which costs less than listing the others.
    fields_[0]->compare_many(left, right, count, out);
    PerPair<uint8_t> tied;
    size_t ties = 0;
    // Copies, which the stores cannot be feared to change.
    const ValidBits left_valid = left_valid_;
    const ValidBits right_valid = right_valid_;
    const std::array of_nulls = signs_.by_validity();
    for (size_t i = 0; i < count; ++i) {
      const size_t valid = left_valid.bit(left[i]) + 2 * right_valid.bit(right[i]);
      const int both = valid == 3 ? 1 : 0;
      const int8_t answer = out[i];
      out[i] = static_cast<int8_t>(answer * both + of_nulls[valid]);
      tied[ties] = static_cast<uint8_t>(i);
      ties += static_cast<size_t>(both & int{answer == 0});
    }
    Undecided pairs;
    pairs.fill(ties, [&](size_t i) { return Pair{true, left[tied[i]], right[tied[i]], tied[i]}; });
    for (size_t i = 1; i < fields_.size() && pairs.count > 0; ++i) {
      pairs.decide(*fields_[i], out, 0, [](size_t /*place*/) { return true; });
    }
  }

  std::vector<OrderPointer> fields_;
};

/// `ListRanges` for the usual layout, with no branches.
class OffsetRanges {
 public:
  explicit OffsetRanges(const Array& list) : offsets_(slots<uint32_t>(list)) {}
  static bool suits(const Array& array) { return array.type().layout() == Layout::kList; }

  RowRange operator[](size_t row) const {
    return {offsets_[row], offsets_[row + 1] - offsets_[row]};
  }

 private:
  const uint32_t* offsets_;
};

template <class Ranges>
class ListOrder final : public NestedOrder {
 public:
  using NestedOrder::NestedOrder;

  [[nodiscard]] OrderPointer make_shortcut() const override {
    return make_first_item_order({left_, right_, signs_, this});
  }

  [[nodiscard]] int8_t compare(size_t left, size_t right) const override {
    if (!left_valid_[left] || !right_valid_[right]) {
      return signs_.of_nulls(left_valid_[left], right_valid_[right]);
    }
    const RowRange a = left_ranges_[left];
    const RowRange b = right_ranges_[right];
    for (size_t i = 0; i < std::min(a.size, b.size); ++i) {
      if (const int8_t answer = items_->compare(a.start + i, b.start + i); answer != 0) {
        return answer;
      }
    }
    return signs_.of_values(sign_of_difference(a.size, b.size));
  }

 private:
  // The sizes answer first, and the first unequal items overrule them, a position at a time.
  void compare_columns(const uint32_t* left, const uint32_t* right, size_t count,
                       int8_t* out) const override {
    Undecided pairs;
    PerPair<uint32_t> common;
    set_nulls_apart(
        left, right, count, out, pairs,
        [&, x = left_ranges_, y = right_ranges_, direction = signs_.direction](Pair pair) {
          const RowRange a = x[pair.left];
          const RowRange b = y[pair.right];
          const int by_size = sign_of_difference(a.size, b.size) * direction;
          out[pair.place] =
              static_cast<int8_t>(out[pair.place] + (by_size & -static_cast<int>(pair.is_wanted)));
          const size_t shared = std::min(a.size, b.size);
          common[pair.place] = static_cast<uint32_t>(shared);
          return Pair{(pair.is_wanted & (shared > 0)) != 0, a.start, b.start, pair.place};
        });
    for (size_t done = 1; pairs.count > 0; ++done) {
      pairs.decide(*items_, out, 1, [&](size_t place) { return done < common[place]; });
    }
  }

  Ranges left_ranges_{left_};
  Ranges right_ranges_{right_};
  OrderPointer items_ = make_order(left_.children()[0], right_.children()[0], signs_.inner());
};

class UnionOrder final : public NestedOrder {
 public:
  UnionOrder(const Array& left, const Array& right, Signs signs) : NestedOrder(left, right, signs) {
    for (size_t i = 0; i < left.children().size(); ++i) {
      const auto same_id = static_cast<size_t>(right.type().field_of(left.type().type_ids()[i]));
      // A null child is a null of the union itself, so the children are on its level.
      fields_.push_back(make_order(left.children()[i], right.children()[same_id], signs));
    }
  }

  [[nodiscard]] int8_t compare(size_t left, size_t right) const override {
    const int8_t id = left_rows_.type_id(left);
    if (id != right_rows_.type_id(right)) return by_type_ids(left, right);
    return fields_[static_cast<size_t>(left_.type().field_of(id))]->compare(
        left_rows_.child_row(left), right_rows_.child_row(right));
  }

 private:
  [[nodiscard]] int8_t by_type_ids(size_t left, size_t right) const {
    if (is_nullable_ && (left_.is_null(left) || right_.is_null(right))) {
      return by_logical_nulls(left, right);
    }
    return signs_.of_values(
        sign_of_difference(left_rows_.type_id(left), right_rows_.type_id(right)));
  }

  void compare_columns(const uint32_t* left, const uint32_t* right, size_t count,
                       int8_t* out) const override {
    for (size_t i = 0; i < count; ++i) out[i] = by_type_ids(left[i], right[i]);
    for (size_t field = 0; field < fields_.size(); ++field) {
      const int8_t id = left_.type().type_ids()[field];
      Undecided pairs;
      pairs.fill(count, [&](size_t i) {
        return Pair{
            ((left_rows_.type_id(left[i]) ^ id) | (right_rows_.type_id(right[i]) ^ id)) == 0,
            left_rows_.child_row(left[i]), right_rows_.child_row(right[i]), i};
      });
      pairs.finish(*fields_[field], out);
    }
  }

  bool is_nullable_ = has_hidden_nulls(left_) || has_hidden_nulls(right_);
  UnionRows left_rows_{left_};
  UnionRows right_rows_{right_};
  std::vector<OrderPointer> fields_;
};

/// One level of dictionary or run-end encoding, or of none.
class Decoder {
 public:
  static constexpr bool kHasValidity = true;

  explicit Decoder(const Array& array)
      : values_(is_encoded(array.type().id()) ? array.children().back() : array) {
    if (array.type().id() == TypeId::kDictionary) keys_.emplace(keys_of(array));
    if (array.type().id() == TypeId::kRunEndEncoded) runs_.emplace(array);
  }

  [[nodiscard]] const Array& values() const { return values_; }
  size_t operator[](size_t row) const {
    return keys_ ? (*keys_)[row] : (runs_ ? runs_->run_of(row) : row);
  }

 private:
  const Array& values_;
  std::optional<Positions> keys_;
  std::optional<Runs> runs_;
};

/// `Decoder` for the usual keys, with no branches.
class KeyDecoder {
 public:
  static constexpr bool kHasValidity = true;

  explicit KeyDecoder(const Array& dictionary)
      : values_(dictionary.children()[0]), keys_(slots<uint32_t>(dictionary)) {}
  static bool suits(const Array& array) {
    return array.type().id() == TypeId::kDictionary && slot_width(array.type()) == sizeof(uint32_t);
  }

  [[nodiscard]] const Array& values() const { return values_; }
  size_t operator[](size_t row) const { return keys_[row]; }

 private:
  const Array& values_;
  const uint32_t* keys_;
};

/// `Decoder` for runs.
class RunDecoder {
 public:
  static constexpr bool kHasValidity = false;

  explicit RunDecoder(const Array& array) : values_(array.children()[1]), runs_(array) {}
  static bool suits(const Array& array) { return array.type().id() == TypeId::kRunEndEncoded; }

  [[nodiscard]] const Array& values() const { return values_; }
  LANEWISE_INLINE size_t operator[](size_t row) const { return runs_.run_of(row); }

 private:
  const Array& values_;
  Runs runs_;
};

template <class Rows>
class EncodedOrder final : public NestedOrder {
 public:
  using NestedOrder::NestedOrder;

  [[gnu::flatten, nodiscard]] int8_t compare(size_t left, size_t right) const override {
    if (Rows::kHasValidity && (!left_valid_[left] || !right_valid_[right]))
      return by_null_keys(left, right);
    return values_->compare(left_rows_[left], right_rows_[right]);
  }

 private:
  /// Out of line, so that `compare` saves no registers.
  [[gnu::noinline, nodiscard]] int8_t by_null_keys(size_t left, size_t right) const {
    if (has_hidden_nulls_) return by_logical_nulls(left, right);
    return signs_.of_nulls(left_valid_[left], right_valid_[right]);
  }

  [[gnu::flatten]] void compare_columns(const uint32_t* left, const uint32_t* right, size_t count,
                                        int8_t* out) const override {
    Undecided pairs;
    if constexpr (!Rows::kHasValidity) {
      pairs.fill(count, [=, a = left_rows_, b = right_rows_](size_t i) {
        return Pair{true, a[left[i]], b[right[i]], i};
      });
      return values_->compare_many(pairs.left.data(), pairs.right.data(), count, out);
    }
    set_nulls_apart(left, right, count, out, pairs, [a = left_rows_, b = right_rows_](Pair pair) {
      return Pair{pair.is_wanted, a[pair.left], b[pair.right], pair.place};
    });
    pairs.finish(*values_, out);
    for (size_t i = 0; has_hidden_nulls_ && i < count; ++i) {
      if (!left_valid_[left[i]] || !right_valid_[right[i]])
        out[i] = by_logical_nulls(left[i], right[i]);
    }
  }

  bool has_hidden_nulls_ = has_hidden_nulls(left_) || has_hidden_nulls(right_);
  Rows left_rows_{left_};
  Rows right_rows_{right_};
  OrderPointer values_ = make_order(left_rows_.values(), right_rows_.values(), signs_);
};

/// An `Order` with the reader `Usual` if that suits both sides, or else with `Any`.
template <template <class> class Order, class Usual, class Any>
OrderPointer make_with_reader(const Array& left, const Array& right, Signs signs) {
  if (Usual::suits(left) && Usual::suits(right))
    return std::make_unique<Order<Usual>>(left, right, signs);
  return std::make_unique<Order<Any>>(left, right, signs);
}

}  // namespace

OrderPointer make_order(const Array& left, const Array& right, Signs signs) {
  const TypeId id = left.type().id();
  if (is_encoded(id) || is_encoded(right.type().id())) {
    if (OrderPointer strings = make_keyed_string_order({left, right, signs})) return strings;
    if (RunDecoder::suits(left))
      return make_with_reader<EncodedOrder, RunDecoder, Decoder>(left, right, signs);
    return make_with_reader<EncodedOrder, KeyDecoder, Decoder>(left, right, signs);
  }
  if (id == TypeId::kNull) return std::make_unique<NullOrder>(left, right, signs);
  if (id == TypeId::kStruct) return std::make_unique<StructOrder>(left, right, signs);
  if (is_list(id)) return make_with_reader<ListOrder, OffsetRanges, ListRanges>(left, right, signs);
  if (is_union(id)) return std::make_unique<UnionOrder>(left, right, signs);
  return make_flat_order({left, right, signs});
}

}  // namespace lanewise::detail
