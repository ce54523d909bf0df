// Logic on boolean arrays and on bit spans.
#include <array>

#include "lanewise/compute/boolean.h"
#include "lanewise/span/boolean.h"
#include "support/kernel.h"
#include "support/must.h"

namespace lanewise::test {
namespace {

constexpr size_t kMostInputs = 11;
const DataType kBoolean = TypeId::kBoolean;

/// From `least` to `most` masks. On arrays, one of several may be a scalar.
Family masks(size_t least, size_t most) {
  const auto draw = [=](Random& random, const Request& request) {
    Case inputs;
    for (size_t count = random.between(least, random.one_in(4) ? most : std::min<size_t>(most, 4));
         count > 0; --count) {
      inputs.columns.push_back(draw_mask(random, request));
    }
    if (inputs.columns.size() > 1 && !request.for_spans) {
      Argument& column = inputs.columns[random.below(inputs.columns.size())];
      column = maybe_scalar(random, request, column);
    }
    return inputs;
  };
  return {.types = {kBoolean},
          .draw = draw,
          .donors = most == 1 ? std::vector<size_t>{0} : std::vector<size_t>{0, 1},
          .reused_layout = Layout::kBoolean,
          .most_allocations = 2};
}

Family kleene(size_t least, size_t most) {
  Family family = masks(least, most);
  family.in_place_bitmaps = 1;
  family.writes_validity = true;
  return family;
}

/// For the forms that take a span of arrays, which holds no scalar and moves nothing.
Family many_arrays() {
  const Draw draw = [draw = masks(1, kMostInputs).draw](Random& random, Request request) {
    request.for_spans = true;
    return draw(random, request);
  };
  return {.types = {kBoolean}, .draw = draw, .most_allocations = 2};
}

Family reduction() {
  const auto draw = [](Random& random, const Request& request) {
    // One odd row, so that stopping too early shows.
    Case inputs{{draw_mask(random, request)}};
    if (request.length == 0 || random.one_in(3)) return inputs;
    const bool usual = random.one_in(2);
    Rows& rows = inputs.columns[0].rows;
    for (Value& row : rows) {
      row = row.is_null() ? Value::null_over(Value::of_bool(!usual)) : Value::of_bool(usual);
    }
    rows[random.one_in(2) ? rows.size() - 1 : random.below(rows.size())] =
        Value::of_bool(random.one_in(2));
    return inputs;
  };
  return {.types = {kBoolean}, .draw = draw, .most_allocations = 0};
}

Reference logic(bool (*rule)(bool, bool)) {
  return each_valid_row([rule](const Row& row) {
    return Value::of_bool(rule(row[0].is_true(), row[row.size() - 1].is_true()));
  });
}

/// `decisive` is false for AND and true for OR.
Reference three_valued(bool decisive) {
  return each_row([decisive](const Row& row) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (!row[i].is_null() && row[i].is_true() == decisive) return Value::of_bool(decisive);
    }
    return row.has_null() ? Value() : Value::of_bool(!decisive);
  });
}

/// For bitmaps in which a null has become false.
Reference two_valued(bool decisive) {
  return each_row([decisive](const Row& row) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (row[i].is_true() == decisive) return Value::of_bool(decisive);
    }
    return Value::of_bool(!decisive);
  });
}

Reference counted(uint64_t (*rule)(size_t trues, size_t falses)) {
  return [rule](const Case& inputs) {
    std::array<size_t, 2> counts{};
    for (const Value& row : inputs[0].rows) counts[row.bits] += row.is_null() ? 0 : 1;
    return Answer{TypeId::kUInt64, {Value::of_unsigned(rule(counts[1], counts[0]))}};
  };
}

template <auto kKernel>
Result<Array> on_two_arrays(ArrayCall& call) {
  return kKernel(call[0], call[1], call.pool);
}

template <auto kKernel>
span::Status on_two_spans(SpanCall& call) {
  return kKernel(call.bits(0), call.bits(1), call.out_bits);
}

template <Result<BooleanArray> (*kKernel)(std::initializer_list<Operand>, MemoryPool*)>
Result<Array> on_operands(ArrayCall& call) {
  if (call.operands.size() == 1) return kKernel({call[0]}, call.pool);
  if (call.operands.size() == 2) return kKernel({call[0], call[1]}, call.pool);
  if (call.operands.size() == 3) return kKernel({call[0], call[1], call[2]}, call.pool);
  return kKernel({call[0], call[1], call[2], call[3]}, call.pool);
}

template <bool kDecisive>
span::Status on_bitmaps(SpanCall& call) {
  std::array<span::BitSpan, kMostInputs> bitmaps;
  for (size_t i = 0; i < call.views.size(); ++i) bitmaps[i] = call.mask(i);
  const std::span<const span::BitSpan> inputs(bitmaps.data(), call.views.size());
  return kDecisive ? span::any_of(inputs, call.out_bits) : span::all_of(inputs, call.out_bits);
}

