//! What ties a module to its records. A valid file is checked without it, so it comes from a second reading.

use std::ops::Range;
use std::sync::OnceLock;

use super::reader::Slot;
use super::view::Index;
use crate::ir::{ConstId, GlobalId, SourceMap, TypeId, Value};

/// Where a module's entities lie, and what the numbers in its records stand for.
#[derive(Default)]
pub(crate) struct Trace {
    /// In bits from the start of the file.
    pub(crate) map: SourceMap,
    /// In bytes of the file.
    pub(super) stream: Range<usize>,
    /// The bit of the stream at which the module's block begins.
    pub(super) module_start: u64,
    /// In bytes of the stream.
    pub(super) string_table: Range<usize>,
    pub(super) types: Vec<TypeId>,
    pub(super) values: Vec<Value>,
    pub(super) metadata: Vec<Slot>,
    /// In file order.
    pub(super) functions: Vec<Locals>,
    pub(super) local_constants: Vec<ConstId>,
    pub(super) local_metadata: Vec<Slot>,
    pub(super) index: OnceLock<Index>,
}

/// Where the trace holds what one function's block defines.
pub(super) struct Locals {
    pub(super) global: GlobalId,
    /// The bit of the file at which the block begins.
    pub(super) start: u32,
    pub(super) constants: Range<usize>,
    pub(super) metadata: Range<usize>,
}
