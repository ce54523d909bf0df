// Arithmetic on arrays and on spans, against exact arithmetic on 128-bit integers and on doubles.
// A float32 result that is rounded from a double is still correctly rounded for these operations.
// The suite has no digest, so a rule on doubles may use only what IEEE 754 defines to the last bit.
#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "lanewise/compute/arithmetic.h"
#include "support/generate.h"
#include "support/kernel.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

using Wide = __int128_t;
using Exact = tl::expected<Wide, ErrorCode>;

/// An operation with one input ignores `b`. One without `real` takes only integers.
struct Rule {
  Exact (*integer)(Wide a, Wide b, int width);
  double (*real)(double a, double b) = nullptr;
};

Exact unless(bool fails, ErrorCode code, Wide result) {
  return fails ? Exact(tl::unexpect, code) : result;
}
Wide product(Wide a, Wide b) {
  return static_cast<Wide>(static_cast<__uint128_t>(a) * static_cast<__uint128_t>(b));
}
bool is_before(double a, double b) { return std::isnan(b) || a < b || (a == b && std::signbit(a)); }

Exact shifted(Wide count, int width, Wide result) {
  return unless(count < 0 || count >= width, ErrorCode::kShiftOutOfRange, result);
}

/// What happens to an exact result that does not fit.
enum Excess : uint8_t { kFails, kWraps };

RowRule row_rule(Rule rule, Excess excess) {
  return [rule, excess](const Row& row) -> Cell {
    const ValueType type = row.inputs[0].type.value_type();
    const Value& a = row[0];
    const Value& b = row[row.size() - 1];
    if (is_float(type)) return Value::of_float(rule.real(a.real(), b.real()), a.width);
    const Exact exact =
        rule.integer(a.integer(), b.integer(), static_cast<int>(8 * width_of(type)));
    if (!exact) return tl::unexpected(exact.error());
    Value wrapped = Value::of_bits(type, static_cast<uint64_t>(*exact));
    if (excess == kFails && wrapped.integer() != *exact) {
      return tl::unexpected(ErrorCode::kOverflow);
    }
    return wrapped;
  };
}

/// Random rows nearly always fail somewhere. This leaves most cases without a failure, and the
/// others with a first one anywhere, by hiding failing rows under nulls or by drawing them again.
void defuse(Random& random, const RowRule& rule, Case& inputs) {
  const size_t length = inputs.length();
  const size_t end = random.one_in(4) ? random.below(length) : length;
  const bool hides = random.one_in(2);
  for (size_t index = 0; index < end; ++index) {
    const Row row{inputs, index};
    for (size_t attempt = 0; !row.has_null() && !rule(row); ++attempt) {
      Argument* column = &inputs.columns[random.below(row.size())];
      if (column->form != Form::kColumn) {
        column = &inputs.columns[column == inputs.columns.data() ? 1 : 0];
      }
      Value& value = column->rows[index];
      if (hides || attempt == 8) {
        value = Value::null_over(value);
      } else {
        value = Value::of_bits(column->type.value_type(),
                               attempt < 4 ? random.next() >> random.below(64) : random.below(2));
      }
    }
  }
}

Family family_of(Rule rule, Excess excess, size_t arity) {
  const auto draw = [rule = row_rule(rule, excess), arity](Random& random, const Request& request) {
    Case inputs = one_column(random, request);
    if (arity == 2) {
      inputs.columns.push_back(maybe_scalar(random, request, draw_column(random, request)));
      if (random.one_in(3)) std::swap(inputs.columns[0], inputs.columns[1]);
    }
    if (is_integer(request.type.id())) defuse(random, rule, inputs);
    return inputs;
  };
  return {.types = rule.real != nullptr ? number_types() : integer_types(),
          .draw = draw,
          .donors = arity == 2 ? std::vector<size_t>{0, 1} : std::vector<size_t>{0},
          .most_allocations = 2,
          .accepts = any_nan};
}

template <detail::ArithmeticOp kOp>
span::Status on_spans(SpanCall& call) {
  return detail::arithmetic<kOp>({call.type(), call.values(0), call.values(call.views.size() - 1),
                                  call.out, call.out_length, call.joint_validity});
}

