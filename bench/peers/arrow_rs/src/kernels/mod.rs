//! Each of Lanewise's operations, written with the public API that arrow-rs offers for it.

/// Evaluates `$body` with `$T` as the Arrow type that `$input` has, if it is among those listed.
macro_rules! with_type {
    ($input:expr, integers $(| $more:ident)*, $T:ident => $body:expr) => {
        with_type!($input, Int8Type | Int16Type | Int32Type | Int64Type | UInt8Type | UInt16Type
            | UInt32Type | UInt64Type $(| $more)*, $T => $body)
    };
    ($input:expr, $($types:ident)|+, $T:ident => $body:expr) => {
        match $input.array.data_type().clone() {
            $(found if found
                == <arrow_array::types::$types as arrow_array::ArrowPrimitiveType>::DATA_TYPE => {
                type $T = arrow_array::types::$types;
                $body
            })+
            other => Err(crate::request::unsupported(other)),
        }
    };
}

mod aggregate;
mod arithmetic;
mod bitmap;
mod closure;
mod compare;
mod select;
mod sort;

use crate::call::Prepared;
use crate::request::{Request, unsupported};

/// Binds a request's inputs to one operation.
type Binder = fn(Request) -> Prepared;

pub fn prepare(request: Request) -> Prepared {
    let families = [
        aggregate::find,
        arithmetic::find,
        bitmap::find,
        closure::find,
        compare::find,
        select::find,
        sort::find,
    ];
    match families.iter().find_map(|find| find(&request.operation)) {
        Some(bind) => bind(request),
        None => Err(unsupported(request.operation)),
    }
}
