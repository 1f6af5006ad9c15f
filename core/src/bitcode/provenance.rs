//! Who wrote a module of bitcode, and with which records.

use super::stream::Record;
use crate::Span;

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
}

/// The first record of its kind, or the first that is so long: records grow from release to release.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub(crate) block: u32,
    pub(crate) code: u32,
    pub(crate) operands: u32,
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

/// For each kind of record, one more than the length of the longest so far.
pub(super) struct Longest(Vec<[u32; Self::CODES]>);

impl Default for Longest {
    fn default() -> Self {
        Self(vec![[0; Self::CODES]; Self::BLOCKS])
    }
}

impl Longest {
    const BLOCKS: usize = 32;
    const CODES: usize = 72;

    /// The record's form, if it is a new one.
    #[inline]
    pub(super) fn update(&mut self, block: u32, record: &Record<'_>, first: Span) -> Option<Form> {
        let (code, operands) = (record.code, record.operands.len() as u32);
        let longest = self.0.get_mut(block as usize)?.get_mut(code as usize).filter(|longest| operands >= **longest)?;
        *longest = operands + 1;
        Some(Form { block, code, operands, first })
    }
}
