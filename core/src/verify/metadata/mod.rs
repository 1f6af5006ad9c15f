//! Rules.

use crate::diagnostic::{Findings, Topic};
use crate::ir::Module;

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) fn verify(_module: &Module, _out: &mut Findings) {}
