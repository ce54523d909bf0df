// The facts about the CPU that kernels ask for while they run.
#pragma once

#include <cstddef>
#include <string_view>

namespace lanewise::detail {

/// AMD microcodes PEXT before Zen 3 (family 0x19), and so does Hygon's licensed Zen: hundreds of
/// cycles for a dense mask.
constexpr bool microcodes_pext(std::string_view vendor, int family) {
  return (vendor == "AuthenticAMD" || vendor == "HygonGenuine") && family < 0x19;
}

/// `cpu_info().fast_pext`, asked once and without allocating.
bool has_fast_pext();

/// `cpu_info().l3_bytes`, likewise.
size_t last_cache_bytes();

}  // namespace lanewise::detail
