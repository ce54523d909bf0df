#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <ostream>

#include "array/rows.h"
#include "base/errors.h"
#include "lanewise/array/scalar.h"

namespace lanewise {
namespace {

using detail::text;

/// A longer sequence shows half of this at each end.
constexpr size_t kMostRows = 100;

template <class Format>
std::string joined(size_t count, std::string_view separator, Format format) {
  std::string out;
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) out += separator;
    if (i == kMostRows / 2 && count > kMostRows) {
      out += text("... ", count - kMostRows, " more ...", separator);
      i = count - kMostRows / 2;
    }
    out += format(i);
  }
  return out;
}

std::string padded(std::string digits, size_t width) {
  return digits.insert(0, width - std::min(width, digits.size()), '0');
}

template <size_t kWords>
std::string format_decimal(WideInt<kWords> value, int32_t scale) {
  const bool negative = static_cast<int64_t>(value.words.back()) < 0;
  if (negative) {
    bool carry = true;
    for (uint64_t& word : value.words) {
      word = ~word + (carry ? 1 : 0);
      carry = carry && word == 0;
    }
  }
  std::string digits;
  do {
    __uint128_t rest = 0;
    for (size_t i = kWords; i-- > 0; rest %= 10) {
      rest = rest << 64 | value.words[i];
      value.words[i] = static_cast<uint64_t>(rest / 10);
    }
    digits.insert(0, 1, static_cast<char>('0' + rest));
  } while (value != 0);

  constexpr int32_t kMostPlaces = 76;
  if (scale < 0 || scale > kMostPlaces) {
    digits += text("e", -int64_t{scale});
  } else if (const auto places = static_cast<size_t>(scale); places > 0) {
    digits = padded(digits, places + 1);
    digits.insert(digits.size() - places, 1, '.');
  }
  return text(negative ? "-" : "", digits);
}

std::string format_date(int64_t days) {
  constexpr int64_t kFirstOfYear1 = -719162;
  constexpr int64_t kLastOfYear9999 = 2932896;
  if (days < kFirstOfYear1 || days > kLastOfYear9999) return text(days, "d");
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days))};
  return text(padded(text(int{date.year()}), 4), "-", padded(text(unsigned{date.month()}), 2), "-",
              padded(text(unsigned{date.day()}), 2));
}

template <class T>
std::string format_value(const DataType& type, T value) {
  if constexpr (std::floating_point<T>) {
    std::array<char, 32> shortest{};
    return {shortest.data(),
            std::to_chars(shortest.data(), shortest.data() + shortest.size(), value).ptr};
  } else if constexpr (std::same_as<T, Float16>) {
    return format_value(type, value.to_float());
  } else if constexpr (std::same_as<T, DayTime>) {
    return text(value.days, "d", value.milliseconds, "ms");
  } else if constexpr (std::same_as<T, MonthDayNano>) {
    return text(value.months, "mo", value.days, "d", value.nanoseconds, "ns");
  } else if constexpr (Integer<T>) {
    constexpr int64_t kDay = 86'400'000;
    const auto wide = static_cast<int64_t>(value);
    if (is_decimal(type.id())) return format_decimal(Int128(wide), type.scale());
    if (type.id() == TypeId::kDate32) return format_date(wide);
    if (type.id() == TypeId::kDate64 && wide % kDay == 0) return format_date(wide / kDay);
    return text(value);
  } else {
    return format_decimal(value, type.scale());
  }
}

std::string format_bytes(std::string_view bytes, bool is_text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out = "\"";
  for (const char c : bytes) {
    const auto byte = static_cast<uint8_t>(c);
    if (c == '"' || c == '\\') out += '\\';
    if (byte < 0x20 || byte == 0x7F || (byte > 0x7F && !is_text)) {
      out += {'\\', 'x', kHex[byte >> 4], kHex[byte & 15]};
    } else {
      out += c;
    }
  }
  return out + '"';
}

std::string format_row(const Array& array, size_t row);

std::string format_rows(const Array& array, detail::RowRange rows) {
  return text("[",
              joined(rows.size, ", ", [&](size_t i) { return format_row(array, rows.start + i); }),
              "]");
}

std::string format_row(const Array& array, size_t row) {
  if (array.is_null(row)) return "null";
  const DataType& type = array.type();
  const TypeId id = type.id();
  if (id == TypeId::kBoolean) return detail::bits_of(array)[row] ? "true" : "false";
  if (is_bytes(id)) return format_bytes(detail::bytes_at(array, row), is_string(id));
  if (is_list(id)) return format_rows(array.children()[0], detail::ListRanges(array)[row]);
  if (id == TypeId::kStruct) {
    const auto field = [&](size_t i) {
      return text(type.fields()[i].name, ": ",
                  format_row(array.children()[i], array.offset() + row));
    };
    return text("{", joined(type.fields().size(), ", ", field), "}");
  }
  if (type.layout() == Layout::kPrimitive) {
    return detail::visit(type.value_type(), [&]<class T>() {
      return format_value(type, detail::slots<T>(array)[row]);
    });
  }
  const detail::Slot slot = detail::indirect_slot(array, row);
  std::string value = format_row(*slot.array, slot.row);
  if (is_encoded(id)) return value;
  return text("<", type.fields()[static_cast<size_t>(slot.array - array.children().data())].name,
              ": ", value, ">");
}

}  // namespace

std::string to_string(const Array& array) {
  return text(array.type(), " ", format_rows(array, {0, array.length()}));
}

std::string to_string(const Scalar& scalar) {
  return text(scalar.type(), " ", format_row(scalar.array(), 0));
}

std::string to_string(const Bitmap& bitmap) {
  return joined(bitmap.length(), "", [&](size_t i) { return bitmap[i] ? "1" : "0"; });
}

std::ostream& operator<<(std::ostream& stream, const Array& array) {
  return stream << to_string(array);
}
std::ostream& operator<<(std::ostream& stream, const Scalar& scalar) {
  return stream << to_string(scalar);
}
std::ostream& operator<<(std::ostream& stream, const Bitmap& bitmap) {
  return stream << to_string(bitmap);
}

}  // namespace lanewise
