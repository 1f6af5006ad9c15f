//! The verifier: one pass over the globals, and one over each function's instructions.

mod context;
pub(crate) mod debug_info;
pub(crate) mod intrinsics;
pub(crate) mod metadata;
mod types;

use self::context::{CallSite, Context, FunctionView, Site};
use crate::diagnostic::{Findings, Topic};
use crate::ir::cfg::Cfg;
use crate::ir::{Module, Opcode};

pub(crate) static TOPICS: &[&Topic] = &[];

pub(crate) fn verify(module: &Module, out: &mut Findings) {
    let cx = Context::new(module);
    let mut verifier = Verifier {
        intrinsics: intrinsics::Checker::new(&cx),
    };
    for (id, _) in module.ordered_globals() {
        if cx.is_intrinsic(id) {
            verifier.intrinsics.declaration(id, out);
        }
    }
    let mut cfg = Cfg::default();
    for (id, body) in module.bodies() {
        cfg.compute(body);
        if let Some(f) = FunctionView::new(module, id, &cfg) {
            verifier.body(&cx, &f, out);
        }
    }
    verifier.intrinsics.finish(out);
    metadata::verify(module, out);
}

/// The topics that remember something from one entity to the next.
struct Verifier<'a> {
    intrinsics: intrinsics::Checker<'a>,
}

impl Verifier<'_> {
    fn body(&mut self, cx: &Context<'_>, f: &FunctionView<'_>, out: &mut Findings) {
        for (id, block) in f.body.blocks.iter() {
            for site in block.insts().map(|inst| f.site_in(id, inst)) {
                if site.inst.opcode != Opcode::Error {
                    self.instruction(cx, site, out);
                }
            }
        }
    }

    fn instruction(&mut self, cx: &Context<'_>, site: Site<'_>, out: &mut Findings) {
        if let Some(call) = CallSite::new(site)
            && let Some((callee, _)) = call.callee
            && cx.is_intrinsic(callee)
        {
            self.intrinsics.call(callee, &call, out);
        }
    }
}
