// Turns a call of Lanewise into a `Bind`. The template arguments are the types that the kernel is
// to get for the case's inputs: `Array`, a typed array, `Scalar`, or a plain number.
//
// Each loop is compiled with its kernel, so timing adds a counter and nothing else.
#pragma once

#include <concepts>
#include <memory>
#include <tuple>
#include <utility>

#include "harness/case.h"
#include "harness/die.h"
#include "harness/output.h"
#include "lanewise/lanewise.h"

namespace lanewise::bench {
namespace internal {

template <class T>
T argument(peers::Input& input) {
  if constexpr (std::same_as<T, Array>) {
    return std::move(input.array);
  } else if constexpr (std::same_as<T, Scalar>) {
    return must(Scalar::at(input.array, 0));
  } else if constexpr (ArrayValue<T>) {
    // The input stays, since a string points into it.
    return must(input.array.as<T>())[0].value();
  } else {
    return must(std::move(input.array).as<T>());
  }
}

template <class... Args>
std::tuple<Args...> arguments(Inputs& inputs) {
  if (inputs.size() != sizeof...(Args)) die("a case's inputs do not match its kernel's arguments");
  auto next = inputs.begin();
  return {argument<Args>(*next++)...};
}

/// `std::apply`, whose layers a compiler may leave as a call of their own.
template <class Kernel, class Tuple, size_t... kIndex>
LANEWISE_INLINE auto call_with(const Kernel& kernel, const Tuple& args,
                               std::index_sequence<kIndex...> /*indices*/) {
  return kernel(std::get<kIndex>(args)...);
}

/// Any kernel's result as an array, in the form that the peers give.
template <class T>
Result<Array> to_array(const T& result) {
  if constexpr (requires { result.error(); }) {
    if (!result) return failure_of(result.error());
    return to_array(*result);
  } else if constexpr (std::derived_from<T, Array>) {
    return result;
  } else if constexpr (std::same_as<T, Scalar>) {
    return result.array();
  } else if constexpr (std::same_as<T, size_t>) {
    return make_array<int64_t>({static_cast<int64_t>(result)});
  } else if constexpr (std::same_as<T, bool>) {
    return make_array<bool>({result});
  } else {
    return make_array<typename T::value_type>({result});
  }
}

/// Makes the compiler assume that `value` is read and changed here.
template <class T>
void escape(T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

template <class State, class Step, class Finish>
class Loop final : public Call {
 public:
  Loop(Inputs inputs, State state, Step step, Finish finish)
      : inputs_(std::move(inputs)), state_(std::move(state)), step_(step), finish_(finish) {}

  Result<Array> result() override { return finish_(state_, step_(state_)); }

  void repeat(int64_t times) override {
    escape(state_);
    for (int64_t i = 0; i < times; ++i) {
      auto result = step_(state_);
      escape(result);
    }
  }

 private:
  Inputs inputs_;
  State state_;
  Step step_;
  Finish finish_;
};

}  // namespace internal

/// The general form. `start(inputs)` makes a state once, `step(state)` is what is timed, and
/// `finish(state, what step gave)` is the array to check.
template <class Start, class Step, class Finish>
Bind loop(Start start, Step step, Finish finish) {
  return [=](Inputs inputs) {
    auto state = start(inputs);
    return std::make_unique<internal::Loop<decltype(state), Step, Finish>>(
        std::move(inputs), std::move(state), step, finish);
  };
}

/// An overload set, or a function with default arguments, as an object that the calls below take.
#define LANEWISE_LIFT(function) \
  [](auto&&... args) { return function(std::forward<decltype(args)>(args)...); }

/// `kernel(inputs...)`, with the release of its result.
template <class... Args, class Kernel>
Bind call(Kernel kernel) {
  return loop(
      internal::arguments<Args...>,
      [kernel](const std::tuple<Args...>& args) __attribute__((always_inline)) {
        return internal::call_with(kernel, args, std::index_sequence_for<Args...>());
      },
      [](const auto& /*args*/, const auto& result) { return internal::to_array(result); });
}

/// `first = kernel(std::move(first), others...)`.
template <class First, class... Others, class Kernel>
Bind call_in_place(Kernel kernel) {
  const auto update = [kernel](First& first, const Others&... others) {
    auto result = kernel(std::move(first), others...);
    if (!result) [[unlikely]] {
      die(result.error().message);
    }
    first = *std::move(result);
    return true;
  };
  return loop(
      internal::arguments<First, Others...>,
      [update](auto& args) { return std::apply(update, args); },
      [](const auto& args, bool /*done*/) { return Result<Array>(std::get<0>(args)); });
}

/// `kernel(out, inputs...)`, where `out` is an `Output<T>` that is allocated once. The kernel
/// returns a span `Status`, or the number of rows that it wrote.
template <class T, class... Args, class Kernel>
Bind call_span(Kernel kernel) {
  return loop(
      [](Inputs& inputs) {
        std::tuple<Output<T>> out(inputs);
        return std::tuple_cat(std::move(out), internal::arguments<Args...>(inputs));
      },
      [kernel](auto& args) { return std::apply(kernel, args); },
      [](const auto& args, const auto& status) { return std::get<0>(args).array(status); });
}

}  // namespace lanewise::bench
