#include "peers/differences.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <utility>

#include "lanewise/array/make.h"
#include "lanewise/array/make_nested.h"
#include "peers/arrow_cpp.h"
#include "peers/evaluate.h"
#include "support/must.h"
#include "support/types.h"
#include "support/value.h"

namespace lanewise::test {
namespace {

using enum TypeId;
using peers::Input;
using peers::Request;
using Names = std::initializer_list<std::string_view>;

constexpr std::string_view kArrowRs = "arrow-rs";
constexpr std::string_view kArrowCpp = "arrow-cpp";

template <class T>
Array of(std::initializer_list<std::optional<T>> values,
         DataType type = detail::default_type<T>()) {
  return must(make_array<T>(values, std::move(type)));
}

Array decimal(int64_t unscaled, int32_t scale) {
  return of<Int128>({unscaled}, DataType::decimal128(9, scale));
}

/// One row, with the first of `values`.
Array keyed(Array values) { return must(make_dictionary(of<uint8_t>({0}), std::move(values))); }

bool is_one_of(const Request& request, Names operations) {
  return std::ranges::count(operations, request.operation) > 0;
}

bool compares(const Request& request) {
  return is_one_of(request, {"eq", "neq", "lt", "lt_eq", "gt", "gt_eq", "between", "narrow_lt"});
}

bool sorts(const Request& request) {
  return is_one_of(request, {"sort", "sort_to_indices", "lexsort_to_indices", "rank"});
}

bool holds(const Value& value, bool (*test)(const Value&)) {
  return test(value) ||
         std::ranges::any_of(value.items, [&](const Value& item) { return holds(item, test); });
}

/// Whether any input has such a value, at any depth.
bool has_value(const Request& request, bool (*test)(const Value&)) {
  return std::ranges::any_of(request.inputs, [&](const Input& input) {
    return holds(Value::of_items(rows_of(input.array)), test);
  });
}

bool holds(const DataType& type, bool (*test)(const DataType&)) {
  return test(type) || std::ranges::any_of(type.fields(), [&](const Field& field) {
           return holds(field.type, test);
         });
}

/// Whether any input has such a type, at any depth.
bool has_type(const Request& request, bool (*test)(const DataType&)) {
  return std::ranges::any_of(request.inputs,
                             [&](const Input& input) { return holds(input.array.type(), test); });
}

bool is_nan(const Value& value) { return value.is_nan(); }
bool is_negative_nan(const Value& value) {
  return value.is_nan() && value.bits >> (8 * value.width - 1) != 0;
}

const DataType& first_type(const Request& request) { return request.inputs[0].array.type(); }

/// Whether a shift has a count that is negative, or moves into or past the sign bit.
bool shifts_far(const Request& request) {
  if (!request.operation.starts_with("shift")) return false;
  const TypeId id = first_type(request).id();
  const size_t digits = 8 * width_of(value_type_of(id)) - (id <= kInt64 ? 1 : 0);
  return std::ranges::any_of(rows_of(request.inputs[1].array),
                             [&](const Value& count) { return count.bits >= digits; });
}

bool has_two_scales(const Request& request) {
  const DataType& right = request.inputs[1].array.type();
  return is_decimal(first_type(request).id()) && is_decimal(right.id()) &&
         first_type(request).scale() != right.scale();
}

bool is_narrow_decimal(const DataType& type) {
  return type.id() == kDecimal32 || type.id() == kDecimal64;
}

bool is_not_plain(const DataType& type) {
  return type.layout() == Layout::kByteViews || type.id() == kFloat16 || type.id() >= kList ||
         !type.extension_name().empty() ||
         (type.id() >= kIntervalMonths && type.id() <= kIntervalMonthDayNano);
}

bool is_unsortable_struct(const DataType& type) {
  const auto has_bitmap = [](const Field& field) { return has_validity_buffer(field.type.id()); };
  return type.id() == kStruct &&
         (type.fields().empty() || !std::ranges::all_of(type.fields(), has_bitmap));
}

/// Whether the two are encoded alike at some depth, but with keys or run ends of other types.
bool mixes_positions(const DataType& left, const DataType& right) {
  if (left.id() != right.id() || left.fields().size() != right.fields().size()) return false;
  if (left.key_type() != right.key_type()) return true;
  if (left.id() == kRunEndEncoded && left.fields()[0].type != right.fields()[0].type) return true;
  return !std::ranges::equal(left.fields(), right.fields(), std::not_fn(mixes_positions),
                             &Field::type, &Field::type);
}

bool has_null_struct(const Array& array) {
  return (array.type().id() == kStruct && array.null_count() > 0) ||
         std::ranges::any_of(array.children(), has_null_struct);
}

bool has_null_in_dictionary(const Array& array) {
  return (array.type().id() == kDictionary && array.children()[0].null_count() > 0) ||
         std::ranges::any_of(array.children(), has_null_in_dictionary);
}

std::vector<Difference> of_arrow_rs() {
  return {
      {kArrowRs,
       "the comparator panics on two types of key, and refuses two types of run end",
       [](const Request& r) {
         const bool is_nested =
             first_type(r).id() >= kList && (compares(r) || r.operation.ends_with("distinct"));
         return (r.operation == "compare_pairs" || (is_nested && r.operation != "narrow_lt")) &&
                mixes_positions(first_type(r), r.inputs[1].array.type());
       },
       {"compare_pairs",
        {{keyed(of<int8_t>({1}))},
         {must(make_dictionary(of<int32_t>({0}), of<int8_t>({2})))},
         {of<uint32_t>({0})},
         {of<uint32_t>({0})}}},
       "[-1]",
       "error"},
      {kArrowRs,
       "an unsigned 0 cannot be negated",
       [](const Request& r) {
         return r.operation == "neg" && first_type(r).id() >= kUInt8 &&
                first_type(r).id() <= kUInt64;
       },
       {"neg", {{of<uint8_t>({0})}}},
       "[0]",
       "error"},
      {kArrowRs,
       "floats are always in total order",
       [](const Request& r) {
         return is_one_of(r, {"least", "greatest"}) && has_value(r, is_negative_nan);
       },
       {"least", {{of<float>({1})}, {of<float>({-NAN})}}},
       "[1]",
       "[-nan]"},
      {kArrowRs,
       "sorting runs of values that it cannot sort panics",
       [](const Request& r) {
         return sorts(r) && first_type(r).id() == kRunEndEncoded &&
                (first_type(r).fields()[1].type.id() >= kList ||
                 has_type(r, [](const DataType& type) { return type.id() == kNull; }));
       },
       {"sort",
        {{must(make_run_ends(of<int32_t>({1}), must(make_struct({{"a", of<int8_t>({1})}}))))}}},
       "[{a: 1}]",
       "error"},
  };
}

std::vector<Difference> of_arrow_cpp() {
  const DataType digit = DataType::decimal32(1, 0);
  return {
      {kArrowCpp,
       "NaN is equal to nothing",
       [](const Request& r) { return compares(r) && has_value(r, is_nan); },
       {"eq", {{of<float>({NAN})}, {of<float>({NAN})}}},
       "[true]",
       "[false]"},
      {kArrowCpp,
       "NaN sorts next to the nulls",
       [](const Request& r) { return sorts(r) && has_value(r, is_nan); },
       {"sort", {{of<float>({1, NAN, null})}}},
       "[null, 1, nan]",
       "[null, nan, 1]"},
      {kArrowCpp,
       "least and greatest skip NaN",
       [](const Request& r) { return is_one_of(r, {"least", "greatest"}) && has_value(r, is_nan); },
       {"greatest", {{of<float>({1})}, {of<float>({NAN})}}},
       "[nan]",
       "[1]"},
      {kArrowCpp,
       "a checked shift stops short of the sign bit",
       [](const Request& r) {
         return !r.operation.ends_with("wrapping") && shifts_far(r) && first_type(r).id() <= kInt64;
       },
       {"shift_right", {{of<int8_t>({-2})}, {of<int8_t>({7})}}},
       "[-1]",
       "error"},
      {kArrowCpp,
       "an unchecked shift by a count out of range does nothing",
       [](const Request& r) { return r.operation.ends_with("wrapping") && shifts_far(r); },
       {"shift_left_wrapping", {{of<uint8_t>({1})}, {of<uint8_t>({9})}}},
       "[2]",
       "[1]"},
      {kArrowCpp,
       "narrow decimals must fit their precision to be compared",
       [](const Request& r) {
         return compares(r) && std::ranges::any_of(r.inputs, [](const Input& input) {
                  return holds(input.array.type(), is_narrow_decimal) &&
                         !arrow_complaint(input.array).empty();
                });
       },
       {"eq", {{of<int32_t>({10}, digit)}, {of<int32_t>({10}, digit)}}},
       "[true]",
       "error"},
      {kArrowCpp,
       "is_null and is_valid see only the validity bitmap",
       [](const Request& r) {
         return is_one_of(r, {"is_null", "is_not_null"}) && first_type(r).id() >= kSparseUnion;
       },
       {"is_null", {{keyed(of<int8_t>({null}))}}},
       "[true]",
       "[false]"},
      {kArrowCpp,
       "runs of runs cannot be imported",
       [](const Request& r) {
         return has_type(r, [](const DataType& type) {
           return type.id() == kRunEndEncoded && type.fields()[1].type.id() == kRunEndEncoded;
         });
       },
       {"concat", {{must(make_nulls(runs_of(runs_of(kInt8)), 1))}}},
       "[null]",
       "error"},
      {kArrowCpp,
       "sorting a struct of no fields, or with a union or runs, crashes",
       [](const Request& r) { return sorts(r) && has_type(r, is_unsortable_struct); },
       {"sort", {{must(make_nulls(DataType::struct_({}), 2))}}},
       "[null, null]",
       std::nullopt},
      {kArrowCpp,
       "a top-k crashes if a later key is of a type that it cannot sort",
       [](const Request& r) {
         return sorts(r) && r.limit && r.inputs.size() > 1 && has_type(r, is_not_plain);
       },
       {"lexsort_to_indices",
        {{of<int8_t>({0, 0})}, {of<std::string_view>({"b", "a"}, kStringView)}},
        1},
       "[1]",
       std::nullopt},
      {kArrowCpp,
       "a null struct sorts as a struct of nulls",
       [](const Request& r) {
         return sorts(r) && std::ranges::any_of(r.inputs, has_null_struct, &Input::array);
       },
       {"sort", {{must(make_struct({{"a", of<int8_t>({null, null})}}, {true, false}))}}},
       "[null, {a: null}]",
       "[{a: null}, null]"},
      {kArrowCpp,
       "narrow decimals that break ties sort by their bytes",
       [](const Request& r) {
         return sorts(r) && (r.inputs.size() > 1 || first_type(r).id() == kStruct) &&
                has_type(r, is_narrow_decimal);
       },
       {"lexsort_to_indices",
        {{of<int8_t>({0, 0})}, {of<int32_t>({256, 1}, DataType::decimal32(3, 0))}}},
       "[1, 0]",
       "[0, 1]"},
      {kArrowCpp,
       "unchecked MIN / -1 is 0",
       [](const Request& r) {
         return r.operation == "div_wrapping" && first_type(r).id() <= kInt64 &&
                evaluate({"div", r.inputs}).has_value() != evaluate(r).has_value();
       },
       {"div_wrapping", {{of<int8_t>({-128})}, {of<int8_t>({-1})}}},
       "[-128]",
       "[0]"},
      {kArrowCpp,
       "if_else widens narrow decimals, and so checks their precision",
       [](const Request& r) {
         return is_one_of(r, {"if_else", "nullif"}) && has_type(r, is_narrow_decimal);
       },
       {"if_else", {{of<bool>({true})}, {of<int32_t>({10}, digit)}, {of<int32_t>({1}, digit)}}},
       "[10]",
       "error"},
      {kArrowCpp,
       "dictionaries with null values cannot be joined",
       [](const Request& r) {
         return r.operation == "concat" &&
                std::ranges::any_of(r.inputs, has_null_in_dictionary, &Input::array);
       },
       {"concat", {{keyed(of<int8_t>({1, null}))}, {keyed(of<int8_t>({2}))}}},
       "[1, 2]",
       "error"},
      {kArrowCpp,
       "joining dictionaries of float16 takes their bits for numbers",
       [](const Request& r) {
         return r.operation == "concat" && has_type(r, [](const DataType& type) {
                  return type.id() == kDictionary && type.fields()[0].type.id() == kFloat16;
                });
       },
       {"concat",
        {{keyed(of<Float16>({Float16::from(1)}))}, {keyed(of<Float16>({Float16::from(2)}))}}},
       "[1, 2]",
       "[15360, 16384]"},
      {kArrowCpp,
       "joining runs of dictionaries changes the type of the keys",
       [](const Request& r) {
         return r.operation == "concat" && has_type(r, [](const DataType& type) {
                  return type.id() == kRunEndEncoded && holds(type, [](const DataType& inner) {
                           return inner.id() == kDictionary;
                         });
                });
       },
       {"concat", {{must(make_run_ends(of<int16_t>({1}), keyed(of<int8_t>({7}))))}}},
       "run_end_encoded<int16, dictionary<uint8, int8>> [7]",
       "run_end_encoded<int16, dictionary<int8, int8>> [7]"},
      {kArrowCpp,
       "decimals of other scales are converted",
       [](const Request& r) { return compares(r) && has_two_scales(r); },
       {"lt", {{decimal(30, 1)}, {decimal(45, 2)}}},
       "error",
       "[false]"},
      {kArrowCpp,
       "times in other units are converted",
       [](const Request& r) {
         return compares(r) && first_type(r).unit() != r.inputs[1].array.type().unit() &&
                first_type(r).id() == r.inputs[1].array.type().id();
       },
       {"eq",
        {{of<int64_t>({9}, DataType::duration(TimeUnit::kSecond))},
         {of<int64_t>({9400}, DataType::duration(TimeUnit::kMillisecond))}}},
       "error",
       "[false]"},
  };
}

}  // namespace

const std::vector<Difference>& known_differences() {
  static const std::vector<Difference> all = [] {
    std::vector<Difference> both = of_arrow_rs();
    for (Difference& difference : of_arrow_cpp()) both.push_back(std::move(difference));
    return both;
  }();
  return all;
}

}  // namespace lanewise::test