/// The span kernel of the same name comes from the same row of a table, so it is tested too.
template <detail::ArithmeticOp kOp, detail::Domain kDomain>
Kernel kernel(const char* name, detail::BinaryKernel<kOp, kDomain> on_arrays, Excess excess,
              Rule rule) {
  return {name, family_of(rule, excess, 2), each_valid_row(row_rule(rule, excess)),
          [on_arrays](ArrayCall& call) { return on_arrays(call[0], call[1], call.pool); },
          on_spans<kOp>};
}

template <detail::ArithmeticOp kOp, detail::Domain kDomain>
Kernel kernel(const char* name, detail::UnaryKernel<kOp, kDomain> on_arrays, Excess excess,
              Rule rule) {
  return {name, family_of(rule, excess, 1), each_valid_row(row_rule(rule, excess)),
          [on_arrays](ArrayCall& call) { return on_arrays(call[0], call.pool); }, on_spans<kOp>};
}

// clang-format off
// The rules that a checked kernel shares with its wrapping form.
const Rule kAdd{[](Wide a, Wide b, int) -> Exact { return a + b; }, [](double a, double b) { return a + b; }};
const Rule kSub{[](Wide a, Wide b, int) -> Exact { return a - b; }, [](double a, double b) { return a - b; }};
const Rule kMul{[](Wide a, Wide b, int) -> Exact { return product(a, b); }, [](double a, double b) { return a * b; }};
const Rule kNeg{[](Wide a, Wide, int) -> Exact { return -a; }, [](double a, double) { return -a; }};
const Rule kAbs{[](Wide a, Wide, int) -> Exact { return a < 0 ? -a : a; }, [](double a, double) { return std::fabs(a); }};
const Rule kDiv{[](Wide a, Wide b, int) { return unless(b == 0, ErrorCode::kDivisionByZero, b == 0 ? 0 : a / b); },
                [](double a, double b) { return a / b; }};
const Rule kRem{[](Wide a, Wide b, int) { return unless(b == 0, ErrorCode::kDivisionByZero, b == 0 ? 0 : a % b); },
                [](double a, double b) { return std::fmod(a, b); }};

const std::vector<Kernel> kKernels{
    kernel("add", add, kFails, kAdd),
    kernel("add_wrapping", add_wrapping, kWraps, kAdd),
    kernel("sub", sub, kFails, kSub),
    kernel("sub_wrapping", sub_wrapping, kWraps, kSub),
    kernel("mul", mul, kFails, kMul),
    kernel("mul_wrapping", mul_wrapping, kWraps, kMul),
    kernel("div", div, kFails, kDiv),
    kernel("div_wrapping", div_wrapping, kWraps, kDiv),
    kernel("rem", rem, kFails, kRem),
    kernel("rem_wrapping", rem_wrapping, kWraps, kRem),
    kernel("neg", neg, kFails, kNeg),
    kernel("neg_wrapping", neg_wrapping, kWraps, kNeg),
    kernel("abs", abs, kFails, kAbs),
    kernel("abs_wrapping", abs_wrapping, kWraps, kAbs),
    kernel("least", least, kFails, {[](Wide a, Wide b, int) -> Exact { return a < b ? a : b; },
                                    [](double a, double b) { return is_before(a, b) ? a : b; }}),
    kernel("greatest", greatest, kFails, {[](Wide a, Wide b, int) -> Exact { return a < b ? b : a; },
                                          [](double a, double b) { return is_before(a, b) ? b : a; }}),
    kernel("shift_left", shift_left, kWraps, {[](Wide a, Wide b, int width) { return shifted(b, width, a << (b & 63)); }}),
    kernel("shift_right", shift_right, kWraps, {[](Wide a, Wide b, int width) { return shifted(b, width, a >> (b & 63)); }}),
    kernel("shift_left_wrapping", shift_left_wrapping, kWraps, {[](Wide a, Wide b, int width) -> Exact { return a << (b & (width - 1)); }}),
    kernel("shift_right_wrapping", shift_right_wrapping, kWraps, {[](Wide a, Wide b, int width) -> Exact { return a >> (b & (width - 1)); }}),
    kernel("bit_and", bit_and, kWraps, {[](Wide a, Wide b, int) -> Exact { return a & b; }}),
    kernel("bit_or", bit_or, kWraps, {[](Wide a, Wide b, int) -> Exact { return a | b; }}),
    kernel("bit_xor", bit_xor, kWraps, {[](Wide a, Wide b, int) -> Exact { return a ^ b; }}),
    kernel("bit_not", bit_not, kWraps, {[](Wide a, Wide, int) -> Exact { return ~a; }}),
};
// clang-format on
const Registered kRegistered("Arithmetic", kNoDigest, kKernels);

