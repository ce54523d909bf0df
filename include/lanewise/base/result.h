// How Lanewise reports failure: by value, never by exception or abort.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tl/expected.hpp>

namespace lanewise {

enum class ErrorCode : uint8_t {
  kInvalid,            ///< Malformed input.
  kShared,             ///< A `_mut` kernel was given an array that has another holder.
  kLengthMismatch,     ///< Inputs that must be equally long are not.
  kTypeMismatch,       ///< The kernel does not take this type, or this pair of types.
  kInexact,            ///< A literal that the column's type cannot hold exactly.
  kOutOfMemory,        ///< The pool refused an allocation.
  kOverflow,           ///< An integer result that does not fit.
  kDivisionByZero,     ///< An integer divided by zero.
  kShiftOutOfRange,    ///< A shift count outside the type's width.
  kIndexOutOfRange,    ///< An index past the end of the values.
  kTooLarge,           ///< More than 32-bit offsets or indices can address.
  kUnsupportedTarget,  ///< A target that is unknown, not compiled, or beyond this CPU.
};

/// A few words on `code`, such as "division by zero".
const char* describe(ErrorCode code);

struct Error {
  ErrorCode code = ErrorCode::kInvalid;
  /// Names the cause: both lengths, both types, the field.
  std::string message;
  /// The first failing row, where there is one.
  std::optional<size_t> row = std::nullopt;
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;

/// What a function that returns a `Result` returns to fail.
using Failure = tl::unexpected<Error>;

/// A failure with this code and message, for instance from a `try_unary` closure.
Failure fail(ErrorCode code, std::string message);

}  // namespace lanewise
