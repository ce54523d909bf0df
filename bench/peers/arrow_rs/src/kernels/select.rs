use arrow_array::{Array, BooleanArray, UInt32Array};
use arrow_select::concat::concat;
use arrow_select::filter::{FilterBuilder, filter, prep_null_mask_filter};
use arrow_select::nullif::nullif;
use arrow_select::take::{TakeOptions, take};
use arrow_select::zip::zip;

use super::Binder;
use crate::call::{call, call_then};

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "filter" => |mut r| {
            let [values, mask] = r.take()?;
            let mask: BooleanArray = mask.typed()?;
            call(move || filter(values.array.as_ref(), &mask))
        },
        "filter_prepared" => |mut r| {
            let [values, mask] = r.take()?;
            let mask = FilterBuilder::new(&mask.typed()?).optimize().build();
            call(move || mask.filter(values.array.as_ref()))
        },
        "mask_to_indices" => |mut r| {
            let [mask] = r.take()?;
            let mask: BooleanArray = mask.typed()?;
            let kernel = move || {
                let resolved = (mask.null_count() > 0).then(|| prep_null_mask_filter(&mask));
                let bits = resolved.as_ref().unwrap_or(&mask).values();
                let mut rows = Vec::with_capacity(bits.count_set_bits());
                rows.extend(bits.set_indices_u32());
                Ok(rows)
            };
            call_then(kernel, UInt32Array::from)
        },
        "take" => |mut r| {
            let [values, rows] = r.take()?;
            call(move || {
                let options = TakeOptions { check_bounds: true };
                take(values.array.as_ref(), rows.array.as_ref(), Some(options))
            })
        },
        "if_else" => |mut r| {
            let [mask, then, otherwise] = r.take()?;
            let mask: BooleanArray = mask.typed()?;
            call(move || zip(&mask, &then, &otherwise))
        },
        "nullif" => |mut r| {
            let [values, mask] = r.take()?;
            let mask: BooleanArray = mask.typed()?;
            call(move || nullif(values.array.as_ref(), &mask))
        },
        "concat" => |r| {
            call(move || {
                let arrays: Vec<&dyn Array> = r.inputs.iter().map(|i| i.array.as_ref()).collect();
                concat(&arrays)
            })
        },
        _ => return None,
    })
}
