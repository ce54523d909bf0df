// Every element-wise arithmetic kernel. The tables below give each one's rules, and a row
//
//     LANEWISE_KERNEL(name, Op, Arity, domain)
//
// makes both `lanewise::name` and `lanewise::span::name`. `Arity` is `Unary` or `Binary`, `domain`
// is `kIntegers` or `kNumbers`, and `Op` is a struct in the library's file of the table's name.
// Whoever includes a table defines the macro first.

#include "lanewise/span/tables/arithmetic.inc"
#include "lanewise/span/tables/bit_arithmetic.inc"
#include "lanewise/span/tables/division.inc"
