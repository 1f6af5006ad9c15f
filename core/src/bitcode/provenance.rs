//! Who wrote a module of bitcode, and with which records.

use std::ops::Range;
use std::sync::OnceLock;

use super::codes::{function, metadata, module};
use super::debug_layouts;
use super::reader::Slot;
use super::stream::Record;
use super::view::Index;
use crate::Span;
use crate::ir::{ConstId, GlobalId, TypeId, Value};

/// Who wrote a module of bitcode, and how.
#[derive(Default)]
pub struct Provenance {
    /// Such as `LLVM22.1.8`. There is none before LLVM 3.8, so none in DXIL.
    pub(crate) producer: Option<String>,
    /// The major version in the producer's name, if that is LLVM's own, or 3 if there is no name. It may be newer
    /// than any known release.
    pub(crate) release: Option<u8>,
    /// 0 for absolute value numbers, 1 for relative ones (LLVM 3.3), 2 with a string table (LLVM 5).
    pub(crate) module_version: u64,
    /// In the order of their first use.
    pub(crate) forms: Vec<Form>,
    /// The version of the link-time summary, which is otherwise not read, and its record.
    pub(crate) summary_version: Option<(u64, Span)>,
    /// Damage cost the names of globals, without which intrinsics cannot be told from other functions.
    pub(crate) lost_names: bool,
    pub(super) tables: Tables,
    pub(super) index: OnceLock<Index>,
}

/// What the numbers in the module's records stand for, kept for the Bitstream view.
#[derive(Default)]
pub(super) struct Tables {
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
}

/// Where the tables hold what one function's block defines.
pub(super) struct Locals {
    pub(super) global: GlobalId,
    /// The bit of the file at which the block begins.
    pub(super) start: u32,
    pub(super) constants: Range<usize>,
    pub(super) metadata: Range<usize>,
}

/// A kind of record that the module uses. Records that have grown over time count once for each length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub(crate) block: u32,
    pub(crate) code: u32,
    pub(crate) operands: u32,
    /// The first operand of a debug-info record, which says how to read the others, without the `distinct` bit.
    pub(crate) flags: u64,
    pub(crate) first: Span,
}

impl Provenance {
    pub(super) fn set_producer(&mut self, producer: String) {
        let major = producer.strip_prefix("LLVM").and_then(|version| version.split('.').next());
        self.release = major.and_then(|major| major.parse().ok());
        self.producer = Some(producer);
    }

    pub(super) fn has_relative_values(&self) -> bool {
        self.module_version >= 1
    }

    /// The value number that an operand stands for: since LLVM 3.3 it counts back from the `next` one.
    #[inline]
    pub(super) fn value_number(&self, word: u64, next: usize) -> u32 {
        if self.has_relative_values() { (next as u32).wrapping_sub(word as u32) } else { word as u32 }
    }

    pub(super) fn has_string_table(&self) -> bool {
        self.module_version >= 2
    }
}

/// Tells a new [`Form`] from one that has been seen, at the cost of one comparison for most records.
pub(super) struct FormSet {
    latest: Vec<[u32; Self::CODES]>,
    seen: foldhash::HashSet<(u32, u32, u32)>,
}

impl Default for FormSet {
    fn default() -> Self {
        Self { latest: vec![[u32::MAX; Self::CODES]; Self::BLOCKS], seen: foldhash::HashSet::default() }
    }
}

impl FormSet {
    const BLOCKS: usize = 32;
    const CODES: usize = 72;

    #[inline]
    pub(super) fn insert(&mut self, block: u32, record: &Record<'_>, first: Span) -> Option<Form> {
        let (code, operands) = (record.code, record.operands.len() as u32);
        let latest = self.latest.get_mut(block as usize)?.get_mut(code as usize)?;
        let first_flags = record.operands.first().map_or(0, |&word| word & 0xFE);
        let (length, flags) = match (block, code) {
            (metadata::BLOCK, metadata::EXPRESSION) => (0, first_flags),
            (metadata::BLOCK, _) if debug_layouts::has_layout(code) => (operands, first_flags),
            (module::BLOCK, module::GLOBALVAR | module::FUNCTION) | (function::BLOCK, function::DEBUG_LOC) => {
                (operands, 0)
            }
            _ => (0, 0),
        };
        let shape = length.min(0xFF) << 8 | flags as u32;
        let is_new = std::mem::replace(latest, shape) != shape && self.seen.insert((block, code, shape));
        is_new.then_some(Form { block, code, operands, flags, first })
    }
}
