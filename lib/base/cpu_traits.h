// The facts about the CPU that kernels ask for while they run.
#pragma once

#include <cstddef>
#include <string_view>

#include "lanewise/base/target.h"

namespace lanewise::detail {

/// AMD microcodes PEXT before Zen 3 (family 0x19), and so does Hygon's licensed Zen: hundreds of
/// cycles for a dense mask.
constexpr bool microcodes_pext(std::string_view vendor, int family) {
  return (vendor == "AuthenticAMD" || vendor == "HygonGenuine") && family < 0x19;
}

/// Whether the CPU and the system support every instruction that `target` may use. Highway could
/// say, but asking it resets the target that the host program has chosen for its own Highway code.
bool can_run(Target target);

/// `cpu_info().fast_pext`, asked once and without allocating.
bool has_fast_pext();

/// `cpu_info().l3_bytes`, likewise.
size_t last_cache_bytes();

}  // namespace lanewise::detail
