#include "span/arithmetic_blocks.h"

#include <cstring>

#include "lanewise/span/streaming.h"

namespace lanewise::detail {

namespace {

bool is_in_place(const ArithmeticCall& call) {
  return call.out == call.left.data || call.out == call.right.data;
}

span::Status run_cached(ArithmeticKernel kernel, const ArithmeticCall& call) {
  const size_t width = width_of(call.type);
  BlockSource<8> left(call.left, width);
  BlockSource<8> right(call.right, width);

  const size_t blocks = call.length / kBlockRows;
  if (blocks > 0) {
    const auto status =
        kernel({left.whole(0), right.whole(0), bytes_of(call.out), blocks, call.validity});
    if (!status) return status;
  }

  if (call.length % kBlockRows == 0) return {};

  const Edge edge(blocks * kBlockRows, call.length % kBlockRows, call.length);
  const size_t first = edge.start - edge.skipped;
  const auto run = [&](uint8_t* out, span::BitSpan validity) -> span::Status {
    const auto status = kernel({left.around(edge), right.around(edge), out, 1, validity});
    if (!status) return fault(status.error().code, first + status.error().row);
    return {};
  };
  if (!edge.is_padded && !is_in_place(call)) {
    return run(bytes_of(call.out) + first * width, call.validity.subspan(first, kBlockRows));
  }
  // The block's other rows count as null, so that they cannot fail.
  const uint64_t valid = read_mask(call.validity, edge.start, edge.count) << edge.skipped;
  alignas(64) BlockBuffer<8> out;
  if (const auto status = run(out.data(), {bytes_of(&valid), 0, kBlockRows}); !status)
    return status;
  std::memcpy(bytes_of(call.out) + edge.start * width, &out[edge.skipped * width],
              edge.count * width);
  return {};
}

/// A unary kernel has its input on both sides.
std::array<StreamedInput, 2> columns_read(const ArithmeticCall& call) {
  const size_t width = width_of(call.type);
  const bool reads_right = !call.right.is_scalar && call.right.data != call.left.data;
  return {{{call.left.data, call.left.is_scalar ? 0 : width},
           {call.right.data, reads_right ? width : 0}}};
}

bool should_stream(const ArithmeticCall& call) {
  const auto [left, right] = columns_read(call);
  const size_t row_bytes = width_of(call.type) + left.width + right.width;
  return detail::should_stream(call.out, call.length * row_bytes) && !is_in_place(call);
}

}  // namespace

span::Status run_arithmetic(ArithmeticKernel kernel, const ArithmeticCall& call) {
  if (!should_stream(call)) [[likely]] {
    return run_cached(kernel, call);
  }
  const size_t width = width_of(call.type);
  span::Status status;
  const auto [left, right] = columns_read(call);
  stream_rows(
      call.out, call.length, width, {left, right}, [&](size_t start, size_t count, void* buffer) {
        status = run_cached(
            kernel, {call.type, call.left.skip(start * width), call.right.skip(start * width),
                     buffer, count, call.validity.subspan(start, count)});
        if (!status) status.error().row += start;
        return status.has_value();
      });
  return status;
}

}  // namespace lanewise::detail
