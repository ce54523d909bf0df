use arrow_arith::arity::binary;
use arrow_arith::{bitwise, numeric};
use arrow_array::{ArrayRef, ArrowNativeTypeOp, ArrowPrimitiveType, Datum, PrimitiveArray};

use super::Binder;
use crate::call::{Prepared, Result, call};
use crate::request::{Input, Request, unsupported};

/// The bitwise kernels are typed, with one function for an array and one for a scalar.
macro_rules! bitwise {
    ($with_array:ident, $with_scalar:ident) => {
        |mut r| {
            let [a, b] = r.take()?;
            with_type!(a, integers, T => typed::<T>(a, b, bitwise::$with_array, bitwise::$with_scalar))
        }
    };
}

/// arrow-rs has no `least` or `greatest`; its closure kernels are the way to write them.
macro_rules! choose_left_if {
    ($test:ident) => {
        |mut r| {
            let [a, b] = r.take()?;
            with_type!(a, integers | Float32Type | Float64Type, T => {
                let choose = |x: <T as ArrowPrimitiveType>::Native, y| if x.$test(y) { x } else { y };
                typed::<T>(
                    a,
                    b,
                    move |a, b| binary(a, b, choose),
                    move |a, y| Ok(a.unary(|x| choose(x, y))),
                )
            })
        }
    };
}

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "add" => |r| erased(r, numeric::add),
        "sub" => |r| erased(r, numeric::sub),
        "mul" => |r| erased(r, numeric::mul),
        "div" => |r| erased(r, numeric::div),
        "rem" => |r| erased(r, numeric::rem),
        "add_wrapping" => |r| erased(r, numeric::add_wrapping),
        "sub_wrapping" => |r| erased(r, numeric::sub_wrapping),
        "mul_wrapping" => |r| erased(r, numeric::mul_wrapping),
        "bit_and" => bitwise!(bitwise_and, bitwise_and_scalar),
        "bit_or" => bitwise!(bitwise_or, bitwise_or_scalar),
        "bit_xor" => bitwise!(bitwise_xor, bitwise_xor_scalar),
        "shift_left_wrapping" => bitwise!(bitwise_shift_left, bitwise_shift_left_scalar),
        "shift_right_wrapping" => bitwise!(bitwise_shift_right, bitwise_shift_right_scalar),
        "least" => choose_left_if!(is_lt),
        "greatest" => choose_left_if!(is_gt),
        "neg" => |mut r| {
            let [a] = r.take()?;
            call(move || numeric::neg(a.array.as_ref()))
        },
        "neg_wrapping" => |mut r| {
            let [a] = r.take()?;
            call(move || numeric::neg_wrapping(a.array.as_ref()))
        },
        "bit_not" => |mut r| {
            let [a] = r.take()?;
            with_type!(a, integers, T => single::<T>(a, bitwise::bitwise_not))
        },
        "abs" => |mut r| {
            let [a] = r.take()?;
            if a.array.data_type().is_floating() {
                return with_type!(a, Float32Type | Float64Type, T => {
                    single::<T>(a, |a| Ok(a.unary(|x| x.abs())))
                });
            }
            with_type!(a, Int8Type | Int16Type | Int32Type | Int64Type, T => {
                single::<T>(a, |a| a.try_unary(|x| if x < 0 { x.neg_checked() } else { Ok(x) }))
            })
        },
        "abs_wrapping" => |mut r| {
            let [a] = r.take()?;
            with_type!(a, Int8Type | Int16Type | Int32Type | Int64Type, T => {
                single::<T>(a, |a| Ok(a.unary(|x| x.wrapping_abs())))
            })
        },
        _ => return None,
    })
}

fn erased(
    mut request: Request,
    kernel: impl Fn(&dyn Datum, &dyn Datum) -> Result<ArrayRef> + 'static,
) -> Prepared {
    let [a, b] = request.take()?;
    call(move || kernel(&a, &b))
}

fn single<T: ArrowPrimitiveType>(
    input: Input,
    kernel: impl Fn(&PrimitiveArray<T>) -> Result<PrimitiveArray<T>> + 'static,
) -> Prepared {
    let array = input.typed()?;
    call(move || kernel(&array))
}

fn typed<T: ArrowPrimitiveType>(
    a: Input,
    b: Input,
    with_array: impl Fn(&PrimitiveArray<T>, &PrimitiveArray<T>) -> Result<PrimitiveArray<T>> + 'static,
    with_scalar: impl Fn(&PrimitiveArray<T>, T::Native) -> Result<PrimitiveArray<T>> + 'static,
) -> Prepared {
    if a.is_scalar || (b.is_scalar && b.array.is_null(0)) {
        return Err(unsupported("a left or null scalar"));
    }
    let is_scalar = b.is_scalar;
    let b: PrimitiveArray<T> = b.typed()?;
    let a = a.typed()?;
    if is_scalar {
        let b = b.value(0);
        call(move || with_scalar(&a, b))
    } else {
        call(move || with_array(&a, &b))
    }
}
