// Random pairs of rows. The comparator is made once; the signs' memory is allocated each time.
#include <bit>

#include "families.h"
#include "harness/bind.h"
#include "harness/types.h"

namespace lanewise::bench {
namespace {

using enum TypeId;

struct Pairs {
  explicit Pairs(const Inputs& inputs)
      : comparator(must(make_comparator(inputs[0].array, inputs[1].array))),
        left(must(inputs[2].array.as<uint32_t>()).values()),
        right(must(inputs[3].array.as<uint32_t>()).values()) {}

  Comparator comparator;
  std::span<const uint32_t> left;
  std::span<const uint32_t> right;
};

void one_by_one(const Pairs& pairs, std::span<int8_t> signs) {
  const uint32_t* left = pairs.left.data();
  const uint32_t* right = pairs.right.data();
  for (size_t i = 0; i < signs.size(); ++i) {
    // What `as i8` is to Rust's `Ordering`.
    signs[i] = std::bit_cast<int8_t>(pairs.comparator(left[i], right[i]));
  }
}

void all_at_once(const Pairs& pairs, std::span<int8_t> signs) {
  must(pairs.comparator(pairs.left, pairs.right, signs));
}

template <auto kCompare>
Case random_pairs(const std::string& name, const Column& values) {
  const auto step = [](const Pairs& pairs) {
    Buffer signs = must(Buffer::allocate(pairs.left.size()));
    kCompare(pairs, {reinterpret_cast<int8_t*>(signs.mutable_data()), signs.size()});
    return signs;
  };
  const auto finish = [](const Pairs& /*pairs*/, const Buffer& signs) {
    return Array::make({.type = kInt8, .length = signs.size(), .buffers = {signs}});
  };
  return {.name = "comparator/" + name,
          .inputs = {values, values, row_numbers(), row_numbers()},
          .peer = "compare_pairs",
          .lanewise = loop([](const Inputs& inputs) { return Pairs(inputs); }, step, finish),
          .branchy = true,
          .most_variants = 1024};
}

}  // namespace

void add_comparator_cases(Suite& suite) {
  suite.headline(random_pairs<one_by_one>("i32", nullable(numbers(kInt32))));
  suite.headline(random_pairs<all_at_once>("i32_batch", nullable(numbers(kInt32))));
  suite.headline(random_pairs<one_by_one>("utf8", strings()));
  suite.headline(random_pairs<one_by_one>("struct", structs({numbers(kInt32, 0, 99), strings()})));

  for (const NamedColumn& type : every_type()) {
    suite.sweep(random_pairs<one_by_one>(type.name, nullable(type.column)));
    suite.sweep(random_pairs<all_at_once>(type.name + "_batch", nullable(type.column)));
  }
}

}  // namespace lanewise::bench
