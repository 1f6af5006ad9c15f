//! DXIL: its container, its metadata and its rules.

use crate::Options;
use crate::analysis::Input;
use crate::diagnostic::{Findings, Topic};
use crate::ir::Module;
use crate::unwrap::Member;

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) struct Container {}

impl Container {
    pub(crate) fn read(_file: &[u8], _out: &mut Findings) -> Self {
        Self {}
    }

    pub(crate) fn members(&self) -> Vec<Member> {
        Vec::new()
    }
}

/// Checks DXIL's rules, if the module is DXIL.
pub(crate) fn verify(_module: &Module, _input: &Input, _options: Options, _out: &mut Findings) {}
