// Logic, shifts, and the lesser or greater of two. `lanewise/compute/arithmetic.h` has the rules
// that all share: nulls, floats, other errors and reuse.

/// Act on each bit of the two's complement. No value makes them fail.
LANEWISE_KERNEL(bit_and, BitAnd, Binary, kIntegers)
LANEWISE_KERNEL(bit_or, BitOr, Binary, kIntegers)
LANEWISE_KERNEL(bit_xor, BitXor, Binary, kIntegers)
LANEWISE_KERNEL(bit_not, BitNot, Unary, kIntegers)

/// Fail with `kShiftOutOfRange` for a count that is negative or not below the width. Bits that
/// leave on the left are dropped; a signed value keeps its sign on the right.
LANEWISE_KERNEL(shift_left, ShiftLeft, Binary, kIntegers)
LANEWISE_KERNEL(shift_right, ShiftRight, Binary, kIntegers)

/// The same with the count taken modulo the width.
LANEWISE_KERNEL(shift_left_wrapping, ShiftLeftWrapping, Binary, kIntegers)
LANEWISE_KERNEL(shift_right_wrapping, ShiftRightWrapping, Binary, kIntegers)

/// The lesser or greater of two. NaN is above every number, and -0 is taken before +0.
LANEWISE_KERNEL(least, Least, Binary, kNumbers)
LANEWISE_KERNEL(greatest, Greatest, Binary, kNumbers)
