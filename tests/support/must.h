// Unwrapping results that a test relies on.
#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "lanewise/base/result.h"

namespace lanewise::test {

/// The value of a `Result`. An error ends the test with its message.
template <class T, class E>
T must(tl::expected<T, E> result) {
  if (!result) {
    if constexpr (std::is_base_of_v<Error, E>) {
      throw std::runtime_error("unexpected error: " + result.error().message);
    } else {
      throw std::runtime_error(std::string("unexpected fault: ") + describe(result.error().code));
    }
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace lanewise::test
