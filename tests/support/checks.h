// The checks that `Registered` makes tests of, and what they share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "support/kernel.h"

namespace lanewise::test {

void check_arrays(const Kernel& kernel);
void check_reuse(const Kernel& kernel);
void check_out_of_memory(const Kernel& kernel);
void check_unequal_lengths(const Kernel& kernel);
void check_spans(const Kernel& kernel);

/// What the active target makes of a case, as an `Answer`.
Answer run_on_arrays(const Kernel& kernel, const Case& inputs, Random& random);
Answer run_on_spans(const Kernel& kernel, const Case& inputs, Random& random);

/// The generator of a kernel's case number `index`. Other kernels do not affect it.
Random random_for(const Kernel& kernel, size_t index);

/// Often short, often near a size at which kernels change their step, and at most `most`.
size_t random_length(Random& random, size_t most);

/// A kernel's case number `index` for its array form.
Case draw_case(const Kernel& kernel, size_t index, Random& random, size_t most_rows);

/// Empty if `actual` is the answer, and otherwise what is wrong with it.
std::string verdict(const Kernel& kernel, const Case& inputs, const Answer& actual,
                    const Answer& expected);

/// Hashes the rows or the error, but no NaN's payload.
uint64_t digest_of(const Answer& answer, uint64_t seed = 0);

}  // namespace lanewise::test
