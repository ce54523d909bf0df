use arrow_arith::boolean::{and, and_kleene, and_not, is_not_null, is_null, not, or, or_kleene};
use arrow_array::{Array, BooleanArray, Int64Array, UInt8Array};
use arrow_schema::ArrowError;

use super::Binder;
use crate::call::{Prepared, Result, call, call_then, in_place, shared};
use crate::request::{Input, Request};

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "and" => |r| pair(r, and),
        "or" => |r| pair(r, or),
        "xor" => |r| pair(r, |a, b| Ok(a.bitwise_bin_op(b, |x, y| x ^ y))),
        "and_not" => |r| pair(r, and_not),
        "and_kleene" => |r| pair(r, and_kleene),
        "or_kleene" => |r| pair(r, or_kleene),
        "all_of" => |r| chain(r, and, and_kleene),
        "any_of" => |r| chain(r, or, or_kleene),
        "not" => |r| single(r, not, |result| result),
        "any" => |r| single(r, |a| Ok(a.has_true()), one_row),
        "all" => |r| single(r, |a| Ok(!a.has_false()), one_row),
        "true_count" => |r| {
            let one_row = |count| Int64Array::from(vec![count as i64]);
            single(r, |a| Ok(a.true_count()), one_row)
        },
        "is_null" => |mut r| {
            let [input] = r.take()?;
            call(move || is_null(input.array.as_ref()))
        },
        "is_not_null" => |mut r| {
            let [input] = r.take()?;
            call(move || is_not_null(input.array.as_ref()))
        },
        "bits_to_bytes" => |r| {
            let bytes = |a: &BooleanArray| Ok(a.values().iter().map(u8::from).collect::<Vec<_>>());
            single(r, bytes, UInt8Array::from)
        },
        "bytes_to_bits" => |mut r| {
            let [bytes] = r.take()?;
            let bytes: UInt8Array = bytes.typed()?;
            call(move || Ok(BooleanArray::from_unary(&bytes, |byte| byte != 0)))
        },
        "and_mut" => |mut r| {
            let [a, b] = r.take()?;
            let b = b.typed()?;
            in_place(a.typed()?, move |a: BooleanArray| {
                a.bitwise_bin_op_mut(&b, |x, y| x & y).map_err(shared)
            })
        },
        _ => return None,
    })
}

trait Logic: Fn(&BooleanArray, &BooleanArray) -> Result<BooleanArray> + 'static {}
impl<F: Fn(&BooleanArray, &BooleanArray) -> Result<BooleanArray> + 'static> Logic for F {}

fn one_row(value: bool) -> BooleanArray {
    vec![value].into()
}

fn single<R, A: Array + 'static>(
    mut request: Request,
    kernel: impl Fn(&BooleanArray) -> Result<R> + 'static,
    convert: impl Fn(R) -> A + 'static,
) -> Prepared {
    let [input] = request.take()?;
    let mask = input.typed()?;
    call_then(move || kernel(&mask), convert)
}

fn pair(mut request: Request, kernel: impl Logic) -> Prepared {
    let [a, b] = request.take()?;
    let (a, b) = (a.typed()?, b.typed()?);
    call(move || kernel(&a, &b))
}

/// Folds the masks, with the cheaper kernel where no null calls for Kleene's.
fn chain(request: Request, plain: impl Logic, kleene: impl Logic) -> Prepared {
    fn fold(masks: Vec<BooleanArray>, kernel: impl Logic) -> Prepared {
        call(move || match masks.as_slice() {
            [a, b, rest @ ..] => rest.iter().try_fold(kernel(a, b)?, |a, b| kernel(&a, b)),
            [only] => Ok(only.clone()),
            [] => Err(ArrowError::InvalidArgumentError("no masks".into())),
        })
    }
    let masks = request.inputs.into_iter().map(Input::typed);
    let masks: Vec<BooleanArray> = masks.collect::<Result<_>>()?;
    if masks.iter().all(|mask| mask.null_count() == 0) {
        fold(masks, plain)
    } else {
        fold(masks, kleene)
    }
}
