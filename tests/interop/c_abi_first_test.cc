// Checked by compiling: what other libraries' headers rely on when Lanewise's comes first.
#include "lanewise/interop/c_abi.h"

#include <cstddef>

#if !defined(ARROW_C_DATA_INTERFACE) || !defined(ARROW_C_STREAM_INTERFACE)
#error "Arrow C++ would define the structs again"
#endif

// Once it sees the flags, nanoarrow skips its own stream struct too.
static_assert(sizeof(ArrowArrayStream) == 40 && offsetof(ArrowArrayStream, release) == 24);

static_assert(sizeof(ArrowSchema) == 72 && offsetof(ArrowSchema, release) == 56);
static_assert(sizeof(ArrowArray) == 80 && offsetof(ArrowArray, release) == 64);
