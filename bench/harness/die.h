#pragma once

#include <cstdio>
#include <cstdlib>
#include <print>
#include <string>
#include <utility>

#include "lanewise/base/result.h"

namespace lanewise::bench {

[[noreturn]] inline void die(const std::string& message) {
  std::println(stderr, "lanewise_bench: {}", message);
  std::exit(EXIT_FAILURE);
}

/// The value of a call that the run cannot do without.
template <class T>
T must(Result<T> result) {
  if (!result) die(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace lanewise::bench
