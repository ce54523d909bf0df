// Well-formed columns, byte by byte, for the tests to start from.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "interop/producer.h"

namespace lanewise::test {

inline constexpr std::nullopt_t kNoBuffer = std::nullopt;

inline std::string int32s(std::initializer_list<int32_t> values) { return raw(values); }
inline std::string int64s(std::initializer_list<int64_t> values) { return raw(values); }
inline std::string bytes(std::initializer_list<uint8_t> values) { return raw(values); }

inline Column int32_column(std::initializer_list<int32_t> values, RawBuffer validity = kNoBuffer) {
  return {"i", static_cast<int64_t>(values.size()), {std::move(validity), int32s(values)}};
}

inline Column string_column(std::initializer_list<int32_t> offsets, std::string data,
                            RawBuffer validity = kNoBuffer) {
  return {"u",
          static_cast<int64_t>(offsets.size()) - 1,
          {std::move(validity), int32s(offsets), std::move(data)}};
}

inline Column dictionary_column(Column keys, Column values) {
  keys.dictionary = {std::move(values)};
  return keys;
}

inline Column run_end_column(int64_t length, Column ends, Column values) {
  return {
      "+r", length, {}, {named("run_ends", std::move(ends)), named("values", std::move(values))}};
}

inline Column sliced(Column column, int64_t offset, int64_t length) {
  column.offset = offset;
  column.length = length;
  return column;
}

inline std::string short_view(std::string_view text) {
  return int32s({static_cast<int32_t>(text.size())}) +
         std::string(text).append(12 - text.size(), 0);
}

inline std::string long_view(int32_t size, std::string_view prefix, int32_t buffer,
                             int32_t offset) {
  return int32s({size}).append(prefix) + int32s({buffer, offset});
}

/// String views over the one data buffer "abcdefghijklmnop".
inline Column view_column(const std::string& views, RawBuffer validity = kNoBuffer) {
  return {"vu",
          static_cast<int64_t>(views.size() / 16),
          {std::move(validity), views, "abcdefghijklmnop", int64s({16})}};
}

}  // namespace lanewise::test
