// What the per-target arithmetic loops and their one driver agree on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanewise/span/arithmetic.h"
#include "span/blocks.h"

namespace lanewise::detail {

struct ArithmeticBlocks {
  BlockInput left;
  BlockInput right;
  uint8_t* out;
  size_t blocks;
  /// Not a copy, which would wait for the stores before it, streaming ones too.
  const span::BitSpan& validity;
};

using ArithmeticKernel = span::Status (*)(const ArithmeticBlocks&);

span::Status run_arithmetic(ArithmeticKernel kernel, const ArithmeticCall& call);

}  // namespace lanewise::detail

/// Defines `arithmetic<>` for a row of a table, as the per-target operation `Op`.
#define LANEWISE_EXPORT_ARITHMETIC(name, Op, Arity, domain)                                    \
  template <>                                                                                  \
  span::Status arithmetic<ArithmeticOp::k##Op>(const ArithmeticCall& call) {                   \
    return run_arithmetic(LANEWISE_DISPATCH(Op::kernel_for<Domain::domain>)(call.type), call); \
  }
