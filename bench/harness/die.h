#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "lanewise/base/result.h"

namespace lanewise::bench {

[[noreturn]] inline void die(const std::string& message) {
  std::fprintf(stderr, "lanewise_bench: %s\n", message.c_str());
  std::exit(EXIT_FAILURE);
}

/// The value of a call that the run cannot do without.
template <class T>
T must(Result<T> result) {
  if (!result) die(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace lanewise::bench
