//! arrow-rs behind the C interface that `arrow_rs.h` declares and documents.

mod call;
mod kernels;
mod request;

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi, to_ffi};
use arrow_schema::{ArrowError, SortOptions};

use call::{Call, Result};
use request::{Input, Request};

#[repr(C)]
pub struct CInput {
    array: *mut FFI_ArrowArray,
    schema: *const FFI_ArrowSchema,
    is_scalar: bool,
    descending: bool,
    nulls_first: bool,
}

#[repr(C)]
pub struct CError {
    unsupported: bool,
    message: *mut c_char,
}

/// Gives C a thin pointer to hold.
pub struct CCall(Box<dyn Call>);

/// Runs `work`. A panic becomes an error too, because tests feed arrow-rs what it may not expect.
fn guard<T>(error: &mut CError, work: impl FnOnce() -> Result<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(ArrowError::ComputeError("panicked".into())))
        .map_err(|cause| {
            error.unsupported = matches!(cause, ArrowError::NotYetImplemented(_));
            error.message = CString::new(cause.to_string().replace('\0', " "))
                .unwrap_or_default()
                .into_raw();
        })
        .ok()
}

/// # Safety
/// `operation` is a C string, and `inputs` points to `count` valid exported arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanewise_arrow_rs_prepare(
    operation: *const c_char,
    inputs: *const CInput,
    count: usize,
    limit: i64,
    error: &mut CError,
) -> Option<Box<CCall>> {
    guard(error, || {
        let import = |input: &CInput| {
            let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(input.array), &*input.schema) }?;
            let order = SortOptions::new(input.descending, input.nulls_first);
            Input::copy_of(&data, input.is_scalar, order)
        };
        let inputs = unsafe { slice::from_raw_parts(inputs, count) };
        let request = Request {
            operation: unsafe { CStr::from_ptr(operation) }
                .to_string_lossy()
                .into(),
            inputs: inputs.iter().map(import).collect::<Result<_>>()?,
            limit: usize::try_from(limit).ok(),
        };
        Ok(Box::new(CCall(kernels::prepare(request)?)))
    })
}

/// # Safety
/// `array` and `schema` are writable. What they held is overwritten, not released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanewise_arrow_rs_result(
    call: &mut CCall,
    array: *mut FFI_ArrowArray,
    schema: *mut FFI_ArrowSchema,
    error: &mut CError,
) -> bool {
    guard(error, || {
        let exported = to_ffi(&call.0.result()?.to_data())?;
        unsafe {
            ptr::write(array, exported.0);
            ptr::write(schema, exported.1);
        }
        Ok(())
    })
    .is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn lanewise_arrow_rs_repeat(call: &mut CCall, times: i64) {
    call.0.repeat(times);
}

#[unsafe(no_mangle)]
pub extern "C" fn lanewise_arrow_rs_free_call(call: Box<CCall>) {
    drop(call);
}

/// # Safety
/// A failed call filled `error`, and it is freed once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanewise_arrow_rs_free_error(error: &mut CError) {
    drop(unsafe { CString::from_raw(error.message) });
}
