//! Runs the verifier's passes, and keeps their findings apart so that one function can be checked again.

use std::sync::{Mutex, PoisonError};

use irlens_base::threads;

use super::{
    Context, FunctionView, aliases, attributes, body, constants, debug_calls, functions, globals, intrinsics, metadata,
    types,
};
use crate::diagnostic::{Finding, Findings, Releases, Severity};
use crate::ir::cfg::Cfg;
use crate::ir::{GlobalId, GlobalKind, Module};
use crate::pitfalls;

/// Fewer instructions than this are checked sooner than a thread starts.
const INSTRUCTIONS_PER_THREAD: usize = 10_000;

/// One function's findings are capped like a module's. Past this many in a run, functions share one list.
const MAX_KEPT_APART: usize = 20_000;

pub struct Verification {
    /// Of types, and of globals apart from their bodies.
    declarations: Findings,
    /// In file order.
    bodies: Vec<Checked>,
    /// Of all intrinsics, together with their calls.
    intrinsics: Findings,
    /// What was assumed of the calls of debug intrinsics. An error in one function can change it for all.
    strips_debug_calls: bool,
    /// Only to be `Sync`: nothing is shared between threads.
    metadata: Mutex<metadata::Report>,
}

/// What checking one body gives. For most that is nothing, which takes no room.
struct Checked {
    function: GlobalId,
    findings: Option<Box<Findings>>,
    uses: Option<Box<intrinsics::Uses>>,
    /// Whether another function's findings depend on this one's, or stand among them.
    is_tangled: bool,
}

impl Verification {
    pub fn new(module: &Module) -> Self {
        let functions: Vec<_> = module.bodies().map(|(id, _)| id).collect();
        let cores = threads::parts(module.bodies().map(|(_, body)| body.insts.len()).sum(), INSTRUCTIONS_PER_THREAD);
        let code = || {
            let cx = &Context::new(module);
            let (constants, mut declarations) = (&constants::Checker::new(cx), Findings::default());
            let attributes = check_declarations(cx, constants, &mut declarations);
            let check =
                |run: &[GlobalId]| check_bodies(body::Checker::new(cx, attributes.clone(), constants), module, run);
            // Functions differ much in size, so each core gets several runs.
            let run_len = functions.len().div_ceil(if cores > 1 { 8 * cores } else { 1 }).max(1);
            let mut bodies: Vec<_> =
                threads::map(functions.chunks(run_len).collect(), check).into_iter().flatten().collect();
            if cores > 1 && bodies.iter().any(|body| body.is_tangled) {
                bodies = check(&functions);
            }
            (declarations, check_intrinsics(cx, &bodies), bodies)
        };
        let (metadata, (declarations, intrinsics, bodies)) =
            threads::join(cores > 1, || metadata::Report::new(module), code);
        Self {
            declarations,
            bodies,
            intrinsics,
            strips_debug_calls: strips_debug_calls(module),
            metadata: Mutex::new(metadata),
        }
    }

    /// Catches up with an edit of one function's body.
    pub fn revise(&mut self, module: &Module, function: GlobalId) {
        if self.check_alone(module, function).is_none() {
            *self = Self::new(module);
        }
    }

    fn check_alone(&mut self, module: &Module, function: GlobalId) -> Option<()> {
        let position = self.bodies.iter().position(|body| body.function == function)?;
        let cx = &Context::new(module);
        let constants = &constants::Checker::new(cx);
        let checked =
            check_bodies(body::Checker::new(cx, attributes::Checker::new(cx), constants), module, &[function]).pop()?;
        let is_tangled = checked.is_tangled || self.bodies.iter().any(|body| body.is_tangled);
        if is_tangled || self.strips_debug_calls != strips_debug_calls(module) {
            return None;
        }
        let before = std::mem::replace(&mut self.bodies[position], checked);
        if before.uses != self.bodies[position].uses || before.uses.is_some_and(|uses| uses.has_escapes()) {
            self.intrinsics = check_intrinsics(cx, &self.bodies);
        }
        self.metadata.get_mut().unwrap_or_else(PoisonError::into_inner).revise(module, function);
        Some(())
    }

    pub fn report(&self, out: &mut Findings) {
        out.include(&self.declarations);
        self.bodies.iter().flat_map(|body| &body.findings).for_each(|findings| out.include(findings));
        out.include(&self.metadata.lock().unwrap_or_else(PoisonError::into_inner).findings);
        out.include(&self.intrinsics);
    }
}

/// Gives the checker of attributes, which knows the groups that it has reported.
#[inline(never)]
fn check_declarations<'a>(
    cx: &'a Context<'a>,
    constants: &constants::Checker<'_>,
    out: &mut Findings,
) -> attributes::Checker<'a> {
    types::check_structs(cx, out);
    globals::check_module(cx, out);
    aliases::check(cx, out);
    let mut attributes = attributes::Checker::new(cx);
    for (id, global) in cx.module.ordered_globals() {
        match &global.kind {
            GlobalKind::Unknown => continue,
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
            GlobalKind::Variable(variable) => attributes.variable(id, variable, out),
            GlobalKind::Function(function) => {
                functions::check(cx, id, function, out);
                attributes.function(id, function, out);
            }
        }
        globals::check(cx, id, global, out);
        constants.global(id, global, out);
    }
    attributes.has_blamed_group = false;
    attributes
}

fn check_bodies(mut checker: body::Checker<'_>, module: &Module, functions: &[GlobalId]) -> Vec<Checked> {
    let (mut cfg, mut kept) = (Cfg::default(), 0);
    let mut pitfalls = pitfalls::Checker::new(module, checker.cx.sizes());
    let mut all: Vec<Checked> = Vec::with_capacity(functions.len());
    for &function in functions {
        let Some(body) = module.globals[function].body() else { continue };
        cfg.compute(body);
        let Some(view) = FunctionView::new(module, function, &cfg) else { continue };
        let is_crowded = kept > MAX_KEPT_APART;
        let shared = all.last_mut().filter(|_| is_crowded).and_then(|last| last.findings.take());
        let mut findings = shared.map(|findings| *findings).unwrap_or_default();
        let before = findings.list.len();
        checker.body(&view, &mut findings);
        let is_error = |finding: &Finding| finding.severity == Severity::Error && finding.releases == Releases::ALL;
        if !findings.list[before..].iter().any(is_error) && findings.is_whole() {
            pitfalls.check(function, &cfg, &mut findings);
        }
        kept += findings.list.len();
        let is_tangled = std::mem::take(&mut checker.attributes.has_blamed_group) || is_crowded;
        let findings = (findings.count() > 0).then(|| Box::new(findings));
        all.push(Checked { function, findings, uses: checker.intrinsics.take_uses().map(Box::new), is_tangled });
    }
    all
}

fn strips_debug_calls(module: &Module) -> bool {
    debug_calls::is_stripped(module)
        && module.ordered_globals().any(|(_, it)| debug_calls::kind_of(module, it).is_some())
}

fn check_intrinsics(cx: &Context<'_>, bodies: &[Checked]) -> Findings {
    let mut findings = Findings::default();
    intrinsics::Checker::check_module(
        cx,
        bodies.iter().filter_map(|body| Some((body.function, body.uses.as_deref()?))),
        &mut findings,
    );
    findings
}
