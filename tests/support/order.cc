#include "support/order.h"

namespace lanewise::test {
namespace {

template <class T>
int sign(const T& left, const T& right) {
  return left < right ? -1 : (right < left ? 1 : 0);
}

int order_of_floats(const Value& left, const Value& right, FloatOrder floats) {
  if (floats == FloatOrder::kSql) {
    if (left.is_nan() || right.is_nan()) return sign(left.is_nan(), right.is_nan());
    return sign(left.real(), right.real());
  }
  const auto is_negative = [](const Value& value) {
    return value.bits >> (8 * value.width - 1) != 0;
  };
  if (is_negative(left) != is_negative(right)) return is_negative(left) ? -1 : 1;
  return is_negative(left) ? sign(right.bits, left.bits) : sign(left.bits, right.bits);
}

int ascending(const Value& left, const Value& right, bool null_is_least, FloatOrder floats) {
  if (left.is_null() || right.is_null()) {
    return sign(left.is_null(), right.is_null()) * (null_is_least ? -1 : 1);
  }
  if (left.kind == Value::Kind::kFloat) return order_of_floats(left, right, floats);
  if (left.kind == Value::Kind::kBytes) return sign(left.bytes.compare(right.bytes), 0);
  if (left.kind != Value::Kind::kSequence) return sign(left.integer(), right.integer());
  for (size_t i = 0; i < left.items.size() && i < right.items.size(); ++i) {
    const int order = ascending(left.items[i], right.items[i], null_is_least, floats);
    if (order != 0) return order;
  }
  return sign(left.items.size(), right.items.size());
}

}  // namespace

int order_of(const Value& left, const Value& right, SortOptions options) {
  // Descending reverses everything, so nulls that must end up first then start out greatest.
  bool null_is_least = options.nulls_first != options.descending;
  if (!left.is_null() && !right.is_null() && options.nested_nulls != NestedNulls::kFollow) {
    null_is_least = options.nested_nulls == NestedNulls::kLeast;
  }
  return ascending(left, right, null_is_least, options.floats) * (options.descending ? -1 : 1);
}

bool satisfies(int order, CompareOp op) {
  using enum CompareOp;
  if (order < 0) return op == kNeq || op == kLt || op == kLtEq;
  if (order > 0) return op == kNeq || op == kGt || op == kGtEq;
  return op == kEq || op == kLtEq || op == kGtEq;
}

SortOptions random_options(Random& random) {
  return {random.one_in(2), random.one_in(2), static_cast<NestedNulls>(random.below(3)),
          static_cast<FloatOrder>(random.below(2))};
}

std::string to_string(SortOptions options) {
  constexpr const char* kNested[] = {"kFollow", "kGreatest", "kLeast"};
  return std::string(options.descending ? "descending" : "ascending") +
         (options.nulls_first ? ", nulls first, " : ", nulls last, ") +
         kNested[static_cast<size_t>(options.nested_nulls)] +
         (options.floats == FloatOrder::kSql ? ", kSql" : ", kTotal");
}

}  // namespace lanewise::test
