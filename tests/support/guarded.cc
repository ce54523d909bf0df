#include "support/guarded.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <new>

namespace lanewise::test {
namespace {

constexpr uint8_t kMarker = 0xC5;
/// Four of the widest vectors.
constexpr ptrdiff_t kMarginBytes = 256;

void protect(std::span<uint8_t> pages, int access) {
  if (mprotect(pages.data(), pages.size(), access) != 0) throw std::bad_alloc();
}

/// Keeps mappings for reuse, since making one is slow, above all in an emulator.
class Mappings {
 public:
  std::span<uint8_t> take(size_t bytes) {
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    bytes = std::bit_ceil(std::max(bytes, page));
    const std::lock_guard lock(mutex_);
    if (auto idle = idle_.extract(bytes)) return {idle.mapped(), bytes};
    void* memory = mmap(nullptr, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    const std::span<uint8_t> pages(static_cast<uint8_t*>(memory) + page, bytes);
    protect(pages, PROT_READ | PROT_WRITE);
    return pages;
  }

  void give_back(std::span<uint8_t> pages) {
    const std::lock_guard lock(mutex_);
    idle_.emplace(pages.size(), pages.data());
  }

 private:
  std::mutex mutex_;
  std::multimap<size_t, uint8_t*> idle_;
};

Mappings& mappings() {
  static Mappings instance;
  return instance;
}

}  // namespace

Guarded::Guarded(std::span<const uint8_t> contents, Placement placement)
    : pages_(mappings().take(contents.size() + 2)), data_(pages_.data()), size_(contents.size()) {
  if (placement != Placement::kPageStart) data_ += pages_.size() - size_;
  if (placement == Placement::kOdd) data_ -= 1 + size_ % 2;
  std::ranges::copy(contents, data_);
  std::ranges::fill(margin_before(), kMarker);
  std::ranges::fill(margin_after(), kMarker);
}

Guarded::~Guarded() {
  if (is_read_only_) protect(pages_, PROT_READ | PROT_WRITE);
  mappings().give_back(pages_);
}

bool Guarded::margins_are_intact() const {
  const auto is_marker = [](uint8_t byte) { return byte == kMarker; };
  return std::ranges::all_of(margin_before(), is_marker) &&
         std::ranges::all_of(margin_after(), is_marker);
}

void Guarded::make_read_only() {
  protect(pages_, PROT_READ);
  is_read_only_ = true;
}

std::span<uint8_t> Guarded::margin_before() const {
  return {data_ - std::min(kMarginBytes, data_ - pages_.data()), data_};
}

std::span<uint8_t> Guarded::margin_after() const {
  uint8_t* end = data_ + size_;
  return {end, end + std::min(kMarginBytes, pages_.data() + pages_.size() - end)};
}

}  // namespace lanewise::test
