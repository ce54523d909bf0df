#include <array>
#include <ostream>

#include "base/errors.h"
#include "lanewise/array/data_type.h"

namespace lanewise {
namespace {

using detail::text;

std::string parameters_of(const DataType& type) {
  using enum TypeId;
  constexpr std::array<std::string_view, 4> kUnits{"s", "ms", "us", "ns"};
  const TypeId id = type.id();
  if (is_decimal(id)) return text("(", type.precision(), ", ", type.scale(), ")");
  if (id == kFixedSizeBinary || id == kFixedSizeList) {
    return text("[", static_cast<int32_t>(type.fixed_size()), "]");
  }
  if (id >= kTime32 && id <= kDuration) {
    return text("[", kUnits[static_cast<size_t>(type.unit())], type.zone().empty() ? "" : ", ",
                type.zone(), "]");
  }
  return {};
}

std::string fields_of(const DataType& type) {
  if (type.id() < TypeId::kList) return {};
  std::string list = type.id() == TypeId::kDictionary ? to_string(type.key_type()) : "";
  for (size_t i = 0; i < type.fields().size(); ++i) {
    const Field& field = type.fields()[i];
    if (!list.empty()) list += ", ";
    if (i < type.type_ids().size()) list += text(int{type.type_ids()[i]}, " ");
    if (type.id() == TypeId::kStruct || is_union(type.id())) list += text(field.name, ": ");
    list += to_string(field.type);
  }
  if (type.is_ordered()) list += type.id() == TypeId::kMap ? ", sorted" : ", ordered";
  return text("<", list, ">");
}

}  // namespace

std::string to_string(const DataType& type) {
  std::string storage =
      text(detail::traits_of(type.id()).name, fields_of(type), parameters_of(type));
  if (type.extension_name().empty()) return storage;
  const std::string_view metadata = type.extension_metadata();
  return text("extension<", type.extension_name(), metadata.empty() ? "" : text("(", metadata, ")"),
              ", ", storage, ">");
}

std::ostream& operator<<(std::ostream& stream, const DataType& type) {
  return stream << to_string(type);
}

}  // namespace lanewise
