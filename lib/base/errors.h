// Building errors and passing them up.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

#include "lanewise/base/result.h"

/// Returns the error of a failed `Result` from the enclosing function.
#define LANEWISE_TRY(...)                                                      \
  do {                                                                         \
    if (auto&& lanewise_tried = (__VA_ARGS__); !lanewise_tried) [[unlikely]] { \
      return ::tl::unexpected(std::move(lanewise_tried.error()));              \
    }                                                                          \
  } while (false)

/// Declares `name` as the value of a `Result`, or returns its error from the enclosing function.
#define LANEWISE_LET(name, ...)       \
  auto name##_result = (__VA_ARGS__); \
  LANEWISE_TRY(name##_result);        \
  auto& name = *name##_result  // NOLINT(bugprone-macro-parentheses): a declared name

namespace lanewise::detail {

/// Joins text, integers and whatever has a `to_string`.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string joined;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::convertible_to<const Part&, std::string_view>) {
      joined += std::string_view(part);
    } else {
      using std::to_string;
      joined += to_string(part);
    }
  };
  (append(parts), ...);
  return joined;
}

/// A failure whose message is `text(parts...)`.
template <class... Parts>
[[gnu::cold, gnu::noinline]] Failure failure(ErrorCode code, const Parts&... parts) {
  return fail(code, text(parts...));
}

/// The same for a fault in one row.
template <class... Parts>
[[gnu::cold, gnu::noinline]] Failure failure_at(size_t row, ErrorCode code, const Parts&... parts) {
  return Failure(Error{code, text(parts..., " at row ", row), row});
}

}  // namespace lanewise::detail
