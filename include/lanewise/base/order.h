// The options of the one order that comparing, sorting, `min` and `max` share.
#pragma once

#include <cstdint>

namespace lanewise {

enum class FloatOrder : uint8_t {
  kSql,    ///< -0 equals +0; all NaNs are equal, and above infinity.
  kTotal,  ///< IEEE 754 totalOrder: only equal bits are equal.
};

/// Where nulls inside a list or struct go.
enum class NestedNulls : uint8_t {
  kFollow,    ///< To the same end as outer nulls.
  kGreatest,  ///< They are the greatest value (PostgreSQL, DuckDB).
  kLeast,     ///< They are the least value (Spark, Polars).
};

struct SortOptions {
  bool descending = false;
  /// Places nulls whatever `descending` says.
  bool nulls_first = true;
  NestedNulls nested_nulls = NestedNulls::kFollow;
  FloatOrder floats = FloatOrder::kSql;
};

/// The part of `SortOptions` that a comparison needs. The defaults give the ascending order of
/// the default `SortOptions`, in which `kFollow` makes inner nulls the least value.
struct CompareOptions {
  NestedNulls nested_nulls = NestedNulls::kFollow;
  FloatOrder floats = FloatOrder::kSql;
};

enum class CompareOp : uint8_t { kEq, kNeq, kLt, kLtEq, kGt, kGtEq };

/// The operator that gives the same answer with the sides exchanged.
constexpr CompareOp mirrored(CompareOp op) {
  using enum CompareOp;
  switch (op) {
    case kLt:
      return kGt;
    case kLtEq:
      return kGtEq;
    case kGt:
      return kLt;
    case kGtEq:
      return kLtEq;
    default:
      return op;
  }
}

}  // namespace lanewise
