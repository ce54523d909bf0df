// Sums, differences, products and signs. `lanewise/compute/arithmetic.h` has the rules that all
// share: nulls, floats, other errors and reuse.

/// Fail with `kOverflow`. Of the unsigned integers only 0 can be negated.
LANEWISE_KERNEL(add, Add, Binary, kNumbers)
LANEWISE_KERNEL(sub, Sub, Binary, kNumbers)
LANEWISE_KERNEL(mul, Mul, Binary, kNumbers)
LANEWISE_KERNEL(neg, Neg, Unary, kNumbers)
LANEWISE_KERNEL(abs, Abs, Unary, kNumbers)

/// Wrap in two's complement, so the negation and the absolute value of MIN are MIN.
LANEWISE_KERNEL(add_wrapping, AddWrapping, Binary, kNumbers)
LANEWISE_KERNEL(sub_wrapping, SubWrapping, Binary, kNumbers)
LANEWISE_KERNEL(mul_wrapping, MulWrapping, Binary, kNumbers)
LANEWISE_KERNEL(neg_wrapping, NegWrapping, Unary, kNumbers)
LANEWISE_KERNEL(abs_wrapping, AbsWrapping, Unary, kNumbers)
