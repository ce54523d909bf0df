// From the order of two values to the answer of a comparison.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lanewise/base/order.h"

namespace lanewise::detail {

/// Whether `op` holds for an answer of -1, 0 or 1, without a branch.
class Holds {
 public:
  // Bits for less, equal and greater, in the order of `CompareOp`.
  explicit Holds(CompareOp op)
      : answers_(
            std::array{0b010U, 0b101U, 0b001U, 0b011U, 0b100U, 0b110U}[static_cast<size_t>(op)]) {}
  bool operator()(int answer) const { return ((answers_ >> (answer + 1)) & 1) != 0; }

  /// The same for words of answers.
  [[nodiscard]] uint64_t where(uint64_t less, uint64_t greater) const {
    const auto all_if = [&](int answer) { return 0 - static_cast<uint64_t>((*this)(answer)); };
    return (less & all_if(-1)) | (~(less | greater) & all_if(0)) | (greater & all_if(1));
  }

 private:
  unsigned answers_;
};

constexpr bool is_equality(CompareOp op) { return op == CompareOp::kEq || op == CompareOp::kNeq; }

}  // namespace lanewise::detail
