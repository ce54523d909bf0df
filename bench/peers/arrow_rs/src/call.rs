//! A kernel bound to its inputs. The loop is compiled with the kernel, so timing adds no dispatch.

use std::hint::black_box;
use std::sync::Arc;

use arrow_array::{Array, ArrayRef};
use arrow_schema::ArrowError;

pub type Result<T> = std::result::Result<T, ArrowError>;
pub type Prepared = Result<Box<dyn Call>>;

pub trait Call {
    /// Runs the kernel once, and gives its result in the form that Lanewise gives it.
    fn result(&mut self) -> Result<ArrayRef>;
    /// Runs the kernel and drops its result, `times` times.
    fn repeat(&mut self, times: i64);
}

/// A kernel that returns an array.
pub fn call<A: Array + 'static>(kernel: impl FnMut() -> Result<A> + 'static) -> Prepared {
    call_then(kernel, |array| array)
}

/// A kernel whose result `convert` turns into an array, outside the timing.
pub fn call_then<R, A: Array + 'static>(
    kernel: impl FnMut() -> Result<R> + 'static,
    convert: impl Fn(R) -> A + 'static,
) -> Prepared {
    Ok(Box::new(Borrowing { kernel, convert }))
}

/// A kernel that consumes `array` and returns it, to be the input of the next run.
pub fn in_place<A: Array + Clone + 'static>(
    array: A,
    kernel: impl FnMut(A) -> Result<A> + 'static,
) -> Prepared {
    let array = Some(array);
    Ok(Box::new(InPlace { array, kernel }))
}

/// The error for an in-place kernel that refused its array.
pub fn shared<A>(_: A) -> ArrowError {
    ArrowError::MemoryError("the array is shared".into())
}

struct Borrowing<K, C> {
    kernel: K,
    convert: C,
}

impl<R, A, K, C> Call for Borrowing<K, C>
where
    A: Array + 'static,
    K: FnMut() -> Result<R>,
    C: Fn(R) -> A,
{
    fn result(&mut self) -> Result<ArrayRef> {
        Ok(Arc::new((self.convert)((self.kernel)()?)))
    }

    fn repeat(&mut self, times: i64) {
        for _ in 0..times {
            black_box(&black_box(&mut self.kernel)());
        }
    }
}

struct InPlace<A, K> {
    array: Option<A>,
    kernel: K,
}

const CONSUMED: &str = "an earlier run failed and consumed the array";

impl<A: Array + Clone + 'static, K: FnMut(A) -> Result<A>> Call for InPlace<A, K> {
    fn result(&mut self) -> Result<ArrayRef> {
        let array = (self.kernel)(self.array.take().expect(CONSUMED))?;
        Ok(Arc::new(self.array.insert(array).clone()))
    }

    fn repeat(&mut self, times: i64) {
        let mut array = self.array.take().expect(CONSUMED);
        for _ in 0..times {
            array = black_box(&mut self.kernel)(array).expect("the kernel ran before");
        }
        self.array = Some(array);
    }
}
