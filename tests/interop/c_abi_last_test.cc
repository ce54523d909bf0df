// Checked by compiling: Lanewise's header yields to a copy that is older than the guards.
#define ARROW_FLAG_DICTIONARY_ORDERED 1

#include "lanewise/interop/c_abi.h"

#if defined(ARROW_C_DATA_INTERFACE) || defined(ARROW_C_STREAM_INTERFACE)
#error "Lanewise defined the structs again"
#endif
