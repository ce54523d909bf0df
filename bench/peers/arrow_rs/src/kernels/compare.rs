use std::cmp::Ordering;

use arrow_arith::boolean::and;
use arrow_array::{Array, BooleanArray, Datum, Int8Array, UInt32Array};
use arrow_buffer::{BooleanBuffer, NullBuffer};
use arrow_ord::cmp::{distinct, eq, gt, gt_eq, lt, lt_eq, neq, not_distinct};
use arrow_ord::ord::make_comparator;
use arrow_select::filter::prep_null_mask_filter;

use super::Binder;
use crate::call::{Prepared, Result, call, call_then};
use crate::request::{Input, Request};

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "eq" => |r| compare(r, eq, Ordering::is_eq, Nulls::Propagate),
        "neq" => |r| compare(r, neq, Ordering::is_ne, Nulls::Propagate),
        "lt" => |r| compare(r, lt, Ordering::is_lt, Nulls::Propagate),
        "lt_eq" => |r| compare(r, lt_eq, Ordering::is_le, Nulls::Propagate),
        "gt" => |r| compare(r, gt, Ordering::is_gt, Nulls::Propagate),
        "gt_eq" => |r| compare(r, gt_eq, Ordering::is_ge, Nulls::Propagate),
        "distinct" => |r| compare(r, distinct, Ordering::is_ne, Nulls::Compare),
        "not_distinct" => |r| compare(r, not_distinct, Ordering::is_eq, Nulls::Compare),
        "between" => |mut r| {
            let [values, low, high] = r.take()?;
            call(move || between(&values, &low, &high))
        },
        "narrow_lt" => |mut r| {
            let [mask, values, bound] = r.take()?;
            let mask = mask.typed()?;
            call(move || {
                let both = and(&mask, &lt(&values, &bound)?)?;
                Ok(match both.null_count() {
                    0 => both,
                    _ => prep_null_mask_filter(&both),
                })
            })
        },
        "q6_mask" => |mut r| {
            let [date, first, last, discount, low, high, quantity, bound] = r.take()?;
            call(move || {
                let dates = between(&date, &first, &last)?;
                let discounts = between(&discount, &low, &high)?;
                and(&and(&dates, &discounts)?, &lt(&quantity, &bound)?)
            })
        },
        "compare_pairs" => compare_pairs,
        _ => return None,
    })
}

enum Nulls {
    Propagate,
    Compare,
}

fn between(values: &Input, low: &Input, high: &Input) -> Result<BooleanArray> {
    and(&gt_eq(values, low)?, &lt_eq(values, high)?)
}

fn compare(
    mut request: Request,
    kernel: impl Fn(&dyn Datum, &dyn Datum) -> Result<BooleanArray> + 'static,
    test: impl Fn(Ordering) -> bool + 'static,
    nulls: Nulls,
) -> Prepared {
    let [a, b] = request.take()?;
    if !a.array.data_type().is_nested() {
        return call(move || kernel(&a, &b));
    }
    // The kernels refuse nested types, and their docs point to this loop.
    let rows = if a.is_scalar { &b } else { &a }.array.len();
    let (a_step, b_step) = (usize::from(!a.is_scalar), usize::from(!b.is_scalar));
    call(move || {
        let comparator = make_comparator(a.array.as_ref(), b.array.as_ref(), a.order)?;
        let test = |row| test(comparator(row * a_step, row * b_step));
        let nulls = match nulls {
            Nulls::Propagate => {
                NullBuffer::union(nulls_of(&a, rows).as_ref(), nulls_of(&b, rows).as_ref())
            }
            Nulls::Compare => None,
        };
        Ok(BooleanArray::new(
            BooleanBuffer::collect_bool(rows, test),
            nulls,
        ))
    })
}

fn nulls_of(input: &Input, rows: usize) -> Option<NullBuffer> {
    let nulls = input.array.logical_nulls()?;
    if input.is_scalar {
        nulls.is_null(0).then(|| NullBuffer::new_null(rows))
    } else {
        Some(nulls)
    }
}

fn compare_pairs(mut request: Request) -> Prepared {
    let [left, right, left_rows, right_rows] = request.take()?;
    let comparator = make_comparator(left.array.as_ref(), right.array.as_ref(), left.order)?;
    let left_rows: UInt32Array = left_rows.typed()?;
    let right_rows: UInt32Array = right_rows.typed()?;
    let kernel = move || {
        let pairs = left_rows.values().iter().zip(right_rows.values());
        let signs = pairs.map(|(&l, &r)| comparator(l as usize, r as usize) as i8);
        Ok(signs.collect::<Vec<_>>())
    };
    call_then(kernel, Int8Array::from)
}
