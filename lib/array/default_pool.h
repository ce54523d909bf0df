// The default pool, which `allocate.h` calls directly: a bitmap kernel on a batch takes less time
// than `malloc` and `free` do.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "lanewise/base/memory.h"

namespace lanewise::detail {

/// Freed blocks of one thread, in bins of four sizes to each power of two.
class BlockCache {
 public:
  /// Larger blocks take kernels so long that `malloc` does not show.
  static constexpr size_t kLargestBlock = 224 * 1024;

  /// Of at most `kLargestBlock` bytes. A float's exponent and first two bits are the bin, and cost
  /// less than `bit_width` does where that is microcode, as on AMD before Zen 4.
  static constexpr size_t bin_of(size_t bytes) {
    const auto lead = [](size_t size) {
      return std::bit_cast<uint32_t>(static_cast<float>(static_cast<int32_t>((size - 1) | 63))) >>
             21;
    };
    return size_t{lead(bytes)} - lead(1);
  }

  /// A freed block, or null if the bin is empty.
  [[nodiscard]] void* take(size_t index) {
    Bin& bin = bins_[index];
    void* block = bin.first;
    if (block != nullptr) {
      bin.first = load<void*>(block);
      ++bin.room;
    }
    return block;
  }

  /// Keeps `block`, or frees it if the bin is full.
  void give(size_t index, void* block) {
    Bin& bin = bins_[index];
    if (bin.room == 0) return free_block(block);
    --bin.room;
    store(block, 0, bin.first);
    bin.first = block;
  }

  /// From the cache, or else from `malloc`.
  [[nodiscard]] void* allocate(size_t bytes);
  void deallocate(void* block, size_t bytes);

  /// Frees the blocks and keeps no more, since other destructors may still free arrays.
  void close();

 private:
  /// A list, in which each block starts with the address of the next.
  struct Bin {
    void* first;
    /// Zero until the thread has arranged to close the cache, and again once it has closed it.
    size_t room;
  };
  static constexpr size_t kBlocksPerBin = 3;

  void open();
  static void free_block(void* block);

  std::array<Bin, 48> bins_{};
  bool opened_ = false;
};

/// Constant-initialised and trivially destructible, so that no access needs a guard.
extern constinit thread_local BlockCache block_cache;

}  // namespace lanewise::detail
