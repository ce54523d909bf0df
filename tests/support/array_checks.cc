// What every array kernel must get right.
#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/checks.h"
#include "support/generate.h"
#include "support/heap.h"
#include "support/inspect.h"
#include "support/must.h"
#include "support/pool.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

using Arrays = std::vector<Array>;
using Moved = std::optional<size_t>;

/// Past the largest chunk that a kernel works in.
constexpr size_t kMostRows = 17'000;

/// A case, its answer, and its columns as arrays.
struct Trial {
  const Kernel& kernel;
  Case inputs;
  Answer expected;
  Arrays arrays;
};

Arrays encode_all(Random& random, const Case& inputs, Encoding encoding) {
  Arrays arrays;
  for (const Argument& column : inputs.columns) {
    arrays.push_back(encode(random, column.type, column.rows, encoding));
    encoding.offset.reset();
  }
  return arrays;
}

Operand literal_of(const Argument& column) {
  const Value& value = column.rows[0];
  if (column.type.id() == TypeId::kBoolean) return value.is_true();
  if (value.kind == Value::Kind::kBytes) return value.bytes;
  if (value.kind == Value::Kind::kFloat) return value.real();
  if (value.kind == Value::Kind::kSigned) return static_cast<int64_t>(value.bits);
  return value.bits;
}

/// The column that every call of `kernel` moves in, if there is one.
Moved always_moved(const Kernel& kernel) {
  return kernel.family.in_place == InPlace::kIfMovedIn ? Moved() : kernel.family.donors[0];
}

/// What someone else keeps of an array that is moved in.
enum class Held : uint8_t { kNothing, kValidity, kAll };

Array hold(const Array& array, Held held) {
  if (held == Held::kAll) return array;
  return BooleanArray(held == Held::kValidity ? array.validity() : Bitmap());
}

/// One call, in which the `moved` column is the sole owner of a copy of its buffers.
class Attempt {
 public:
  Attempt(const Trial& trial, Moved moved)
      : trial_(trial), call_{trial.inputs, &pool, trial.arrays} {
    for (const Array& input : trial.arrays) before_.push_back(snapshot(input));
    if (moved) unshare(*moved);
    call_.scalars.reserve(call_.arrays.size());
    for (size_t i = 0; i < call_.arrays.size(); ++i) {
      if (trial.inputs[i].form == Form::kLiteral) {
        call_.operands.push_back(literal_of(trial.inputs[i]));
      } else if (trial.inputs[i].form == Form::kScalar) {
        call_.operands.emplace_back(call_.scalars.emplace_back(must(Scalar::at(array(i), 0))));
      } else {
        call_.operands.push_back(i == moved ? Operand(std::move(array(i))) : Operand(array(i)));
      }
    }
  }

  Array& array(size_t index) { return call_.arrays[index]; }

  /// Makes a column the sole owner of a copy of its buffers. Otherwise the trial holds them too.
  void unshare(size_t index) { array(index) = deep_copy(array(index), &input_pool); }

  Answer run() {
    const size_t before = heap_allocations();
    result = trial_.kernel.on_arrays(call_);
    heap_calls = heap_allocations() - before;
    if (!result) return {{}, {}, result.error().code, result.error().row};
    return {result->type(), rows_of(*result)};
  }

  [[nodiscard]] std::string judge(const Answer& actual) const {
    const std::string complaint = verdict(trial_.kernel, trial_.inputs, actual, trial_.expected);
    return complaint.empty() || result ? complaint : complaint + ": " + result.error().message;
  }

  /// Whether the inputs are, byte for byte, as they were encoded.
  [[nodiscard]] bool inputs_are_intact() const {
    return std::ranges::equal(call_.arrays, before_, {}, snapshot);
  }

  // The pools come first, to outlive whatever holds their memory.
  TestPool pool;
  TestPool input_pool;
  Result<Array> result;
  size_t heap_calls = 0;

 private:
  const Trial& trial_;
  ArrayCall call_;
  std::vector<std::string> before_;
};

