// Counts calls of `operator new`, which the test binary replaces.
#pragma once

#include <cstddef>

namespace lanewise::test {

/// How often this thread has called any form of it.
size_t heap_allocations();

}  // namespace lanewise::test
