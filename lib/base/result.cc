#include "lanewise/base/result.h"

#include <utility>

namespace lanewise {

const char* describe(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalid:
      return "invalid input";
    case ErrorCode::kShared:
      return "the array is shared";
    case ErrorCode::kLengthMismatch:
      return "lengths differ";
    case ErrorCode::kTypeMismatch:
      return "wrong type";
    case ErrorCode::kInexact:
      return "inexact literal";
    case ErrorCode::kOutOfMemory:
      return "out of memory";
    case ErrorCode::kOverflow:
      return "overflow";
    case ErrorCode::kDivisionByZero:
      return "division by zero";
    case ErrorCode::kShiftOutOfRange:
      return "shift count out of range";
    case ErrorCode::kIndexOutOfRange:
      return "index out of range";
    case ErrorCode::kTooLarge:
      return "too large";
    case ErrorCode::kUnsupportedTarget:
      return "unsupported target";
  }
  return "unknown error";
}

Failure fail(ErrorCode code, std::string message) {
  return Failure(Error{code, std::move(message)});
}

}  // namespace lanewise
