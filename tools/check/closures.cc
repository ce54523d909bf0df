// Plain lambdas as a caller writes them. tools/check/vectors reads the loops that they become.
#include <cstdint>
#include <span>

#include "lanewise/span/bitwise.h"
#include "lanewise/span/closure.h"

namespace span = lanewise::span;

span::Status unary(std::span<float> out, std::span<const float> in) {
  return span::map([](float x) { return x * x; }, out, in);
}

span::Status in_place(std::span<float> values, std::span<const int32_t> other) {
  return span::map_in_place([](float x, int32_t y) { return x + static_cast<float>(y); }, values,
                            other);
}

span::Status capturing(std::span<double> out, std::span<const double> price,
                       std::span<const double> discount, double tax) {
  return span::map([tax](double p, double d) { return p * (1 - d) * tax + 1; }, out, price,
                   discount);
}

span::Status predicate(span::MutableBitSpan out, std::span<const int32_t> left,
                       std::span<const int32_t> right) {
  return span::map([](int32_t x, int32_t y) { return x < y; }, out, left, right);
}

span::Status words(span::MutableBitSpan bits, span::BitSpan other) {
  return span::bitwise_in_place([](uint64_t l, uint64_t r) { return l & ~r; }, bits, other);
}
