// The caller's memory that a span kernel writes into.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "harness/case.h"
#include "harness/die.h"
#include "lanewise/array/primitive_array.h"
#include "lanewise/span/boolean.h"

namespace lanewise::bench {

inline Failure failure_of(const Error& error) { return Failure(error); }
inline Failure failure_of(span::Fault fault) { return fail(fault.code, describe(fault.code)); }

/// Values and a validity, as long as the first input. So that a kernel can work in place, or keep
/// that input's nulls, they start as a copy of its validity, and of its values if they are `T`s.
template <class T>
class Output {
  static constexpr bool kBits = std::same_as<T, bool>;

 public:
  explicit Output(const Inputs& inputs) {
    const Array& first = inputs[0].array;
    const size_t rows = first.length();
    const Result<ArrayOf<T>> typed = first.as<T>();
    values_ = must(Buffer::allocate(kBits ? span::bytes_for(rows) : rows * sizeof(T)));
    std::fill_n(values_.mutable_data(), values_.size(), 0);
    if constexpr (kBits) {
      values = {values_.mutable_data(), 0, rows};
      if (typed) (void)span::copy_bits(typed->bits(), values);
    } else {
      values = {reinterpret_cast<T*>(values_.mutable_data()), rows};
      if (typed) std::ranges::copy(typed->values(), values.begin());
    }
    validity_ = must(first.has_validity() ? Bitmap::copy_of(first.validity().bits())
                                          : Bitmap::filled(rows, true));
    validity = validity_.mutable_bits();
  }

  /// What a kernel wrote, given what it returned.
  template <class Rows>
  Result<Array> array(const span::Result<Rows>& written) const {
    if (!written) return failure_of(written.error());
    Array all = must(Array::make({ArrayOf<T>().type(), values.size(), 0, validity_, {values_}}));
    if constexpr (std::is_void_v<Rows>) {
      return all;
    } else {
      return all.slice(0, *written);
    }
  }

  std::conditional_t<kBits, span::MutableBitSpan, std::span<T>> values;
  span::MutableBitSpan validity;

 private:
  Buffer values_;
  Bitmap validity_;
};

}  // namespace lanewise::bench
