//! These sorts are unstable, which is less work than Lanewise's; arrow-rs has no stable one.

use std::ops::Range;

use arrow_array::UInt32Array;
use arrow_ord::partition::partition;
use arrow_ord::rank::rank;
use arrow_ord::sort::{SortColumn, lexsort_to_indices, sort, sort_limit, sort_to_indices};

use super::Binder;
use crate::call::{call, call_then};
use crate::request::{Input, unsupported};

pub fn find(operation: &str) -> Option<Binder> {
    Some(match operation {
        "sort_to_indices" => |mut r| {
            let [key] = r.take()?;
            if key.array.data_type().is_nested() {
                // Only this one takes every nested type.
                let columns = [column(key)];
                return call(move || lexsort_to_indices(&columns, r.limit));
            }
            call(move || sort_to_indices(key.array.as_ref(), Some(key.order), r.limit))
        },
        "sort" => |mut r| {
            let [key] = r.take()?;
            call(move || match r.limit {
                None => sort(key.array.as_ref(), Some(key.order)),
                limit => sort_limit(key.array.as_ref(), Some(key.order), limit),
            })
        },
        "lexsort_to_indices" => |r| {
            let columns: Vec<_> = r.inputs.into_iter().map(column).collect();
            call(move || lexsort_to_indices(&columns, r.limit))
        },
        "rank" => |mut r| {
            let [key] = r.take()?;
            if key.array.data_type().is_nested() {
                return Err(unsupported(key.array.data_type()));
            }
            let kernel = move || rank(key.array.as_ref(), Some(key.order));
            call_then(kernel, lowest_of_ties)
        },
        "partition" => |r| {
            let columns: Vec<_> = r.inputs.into_iter().map(|input| input.array).collect();
            call_then(move || partition(&columns).map(|p| p.ranges()), bounds)
        },
        _ => return None,
    })
}

fn column(key: Input) -> SortColumn {
    SortColumn {
        values: key.array,
        options: Some(key.order),
    }
}

/// arrow-rs gives ties their highest rank, and SQL their lowest.
fn lowest_of_ties(ranks: Vec<u32>) -> UInt32Array {
    let mut ties = vec![0; ranks.len() + 1];
    for &rank in &ranks {
        ties[rank as usize] += 1;
    }
    UInt32Array::from_iter_values(ranks.iter().map(|&rank| rank + 1 - ties[rank as usize]))
}

fn bounds(ranges: Vec<Range<usize>>) -> UInt32Array {
    let ends = ranges.iter().map(|range| range.end as u32);
    UInt32Array::from_iter_values([0].into_iter().chain(ends))
}
