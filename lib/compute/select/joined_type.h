// The type of an array that has rows from several others.
#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "lanewise/array/array.h"

namespace lanewise::detail {

/// Types that are equal may differ in which fields they say can be null. Any that says so is right.
/// `children` are the result's.
inline DataType joined_type(std::span<const Array> arrays, std::span<const Array> children) {
  const DataType& type = arrays[0].type();
  const std::span<const Field> first = type.fields();
  const auto is_nullable = [&](size_t i) {
    return std::ranges::any_of(
        arrays, [&](const Array& array) { return array.type().fields()[i].nullable; });
  };
  const auto stays = [&](size_t i) {
    return first[i].nullable == is_nullable(i) &&
           first[i].type.fields().data() == children[i].type().fields().data();
  };
  if (std::ranges::all_of(std::views::iota(size_t{0}, first.size()), stays)) return type;
  std::vector<Field> fields(first.begin(), first.end());
  for (size_t i = 0; i < fields.size(); ++i) {
    fields[i].type = children[i].type();
    fields[i].nullable = is_nullable(i);
  }
  return type.with_fields(std::move(fields));
}

}  // namespace lanewise::detail