/// Runs `check` on `count` seeded cases, up to the first that fails. A third of them lie in
/// read-only memory that ends at a protected page, and a sixth in memory that starts at one.
void for_each_trial(const Kernel& kernel, size_t count, size_t most_rows,
                    const std::function<void(const Trial&)>& check) {
  for (size_t index = 0; index < count && !testing::Test::HasFailure(); ++index) {
    Random random = random_for(kernel, index);
    Trial trial{kernel, draw_case(kernel, index, random, most_rows), {}, {}};
    trial.expected = kernel.reference(trial.inputs);
    Encoding encoding;
    if (index % 3 != 0) encoding.offset = index % 64;
    if (random.one_in(2)) {
      encoding.guard = random.one_in(3) ? Placement::kPageStart : Placement::kPageEnd;
    }
    try {
      trial.arrays = encode_all(random, trial.inputs, encoding);
      check(trial);
    } catch (const std::runtime_error& error) {
      ADD_FAILURE() << error.what();
    }
    if (testing::Test::HasFailure()) {
      ADD_FAILURE() << "in case " << index << ":" << to_string(trial.inputs);
    }
  }
}

size_t count_cases(const Family& family, size_t for_each_type, size_t least) {
  return scaled(std::max(least, family.types.size() * for_each_type));
}

void expect_right_on_each_target(const Trial& trial) {
  const Family& family = trial.kernel.family;
  const Moved moved = always_moved(trial.kernel);
  std::optional<uint64_t> first_digest;
  for_each_target([&] {
    Attempt attempt(trial, moved);
    const Answer actual = attempt.run();
    ASSERT_EQ(attempt.judge(actual), "");
    if (family.accepts != nullptr) {
      const uint64_t digest = digest_of(actual);
      ASSERT_EQ(digest, first_digest.value_or(digest)) << "targets disagree";
      first_digest = digest;
    }
    ASSERT_LE(attempt.pool.allocations(), family.most_allocations.value_or(SIZE_MAX));
    if (!attempt.result) return;
    require_well_formed(*attempt.result);
    if (!moved && family.most_allocations != 0U) {
      ASSERT_LE(count_new_buffers(*attempt.result, trial.arrays), attempt.pool.live_blocks())
          << "a buffer is from another pool";
    }
  });
}

/// Whether the promises about work in place apply: they are for fixed-width columns.
bool must_reuse(const Trial& trial, size_t donor) {
  if (trial.expected.error || trial.expected.rows.empty() ||
      trial.inputs[donor].type.layout() != trial.kernel.family.reused_layout) {
    return false;
  }
  return std::ranges::all_of(trial.inputs.columns, [](const Argument& column) {
    const Layout layout = column.type.layout();
    return (layout == Layout::kPrimitive || layout == Layout::kBoolean) &&
           (column.form == Form::kColumn || !column.rows[0].is_null());
  });
}

void expect_sole_owner_is_reused(const Trial& trial, size_t donor) {
  Attempt attempt(trial, donor);
  const bool reuses = must_reuse(trial, donor);
  const void* address = reuses ? address_of(attempt.array(donor)) : nullptr;
  ASSERT_EQ(attempt.judge(attempt.run()), "") << "with column " << donor << " moved in";
  if (attempt.result) {
    ASSERT_EQ(attempt.array(donor).length(), 0U) << "a moved-in array must be left empty";
  }
  if (!reuses) return;
  const bool has_nulls = std::ranges::any_of(trial.arrays, &Array::has_validity);
  ASSERT_EQ(address_of(*attempt.result), address) << "column " << donor << " was not reused";
  ASSERT_LE(attempt.pool.allocations(), has_nulls ? trial.kernel.family.in_place_bitmaps : 0);
  ASSERT_EQ(attempt.heap_calls, 0U);
}

void expect_no_reuse_without_a_move(const Trial& trial, size_t donor) {
  Attempt attempt(trial, std::nullopt);
  attempt.unshare(donor);
  ASSERT_EQ(attempt.judge(attempt.run()), "") << "with column " << donor << " not shared";
  ASSERT_TRUE(attempt.inputs_are_intact()) << "column " << donor << " changed without a move";
}

void expect_other_holder_sees_no_change(const Trial& trial, size_t donor, Held held) {
  Attempt attempt(trial, donor);
  const Array holder = hold(attempt.array(donor), held);
  const std::string before = snapshot(holder);
  const Answer actual = attempt.run();
  ASSERT_TRUE(snapshot(holder) == before) << "a shared buffer of column " << donor << " changed";
  if (held == Held::kAll && trial.kernel.family.in_place == InPlace::kOnly && holder.length() > 0) {
    ASSERT_EQ(actual.error, ErrorCode::kShared);
    ASSERT_TRUE(attempt.inputs_are_intact());
  } else {
    ASSERT_EQ(attempt.judge(actual), "") << "with column " << donor << " shared";
  }
}

