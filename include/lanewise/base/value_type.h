// The C++ types that fixed-width columns store.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lanewise {

static_assert(std::endian::native == std::endian::little, "Lanewise needs a little-endian CPU");

/// An IEEE 754 half, as its bits.
struct Float16 {
  uint16_t bits;

  /// The nearest half, ties to even.
  static Float16 from(double value);
  [[nodiscard]] float to_float() const;
  friend bool operator==(Float16, Float16) = default;
};

namespace detail {

/// In strict modes, some standard libraries do not count the last two as integers.
template <class T>
concept AnyInteger =
    std::integral<T> || std::same_as<T, __int128_t> || std::same_as<T, __uint128_t>;

}  // namespace detail

/// The unscaled value of a wide decimal: two's complement, least significant word first.
template <size_t kWords>
struct WideInt {
  std::array<uint64_t, kWords> words;

  WideInt() = default;
  /// Of any integer of up to 128 bits.
  template <detail::AnyInteger T>
  constexpr WideInt(T value) {
    words.fill(value > T{0} || value == T{0} ? 0 : ~uint64_t{0});
    words[0] = static_cast<uint64_t>(value);
    words[1] = static_cast<uint64_t>(static_cast<__uint128_t>(value) >> 64);
  }
  constexpr explicit WideInt(const std::array<uint64_t, kWords>& low_to_high)
      : words(low_to_high) {}
  friend bool operator==(const WideInt&, const WideInt&) = default;
};
using Int128 = WideInt<2>;
using Int256 = WideInt<4>;

struct DayTime {
  int32_t days;
  int32_t milliseconds;
  friend bool operator==(DayTime, DayTime) = default;
};

struct MonthDayNano {
  int32_t months;
  int32_t days;
  int64_t nanoseconds;
  friend bool operator==(MonthDayNano, MonthDayNano) = default;
};

/// One of the fixed-width C++ types, as a value. The ten numbers come first.
enum class ValueType : uint8_t {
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
  kInt128,
  kInt256,
  kDayTime,
  kMonthDayNano,
  kNone,  ///< Of a column that is not fixed-width.
};

namespace detail {

template <class... T>
struct TypeList {
  static constexpr size_t kSize = sizeof...(T);
  static constexpr std::array<uint8_t, kSize> kWidths{sizeof(T)...};

  /// The position of `U`, or `kSize`.
  template <class U>
  static constexpr size_t find() {
    size_t index = 0;
    (void)((std::same_as<U, T> || (++index, false)) || ...);
    return index;
  }

  template <class... More>
  using With = TypeList<T..., More...>;
};

// In the order of `ValueType`.
using IntegerTypes =
    TypeList<int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t>;
using NumberTypes = IntegerTypes::With<float, double>;
using ValueTypes = NumberTypes::With<Float16, Int128, Int256, DayTime, MonthDayNano>;

}  // namespace detail

template <class T>
inline constexpr auto kValueTypeOf = static_cast<ValueType>(detail::ValueTypes::find<T>());

constexpr bool is_integer(ValueType type) { return type <= ValueType::kUInt64; }
constexpr bool is_signed_integer(ValueType type) { return type <= ValueType::kInt64; }
constexpr bool is_number(ValueType type) { return type <= ValueType::kFloat64; }
constexpr bool is_float(ValueType type) {
  return type >= ValueType::kFloat32 && type <= ValueType::kFloat16;
}

/// The size in bytes of one value. `type` must not be `kNone`.
constexpr size_t width_of(ValueType type) {
  return detail::ValueTypes::kWidths[static_cast<size_t>(type)];
}

/// `int8_t` to `uint64_t`.
template <class T>
concept Integer = is_integer(kValueTypeOf<T>);

/// The ten types of arithmetic: the integers, `float` and `double`.
template <class T>
concept Number = is_number(kValueTypeOf<T>);

/// Any type that a `PrimitiveArray` holds.
template <class T>
concept FixedWidth = (kValueTypeOf<T> != ValueType::kNone);

}  // namespace lanewise
