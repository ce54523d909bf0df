use arrow_arith::aggregate::{max, min, sum, sum_checked};
use arrow_array::cast::AsArray;
use arrow_array::{ArrowPrimitiveType, BooleanArray, PrimitiveArray};
use arrow_select::filter::filter;

use super::Binder;
use crate::call::{Prepared, Result, call_then};
use crate::request::Request;

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "min" => |r| {
            with_type!(r.inputs[0], integers | Float32Type | Float64Type, T => {
                reduce::<T>(r, |a| Ok(min(a)))
            })
        },
        "max" => |r| {
            with_type!(r.inputs[0], integers | Float32Type | Float64Type, T => {
                reduce::<T>(r, |a| Ok(max(a)))
            })
        },
        // arrow-rs sums in the input's own type, so only 64-bit types give Lanewise's result.
        "sum" => |r| {
            if r.inputs[0].array.data_type().is_floating() {
                with_type!(r.inputs[0], Float64Type, T => reduce::<T>(r, |a| Ok(sum(a))))
            } else {
                with_type!(r.inputs[0], Int64Type | UInt64Type, T => reduce::<T>(r, sum_checked))
            }
        },
        _ => return None,
    })
}

/// A second input is a mask.
fn reduce<T: ArrowPrimitiveType>(
    mut request: Request,
    kernel: impl Fn(&PrimitiveArray<T>) -> Result<Option<T::Native>> + 'static,
) -> Prepared {
    let one_row = |value: Option<T::Native>| PrimitiveArray::<T>::from_iter([value]);
    if request.inputs.len() == 1 {
        let [values] = request.take()?;
        let values = values.typed()?;
        return call_then(move || kernel(&values), one_row);
    }
    let [values, mask] = request.take()?;
    let mask: BooleanArray = mask.typed()?;
    let masked = move || kernel(filter(values.array.as_ref(), &mask)?.as_primitive());
    call_then(masked, one_row)
}
