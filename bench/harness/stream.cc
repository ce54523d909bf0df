#include "harness/stream.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "harness/die.h"
#include "harness/stream_loop.h"

namespace lanewise::bench {
namespace {

/// The bytes in use of each buffer, by its address.
using Regions = std::map<const uint8_t*, size_t>;

void add_regions(const Array& array, Regions& regions) {
  const size_t bitmap_bytes = span::bytes_for(array.length());
  if (array.has_validity()) regions[array.validity().buffer().data()] = bitmap_bytes;
  for (size_t i = 0; i < array.buffer_count(); ++i) {
    size_t bytes = array.buffer(i).size();
    if (array.type().layout() == Layout::kBoolean) bytes = bitmap_bytes;
    if (array.type().layout() == Layout::kPrimitive) {
      bytes = array.length() * width_of(array.type().value_type());
    }
    regions[array.buffer(i).data()] = bytes;
  }
  for (const Array& child : array.children()) add_regions(child, regions);
}

size_t bytes_only_in(const Regions& these, const Regions& others) {
  size_t total = 0;
  for (const auto& [address, bytes] : these) total += others.contains(address) ? 0 : bytes;
  return total;
}

/// From the pool that Lanewise's arrays come from, and written once so that its pages exist.
Buffer allocate_lines(size_t lines) {
  Buffer buffer = must(Buffer::allocate(lines * kLineBytes));
  std::fill_n(buffer.mutable_data(), buffer.size(), 1);
  return buffer;
}

class Stream {
 public:
  Stream(Traffic traffic, size_t variants)
      : in_(allocate_lines(variants * (traffic.read / kLineBytes))),
        out_(allocate_lines(traffic.written / kLineBytes)),
        plan_{in_.data(), out_.mutable_data(), traffic.read / kLineBytes,
              traffic.written / kLineBytes, traffic.in_place},
        variants_(variants) {
    for (bool* option : {&plan_.non_temporal, &plan_.split_reads}) {
      const auto without = best_time();
      *option = true;
      *option = best_time() < without;
    }
  }

  void operator()(int64_t times) {
    if (variants_ == 1) return run_stream(plan_, times);
    for (int64_t i = 0; i < times; ++i) {
      next_ = next_ + 1 == variants_ ? 0 : next_ + 1;
      plan_.in = in_.data() + next_ * plan_.in_lines * kLineBytes;
      run_stream(plan_, 1);
    }
  }

 private:
  std::chrono::nanoseconds best_time() {
    constexpr size_t kTrialLines = 1 << 14;
    constexpr int kTrials = 5;
    const auto times =
        static_cast<int64_t>(1 + kTrialLines / (1 + plan_.in_lines + plan_.out_lines));
    auto best = std::chrono::nanoseconds::max();
    for (int trial = 0; trial < kTrials; ++trial) {
      const auto start = std::chrono::steady_clock::now();
      (*this)(times);
      best = std::min<std::chrono::nanoseconds>(best, std::chrono::steady_clock::now() - start);
    }
    return best;
  }

  Buffer in_;
  Buffer out_;
  StreamPlan plan_;
  size_t variants_;
  size_t next_ = 0;
};

}  // namespace

Traffic traffic_of(const Inputs& inputs, const Array& result, bool in_place) {
  Regions read;
  for (size_t i = in_place ? 1 : 0; i < inputs.size(); ++i) {
    if (!inputs[i].is_scalar) add_regions(inputs[i].array, read);
  }
  Regions written;
  add_regions(result, written);
  return {bytes_only_in(read, written), bytes_only_in(written, read), in_place};
}

std::function<void(int64_t)> make_stream(Traffic traffic, size_t variants) {
  return Stream(traffic, variants);
}

}  // namespace lanewise::bench
