#include <algorithm>
#include <cmath>
#include <limits>

#include "lanewise/base/value_type.h"

namespace lanewise {
namespace {

constexpr unsigned kSign = 0x8000;
constexpr unsigned kInfinity = 0x7C00;
constexpr unsigned kQuietNan = 0x7E00;
constexpr int kFractionBits = 10;
constexpr int kLeastExponent = -14;
constexpr double kRoundsToInfinity = 65520;

}  // namespace

// Rounds once, from the double: going through float would round twice.
Float16 Float16::from(double value) {
  const double size = std::fabs(value);
  unsigned magnitude = std::isnan(value) ? kQuietNan : kInfinity;
  if (size < kRoundsToInfinity) {
    const int exponent = size == 0 ? kLeastExponent : std::max(std::ilogb(size), kLeastExponent);
    // The significand's leading one carries into the exponent field, as does rounding up.
    magnitude = (static_cast<unsigned>(exponent - kLeastExponent) << kFractionBits) +
                static_cast<unsigned>(std::rint(std::ldexp(size, kFractionBits - exponent)));
  }
  return {static_cast<uint16_t>(magnitude | (std::signbit(value) ? kSign : 0))};
}

float Float16::to_float() const {
  const unsigned magnitude = bits & ~kSign;
  float size = magnitude == kInfinity ? std::numeric_limits<float>::infinity()
                                      : std::numeric_limits<float>::quiet_NaN();
  if (magnitude < kInfinity) {
    const unsigned steps = std::max(magnitude >> kFractionBits, 1U) - 1;
    size = std::ldexp(static_cast<float>(magnitude - (steps << kFractionBits)),
                      static_cast<int>(steps) + kLeastExponent - kFractionBits);
  }
  return (bits & kSign) != 0 ? -size : size;
}

}  // namespace lanewise
