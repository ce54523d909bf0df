// Many threads on one array. These check their results, and give the thread sanitizer its races.
#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <utility>

#include "lanewise/compute/aggregate.h"
#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/closure.h"
#include "lanewise/compute/comparator.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/equality.h"
#include "lanewise/compute/sort.h"
#include "support/expect.h"
#include "support/generate.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

constexpr size_t kThreads = 4;
constexpr int64_t kRows = 300;

void in_parallel(const std::function<void(size_t thread)>& body) {
  std::barrier start(kThreads);
  std::vector<std::jthread> threads;
  for (size_t thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] {
      start.arrive_and_wait();
      body(thread);
    });
  }
}

Int32Array ones(MemoryPool* pool = nullptr) {
  return must(make_array<int32_t>(std::vector<int32_t>(kRows, 1), TypeId::kInt32, pool));
}

constexpr auto kTwice = [](int32_t x) { return 2 * x; };

TEST(Threads, ASharedArrayNeverChanges) {
  TestPool pool;
  const Int32Array shared = ones(&pool);
  in_parallel([&](size_t /*thread*/) {
    for (size_t round = 0; round < scaled(500); ++round) {
      EXPECT_TRUE(fails(unary_mut(shared.slice(round % kRows, kRows), kTwice), ErrorCode::kShared));
      EXPECT_EQ(must(sum(must(add(Int32Array(shared), 1, &pool)))), 2 * kRows);
      EXPECT_EQ(must(sum(shared)), kRows);
    }
  });
  EXPECT_TRUE(shared.is_reusable()) << "a count was lost";
}

// Each thread reads its copy and lets go. The one that finds itself last may write at once.
TEST(Threads, OnlyTheLastHolderWrites) {
  TestPool pool;
  for (size_t round = 0; round < scaled(200); ++round) {
    std::vector<Int32Array> copies(kThreads, ones(&pool));
    std::atomic<size_t> writers = 0;
    in_parallel([&](size_t thread) {
      Int32Array own = std::move(copies[thread]);
      EXPECT_EQ(must(sum(own)), kRows);
      auto result = unary_mut(std::move(own), kTwice);
      // One thread keeps trying, so that every round has a writer.
      while (!result && thread == 0) {
        EXPECT_EQ(must(sum(result.error().array)), kRows);
        std::this_thread::yield();
        result = unary_mut(std::move(result.error().array), kTwice);
      }
      if (!result) return;
      ++writers;
      EXPECT_EQ(must(sum(*result)), 2 * kRows);
    });
    ASSERT_EQ(writers, 1U);
  }
}

TEST(Threads, TheDefaultPoolTakesBackBlocksFromThreadsThatHaveEnded) {
  std::vector<Int32Array> arrays(kThreads, ones());
  const size_t rounds = scaled(40);
  for (size_t round = 0; round < rounds; ++round) {
    in_parallel([&](size_t thread) { arrays[thread] = must(add(arrays[thread], 1)); });
  }
  for (const Int32Array& array : arrays) {
    EXPECT_EQ(must(sum(array)), kRows * static_cast<int64_t>(rounds + 1));
  }
}

TEST(Threads, ShareNestedArraysAndComparators) {
  for (size_t seed = 0; seed < scaled(30); ++seed) {
    Random random(seed);
    const Array array = random_array(random, random_type(random), 50);
    const Comparator compare = must(make_comparator(array, array));
    const UInt32Array order = must(sort_to_indices(array));
    const BooleanArray less = must(lt(array.slice(0, 49), array.slice(1, 49)));
    in_parallel([&](size_t /*thread*/) {
      EXPECT_EQ(must(sort_to_indices(array)), order);
      EXPECT_EQ(must(lt(array.slice(0, 49), array.slice(1, 49))), less);
      std::vector<int8_t> steps(49);
      must(compare(order.values().first(49), order.values().last(49), steps));
      for (size_t i = 0; i < steps.size(); ++i) {
        EXPECT_TRUE(steps[i] <= 0 && compare(order.values()[i], order.values()[i + 1]) <= 0);
      }
    });
  }
}

TEST(Threads, TheTargetMayChangeWhileOthersWork) {
  const Target before = active_target();
  const Int32Array values = ones();
  in_parallel([&](size_t thread) {
    const std::vector<Target>& targets = run_options().targets;
    for (size_t round = 0; round < scaled(500); ++round) {
      if (thread == 0) must(set_target(targets[round % targets.size()]));
      EXPECT_EQ(must(sum(must(unary(values, kTwice)), must(eq(values, 1)))), 2 * kRows);
    }
  });
  must(set_target(before));
}

}  // namespace
}  // namespace lanewise::test
