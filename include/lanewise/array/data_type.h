// The logical types of the Arrow format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lanewise/array/shared.h"
#include "lanewise/array/type_id.h"
#include "lanewise/base/memory.h"
#include "lanewise/base/result.h"

namespace lanewise {

struct Field;
namespace detail {
struct TypeDetails;
}

/// A cheap, immutable value. Making one cannot fail; `validate` finds impossible parameters, and
/// everything that makes an array calls it.
class DataType {
 public:
  /// The null type.
  constexpr DataType() = default;

  /// A type that has no parameters, such as `TypeId::kDate32` or `TypeId::kStringView`.
  constexpr DataType(TypeId id) : id_(id) {}

  DataType(const DataType&) = default;
  LANEWISE_INLINE DataType(DataType&& other) noexcept
      : id_(other.give_up_id()),
        unit_(other.unit_),
        precision_(other.precision_),
        size_or_scale_(other.give_up_size()),
        details_(std::move(other.details_)) {}
  DataType& operator=(const DataType& other) { return *this = DataType(other); }
  DataType& operator=(DataType&& other) noexcept {
    if (this == &other) return *this;
    id_ = other.give_up_id();
    unit_ = other.unit_;
    precision_ = other.precision_;
    size_or_scale_ = other.give_up_size();
    details_ = std::move(other.details_);
    return *this;
  }

  /// The plain type of values of `T`. For `Int128` and `Int256` it is a decimal of scale 0.
  template <FixedWidth T>
  static DataType of() {
    if constexpr (std::same_as<T, Int128>) return decimal128(38, 0);
    if constexpr (std::same_as<T, Int256>) return decimal256(76, 0);
    if constexpr (std::same_as<T, DayTime>) return TypeId::kIntervalDayTime;
    if constexpr (std::same_as<T, MonthDayNano>) return TypeId::kIntervalMonthDayNano;
    return static_cast<TypeId>(static_cast<int>(TypeId::kInt8) + static_cast<int>(kValueTypeOf<T>));
  }

  static DataType decimal32(int precision, int32_t scale);
  static DataType decimal64(int precision, int32_t scale);
  static DataType decimal128(int precision, int32_t scale);
  static DataType decimal256(int precision, int32_t scale);
  /// time32 for seconds and milliseconds, else time64.
  static DataType time(TimeUnit unit);
  /// Naive if `zone` is empty.
  static DataType timestamp(TimeUnit unit, std::string zone = {});
  static DataType duration(TimeUnit unit);
  static DataType fixed_size_binary(int32_t bytes);
  /// `kind` is `kList`, `kLargeList`, `kListView` or `kLargeListView`.
  static DataType list(Field item, TypeId kind = TypeId::kList);
  static DataType fixed_size_list(Field item, int32_t size);
  /// `entries` is a struct of a key and a value. It and the key are made not nullable.
  static DataType map(Field entries, bool keys_sorted = false);
  static DataType struct_(std::vector<Field> fields);
  /// `type_ids[i]`, from 0 to 127, marks the rows of `fields[i]`.
  static DataType sparse_union(std::vector<Field> fields, std::vector<int8_t> type_ids);
  static DataType dense_union(std::vector<Field> fields, std::vector<int8_t> type_ids);
  static DataType dictionary(DataType keys, Field values, bool ordered = false);
  /// `run_ends` is made not nullable.
  static DataType run_end_encoded(Field run_ends, Field values);
  /// `storage` under a name. Kernels work on the storage, and keep the name. Where two inputs must
  /// have one type, the name counts.
  static DataType extension(DataType storage, std::string name, std::string metadata = {});

  /// The same nested type with other fields.
  [[nodiscard]] DataType with_fields(std::vector<Field> fields) const;

  [[nodiscard]] TypeId id() const { return id_; }
  [[nodiscard]] Layout layout() const { return layout_of(id_); }
  /// The C++ type of the values, or `kNone` unless the layout is `kPrimitive`.
  [[nodiscard]] ValueType value_type() const { return value_type_of(id_); }

  [[nodiscard]] TimeUnit unit() const { return unit_; }
  [[nodiscard]] std::string_view zone() const;
  [[nodiscard]] int precision() const { return precision_; }
  [[nodiscard]] int32_t scale() const { return size_or_scale_; }
  /// The bytes of a fixed-size binary, or the items of a fixed-size list.
  [[nodiscard]] size_t fixed_size() const { return static_cast<size_t>(size_or_scale_); }
  /// One for each child array: a list's item; a struct's or union's fields; a dictionary's values;
  /// run ends, then values.
  [[nodiscard]] std::span<const Field> fields() const;
  [[nodiscard]] std::span<const int8_t> type_ids() const;
  /// The position in `fields()` of a union's `type_id`, or -1.
  [[nodiscard]] int field_of(int8_t type_id) const;
  /// The integer type of a dictionary's keys.
  [[nodiscard]] TypeId key_type() const;
  /// Whether a dictionary is ordered, or a map's keys are sorted.
  [[nodiscard]] bool is_ordered() const;
  /// Empty unless this is an extension type.
  [[nodiscard]] std::string_view extension_name() const;
  [[nodiscard]] std::string_view extension_metadata() const;

  /// Fails with `kInvalid` for impossible parameters, or for more than `kMaxNesting` levels.
  [[nodiscard]] Status validate() const;

  /// Ignores nullability and metadata. Names count in unions, and in structs other than a map's
  /// entries.
  friend bool operator==(const DataType& left, const DataType& right) {
    return left.equals(right, true);
  }

 private:
  DataType(TypeId id, detail::TypeDetails details);
  static DataType decimal(TypeId id, int precision, int32_t scale);
  [[nodiscard]] const detail::TypeDetails& details() const;
  [[nodiscard]] bool equals(const DataType& other, bool names_count) const;

  // A type whose arrays need more than one buffer, or children, leaves the null type behind.
  TypeId give_up_id() {
    return std::exchange(id_, id_ <= TypeId::kFixedSizeBinary ? id_ : TypeId::kNull);
  }

  int32_t give_up_size() {
    return std::exchange(size_or_scale_, id_ == TypeId::kNull ? 0 : size_or_scale_);
  }

  TypeId id_ = TypeId::kNull;
  TimeUnit unit_ = TimeUnit::kSecond;
  uint8_t precision_ = 0;
  int32_t size_or_scale_ = 0;
  detail::Shared<detail::TypeDetails> details_;
};

/// Kernels recurse through a type, and use up to about 5 KiB of stack for each level.
inline constexpr size_t kMaxNesting = 64;

using Metadata = std::vector<std::pair<std::string, std::string>>;

struct Field {
  std::string name;
  DataType type;
  bool nullable = true;
  Metadata metadata = {};
};

struct detail::TypeDetails {
  std::vector<Field> fields = {};
  std::vector<int8_t> type_ids = {};
  std::vector<int8_t> fields_by_type_id = {};
  TypeId key_type = TypeId::kNull;
  bool is_ordered = false;
  std::string zone = {};
  std::string extension_name = {};
  std::string extension_metadata = {};
};

inline std::span<const Field> DataType::fields() const {
  return details_ ? details_->fields : std::span<const Field>();
}

inline TypeId DataType::key_type() const { return details_ ? details_->key_type : TypeId::kNull; }

/// Such as "list<timestamp[ms, UTC]>".
std::string to_string(const DataType& type);
std::ostream& operator<<(std::ostream& stream, const DataType& type);

}  // namespace lanewise
