// The default pool, which `Buffer` calls directly: a bitmap kernel on a batch takes less time than
// `malloc` and `free` do.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lanewise::detail {

/// Freed blocks of one thread, in four sizes to each power of two.
class BlockCache {
 public:
  /// Larger blocks take kernels so long that `malloc` does not show.
  static constexpr size_t kLargestBlock = 160 * 1024;

  [[nodiscard]] void* allocate(size_t bytes) {
    if (bytes > kLargestBlock) return allocate_large(bytes);
    Bin& bin = bins_[bin_of(bytes)];
    return bin.count > 0 ? bin.blocks[--bin.count] : allocate_small(bytes);
  }

  void deallocate(void* block, size_t bytes) {
    if (bytes <= kLargestBlock) {
      Bin& bin = bins_[bin_of(bytes)];
      if (bin.count < capacity_) {
        bin.blocks[bin.count++] = block;
        return;
      }
    }
    free_block(block);
  }

  /// Frees the blocks and keeps no more, since other destructors may still free arrays.
  void close();

 private:
  struct Bin {
    size_t count;
    std::array<void*, 3> blocks;
  };

  // Sizes up to 256 step by 64; those above, by a quarter of the power of two below them.
  static constexpr int step_bits(size_t bytes) {
    return static_cast<int>(std::bit_width((bytes - 1) | 256)) - 3;
  }
  static constexpr size_t bin_of(size_t bytes) {
    return 4 * static_cast<size_t>(step_bits(bytes) - 6) + ((bytes - 1) >> step_bits(bytes));
  }

  void* allocate_small(size_t bytes);
  static void* allocate_large(size_t bytes);
  static void free_block(void* block);

  std::array<Bin, 41> bins_{};
  /// Zero until the thread has arranged to close the cache, and again once it has closed it.
  size_t capacity_ = 0;
  bool opened_ = false;
};

/// Constant-initialised and trivially destructible, so that no access needs a guard.
extern constinit thread_local BlockCache block_cache;

}  // namespace lanewise::detail
