// The format strings and the metadata encoding of the C Data Interface.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lanewise/array/data_type.h"

namespace lanewise::detail {

/// The type that `format` and its children's `fields` describe. It is not validated yet.
Result<DataType> parse_format(std::string_view format, std::vector<Field> fields, bool keys_sorted);

/// For a dictionary, the format of its keys.
std::string format_of(const DataType& type);

/// `encoded` may be null.
Result<Metadata> decode_metadata(const char* encoded);
std::string encode_metadata(const Metadata& metadata);

/// Empty if there is no such key.
std::string_view value_of(const Metadata& metadata, std::string_view key);

inline constexpr std::string_view kExtensionNameKey = "ARROW:extension:name";
inline constexpr std::string_view kExtensionMetadataKey = "ARROW:extension:metadata";

}  // namespace lanewise::detail
