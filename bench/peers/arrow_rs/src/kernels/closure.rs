//! The closures of `bench/compute/closure.cc`.

use arrow_arith::arity::{binary, binary_mut};
use arrow_arith::numeric::{add, mul, sub};
use arrow_array::{Float32Array, Float64Array, Int32Array, UInt32Array};

use super::Binder;
use crate::call::{call, in_place, shared};

fn affine(x: u32) -> u32 {
    x.wrapping_mul(3).wrapping_add(1)
}

fn add_mixed(x: f32, y: i32) -> f32 {
    x + y as f32
}

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "affine" => |mut r| {
            let [x] = r.take()?;
            let x: UInt32Array = x.typed()?;
            call::<UInt32Array>(move || Ok(x.unary(affine)))
        },
        "affine_mut" => |mut r| {
            let [x] = r.take()?;
            in_place(x.typed()?, |x: UInt32Array| {
                x.unary_mut(affine).map_err(shared)
            })
        },
        "add_mixed" => |mut r| {
            let [x, y] = r.take()?;
            let (x, y): (Float32Array, Int32Array) = (x.typed()?, y.typed()?);
            call::<Float32Array>(move || binary(&x, &y, add_mixed))
        },
        "add_mixed_mut" => |mut r| {
            let [x, y] = r.take()?;
            let y: Int32Array = y.typed()?;
            in_place(x.typed()?, move |x: Float32Array| {
                binary_mut(x, &y, add_mixed).map_err(shared)?
            })
        },
        "try_add" => |mut r| {
            let [x, y] = r.take()?;
            let (x, y): (Int32Array, Int32Array) = (x.typed()?, y.typed()?);
            call::<Int32Array>(move || {
                arrow_arith::arity::try_binary(&x, &y, arrow_array::ArrowNativeTypeOp::add_checked)
            })
        },
        "halve_if_even" => |mut r| {
            let [x] = r.take()?;
            let x: UInt32Array = x.typed()?;
            call::<UInt32Array>(move || Ok(x.unary_opt(|x| (x % 2 == 0).then_some(x / 2))))
        },
        "net_price" => |mut r| {
            let [price, discount, tax] = r.take()?;
            let one = Float64Array::new_scalar(1.0);
            call(move || mul(&mul(&price, &sub(&one, &discount)?)?, &add(&one, &tax)?))
        },
        _ => return None,
    })
}
