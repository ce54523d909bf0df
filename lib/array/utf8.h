#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "lanewise/base/memory.h"

namespace lanewise::detail {

inline bool is_ascii(std::string_view text) {
  uint64_t bits = 0;
  size_t i = 0;
  for (; i + 8 <= text.size(); i += 8) bits |= load<uint64_t>(text.data() + i);
  for (; i < text.size(); ++i) bits |= static_cast<uint8_t>(text[i]);
  return (bits & 0x8080808080808080) == 0;
}

/// By the Unicode standard: no overlong form, no surrogate, nothing above U+10FFFF.
inline bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (size_t i = 0; i < text.size();) {
    const auto lead = static_cast<uint8_t>(text[i++]);
    if (lead < 0x80) continue;
    const size_t more = lead < 0xE0 ? 1 : (lead < 0xF0 ? 2 : 3);
    if (lead < 0xC2 || lead > 0xF4 || more > text.size() - i) return false;
    uint32_t code = lead & (0x3FU >> more);
    for (const size_t end = i + more; i < end; ++i) {
      const auto next = static_cast<uint8_t>(text[i]);
      if ((next & 0xC0) != 0x80) return false;
      code = code << 6 | (next & 0x3FU);
    }
    if (more == 2 && (code < 0x800 || (code >= 0xD800 && code <= 0xDFFF))) return false;
    if (more == 3 && (code < 0x10000 || code > 0x10FFFF)) return false;
  }
  return true;
}

}  // namespace lanewise::detail
