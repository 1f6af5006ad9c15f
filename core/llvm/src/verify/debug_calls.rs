//! Calls of `llvm.dbg.*`, which LLVM often takes out of the instructions as it reads a module.
//!
//! Without a valid version of debug info, every release deletes them. Otherwise LLVM 21 and later turn them into
//! records before they verify. Either way, such a call then keeps no two instructions apart.

use super::metadata::{flag_number, module_flag};
use super::{CallSite, Context, Site};
use crate::diagnostic::Releases;
use crate::ir::{Global, InstId, Module, RecordKind};

pub(super) const VERSION_FLAG: &str = "Debug Info Version";

/// The only version of debug info that LLVM has read since 3.7.
pub(super) const VERSION: u32 = 3;

/// Whether LLVM removes all debug info before it checks anything. A fragment is taken to have left its flag out.
pub(super) fn is_stripped(module: &Module) -> bool {
    match module_flag(module, VERSION_FLAG) {
        // LLVM looks at the low half only.
        Some(_) => flag_number(module, VERSION_FLAG).map(|version| version as u32) != Some(VERSION),
        None => !module.is_partial,
    }
}

/// The releases in which the calls are still instructions when the verifier runs.
pub(super) fn keeping(is_stripped: bool) -> Releases {
    if is_stripped { Releases::NONE } else { Releases::until(20) }
}

/// The record that a call of this function stands for.
pub(super) fn kind_of(module: &Module, function: &Global) -> Option<RecordKind> {
    match module.name_bytes(function.name).strip_prefix(b"llvm.dbg.")? {
        b"value" | b"addr" => Some(RecordKind::Value),
        b"declare" => Some(RecordKind::Declare),
        b"assign" => Some(RecordKind::Assign),
        b"label" => Some(RecordKind::Label),
        _ => None,
    }
}

impl<'a> Site<'a> {
    pub(super) fn is_debug_call(&self) -> bool {
        let module = self.f.module;
        let callee = CallSite::new(*self).and_then(|call| call.callee);
        callee.is_some_and(|(id, _)| kind_of(module, &module.globals[id]).is_some())
    }

    /// The releases that have taken it out of the instructions by the time that they verify.
    pub(super) fn erased_in(&self, cx: &Context<'_>) -> Releases {
        if self.is_debug_call() { Releases::ALL.without(cx.keeping_debug_calls()) } else { Releases::NONE }
    }

    /// The instructions after this one in its block.
    pub(super) fn later(self) -> impl Iterator<Item = Site<'a>> {
        let end = self.f.body.blocks[self.block].end;
        (self.id.index() + 1..end.index()).map(move |id| self.f.site_in(self.block, InstId::new(id)))
    }

    /// The instructions before this one in its block, from the nearest.
    pub(super) fn earlier(self) -> impl Iterator<Item = Site<'a>> {
        let first = self.f.body.blocks[self.block].first;
        (first.index()..self.id.index()).rev().map(move |id| self.f.site_in(self.block, InstId::new(id)))
    }
}
