#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

using enum TypeId;
using F64 = Float64Array;

template <class T>
Case less_than_middle(const std::string& name) {
  using A = PrimitiveArray<T>;
  const Column values = numbers(DataType::of<T>());
  return {.name = name,
          .inputs = {values, scalar(values)},
          .peer = "lt",
          .lanewise = call<A, T>(lt),
          .erased = call<Array, Scalar>(lt),
          .span = call_span<bool, A, T>([](auto& out, auto& a, T b) {
            return span::compare(a.values(), CompareOp::kLt, b, out.values);
          }),
          .streams = true};
}

/// TPC-H Q6's predicate, with dates in days and discounts in hundredths.
Case q6_mask() {
  const auto with_arrays = [](auto& date, auto& first, auto& last, auto& discount, auto& low,
                              auto& high, auto& quantity, auto& bound) {
    Result<BooleanArray> mask = between(date, first, last);
    if (mask) mask = narrow(*std::move(mask), discount, low, high);
    if (mask) mask = narrow(*std::move(mask), quantity, CompareOp::kLt, bound);
    return mask;
  };
  const auto with_spans = [](auto& out, auto& date, auto first, auto last, auto& discount, auto low,
                             auto high, auto& quantity, auto bound) {
    (void)span::between(date.values(), first, last, out.values);
    (void)span::narrow(out.values, discount.values(), low, high);
    return span::narrow(out.values, quantity.values(), CompareOp::kLt, bound);
  };
  return {
      .name = "compare/q6_mask",
      .inputs = {numbers(kInt32, 8036, 10561), scalar(kInt32, 8766), scalar(kInt32, 9130),
                 numbers(kFloat64, 0, 10), scalar(kFloat64, 5), scalar(kFloat64, 7),
                 numbers(kFloat64, 1, 50), scalar(kFloat64, 25)},
      .peer = "q6_mask",
      .lanewise = call<Int32Array, int32_t, int32_t, F64, double, double, F64, double>(with_arrays),
      .erased = call<Array, Scalar, Scalar, Array, Scalar, Scalar, Array, Scalar>(with_arrays),
      .span = call_span<bool, Int32Array, int32_t, int32_t, F64, double, double, F64, double>(
          with_spans),
      .streams = true};
}

Case search(const std::string& name, const Column& words) {
  return {.name = name,
          .inputs = {with_matches(words), scalar(words)},
          .peer = "eq",
          .lanewise = call<BytesArray, std::string_view>(eq),
          .erased = call<Array, Scalar>(eq),
          .branchy = true};
}

Case half_equal_rows(const std::string& name, const Column& values) {
  return {.name = name,
          .inputs = {values, half_equal(values)},
          .peer = "eq",
          .lanewise = call<Array, Array>(eq),
          .branchy = true};
}

void add_headlines(Suite& suite) {
  suite.headline(less_than_middle<int8_t>("compare/lt_i8_scalar"));
  suite.headline(less_than_middle<int32_t>("compare/lt_i32_scalar"));
  suite.headline(less_than_middle<int64_t>("compare/lt_i64_scalar"));
  suite.headline(less_than_middle<double>("compare/lt_f64_scalar"));
  suite.headline(q6_mask());
  suite.headline(search("compare/eq_utf8_scalar", strings()));
  suite.headline(search("compare/eq_view_scalar", strings(kStringView)));
  suite.headline(
      half_equal_rows("compare/eq_struct", nullable(structs({numbers(kInt32), numbers(kInt64)}))));
  suite.headline(half_equal_rows("compare/eq_list", lists(numbers(kInt32), 8)));
}

void add_sweep(Suite& suite, const NamedColumn& type) {
  const Column& values = type.column;
  const auto add = [&](const std::string& op, const char* shape, std::vector<Source> inputs,
                       Bind bind) {
    suite.sweep({.name = "compare/" + op + "_" + type.name + shape,
                 .inputs = std::move(inputs),
                 .peer = op,
                 .lanewise = std::move(bind),
                 .streams = type.is_flat,
                 .branchy = !type.is_flat});
  };
  const std::vector<Source> pair = {nullable(values), half_equal(nullable(values))};
  add("eq", "", pair, call<Array, Array>(eq));
  add("lt", "", pair, call<Array, Array>(lt));
  add("eq", "_scalar", {with_matches(values), scalar(values)}, call<Array, Scalar>(eq));
  add("lt", "_scalar", {values, scalar(values)}, call<Array, Scalar>(lt));

  // The rest reduce to those two.
  if (type.name != "i32" && type.name != "f64" && type.name != "utf8") return;
  add("neq", "", pair, call<Array, Array>(neq));
  add("lt_eq", "", pair, call<Array, Array>(lt_eq));
  add("gt", "", pair, call<Array, Array>(gt));
  add("gt_eq", "", pair, call<Array, Array>(gt_eq));
  add("distinct", "", pair, call<Array, Array>(LANEWISE_LIFT(distinct)));
  add("not_distinct", "", pair, call<Array, Array>(LANEWISE_LIFT(not_distinct)));
  add("lt", "_sliced", {sliced(nullable(values), 3), sliced(nullable(values), 5)},
      call<Array, Array>(lt));
}

void add_range_sweep(Suite& suite, const NumberType& type) {
  const Column values = nullable(numbers(type.id, 0, 99));
  suite.sweep({.name = "compare/between_" + type.name,
               .inputs = {values, scalar(type.id, 25), scalar(type.id, 74)},
               .peer = "between",
               .lanewise = call<Array, Scalar, Scalar>(LANEWISE_LIFT(between)),
               .streams = true});
  suite.sweep({.name = "compare/narrow_" + type.name,
               .inputs = {booleans(), values, scalar(type.id, 50)},
               .peer = "narrow_lt",
               .lanewise = call<Array, Array, Scalar>([](auto& mask, auto& left, auto& right) {
                 return narrow(mask, left, CompareOp::kLt, right);
               }),
               .streams = true});
}

}  // namespace

void add_compare_cases(Suite& suite) {
  add_headlines(suite);
  for (const NamedColumn& type : every_type()) add_sweep(suite, type);
  for (const NumberType& type : number_types()) add_range_sweep(suite, type);
}

}  // namespace lanewise::bench
