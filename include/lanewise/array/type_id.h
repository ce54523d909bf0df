// The kinds of Arrow type, and how each lies in memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "lanewise/base/value_type.h"

namespace lanewise {

enum class TimeUnit : uint8_t { kSecond, kMillisecond, kMicrosecond, kNanosecond };

enum class TypeId : uint8_t {
  kNull,
  kBoolean,
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUInt8,
  kUInt16,
  kUInt32,
  kUInt64,
  kFloat32,
  kFloat64,
  kFloat16,
  kDecimal32,
  kDecimal64,
  kDecimal128,
  kDecimal256,
  kDate32,
  kDate64,
  kTime32,
  kTime64,
  kTimestamp,
  kDuration,
  kIntervalMonths,
  kIntervalDayTime,
  kIntervalMonthDayNano,
  kFixedSizeBinary,
  kBinary,
  kLargeBinary,
  kBinaryView,
  kString,
  kLargeString,
  kStringView,
  kList,
  kLargeList,
  kListView,
  kLargeListView,
  kFixedSizeList,
  kMap,
  kStruct,
  kSparseUnion,
  kDenseUnion,
  kDictionary,
  kRunEndEncoded,
};

/// With the buffers that follow the validity, in Arrow's order.
enum class Layout : uint8_t {
  kNull,           ///< None.
  kBoolean,        ///< Bits.
  kPrimitive,      ///< Values.
  kFixedBytes,     ///< Values.
  kBytes,          ///< 32-bit offsets, data.
  kLargeBytes,     ///< 64-bit offsets, data.
  kByteViews,      ///< 16-byte views, any number of data buffers.
  kList,           ///< 32-bit offsets.
  kLargeList,      ///< 64-bit offsets.
  kListView,       ///< 32-bit offsets, sizes.
  kLargeListView,  ///< 64-bit offsets, sizes.
  kFixedList,      ///< None.
  kStruct,         ///< None.
  kSparseUnion,    ///< Type ids.
  kDenseUnion,     ///< Type ids, 32-bit offsets.
  kDictionary,     ///< Keys.
  kRunEnds,        ///< None.
};

namespace detail {

struct TypeTraits {
  std::string_view name;
  Layout layout;
  ValueType value_type = ValueType::kNone;
};

// In the order of `TypeId`.
inline constexpr std::array<TypeTraits, 44> kTypeTraits{{
    {"null", Layout::kNull},
    {"boolean", Layout::kBoolean},
    {"int8", Layout::kPrimitive, ValueType::kInt8},
    {"int16", Layout::kPrimitive, ValueType::kInt16},
    {"int32", Layout::kPrimitive, ValueType::kInt32},
    {"int64", Layout::kPrimitive, ValueType::kInt64},
    {"uint8", Layout::kPrimitive, ValueType::kUInt8},
    {"uint16", Layout::kPrimitive, ValueType::kUInt16},
    {"uint32", Layout::kPrimitive, ValueType::kUInt32},
    {"uint64", Layout::kPrimitive, ValueType::kUInt64},
    {"float32", Layout::kPrimitive, ValueType::kFloat32},
    {"float64", Layout::kPrimitive, ValueType::kFloat64},
    {"float16", Layout::kPrimitive, ValueType::kFloat16},
    {"decimal32", Layout::kPrimitive, ValueType::kInt32},
    {"decimal64", Layout::kPrimitive, ValueType::kInt64},
    {"decimal128", Layout::kPrimitive, ValueType::kInt128},
    {"decimal256", Layout::kPrimitive, ValueType::kInt256},
    {"date32", Layout::kPrimitive, ValueType::kInt32},
    {"date64", Layout::kPrimitive, ValueType::kInt64},
    {"time32", Layout::kPrimitive, ValueType::kInt32},
    {"time64", Layout::kPrimitive, ValueType::kInt64},
    {"timestamp", Layout::kPrimitive, ValueType::kInt64},
    {"duration", Layout::kPrimitive, ValueType::kInt64},
    {"interval_months", Layout::kPrimitive, ValueType::kInt32},
    {"interval_day_time", Layout::kPrimitive, ValueType::kDayTime},
    {"interval_month_day_nano", Layout::kPrimitive, ValueType::kMonthDayNano},
    {"fixed_size_binary", Layout::kFixedBytes},
    {"binary", Layout::kBytes},
    {"large_binary", Layout::kLargeBytes},
    {"binary_view", Layout::kByteViews},
    {"string", Layout::kBytes},
    {"large_string", Layout::kLargeBytes},
    {"string_view", Layout::kByteViews},
    {"list", Layout::kList},
    {"large_list", Layout::kLargeList},
    {"list_view", Layout::kListView},
    {"large_list_view", Layout::kLargeListView},
    {"fixed_size_list", Layout::kFixedList},
    {"map", Layout::kList},
    {"struct", Layout::kStruct},
    {"sparse_union", Layout::kSparseUnion},
    {"dense_union", Layout::kDenseUnion},
    {"dictionary", Layout::kDictionary},
    {"run_end_encoded", Layout::kRunEnds},
}};

constexpr const TypeTraits& traits_of(TypeId id) { return kTypeTraits[static_cast<size_t>(id)]; }

}  // namespace detail

constexpr Layout layout_of(TypeId id) { return detail::traits_of(id).layout; }
constexpr ValueType value_type_of(TypeId id) { return detail::traits_of(id).value_type; }

constexpr bool is_integer(TypeId id) { return id >= TypeId::kInt8 && id <= TypeId::kUInt64; }
/// One of the ten types of arithmetic.
constexpr bool is_number(TypeId id) { return id >= TypeId::kInt8 && id <= TypeId::kFloat64; }
constexpr bool is_decimal(TypeId id) {
  return id >= TypeId::kDecimal32 && id <= TypeId::kDecimal256;
}
constexpr bool is_binary(TypeId id) {
  return id >= TypeId::kFixedSizeBinary && id <= TypeId::kBinaryView;
}
constexpr bool is_string(TypeId id) { return id >= TypeId::kString && id <= TypeId::kStringView; }
/// A string or a binary, in any layout.
constexpr bool is_bytes(TypeId id) { return is_binary(id) || is_string(id); }
/// A boolean, fixed-width, string or binary type: one with values and no children.
constexpr bool is_flat(TypeId id) { return id != TypeId::kNull && id < TypeId::kList; }
/// A list in any layout, or a map.
constexpr bool is_list(TypeId id) { return id >= TypeId::kList && id <= TypeId::kMap; }
constexpr bool is_union(TypeId id) {
  return id == TypeId::kSparseUnion || id == TypeId::kDenseUnion;
}
/// A dictionary or run-end array, whose last child holds its values.
constexpr bool is_encoded(TypeId id) { return id >= TypeId::kDictionary; }
/// Null, union and run-end arrays have none.
constexpr bool has_validity_buffer(TypeId id) {
  return id != TypeId::kNull && !is_union(id) && id != TypeId::kRunEndEncoded;
}

}  // namespace lanewise
