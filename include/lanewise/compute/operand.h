// What a named kernel takes on either side.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "lanewise/array/scalar.h"

namespace lanewise {

/// `Array`, or a typed array, under any reference.
template <class T>
concept AnyArray = std::derived_from<std::remove_cvref_t<T>, Array>;

/// Refers to an array, a moved-in array, a `Scalar` or a C++ literal, for the length of one call.
///
/// A kernel writes its result over a moved-in array if that is the sole owner of its values, and
/// otherwise allocates. Either way the array is left empty once work has started, even if the work
/// then fails. A refusal before that (length, type, memory) leaves it untouched in its variable.
/// The sides of a comparison are only read, and never emptied.
///
/// A literal, `null` included, takes the type of the other side. It is rounded for a float column.
/// For an integer, temporal or decimal column it must be exact, or the call fails with `kInexact`;
/// for a decimal it is the number meant, such as 0.05, and not the unscaled one.
class Operand {
 public:
  /// The first alternative is `null`.
  using Literal =
      std::variant<std::monostate, bool, int64_t, uint64_t, float, double, std::string_view>;

  Operand(const Array& array) : array_(&array), kind_(Kind::kArray) {}
  Operand(Array&& array) : array_(&array), kind_(Kind::kMoved) {}
  Operand(const Scalar& scalar) : array_(&scalar.array()), kind_(Kind::kScalar) {}
  template <std::same_as<bool> T>
  Operand(T value) : literal_(value) {}
  template <std::signed_integral T>
    requires(sizeof(T) <= sizeof(int64_t))
  Operand(T value) : literal_(int64_t{value}) {}
  template <std::unsigned_integral T>
    requires(!std::same_as<T, bool> && sizeof(T) <= sizeof(uint64_t))
  Operand(T value) : literal_(uint64_t{value}) {}
  template <std::floating_point T>
    requires(sizeof(T) <= sizeof(double))
  Operand(T value) : literal_(value) {}
  Operand(std::nullopt_t /*null*/) {}
  Operand(std::nullptr_t) = delete;
  Operand(std::string_view text) : literal_(text) {}
  Operand(const char* text) : literal_(std::string_view(text)) {}
  Operand(const std::string& text) : literal_(std::string_view(text)) {}

  /// Whether it has a value for each row, and not one for all.
  [[nodiscard]] bool is_column() const { return kind_ <= Kind::kMoved; }
  /// The column, or a scalar's one row. Null for a literal.
  [[nodiscard]] const Array* array() const { return array_; }
  /// The column if it was moved in, else null.
  [[nodiscard]] Array* moved() const {
    return kind_ == Kind::kMoved ? const_cast<Array*>(array_) : nullptr;
  }
  [[nodiscard]] const Literal& literal() const { return literal_; }

 private:
  enum class Kind : uint8_t { kArray, kMoved, kScalar, kLiteral };

  const Array* array_ = nullptr;
  Kind kind_ = Kind::kLiteral;
  Literal literal_;
};

namespace detail {

template <class... Sides>
struct CommonArray {
  using Type = Array;
};
template <class First, class... Rest>
struct CommonArray<First, Rest...> {
  static constexpr bool kTyped = AnyArray<First> && !std::same_as<First, Array>;
  using Type = std::conditional_t<kTyped, First, typename CommonArray<Rest...>::Type>;
};

/// The first typed array among `Sides`, or else `Array`.
template <class... Sides>
using ResultArray = typename CommonArray<std::remove_cvref_t<Sides>...>::Type;

}  // namespace detail
}  // namespace lanewise
