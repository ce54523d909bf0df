#include "support/kernel.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "support/checks.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

uint64_t mixed(uint64_t hash, uint64_t word) { return Random(hash ^ word).next(); }

uint64_t mixed(uint64_t hash, const std::string& text) {
  for (const char c : text) hash = mixed(hash, static_cast<uint8_t>(c));
  return hash;
}

uint64_t mixed(uint64_t hash, const Value& value) {
  hash = mixed(hash, static_cast<uint64_t>(value.kind));
  if (value.is_null()) return hash;
  hash = mixed(mixed(hash, value.is_nan() ? 1 : value.bits), value.bytes);
  for (const Value& item : value.items) hash = mixed(hash, item);
  return mixed(hash, value.items.size());
}

std::string describe_error(const Answer& answer) {
  if (!answer.error) return "a result";
  return std::string(describe(*answer.error)) +
         (answer.error_row ? " at row " + std::to_string(*answer.error_row) : "");
}

/// Checks fixed cases against the references, and hashes the results. The cases are the same at
/// every scale, so they are few enough for an emulator.
uint64_t digest_of(const std::vector<Kernel>& kernels) {
  uint64_t hash = 0;
  for (const Kernel& kernel : kernels) {
    const Types& types = kernel.family.types;
    for (size_t index = 0; index < std::clamp<size_t>(types.size(), 4, 10); ++index) {
      Random random = random_for(kernel, index);
      const DataType& type = types.size() <= 10 ? types[index % types.size()] : random.pick(types);
      const Case inputs =
          kernel.family.draw(random, {type, random.between(100, 300), !kernel.on_arrays});
      const Answer actual =
          (kernel.on_arrays ? run_on_arrays : run_on_spans)(kernel, inputs, random);
      EXPECT_EQ(verdict(kernel, inputs, actual, kernel.reference(inputs)), "")
          << kernel.name << to_string(inputs);
      hash = digest_of(actual, hash);
    }
  }
  return hash;
}

void check_fixed_cases(const std::vector<Kernel>& kernels, std::optional<uint64_t> digest) {
  for (const Kernel& kernel : kernels) {
    const auto accepts = kernel.family.accepts;
    EXPECT_TRUE(digest || accepts == nullptr || accepts == any_nan)
        << kernel.name << " may differ from its reference, so its suite needs a digest";
  }
  for_each_target([&] {
    const uint64_t actual = digest_of(kernels);
    EXPECT_EQ(actual, digest.value_or(actual))
        << (testing::Message() << "the digest is 0x" << std::hex << std::uppercase << actual);
  });
}

class Check : public testing::Test {
 public:
  explicit Check(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

void add_test(const std::string& suite, const std::string& name,
              const std::function<void()>& body) {
  testing::RegisterTest((suite + "Kernels").c_str(), name.c_str(), nullptr, nullptr, __FILE__,
                        __LINE__, [body] { return new Check(body); });
}

bool takes_several_columns(const Kernel& kernel) {
  for (size_t index = 0; index < 16; ++index) {
    Random random = random_for(kernel, index);
    const Case inputs = kernel.family.draw(random, {kernel.family.types[0], 0});
    if (std::ranges::count(inputs.columns, Form::kColumn, &Argument::form) > 1) return true;
  }
  return false;
}

}  // namespace

Registered::Registered(const std::string& suite, std::optional<uint64_t> digest,
                       std::vector<Kernel> kernels) {
  const auto shared = std::make_shared<const std::vector<Kernel>>(std::move(kernels));
  for (const Kernel& kernel : *shared) {
    const auto add = [&](const char* name, void (*check)(const Kernel&)) {
      add_test(suite, kernel.name + "/" + name, [shared, &kernel, check] { check(kernel); });
    };
    const Family& family = kernel.family;
    if (kernel.on_spans) add("Spans", check_spans);
    if (!kernel.on_arrays) continue;
    add("Arrays", check_arrays);
    if (!family.donors.empty()) add("Reuse", check_reuse);
    if (family.most_allocations != 0U) add("OutOfMemory", check_out_of_memory);
    if (family.equal_lengths && takes_several_columns(kernel)) {
      add("UnequalLengths", check_unequal_lengths);
    }
  }
  add_test(suite, digest ? "Digest" : "FixedCases",
           [shared, digest] { check_fixed_cases(*shared, digest); });
}

bool any_nan(const Case& /*inputs*/, const Value& actual, const Value& expected) {
  return actual.is_nan() && expected.is_nan();
}

Random random_for(const Kernel& kernel, size_t index) {
  return Random(mixed(mixed(0, kernel.name), index));
}

size_t random_length(Random& random, size_t most) {
  const auto step = random.pick<size_t>(
      {0, 0, 0, 0, 0, 64, 64, 128, 256, 256, 512, 1024, 2048, 4096, 8192, 16384});
  if (step > 0 && step + 2 <= most && random.one_in(1 + step / 1024)) {
    return step - 2 + random.below(random.one_in(2) ? 5 : std::min(step / 2, most - step));
  }
  return std::min(most, random.below(random.pick({4, 70, 70, 300})));
}

Case draw_case(const Kernel& kernel, size_t index, Random& random, size_t most_rows) {
  const Family& family = kernel.family;
  DataType type = family.types[(family.nests ? index / 2 : index) % family.types.size()];
  // A run that is scaled down would never reach the end of the list.
  if (is_scaled_down()) type = random.pick(family.types);
  if (family.nests && index % 2 == 1) {
    type = random_type(random);
    most_rows = std::min<size_t>(most_rows, random.one_in(8) ? 600 : 80);
  }
  return family.draw(random, {type, random_length(random, most_rows)});
}

std::string verdict(const Kernel& kernel, const Case& inputs, const Answer& actual,
                    const Answer& expected) {
  if (actual.error != expected.error ||
      (expected.error_row && actual.error_row != expected.error_row)) {
    return "it gave " + describe_error(actual) + ", not " + describe_error(expected);
  }
  if (expected.error) return {};
  if (to_string(actual.type) != to_string(expected.type)) {
    return "the type is " + to_string(actual.type) + ", not " + to_string(expected.type);
  }
  if (actual.rows.size() != expected.rows.size()) return difference(actual.rows, expected.rows);
  for (size_t row = 0; row < actual.rows.size(); ++row) {
    const Value& value = actual.rows[row];
    if (value == expected.rows[row]) continue;
    if (kernel.family.accepts != nullptr &&
        kernel.family.accepts(inputs, value, expected.rows[row])) {
      continue;
    }
    std::string text = "row " + std::to_string(row) + " is " + to_string(value) + ", not " +
                       to_string(expected.rows[row]) + "; that row of the inputs is";
    for (const Argument& column : inputs.columns) {
      text +=
          " " +
          (column.form != Form::kColumn || row < column.rows.size() ? to_string(column[row]) : "-");
    }
    return text;
  }
  return {};
}

uint64_t digest_of(const Answer& answer, uint64_t seed) {
  if (answer.error) return mixed(seed, static_cast<uint64_t>(*answer.error));
  for (const Value& row : answer.rows) seed = mixed(seed, row);
  return mixed(seed, answer.rows.size());
}

}  // namespace lanewise::test
