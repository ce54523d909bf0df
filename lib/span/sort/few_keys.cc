// Columns often have few distinct values. Their ranks fit an item, and take one pass to sort.
#include <algorithm>
#include <array>
#include <numeric>

#include "span/sort/passes.h"

namespace lanewise::detail {
namespace {

/// Numbers keys from 1, in the order that they come.
class KeyNumbers {
 public:
  static constexpr size_t kMostKeys = 1024;

  explicit KeyNumbers(size_t most) : most_(std::min(most, kMostKeys)) {}

  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] uint64_t key(size_t number) const { return keys_[number]; }

  /// Returns 0 if there is no room for a new key, or if keys collide as chance would not have them.
  size_t number_of(uint64_t key) {
    constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    constexpr size_t kMostProbes = 16;
    const size_t home = ((key ^ key >> 32) * kGoldenRatio) >> (64 - kSlotBits);
    for (size_t probe = 0; probe < kMostProbes; ++probe) {
      uint16_t& number = slots_[(home + probe) % slots_.size()];
      if (number != 0 && keys_[number] == key) [[likely]] {
        return number;
      }
      if (number != 0) continue;
      if (count_ == most_) break;
      keys_[++count_] = key;
      return number = static_cast<uint16_t>(count_);
    }
    return 0;
  }

 private:
  /// So many that few keys collide, since each look at one that does is a misprediction.
  static constexpr int kSlotBits = 13;

  std::array<uint16_t, size_t{1} << kSlotBits> slots_{};
  std::array<uint64_t, kMostKeys + 1> keys_;
  size_t most_;
  size_t count_ = 0;
};

}  // namespace

size_t rank_few_keys(std::span<uint64_t> keys) {
  // With more keys than this allows, sorting them takes too much of what it saves.
  constexpr size_t kRowsPerKey = 32;
  KeyNumbers numbers(keys.size() / kRowsPerKey);
  for (size_t i = 0; i < keys.size(); ++i) {
    const size_t number = numbers.number_of(keys[i]);
    if (number == 0) {
      for (uint64_t& key : keys.first(i)) key = numbers.key(key);
      return 0;
    }
    keys[i] = number;
  }
  std::array<uint16_t, KeyNumbers::kMostKeys> in_order;
  const std::span order = std::span(in_order).first(numbers.count());
  std::iota(order.begin(), order.end(), uint16_t{1});
  std::ranges::sort(order, {}, [&](uint16_t number) { return numbers.key(number); });
  std::array<uint16_t, KeyNumbers::kMostKeys + 1> ranks;
  for (size_t rank = 0; rank < order.size(); ++rank)
    ranks[order[rank]] = static_cast<uint16_t>(rank);
  for (uint64_t& key : keys) key = ranks[key];
  return order.size();
}

}  // namespace lanewise::detail
