// Quotients and remainders. `lanewise/compute/arithmetic.h` has the rules that all share: nulls,
// floats, other errors and reuse.

/// Truncates. Fails with `kDivisionByZero`, and for MIN / -1 with `kOverflow`.
LANEWISE_KERNEL(div, Div, Binary, kNumbers)

/// The same, but MIN / -1 is MIN.
LANEWISE_KERNEL(div_wrapping, DivWrapping, Binary, kNumbers)

/// Has the dividend's sign, as `std::fmod` has. Fails with `kDivisionByZero`. MIN % -1 is 0, so
/// there is nothing to wrap.
LANEWISE_KERNEL(rem, Rem, Binary, kNumbers)
LANEWISE_KERNEL(rem_wrapping, RemWrapping, Binary, kNumbers)
