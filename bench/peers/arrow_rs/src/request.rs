//! What the caller asked for, with the inputs in arrow-rs's own memory.

use arrow_array::{Array, ArrayRef, Datum, make_array};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, SortOptions};

use crate::call::Result;

pub struct Request {
    pub operation: String,
    pub inputs: Vec<Input>,
    pub limit: Option<usize>,
}

impl Request {
    /// Takes the inputs, of which there must be `N`.
    pub fn take<const N: usize>(&mut self) -> Result<[Input; N]> {
        let inputs = std::mem::take(&mut self.inputs);
        inputs.try_into().map_err(|_| {
            ArrowError::InvalidArgumentError(format!("{} takes {N} inputs", self.operation))
        })
    }
}

pub struct Input {
    pub array: ArrayRef,
    pub is_scalar: bool,
    pub order: SortOptions,
}

impl Input {
    pub fn copy_of(data: &ArrayData, is_scalar: bool, order: SortOptions) -> Result<Self> {
        Ok(Self {
            array: make_array(deep_copy(data)?),
            is_scalar,
            order,
        })
    }

    /// The typed array, as the only holder of its buffers.
    pub fn typed<A: Array + Clone + 'static>(self) -> Result<A> {
        let typed = self.array.as_any().downcast_ref().cloned();
        typed.ok_or_else(|| unsupported(self.array.data_type()))
    }
}

impl Datum for Input {
    fn get(&self) -> (&dyn Array, bool) {
        (self.array.as_ref(), self.is_scalar)
    }
}

pub fn unsupported(what: impl ToString) -> ArrowError {
    ArrowError::NotYetImplemented(what.to_string())
}

/// Imported buffers can't be written in place. Offsets are kept: a sliced input stays sliced.
fn deep_copy(data: &ArrayData) -> Result<ArrayData> {
    let copy = |buffer: &Buffer| Buffer::from_slice_ref(buffer.as_slice());
    let copy_nulls = |nulls: &NullBuffer| {
        let bits = BooleanBuffer::new(copy(nulls.buffer()), nulls.offset(), nulls.len());
        NullBuffer::new(bits)
    };
    let children = data.child_data().iter().map(deep_copy);
    let builder = data.clone().into_builder();
    builder
        .buffers(data.buffers().iter().map(copy).collect())
        .nulls(data.nulls().map(copy_nulls))
        .child_data(children.collect::<Result<_>>()?)
        .build()
}