/// Returns how many allocations it made fail.
size_t fail_each_allocation(const Trial& trial, Moved moved, Held held) {
  for (size_t granted = 0;; ++granted) {
    Attempt attempt(trial, moved);
    const Array holder = moved ? hold(attempt.array(*moved), held) : Array();
    attempt.pool.fail_after(granted);
    const Answer actual = attempt.run();
    if (!attempt.pool.has_refused()) return granted;
    EXPECT_EQ(actual.error, ErrorCode::kOutOfMemory) << "after " << granted << " allocations";
    EXPECT_EQ(attempt.pool.live_blocks(), 0U) << "after " << granted << " allocations";
    EXPECT_TRUE(attempt.inputs_are_intact())
        << "after " << granted << " allocations, " << (moved ? "" : "not ") << "moved in";
    if (testing::Test::HasFailure()) return granted;
  }
}

}  // namespace

void check_arrays(const Kernel& kernel) {
  for_each_trial(kernel, count_cases(kernel.family, 6, 128), kMostRows,
                 expect_right_on_each_target);
}

void expect_agreement(const Kernel& kernel, const Case& inputs) {
  Random random(inputs.length());
  SCOPED_TRACE(kernel.name + to_string(inputs));
  expect_right_on_each_target(
      {kernel, inputs, kernel.reference(inputs), encode_all(random, inputs, {})});
}

Answer run_on_arrays(const Kernel& kernel, const Case& inputs, Random& random) {
  const Trial trial{kernel, inputs, {}, encode_all(random, inputs, {})};
  return Attempt(trial, always_moved(kernel)).run();
}

void check_reuse(const Kernel& kernel) {
  for_each_trial(kernel, count_cases(kernel.family, 3, 60), 2'500, [](const Trial& trial) {
    for (const size_t donor : trial.kernel.family.donors) {
      if (donor >= trial.arrays.size() || trial.inputs[donor].form != Form::kColumn) continue;
      for_each_target([&] { expect_sole_owner_is_reused(trial, donor); });
      if (!always_moved(trial.kernel)) expect_no_reuse_without_a_move(trial, donor);
      expect_other_holder_sees_no_change(trial, donor, Held::kAll);
      expect_other_holder_sees_no_change(trial, donor, Held::kValidity);
    }
  });
}

void check_out_of_memory(const Kernel& kernel) {
  size_t refusals = 0;
  for_each_trial(kernel, count_cases(kernel.family, 2, 60), 600, [&](const Trial& trial) {
    if (!always_moved(kernel)) {
      refusals += fail_each_allocation(trial, std::nullopt, Held::kNothing);
    }
    for (const size_t donor : kernel.family.donors) {
      if (donor >= trial.arrays.size() || trial.inputs[donor].form != Form::kColumn) continue;
      for (const Held held : {Held::kNothing, Held::kValidity, Held::kAll}) {
        refusals += fail_each_allocation(trial, donor, held);
      }
    }
  });
  if (!is_scaled_down()) {
    EXPECT_GT(refusals, 0U) << "the kernel never used its pool";
  }
}

void check_unequal_lengths(const Kernel& kernel) {
  for_each_trial(kernel, count_cases(kernel.family, 1, 20), 100, [&](const Trial& equal) {
    const size_t length = equal.inputs.length();
    if (length < 2 ||
        std::ranges::count(equal.inputs.columns, Form::kColumn, &Argument::form) < 2) {
      return;
    }
    for (size_t shorter = 0; shorter < equal.arrays.size(); ++shorter) {
      if (equal.inputs[shorter].form != Form::kColumn) continue;
      Trial trial = equal;
      trial.arrays[shorter] = trial.arrays[shorter].slice(0, length - 1);
      Attempt attempt(trial, kernel.family.donors.empty() ? Moved() : kernel.family.donors[0]);
      ASSERT_EQ(attempt.run().error, ErrorCode::kLengthMismatch)
          << "column " << shorter << " is shorter";
      const std::string& message = attempt.result.error().message;
      ASSERT_TRUE(message.contains(std::to_string(length))) << message;
      ASSERT_TRUE(message.contains(std::to_string(length - 1))) << message;
      ASSERT_TRUE(attempt.inputs_are_intact());
    }
  });
}

}  // namespace lanewise::test
