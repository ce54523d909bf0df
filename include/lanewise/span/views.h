// What span kernels take and return.
//
// A span kernel reads views of the caller's memory and writes into the caller's memory. It never
// allocates, assumes no alignment or padding, and touches nothing outside its views. Unless a
// kernel says otherwise, an output may be exactly the same view as an input, but must not overlap
// one in any other way.
#pragma once

#include <cstddef>
#include <tl/expected.hpp>
#include <type_traits>
#include <utility>

#include "lanewise/base/result.h"
#include "lanewise/base/value_type.h"
#include "lanewise/span/bit_span.h"

namespace lanewise::span {

/// An error without a message, which would allocate. `describe(code)` puts it in words.
struct Fault {
  ErrorCode code;
  /// The first failing row; 0 for `kLengthMismatch`.
  size_t row = 0;
};

template <class T>
using Result = tl::expected<T, Fault>;
using Status = Result<void>;

/// The element type of a `std::span`, `std::vector` or the like.
template <class Range>
using ElementOf = std::remove_cvref_t<decltype(*std::declval<Range&>().data())>;

/// Contiguous fixed-width values: a `std::span`, `std::vector` or the like.
template <class Range>
concept Values = FixedWidth<ElementOf<Range>>;

/// Values of `T`, or one `T` that stands for every row.
template <class Side, class T>
concept ValuesOrScalar = std::same_as<Side, T> || std::same_as<ElementOf<const Side>, T>;

}  // namespace lanewise::span

namespace lanewise::detail {

/// One side of a kernel with its type erased.
struct Input {
  // GCC clears the padding of an aggregate, and then stalls on copying it.
  constexpr Input(const void* first, bool repeats) : data(first), is_scalar(repeats) {}
  Input() = default;

  const void* data = nullptr;
  bool is_scalar = false;

  [[nodiscard]] Input skip(size_t bytes) const {
    return {bytes_of(data) + (is_scalar ? 0 : bytes), is_scalar};
  }
};

template <class Side>
Input input_of(const Side& side) {
  if constexpr (FixedWidth<Side>) {
    return {&side, true};
  } else {
    return {side.data(), false};
  }
}

/// A validity or mask, which may be absent.
struct OptionalBits {
  span::BitSpan bits;
};

template <class View>
constexpr bool has_length(const View& view, size_t length) {
  if constexpr (FixedWidth<View>) {
    return true;
  } else if constexpr (std::same_as<View, OptionalBits>) {
    return view.bits.data == nullptr || view.bits.length == length;
  } else {
    return view.size() == length;
  }
}

template <class... Views>
constexpr bool all_have_length([[maybe_unused]] size_t length, const Views&... views) {
  return (has_length(views, length) && ...);
}

inline tl::unexpected<span::Fault> fault(ErrorCode code, size_t row = 0) {
  return tl::unexpected(span::Fault{code, row});
}

}  // namespace lanewise::detail
