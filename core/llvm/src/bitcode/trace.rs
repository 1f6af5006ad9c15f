//! What ties a module to its records. A valid file is checked without it, so it comes from a second reading.

use std::ops::Range;

use super::reader::Slot;
use crate::ir::{ConstId, GlobalId, SourceMap, TypeId, Value};

/// Where a module's entities lie, and what the numbers in its records stand for.
#[derive(Default)]
pub struct Trace {
    /// In bits from the start of the file.
    pub map: SourceMap,
    /// In bytes of the file.
    pub(crate) stream: Range<usize>,
    /// The bit of the stream at which the module's block begins.
    pub(crate) module_start: u64,
    /// In bytes of the stream.
    pub(crate) string_table: Range<usize>,
    pub(crate) types: Vec<TypeId>,
    pub(crate) values: Vec<Value>,
    pub(crate) metadata: Vec<Slot>,
    /// In file order.
    pub(crate) functions: Vec<Locals>,
    pub(crate) local_constants: Vec<ConstId>,
    pub(crate) local_metadata: Vec<Slot>,
}

/// Where the trace holds what one function's block defines.
pub(crate) struct Locals {
    pub(crate) global: GlobalId,
    /// The bit of the file at which the block begins.
    pub(crate) start: u32,
    pub(crate) constants: Range<usize>,
    pub(crate) metadata: Range<usize>,
}
