//! Notes the first record of each kind and length, which tell what releases can read the file.

use super::stream::Record;
use crate::Span;
use crate::ir::Form;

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
