#include "harness/columns.h"

#include <algorithm>
#include <string_view>

#include "harness/die.h"
#include "lanewise/array/make.h"
#include "lanewise/array/make_nested.h"

namespace lanewise::bench {
namespace {

/// Each use of a key has its own salt, so that no two are correlated.
enum Salt : uint64_t { kNulls = 1000, kMatches, kValues, kRuns, kLetters };

double fraction(uint64_t key) { return static_cast<double>(key >> 11) * 0x1p-53; }

template <class F>
auto each(const Keys& keys, F f) {
  std::vector<decltype(f(uint64_t{}))> values(keys.size());
  std::transform(keys.begin(), keys.end(), values.begin(), f);
  return values;
}

template <class F>
Bitmap bits_where(const Keys& keys, F test) {
  Bitmap bitmap = must(Bitmap::filled(keys.size(), false));
  const span::MutableBitSpan bits = bitmap.mutable_bits();
  for (size_t row = 0; row < keys.size(); ++row) bits.set(row, test(keys[row]));
  return bitmap;
}

template <class T>
Array array_of(const DataType& type, const std::vector<T>& values) {
  Buffer buffer = must(Buffer::copy_of(values.data(), values.size() * sizeof(T)));
  return must(Array::make({.type = type, .length = values.size(), .buffers = {buffer}}));
}

/// An array of `value(key)`, converted to what `type` stores.
template <class F>
Array convert(const DataType& type, const Keys& keys, F value) {
  const auto as = [&]<class T>(T /*tag*/) {
    using Plain = std::conditional_t<std::is_arithmetic_v<T>, T, int64_t>;
    return array_of(type,
                    each(keys, [&](uint64_t key) { return T{static_cast<Plain>(value(key))}; }));
  };
  switch (type.value_type()) {
    case ValueType::kFloat16:
      return array_of(type, each(keys, [&](uint64_t key) {
                        return Float16::from(static_cast<double>(value(key)));
                      }));
    case ValueType::kFloat32:
      return as(float{});
    case ValueType::kFloat64:
      return as(double{});
    case ValueType::kInt128:
      return as(Int128{});
    case ValueType::kInt256:
      return as(Int256{});
    case ValueType::kInt8:
    case ValueType::kUInt8:
      return as(int8_t{});
    case ValueType::kInt16:
    case ValueType::kUInt16:
      return as(int16_t{});
    case ValueType::kInt32:
    case ValueType::kUInt32:
      return as(int32_t{});
    case ValueType::kInt64:
    case ValueType::kUInt64:
      return as(int64_t{});
    default:
      die("no numbers of type " + to_string(type));
  }
}

template <class F>
Column rekeyed(Column column, F change) {
  return [column = std::move(column), change](Keys keys) {
    change(keys);
    return column(keys);
  };
}

}  // namespace

Column booleans(double share_true) {
  return [=](const Keys& keys) {
    return BooleanArray(
        bits_where(keys, [&](uint64_t key) { return fraction(~key) < share_true; }));
  };
}

Column numbers(const DataType& type, int64_t low, int64_t high) {
  const auto count = static_cast<uint64_t>(high - low + 1);
  return [=](const Keys& keys) {
    return convert(type, keys,
                   [&](uint64_t key) { return low + static_cast<int64_t>(pick(key, count)); });
  };
}

Column numbers(const DataType& type) {
  return [=](const Keys& keys) {
    const ValueType stored = type.value_type();
    if (is_float(stored)) {
      const double reach = stored == ValueType::kFloat16 ? 1e3 : 1e6;
      return convert(type, keys, [&](uint64_t key) { return (fraction(key) * 2 - 1) * reach; });
    }
    const bool is_unsigned = stored >= ValueType::kUInt8 && stored <= ValueType::kUInt64;
    const uint64_t flip = is_unsigned ? 0 : uint64_t{1} << 63;
    const size_t drop = 64 - 8 * std::min<size_t>(width_of(stored), 8);
    return convert(type, keys,
                   [&](uint64_t key) { return static_cast<int64_t>(key ^ flip) >> drop; });
  };
}

Column row_numbers() {
  return [](const Keys& keys) { return numbers(TypeId::kUInt32, 0, std::ssize(keys) - 1)(keys); };
}

Column strings(const DataType& type, size_t shortest, size_t longest, const std::string& prefix) {
  return [=](const Keys& keys) {
    std::string text;
    text.reserve(keys.size() * (prefix.size() + longest));  // So that the views stay valid.
    const auto word = [&](uint64_t key) {
      const size_t start = text.size();
      const size_t letters = shortest + pick(key << 48, longest - shortest + 1);
      text += prefix;
      // The key's digits in base 26, of which it has 13.
      for (size_t i = 1; i <= letters; ++i) {
        text += static_cast<char>('a' + pick(key, 26));
        key = i % 13 == 0 ? mix(key, kLetters) : key * 26;
      }
      return std::string_view(text).substr(start);
    };
    return must(make_array<std::string_view>(each(keys, word), type));
  };
}

Column lists(const Column& items, size_t longest) {
  return [=](const Keys& keys) {
    ListSizes sizes;
    Keys item_keys;
    for (const uint64_t key : keys) {
      const size_t size = pick(key, longest + 1);
      sizes.emplace_back(size);
      for (size_t i = 0; i < size; ++i) item_keys.push_back(mix(key, i));
    }
    return must(make_list(items(item_keys), sizes));
  };
}

Column structs(const std::vector<Column>& fields) {
  return [=](const Keys& keys) {
    NamedArrays columns;
    for (size_t i = 0; i < fields.size(); ++i) {
      columns.emplace_back(std::to_string(i),
                           fields[i](each(keys, [&](uint64_t key) { return mix(key, i); })));
    }
    return must(make_struct(std::move(columns)));
  };
}

Column dictionary(const Column& values, size_t size) {
  return [=](const Keys& keys) {
    Keys value_keys(size);
    for (size_t i = 0; i < size; ++i) value_keys[i] = mix(i, kValues);
    const Array indices = numbers(TypeId::kInt32, 0, static_cast<int64_t>(size) - 1)(keys);
    return must(make_dictionary(indices, values(value_keys)));
  };
}

Column runs(const Column& values, size_t longest) {
  return [=](const Keys& keys) {
    Keys value_keys;
    std::vector<int32_t> ends;
    for (size_t row = 0; row < keys.size();) {
      value_keys.push_back(keys[row]);
      row = std::min(keys.size(), row + 1 + pick(mix(keys[row], kRuns), longest));
      ends.push_back(static_cast<int32_t>(row));
    }
    return must(make_run_ends(array_of(TypeId::kInt32, ends), values(value_keys)));
  };
}

Column nullable(const Column& column) {
  return [=](const Keys& keys) {
    Array array = column(keys);
    if (!has_validity_buffer(array.type().id())) return array;
    array.data(detail::Unchecked()).validity =
        bits_where(keys, [](uint64_t key) { return pick(mix(key, kNulls), 10) != 0; });
    return array;
  };
}

Column sliced(const Column& column, size_t offset) {
  return [=](Keys keys) {
    const size_t rows = keys.size();
    keys.insert(keys.begin(), offset, kMiddleKey);
    return column(keys).slice(offset, rows);
  };
}

Column ascending(Column column, size_t parts) {
  return rekeyed(std::move(column), [parts](Keys& keys) {
    const auto bound = [&](size_t part) { return keys.data() + keys.size() * part / parts; };
    for (size_t part = 0; part < parts; ++part) std::sort(bound(part), bound(part + 1));
  });
}

Column descending(Column column) {
  return rekeyed(std::move(column), [](Keys& keys) { std::sort(keys.rbegin(), keys.rend()); });
}

Column few_valued(Column column, size_t count) {
  return rekeyed(std::move(column), [count](Keys& keys) {
    for (uint64_t& key : keys) key = mix(pick(key, count), kValues);
  });
}

Column with_matches(Column column) {
  return rekeyed(std::move(column), [](Keys& keys) {
    for (uint64_t& key : keys) key = pick(mix(key, kMatches), 1000) == 0 ? kMiddleKey : key;
  });
}

}  // namespace lanewise::bench
