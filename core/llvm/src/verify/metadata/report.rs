//! The pass over all metadata, and how one edited function is checked without it.
//!
//! Each node is checked once, by the first function that leads to it. So a function can be checked again alone only
//! if it had no part in any finding, and has none now. Otherwise the pass starts over.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::{Callee, Callees, Checker, attachments, walk};
use crate::diagnostic::{Findings, Place};
use crate::ir::layout::DataLayout;
use crate::ir::merged::Merged;
use crate::ir::{GlobalId, Module, NodeKind};
use crate::verify::debug_info;

pub(in crate::verify) struct Report {
    pub findings: Findings,
    /// `None` if no function can be checked alone.
    memory: Option<Memory>,
    /// The functions that have a part in a finding.
    involved: HashSet<GlobalId>,
    /// Of the module that was checked: some rules are silent about a partial one.
    was_partial: bool,
}

/// What a [`Checker`] has seen.
struct Memory {
    debug: debug_info::State,
    callees: Callees,
    attachments: attachments::State,
    walk: walk::State,
    merged: OnceCell<Merged>,
    layout: OnceCell<DataLayout>,
}

impl Report {
    #[inline(never)]
    pub fn new(module: &Module) -> Self {
        let (mut findings, mut involved) = (Findings::default(), HashSet::default());
        let mut checker = Memory::new(module).resume(module, &mut findings);
        checker.debug_syntax();
        let first_after_syntax = checker.out.list.len();
        for &id in &module.global_order {
            if !checker.global_is_quiet(id) {
                involved.insert(id);
            }
        }
        checker.named_metadata();
        checker.module_flags();
        checker.finish_debug_info(first_after_syntax);
        let memory = checker.suspend();

        let places = findings.list.iter().flat_map(|finding| &finding.labels);
        involved.extend(
            places.filter_map(|&(place, _)| if let Place::In(entity, _) = place { entity.function() } else { None }),
        );
        Self { findings, memory, involved, was_partial: module.is_partial }
    }

    /// Catches up with an edit of one function's body.
    pub fn revise(&mut self, module: &Module, function: GlobalId) {
        if self.check_alone(module, function).is_none() {
            *self = Self::new(module);
        }
    }

    fn check_alone(&mut self, module: &Module, function: GlobalId) -> Option<()> {
        let mut memory = self.memory.take().filter(|_| !self.involved.contains(&function))?;
        let has_nothing_to_silence = !self.was_partial && self.findings.count() == 0;
        // A partial module is taken to have lost its version, so its debug info is checked where it was not before.
        let has_more_to_check = || !memory.debug.has_version() && may_have_debug_info(module);
        if module.is_partial != self.was_partial && (!has_nothing_to_silence || has_more_to_check()) {
            return None;
        }
        memory.callees.by_global.resize(module.globals.len(), Callee::Plain);
        memory.attachments.learn_kinds(module);
        let mut findings = Findings::default();
        let mut checker = memory.resume(module, &mut findings);
        self.memory = Some(checker.global_is_quiet(function).then(|| checker.suspend())??);
        Some(())
    }
}

fn may_have_debug_info(module: &Module) -> bool {
    module.metadata.nodes.ids().any(|id| module.node(id).kind() != NodeKind::Tuple)
        || ["DIAssignID", "heapallocsite"].iter().any(|kind| module.strings.find(kind.as_bytes()).is_some())
}

impl Memory {
    fn new(module: &Module) -> Self {
        Self {
            debug: debug_info::State::new(module),
            callees: Callees::new(module),
            attachments: attachments::State::new(module),
            walk: walk::State::new(module),
            merged: OnceCell::new(),
            layout: OnceCell::new(),
        }
    }

    fn resume<'m>(self, module: &'m Module, out: &'m mut Findings) -> Checker<'m> {
        let Self { debug, callees, attachments, walk, merged, layout } = self;
        Checker { module, out, debug, callees, attachments, walk, merged, layout }
    }
}

impl Checker<'_> {
    /// `None` if what it has seen would keep a later check from reporting something.
    fn suspend(self) -> Option<Memory> {
        let Self { debug, callees, attachments, walk, merged, layout, .. } = self;
        let has_reported_once = debug.has_blamed() || attachments.has_blamed || walk.depends_on_order;
        (!has_reported_once).then_some(Memory { debug, callees, attachments, walk, merged, layout })
    }

    /// Checks a global's attachments and body. Says whether that gave no finding, and none that is still to come.
    fn global_is_quiet(&mut self, id: GlobalId) -> bool {
        let before = (self.out.count(), self.debug.open_questions());
        let global = &self.module.globals[id];
        self.global_attachments(id, global);
        if let Some(body) = global.body() {
            self.body(id, body);
        }
        before == (self.out.count(), self.debug.open_questions())
    }
}
