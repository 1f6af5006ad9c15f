//! The bitcode reader.

use crate::diagnostic::{Findings, Topic};
use crate::ir::{Module, Origin};
use crate::unwrap::Member;

pub(crate) static TOPICS: &[&Topic] = &[];

/// Who wrote a module of bitcode, and how.
#[derive(Default)]
pub struct Provenance {}

pub(crate) fn read(_file: &[u8], _member: &Member, _out: &mut Findings) -> Module {
    Module::new(Origin::Bitcode(Box::default()))
}
