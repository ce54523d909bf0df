// A fuzzer's assertion: libFuzzer keeps the input that aborts.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "lanewise/interop/c_data.h"

namespace lanewise::test {

inline void require(bool holds, const std::string& claim) {
  if (holds) return;
  std::fprintf(stderr, "Not true: %s\n", claim.c_str());
  std::abort();
}

template <class T>
T required(Result<T> result) {
  if (!result) require(false, "no error, but: " + result.error().message);
  return std::move(*result);
}

/// `array` after an export and a fully validated import.
inline Array round_trip(const Array& array) {
  ArrowArray c_array;
  ArrowSchema c_schema;
  require(export_array(array, &c_array, &c_schema).has_value(), "any array can be exported");
  return required(import_array(&c_array, &c_schema));
}

}  // namespace lanewise::test
