#include "span/arithmetic_blocks.h"

#include <cstring>

#include "lanewise/span/streaming.h"

namespace lanewise::detail {

namespace {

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

  const size_t start = blocks * kBlockRows;
  const size_t count = call.length - start;
  if (count == 0) return {};
  // The padding counts as null, so that it cannot fail.
  const uint64_t valid = read_mask(call.validity, start, count);
  const span::BitSpan validity{bytes_of(&valid), 0, kBlockRows};
  alignas(64) BlockBuffer<8> out;
  const auto status =
      kernel({left.padded(start, count), right.padded(start, count), out.data(), 1, validity});
  if (!status) return fault(status.error().code, start + status.error().row);
  std::memcpy(bytes_of(call.out) + start * width, out.data(), count * width);
  return {};
}

bool should_stream(const ArithmeticCall& call) {
  const size_t columns = 1 + (call.left.is_scalar ? 0 : 1) +
                         (call.right.is_scalar || call.right.data == call.left.data ? 0 : 1);
  return detail::should_stream(call.out, columns * call.length * width_of(call.type)) &&
         call.out != call.left.data && call.out != call.right.data;
}

}  // namespace

span::Status run_arithmetic(ArithmeticKernel kernel, const ArithmeticCall& call) {
  if (!should_stream(call)) [[likely]] {
    return run_cached(kernel, call);
  }
  const size_t width = width_of(call.type);
  span::Status status;
  stream_rows(call.out, call.length, width, [&](size_t start, size_t count, void* buffer) {
    status = run_cached(
        kernel, {call.type, call.left.skip(start * width), call.right.skip(start * width), buffer,
                 count, call.validity.subspan(start, count)});
    if (!status) status.error().row += start;
    return status.has_value();
  });
  return status;
}

}  // namespace lanewise::detail
