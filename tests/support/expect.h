// Shorthands for tests that are written out by hand. They compare printed arrays, which shows the
// type and the rows at once.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "lanewise/array/make.h"
#include "lanewise/span/views.h"
#include "support/inspect.h"
#include "support/must.h"
#include "support/pool.h"
#include "support/run.h"

namespace lanewise::test {

template <class T>
using List = std::initializer_list<std::optional<T>>;

Int32Array ints(List<int32_t> values, DataType type = TypeId::kInt32, MemoryPool* pool = nullptr);
Int64Array longs(List<int64_t> values, DataType type = TypeId::kInt64);
Float64Array doubles(List<double> values);
BytesArray texts(List<std::string_view> values, DataType type = TypeId::kString);
/// From such as "TFN". Under 'N' lies a false and under 'n' a true.
BooleanArray bools(std::string_view rows, MemoryPool* pool = nullptr);
/// From such as "0110", first bit first.
Bitmap bitmap(std::string_view bits);

/// `array` with a null wherever `validity` has a '0', and its old values under those.
Array with_validity(const Array& array, std::string_view validity);

/// Such as "overflow at 2", without the message.
std::string show(const Error& error);
std::string show(span::Fault fault);

/// The value of a result as it prints, or else its error.
template <class T, class E>
std::string show(const tl::expected<T, E>& result) {
  if (!result) return show(result.error());
  if constexpr (requires { to_string(*result); }) {
    return to_string(*result);
  } else {
    return "ok";
  }
}

testing::AssertionResult is_error(const Error* error, ErrorCode code,
                                  std::initializer_list<std::string_view> words);

/// Whether `result` is an error with this code, whose message has all of `words`.
template <class T, class E>
testing::AssertionResult fails(const tl::expected<T, E>& result, ErrorCode code,
                               std::initializer_list<std::string_view> words = {}) {
  return is_error(result ? nullptr : &result.error(), code, words);
}

}  // namespace lanewise::test
