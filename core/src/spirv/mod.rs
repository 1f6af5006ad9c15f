//! SPIR-V, binary and text.

use crate::diagnostic::{Findings, Topic};

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) struct Module {}

impl Module {
    pub(crate) fn listing(&self) -> &str {
        ""
    }
}

pub(crate) fn is_assembly(_text: &str) -> bool {
    false
}

pub(crate) fn read_text(_text: &str, _out: &mut Findings) -> Module {
    Module {}
}

pub(crate) fn read_binary(_file: &[u8], _out: &mut Findings) -> Module {
    Module {}
}
