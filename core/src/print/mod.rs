//! Prints a module as the `llvm-dis` of a given release does.

use crate::ir::{Module, SourceMap};

#[derive(Default)]
pub(crate) struct Listing {
    pub text: String,
    /// Where each entity was printed.
    pub map: SourceMap,
}

pub(crate) fn print(_module: &Module, _release: u8) -> Listing {
    Listing::default()
}
