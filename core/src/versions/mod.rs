//! Which releases of LLVM read a module.

use crate::Options;
use crate::diagnostic::{Findings, Releases, Topic};
use crate::ir::Module;

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) struct Verdict {
    /// The release whose findings are shown, and whose style is printed.
    pub release: u8,
}

/// Adds a finding for each construct that some release refuses, and chooses the release to judge by.
pub(crate) fn judge(_module: &Module, options: Options, out: &mut Findings) -> Verdict {
    let accepting = Releases::ALL.without(out.refusing());
    Verdict { release: options.llvm.or(accepting.iter().next_back()).unwrap_or(Releases::NEWEST) }
}
