// Arrow C++ as the judge of what Lanewise exports.
#pragma once

#include <memory>
#include <string>

#include "lanewise/array/array.h"

namespace arrow {
class Array;
}

namespace lanewise::test {

/// An error ends the test with its message.
Array from_arrow(const arrow::Array& array);
std::shared_ptr<arrow::Array> to_arrow(const Array& array);

/// What the import or `ValidateFull` finds wrong with `array`, or nothing.
std::string arrow_complaint(const Array& array);

}  // namespace lanewise::test
