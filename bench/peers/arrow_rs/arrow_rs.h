// The C interface of the crate in this folder. `src/lib.rs` mirrors these declarations.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

struct ArrowArray;
struct ArrowSchema;

/// A kernel bound to its inputs.
struct LanewiseArrowRsCall;

struct LanewiseArrowRsInput {
  /// Moved from, and so marked as released, once it has been read.
  ArrowArray* array;
  const ArrowSchema* schema;
  bool is_scalar;
  bool descending;
  bool nulls_first;
};

struct LanewiseArrowRsError {
  /// arrow-rs has no kernel for the operation or the types.
  bool unsupported;
  char* message;
};

/// Copies the inputs and binds the operation to them, or fills `error` and returns null. A
/// negative `limit` is none.
LanewiseArrowRsCall* lanewise_arrow_rs_prepare(const char* operation,
                                               const LanewiseArrowRsInput* inputs, size_t count,
                                               int64_t limit, LanewiseArrowRsError* error);

/// Runs the kernel once and exports its result, or fills `error` and returns false.
bool lanewise_arrow_rs_result(LanewiseArrowRsCall* call, ArrowArray* array, ArrowSchema* schema,
                              LanewiseArrowRsError* error);

/// Runs the kernel and drops its result, `times` times.
void lanewise_arrow_rs_repeat(LanewiseArrowRsCall* call, int64_t times);

void lanewise_arrow_rs_free_call(LanewiseArrowRsCall* call);
void lanewise_arrow_rs_free_error(LanewiseArrowRsError* error);

}  // extern "C"
