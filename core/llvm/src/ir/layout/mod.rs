//! The `target datalayout` string, and the sizes that follow from it.

mod parse;
mod sizes;
mod targets;

use std::collections::BTreeMap;
use std::ops::Range;

pub use self::sizes::{Size, Sizes};
use super::Module;

/// What a module says about its target. Alignments are in bytes, and widths in bits.
#[derive(Clone, Debug)]
pub struct DataLayout {
    /// Whose layout this is, if the module gives none and [`Self::for_target`] chose it.
    pub assumed: Option<&'static str>,
    pub big_endian: bool,
    pub alloca_space: u32,
    pub program_space: u32,
    pub globals_space: u32,
    /// Of the parts that only recent releases read, the newest: its release, and what it is.
    pub newest_part: Option<(u8, &'static str)>,
    /// `ve`: a vector whose size is not listed is aligned as its elements are.
    vectors_align_as_elements: bool,
    integer_aligns: BTreeMap<u32, u32>,
    float_aligns: BTreeMap<u32, u32>,
    vector_aligns: BTreeMap<u32, u32>,
    aggregate_align: u32,
    /// By address space. Space 0 is always there, and stands in for those that are not.
    pointers: BTreeMap<u32, Pointer>,
    space_names: BTreeMap<Vec<u8>, u32>,
}

#[derive(Clone, Copy, Debug)]
struct Pointer {
    bits: u32,
    index_bits: u32,
    align: u32,
}

/// What is wrong with a data layout string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutError {
    /// The bytes of the string that are at fault.
    pub range: Range<usize>,
    pub message: String,
    /// The first LLVM release to refuse this, if earlier ones let it pass.
    pub refused_since: Option<u8>,
}

impl Default for DataLayout {
    fn default() -> Self {
        Self {
            assumed: None,
            big_endian: false,
            alloca_space: 0,
            program_space: 0,
            globals_space: 0,
            newest_part: None,
            vectors_align_as_elements: false,
            integer_aligns: [(8, 1), (16, 2), (32, 4), (64, 4)].into(),
            float_aligns: [(16, 2), (32, 4), (64, 8), (128, 16)].into(),
            vector_aligns: BTreeMap::new(),
            aggregate_align: 1,
            pointers: [(0, Pointer { bits: 64, index_bits: 64, align: 8 })].into(),
            space_names: BTreeMap::new(),
        }
    }
}

impl DataLayout {
    /// What the sound parts of the module's string say.
    pub fn of(module: &Module) -> Self {
        Self::parse_leniently(module.bytes(module.header.data_layout.unwrap_or_default())).0
    }

    /// The layout that code is generated with: the module's own, or else that of its triple.
    ///
    /// `llvm-as` does not look at the triple, so rules use [`Self::of`].
    pub fn for_target(module: &Module) -> Self {
        if module.header.data_layout.is_some_and(|layout| !layout.is_empty()) {
            return Self::of(module);
        }
        let (whose, layout) = targets::layout_of(&String::from_utf8_lossy(module.triple()));
        Self { assumed: Some(whose), ..Self::parse_leniently(layout.as_bytes()).0 }
    }

    /// The same, but a module without a triple will be compiled for its host. LLVM's default aligns an `i64` to four
    /// bytes, as no 64-bit host does.
    pub fn for_host(module: &Module) -> Self {
        let layout = Self::for_target(module);
        if layout.assumed.is_none() || !module.triple().is_empty() {
            return layout;
        }
        Self { assumed: Some("a 64-bit host's"), ..Self::parse_leniently(b"i64:64-i128:128-f80:128").0 }
    }

    fn pointer(&self, space: u32) -> Pointer {
        *self.pointers.get(&space).unwrap_or_else(|| &self.pointers[&0])
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).bits
    }

    pub fn index_bits(&self, space: u32) -> u32 {
        self.pointer(space).index_bits
    }

    /// The address space that `addrspace("name")` stands for.
    pub fn address_space_named(&self, name: &[u8]) -> Option<u32> {
        match name {
            b"A" => Some(self.alloca_space),
            b"G" => Some(self.globals_space),
            b"P" => Some(self.program_space),
            _ => self.space_names.get(name).copied(),
        }
    }
}
