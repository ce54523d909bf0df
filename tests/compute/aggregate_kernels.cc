// `sum`, `min` and `max`, on arrays and on spans.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "lanewise/array/make.h"
#include "lanewise/compute/aggregate.h"
#include "support/kernel.h"
#include "support/must.h"
#include "support/order.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

Case values_and_maybe_mask(Random& random, const Request& request) {
  Case inputs = one_column(random, request);
  if (random.one_in(2)) inputs.columns.push_back(draw_mask(random, request));
  if (!is_number(request.type.id()) || random.one_in(4)) return inputs;

  // Edge values would make nearly every sum overflow or NaN, and put the extreme in every lane.
  const size_t unused =
      std::max(64 - 8 * width_of(request.type.value_type()), random.between(1, 24));
  for (size_t row = 0; row < request.length; ++row) {
    Value& value = inputs.columns[0].rows[row];
    if (value.is_null() || (inputs.columns.size() > 1 && !inputs[1][row].is_true())) continue;
    const auto word = static_cast<int64_t>(random.next());
    if (value.kind == Value::Kind::kFloat) {
      value = Value::of_float(
          std::ldexp(static_cast<double>(word), -static_cast<int>(random.below(64))), value.width);
    } else {
      value.bits = value.kind == Value::Kind::kSigned ? static_cast<uint64_t>(word >> unused)
                                                      : static_cast<uint64_t>(word) >> unused;
    }
  }
  return inputs;
}

Rows selected(const Case& inputs) {
  Rows rows;
  for (size_t row = 0; row < inputs.length(); ++row) {
    const bool is_masked = inputs.columns.size() > 1 && !inputs[1][row].is_true();
    if (!is_masked && !inputs[0][row].is_null()) rows.push_back(inputs[0][row]);
  }
  return rows;
}

Answer total(const Case& inputs) {
  const ValueType type = inputs[0].type.value_type();
  const Rows rows = selected(inputs);
  if (is_float(type)) {
    double sum = 0;
    for (const Value& row : rows) sum += row.real();
    return {TypeId::kFloat64, {rows.empty() ? Value() : Value::of_float(sum, sizeof(double))}};
  }
  const DataType wide = type <= ValueType::kInt64 ? TypeId::kInt64 : TypeId::kUInt64;
  __int128_t sum = 0;
  for (const Value& row : rows) sum += row.integer();
  const Value wrapped = Value::of_bits(wide.value_type(), static_cast<uint64_t>(sum));
  if (wrapped.integer() != sum) return {wide, Rows(1), ErrorCode::kOverflow};
  return {wide, {rows.empty() ? Value() : wrapped}};
}

/// Whether adding in some other order can give `actual`.
bool is_within_rounding(const Case& inputs, const Value& actual, const Value& expected) {
  if (actual.kind != Value::Kind::kFloat || expected.is_null()) return false;
  double magnitude = 0;
  bool has_nan_or_infinity = false;
  for (const Value& row : selected(inputs)) {
    has_nan_or_infinity = has_nan_or_infinity || !std::isfinite(row.real());
    magnitude += std::isfinite(row.real()) ? std::fabs(row.real()) : 0;
  }
  // Whether a partial sum overflows depends on the order.
  if (std::isinf(magnitude)) return !has_nan_or_infinity || !std::isfinite(actual.real());
  if (has_nan_or_infinity) return any_nan(inputs, actual, expected);
  return std::fabs(actual.real() - expected.real()) <=
         magnitude * static_cast<double>(inputs.length()) * 0x1p-52;
}

/// `sign` is -1 for the least and 1 for the greatest.
Reference extreme(int sign) {
  return [sign](const Case& inputs) {
    Value best;
    for (const Value& row : selected(inputs)) {
      if (best.is_null() || order_of(row, best, {.floats = inputs[0].options.floats}) == sign) {
        best = row;
      }
    }
    return Answer{inputs[0].type, {best}};
  };
}

bool is_equivalent(const Case& inputs, const Value& actual, const Value& expected) {
  return order_of(actual, expected, {.floats = inputs[0].options.floats}) == 0;
}

Result<Array> row_of(const Result<Scalar>& scalar) {
  if (!scalar) return tl::unexpected(scalar.error());
  return scalar->array();
}

Result<Array> sum_of_array(ArrayCall& call) {
  return row_of(call.arrays.size() == 1 ? sum(call.arrays[0], call.pool)
                                        : sum(call.arrays[0], call.arrays[1], call.pool));
}

