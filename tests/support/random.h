// Random numbers that are the same with every compiler and standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace lanewise::test {

/// SplitMix64. Draw once per statement or braced element: compilers differ in the order in which
/// they evaluate arguments and operands, and the committed digests would show it.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t word = state_ += 0x9E3779B97F4A7C15;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
  }

  size_t below(size_t bound) { return static_cast<size_t>((__uint128_t{next()} * bound) >> 64); }
  /// Both ends included.
  size_t between(size_t low, size_t high) { return low + below(high - low + 1); }
  bool one_in(size_t count) { return below(count) == 0; }
  bool percent(size_t chance) { return below(100) < chance; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class Range>
  const auto& pick(const Range& choices) {
    return choices[below(std::size(choices))];
  }

 private:
  uint64_t state_;
};

}  // namespace lanewise::test
