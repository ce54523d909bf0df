// The span kernels that have no array form. The others are registered with theirs, in `compute/`.
#include <utility>

#include "lanewise/span/boolean.h"
#include "lanewise/span/convert.h"
#include "lanewise/span/indices.h"
#include "support/generate.h"
#include "support/kernel.h"

namespace lanewise::test {
namespace {

using enum TypeId;

/// Its type is boolean only so that the fixtures sweep as far as they do for bitmaps.
Case bytes(Random& random, const Request& request) {
  Rows rows = random_mask(random, request.length, 0);
  for (Value& row : rows) row.bits *= random.pick({1, 2, 0x80, 0xFF});
  return {{{kUInt8, std::move(rows)}}};
}

Case bits(Random& random, const Request& request) {
  return {.columns = {{kBoolean, random_mask(random, request.length, 0)}},
          .limit = random.below(2)};
}

/// In range up to some row, except under nulls.
Case indices(Random& random, const Request& request) {
  Case inputs = one_column(random, request);
  const auto bound = random.pick<size_t>(
      {0, 1, 100, 128, 256, 40'000, size_t{1} << 31, size_t{1} << 32, SIZE_MAX});
  const size_t end = random.one_in(2) ? random.below(request.length) : request.length;
  for (size_t row = 0; row < end; ++row) {
    Value& index = inputs.columns[0].rows[row];
    if (!index.is_null() && (index.integer() < 0 || index.bits >= bound)) index.bits = 0;
  }
  inputs.limit = bound;
  return inputs;
}

Cell is_set(const Row& row) { return Value::of_bool(row[0].is_true()); }

Cell in_range(const Row& row) {
  if (row[0].integer() < 0 || row[0].bits >= *row.inputs.limit) {
    return tl::unexpected(ErrorCode::kIndexOutOfRange);
  }
  return Value();
}

const Family kBits{.types = {kBoolean}, .draw = bits};

const Registered kKernels(
    "Convert", 0xB3FD'616E'7431'54D7,
    {
        {"copy_bits",
         {.types = {kBoolean}, .draw = bits, .donors = {0}},
         each_row(is_set),
         {},
         [](SpanCall& call) { return span::copy_bits(call.bits(0), call.out_bits); }},
        {"fill_bits",
         kBits,
         each_row([](const Row& row) { return Value::of_unsigned(*row.inputs.limit); }),
         {},
         [](SpanCall& call) {
           span::fill_bits(call.out_bits, call.inputs.limit == 1U);
           return span::Status();
         }},
        {"bytes_to_bits",
         {.types = {kBoolean}, .draw = bytes},
         each_row(is_set, kBoolean),
         {},
         [](SpanCall& call) { return span::bytes_to_bits(call.as<uint8_t>(0), call.out_bits); }},
        {"bits_to_bytes",
         kBits,
         each_row(is_set, kUInt8),
         {},
         [](SpanCall& call) { return span::bits_to_bytes(call.bits(0), call.out_as<uint8_t>()); }},
        {"check_indices",
         {.types = integer_types(), .draw = indices},
         each_valid_row(in_range),
         {},
         [](SpanCall& call) {
           return detail::check_indices(call.type(), call.values(0).data, call.inputs.length(),
                                        *call.inputs.limit, call.validity(0));
         }},
    });

}  // namespace
}  // namespace lanewise::test