template <const auto& kKernel>
Result<Array> extreme_of_array(ArrayCall& call) {
  const FloatOrder floats = call.inputs[0].options.floats;
  return row_of(call.arrays.size() == 1
                    ? kKernel(call.arrays[0], floats, call.pool)
                    : kKernel(call.arrays[0], call.arrays[1], floats, call.pool));
}

/// Runs `aggregate(values, validity, mask)` on the call's values, whose type is one of `T`.
template <class... T, class Aggregate>
span::Status store_answer(detail::TypeList<T...> /*types*/, const SpanCall& call,
                          Aggregate aggregate) {
  const auto run = [&]<class Value>() -> span::Status {
    const auto answer =
        aggregate(std::span(static_cast<const Value*>(call.values(0).data), call.inputs.length()),
                  call.validity(0), call.views.size() > 1 ? call.mask(1) : span::BitSpan());
    if (!answer) return tl::unexpected(answer.error());
    if (*answer) std::memcpy(call.out, &**answer, sizeof(**answer));
    call.out_validity.set(0, answer->has_value());
    return {};
  };
  span::Status status;
  (void)((call.type() == kValueTypeOf<T> && (status = run.template operator()<T>(), true)) || ...);
  return status;
}

template <bool kGreatest>
span::Status extreme_of_span(SpanCall& call) {
  return store_answer(detail::ValueTypes(), call,
                      [&](auto values, span::BitSpan validity, span::BitSpan mask) {
                        const FloatOrder floats = call.inputs[0].options.floats;
                        return kGreatest ? span::max(values, validity, mask, floats)
                                         : span::min(values, validity, mask, floats);
                      });
}

span::Status sum_of_span(SpanCall& call) {
  return store_answer(detail::NumberTypes(), call,
                      [](auto... views) { return span::sum(views...); });
}

const Family kNumbers{.types = number_types(),
                      .draw = values_and_maybe_mask,
                      .writes_validity = true,
                      .accepts = is_within_rounding};
const Family kAnyType{.types = all_types(),
                      .draw = values_and_maybe_mask,
                      .nests = true,
                      .span_types = value_types(),
                      .writes_validity = true,
                      .accepts = is_equivalent};

const Registered kKernels(
    "Aggregate", 0xED9C'3BCB'9D7C'B6EF,
    {
        {"sum", kNumbers, total, sum_of_array, sum_of_span},
        {"min", kAnyType, extreme(-1), extreme_of_array<min>, extreme_of_span<false>},
        {"max", kAnyType, extreme(1), extreme_of_array<max>, extreme_of_span<true>},
    });

// The reference allows any order of additions, so these bits are what pins the order down.
TARGET_TEST(Aggregate, FloatSumsHaveTheSameBitsEverywhere) {
  Random random(1);
  std::vector<double> wide(9'000);
  for (double& value : wide) value = static_cast<double>(static_cast<int64_t>(random.next()));
  const std::vector<float> narrow(wide.begin(), wide.end());
  std::vector<uint8_t> mask(wide.size());
  for (uint8_t& byte : mask) byte = static_cast<uint8_t>(random.next());

  uint64_t digest = 0;
  for (size_t length = 1; length < wide.size() - 8; length += 1 + length / 4) {
    const size_t start = length % 8;
    const span::BitSpan some{mask.data(), start, length};
    for (const auto& total : {span::sum(std::span(wide).subspan(start, length)),
                              span::sum(std::span(wide).first(length), some),
                              span::sum(std::span(narrow).subspan(start, length), {}, some)}) {
      digest = Random(digest ^ std::bit_cast<uint64_t>(total.value().value_or(0))).next();
    }
  }
  EXPECT_EQ(digest, 0x6341'C0CB'853A'DE5CU);
}

template <class T>
void expect_one_sum_by_each_route() {
  Random random(2);
  std::vector<T> values(17'000);
  for (T& value : values) value = static_cast<T>(static_cast<int64_t>(random.next()));
  const PrimitiveArray<T> all = must(make_array<T>(values));
  for (const size_t length : {63, 64, 127, 8'192, 8'193, 17'000}) {
    const PrimitiveArray<T> typed = all.slice(0, length);
    const double masked = *must(sum(typed, BooleanArray(must(Bitmap::filled(length, true)))));
    EXPECT_EQ(must(sum(typed)), masked) << length;
    EXPECT_EQ(must(must(sum(Array(typed))).array().template as<double>())[0], masked) << length;
  }
}

TARGET_TEST(Aggregate, FloatSumsAreTheSameWithAMaskOfAllRows) {
  expect_one_sum_by_each_route<float>();
  expect_one_sum_by_each_route<double>();
}

}  // namespace
}  // namespace lanewise::test