const Kernel& kernel_named(std::string_view name) {
  const auto found = std::ranges::find(kKernels, name, &Kernel::name);
  if (found == kKernels.end()) throw std::runtime_error(std::string(name) + " has no reference");
  return *found;
}

void expect_reference(const std::string& name, detail::Domain domain) {
  EXPECT_EQ(kernel_named(name).family.types,
            domain == detail::Domain::kNumbers ? number_types() : integer_types())
      << name;
}

TEST(Arithmetic, EachKernelHasAReferenceForAllItsTypes) {
#define LANEWISE_KERNEL(name, Op, Arity, domain) expect_reference(#name, detail::Domain::domain);
#include "lanewise/span/tables/all.inc"
#undef LANEWISE_KERNEL
}

// Division multiplies by a reciprocal, whose error shows only next to the divisor's multiples.
TEST(Arithmetic, DividesExactlyAroundMultiples) {
  for (const char* name : {"div_wrapping", "rem"}) {
    const Kernel& kernel = kernel_named(name);
    for (size_t seed = 0; seed < scaled(1'200) && !HasFailure(); ++seed) {
      Random random(seed);
      const DataType& type = random.pick(integer_types());
      const Value divisor = random_value(random, type);
      if (divisor.bits == 0) continue;
      Rows dividends;
      for (size_t i = 0; i < 24; ++i) {
        const Wide multiple =
            random_value(random, type).integer() / divisor.integer() * divisor.integer();
        for (const int nudge : {-1, 0, 1}) {
          dividends.push_back(
              Value::of_bits(type.value_type(), static_cast<uint64_t>(multiple + nudge)));
        }
      }
      expect_agreement(kernel, {{{type, dividends}, {type, {divisor}, Form::kScalar}}});
      expect_agreement(kernel, {{{type, dividends}, {type, Rows(dividends.size(), divisor)}}});
    }
  }
}

template <class T>
void expect_exact_at_the_ends(uint64_t bits) {
  const auto divisor = static_cast<T>(bits);
  if (divisor == 0 || std::cmp_equal(divisor, -1)) return;
  std::vector<T> dividends{0, divisor};
  for (const T end : {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()}) {
    const auto multiple = static_cast<T>(end / divisor * divisor);
    dividends.insert(dividends.end(),
                     {end, multiple, static_cast<T>(multiple + (end > 0 ? -1 : 1))});
  }
  std::vector<T> quotients(dividends.size());
  ASSERT_TRUE(span::div(std::span(dividends), divisor, std::span(quotients)));
  for (size_t i = 0; i < dividends.size(); ++i) {
    ASSERT_EQ(quotients[i], dividends[i] / divisor) << +dividends[i] << " / " << +divisor;
  }
}

// A reciprocal errs most at the ends of a type, where adding its increment also saturates.
TEST(Arithmetic, DividesTheExtremesByAScalar) {
  const auto check = []<class... T>(uint64_t bits) { (expect_exact_at_the_ends<T>(bits), ...); };
  for_each_target([&] {
    for (uint64_t byte = 0; byte < 256 && !HasFailure(); ++byte) {
      for (const int shift : {0, 8, 24, 56}) {
        for (const uint64_t bits : {byte << shift, (byte << shift) + 1, ~(byte << shift)}) {
          check
              .operator()<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t>(
                  bits);
        }
      }
    }
  });
}

}  // namespace
}  // namespace lanewise::test