template <bool kDecisive>
span::Status on_nullable_bits(SpanCall& call) {
  std::array<span::NullableBits, kMostInputs> bitmaps;
  for (size_t i = 0; i < call.views.size(); ++i) bitmaps[i] = {call.bits(i), call.validity(i)};
  const std::span<const span::NullableBits> inputs(bitmaps.data(), call.views.size());
  return kDecisive ? span::any_of(inputs, call.out_bits, call.out_validity)
                   : span::all_of(inputs, call.out_bits, call.out_validity);
}

/// `on_spans` takes the bits, with or without a validity.
template <auto kOnArrays, class OnSpans>
Kernel reducer(const char* name, uint64_t (*rule)(size_t trues, size_t falses), OnSpans on_spans) {
  return {name, reduction(), counted(rule),
          [](ArrayCall& call) {
            return make_array<uint64_t>({kOnArrays(must(call.arrays[0].as<bool>()))});
          },
          [on_spans](SpanCall& call) {
            const bool has_nulls = call.validity(0).data != nullptr;
            detail::store<uint64_t>(call.out, 0,
                                    has_nulls ? must(on_spans(call.bits(0), call.validity(0)))
                                              : on_spans(call.bits(0)));
            return span::Status();
          }};
}

const Family kOne = masks(1, 1);
const Family kTwo = masks(2, 2);
const Family kAnyType{.types = all_types(), .draw = one_column, .nests = true};

const Registered kKernels(
    "Boolean", 0x1B57'EB21'7127'436C,
    {
        {"and_", kTwo, logic([](bool a, bool b) { return a && b; }), on_two_arrays<and_>,
         on_two_spans<span::and_>},
        {"or_", kTwo, logic([](bool a, bool b) { return a || b; }), on_two_arrays<or_>,
         on_two_spans<span::or_>},
        {"xor_", kTwo, logic([](bool a, bool b) { return a != b; }), on_two_arrays<xor_>,
         on_two_spans<span::xor_>},
        {"and_not", kTwo, logic([](bool a, bool b) { return a && !b; }), on_two_arrays<and_not>,
         on_two_spans<span::and_not>},
        {"not_", kOne, logic([](bool a, bool) { return !a; }),
         [](ArrayCall& call) { return not_(call[0], call.pool); },
         [](SpanCall& call) { return span::not_(call.bits(0), call.out_bits); }},
        {"and_kleene", kleene(2, 2), three_valued(false), on_two_arrays<and_kleene>},
        {"or_kleene", kleene(2, 2), three_valued(true), on_two_arrays<or_kleene>},
        {"all_of", kleene(1, 4), three_valued(false), on_operands<all_of>},
        {"any_of", kleene(1, 4), three_valued(true), on_operands<any_of>},
        {"all_of_arrays", many_arrays(), three_valued(false),
         [](ArrayCall& call) { return all_of(call.arrays, call.pool); }},
        {"any_of_arrays", many_arrays(), three_valued(true),
         [](ArrayCall& call) { return any_of(call.arrays, call.pool); }},
        {"all_of_nullable_bits",
         kleene(1, kMostInputs),
         three_valued(false),
         {},
         on_nullable_bits<false>},
        {"any_of_nullable_bits",
         kleene(1, kMostInputs),
         three_valued(true),
         {},
         on_nullable_bits<true>},
        {"all_of_bitmaps", masks(1, kMostInputs), two_valued(false), {}, on_bitmaps<false>},
        {"any_of_bitmaps", masks(1, kMostInputs), two_valued(true), {}, on_bitmaps<true>},
        {"is_null", kAnyType,
         each_row([](const Row& row) { return Value::of_bool(row.has_null()); }, kBoolean),
         [](ArrayCall& call) { return is_null(call.arrays[0], call.pool); }},
        {"is_not_null", kAnyType,
         each_row([](const Row& row) { return Value::of_bool(!row.has_null()); }, kBoolean),
         [](ArrayCall& call) { return is_not_null(call.arrays[0], call.pool); }},
        reducer<true_count>(
            "true_count", [](size_t trues, size_t) -> uint64_t { return trues; },
            [](auto... bits) { return span::true_count(bits...); }),
        reducer<any>(
            "any", [](size_t trues, size_t) -> uint64_t { return trues > 0; },
            [](auto... bits) { return span::any(bits...); }),
        reducer<all>(
            "all", [](size_t, size_t falses) -> uint64_t { return falses == 0; },
            [](auto... bits) { return span::all(bits...); }),
    });

}  // namespace
}  // namespace lanewise::test
