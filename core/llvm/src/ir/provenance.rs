//! Who wrote a module of bitcode, and with which records.

use crate::Span;

/// Who wrote a module of bitcode, and how.
#[derive(Default)]
pub struct Provenance {
    /// Such as `LLVM22.1.8`. There is none before LLVM 3.8, so none in DXIL.
    pub producer: Option<String>,
    /// The major version in the producer's name, if that is LLVM's own, or 3 if there is no name. It may be newer
    /// than any known release.
    pub release: Option<u8>,
    /// 0 for absolute value numbers, 1 for relative ones (LLVM 3.3), 2 with a string table (LLVM 5).
    pub module_version: u64,
    /// In the order of their first use.
    pub forms: Vec<Form>,
    /// The version of the link-time summary, and its record.
    pub summary_version: Option<(u64, Span)>,
    /// Damage cost the names of globals, without which intrinsics cannot be told from other functions.
    pub lost_names: bool,
    /// Lines of comment to head its listing with: what the file around it says about it.
    pub heading: String,
}

/// The first record of its kind, or the first that is so long: records grow from release to release.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub block: u32,
    pub code: u32,
    pub operands: u32,
    pub first: Span,
}

impl Provenance {
    pub fn set_producer(&mut self, producer: String) {
        let major = producer.strip_prefix("LLVM").and_then(|version| version.split('.').next());
        self.release = major.and_then(|major| major.parse().ok());
        self.producer = Some(producer);
    }

    pub fn has_relative_values(&self) -> bool {
        self.module_version >= 1
    }

    /// The value number that an operand stands for: since LLVM 3.3 it counts back from the `next` one.
    #[inline]
    pub fn value_number(&self, word: u64, next: usize) -> u32 {
        if self.has_relative_values() { (next as u32).wrapping_sub(word as u32) } else { word as u32 }
    }

    pub fn has_string_table(&self) -> bool {
        self.module_version >= 2
    }
}
