//! Exception handling: the pads, and the edges that lead to them.

use super::instructions::Class;
use super::{Context, FunctionView, Site, constants, funclets};
use crate::diagnostic::{Findings, Part, rules};
use crate::ir::{Block, BlockId, ConstId, ConstKind, Entity, Flags, InstId, Opcode, Type, TypeId, Value};

rules! {
    "Exception handling";
    /// A function that handles exceptions names the routine of its language that decides which handler runs, such as
    /// `personality ptr @__gxx_personality_v0` for C++.
    Error MISSING_PERSONALITY "missing-personality" => "define void @f({ ptr, i32 } %exception) {
  resume { ptr, i32 } %exception
}";
    /// A `landingpad`, `catchswitch`, `catchpad` or `cleanuppad` is where an exception enters a block, so it is the
    /// block's first instruction after any phis, and never in the entry block.
    Error MISPLACED_PAD "misplaced-pad" => "define void @f() personality ptr null {
  %exception = landingpad ptr cleanup
  ret void
}";
    /// An unwind edge must lead to a block that starts with a pad of the right kind, and no other edge may lead there.
    Error INVALID_UNWIND_EDGE "invalid-unwind-edge" => "define void @f() personality ptr null {
  invoke void @f() to label %done unwind label %failed
done:
  ret void
failed:
  ret void
}";
    /// A `landingpad` has `cleanup` or at least one clause. A `catch` names a constant pointer and a `filter` a
    /// constant array. All `landingpad` and `resume` instructions of a function agree on the type of the exception.
    Error INVALID_LANDINGPAD "invalid-landingpad" => "define void @f() personality ptr null {
  ret void
failed:
  %exception = landingpad ptr
  ret void
}";
}

/// What one function has shown so far.
#[derive(Default)]
pub(super) struct Checker {
    lacks_personality: bool,
    /// The first `landingpad` or `resume`, and the type of its exception.
    exception: Option<(InstId, TypeId)>,
    has_other_exception: bool,
    /// The first instruction of each block that is no phi or debug call. Empty until an unwind edge is met.
    heads: Vec<Option<InstId>>,
    /// The `catchswitch`, `catchpad` and `cleanuppad` instructions.
    funclets: Vec<InstId>,
    /// Set when an error leaves the nesting of funclets unknown.
    is_broken: bool,
}

impl Checker {
    pub fn instruction(&mut self, cx: &Context<'_>, site: &Site<'_>, out: &mut Findings) {
        let (f, opcode) = (site.f, site.inst.opcode);
        if (opcode.is_eh_pad() || opcode == Opcode::Resume)
            && f.function.personality.is_none()
            && !self.lacks_personality
        {
            self.lacks_personality = true;
            let name = f.module.describe_global(f.id);
            out.report(&MISSING_PERSONALITY, format!("`{opcode}` needs a personality function, but `{name}` has none"))
                .at(site.opcode_place(), "")
                .at(Entity::Global(f.id).part(Part::Name), "add `personality ptr @…` before the `{`");
        }
        match opcode {
            Opcode::LandingPad => {
                check_clauses(site, out);
                self.check_exception_type(site, site.inst.ty, out);
            }
            Opcode::Resume => self.check_exception_type(site, site.operand_type(0), out),
            Opcode::Invoke => {}
            _ => {
                self.is_broken |= !funclets::check_operand(site, out);
                self.funclets.extend(opcode.is_eh_pad().then_some(site.id));
            }
        }
        if f.body.broken_flow {
            return;
        }
        if self.heads.is_empty() {
            let head = |(id, block): (BlockId, &Block)| {
                let mut sites = block.insts().map(|inst| f.site_in(id, inst));
                sites.find(|site| site.inst.opcode != Opcode::Phi && !site.is_debug_call()).map(|site| site.id)
            };
            self.heads.extend(f.body.blocks.iter().map(head));
        }
        // Older releases may mind a debug call before a pad, which leaves the funclets as sound as they were.
        if opcode.is_eh_pad() && self.heads[site.block.index()] == Some(site.id) {
            check_no_debug_call_before(cx, site, out);
        }
        let before = out.count();
        if opcode.is_eh_pad() {
            self.check_pad(site, out);
        }
        self.check_targets(site, out);
        self.is_broken |= out.count() != before;
    }

    pub fn leave(self, f: &FunctionView<'_>, out: &mut Findings) {
        if !self.funclets.is_empty() && !self.is_broken && !f.body.broken_flow {
            funclets::check_nesting(f, &self.funclets, &self.heads, out);
        }
    }

    fn check_exception_type(&mut self, site: &Site<'_>, ty: TypeId, out: &mut Findings) {
        let (first, expected) = *self.exception.get_or_insert((site.id, ty));
        if ty.conflicts_with(expected) && !std::mem::replace(&mut self.has_other_exception, true) {
            let [ty, expected] = [ty, expected].map(|ty| site.f.module.describe_type(ty));
            out.report(
                &INVALID_LANDINGPAD,
                format!("the exception is `{ty}` here, but `{expected}` earlier in the function"),
            )
            .at(site.opcode_place(), "")
            .at(site.f.entity(first), format!("this has `{expected}`"));
        }
    }

    /// Checks where a pad stands and what leads to it.
    fn check_pad(&self, site: &Site<'_>, out: &mut Findings) {
        let (f, opcode) = (site.f, site.inst.opcode);
        let head = self.heads[site.block.index()].unwrap_or(site.id);
        if site.block.index() == 0 {
            out.report(&MISPLACED_PAD, format!("a `{opcode}` cannot be in the entry block, which no exception enters"))
                .at(site.opcode_place(), "");
        } else if head == site.id {
            check_sources(site, out);
        } else if f.body.insts[head].opcode != Opcode::Error {
            out.report(
                &MISPLACED_PAD,
                format!("a `{opcode}` must be the first instruction of its block, after any phis"),
            )
            .at(site.opcode_place(), "")
            .at(f.entity(head), "this comes before it");
        }
    }

    /// Checks that the edges which carry an exception end at pads.
    fn check_targets(&self, site: &Site<'_>, out: &mut Findings) {
        use Opcode::{CatchPad, CatchSwitch, CleanupPad, LandingPad};
        let (f, opcode) = (site.f, site.inst.opcode);
        let unwind = unwind_operand(site);
        let handlers = if opcode == CatchSwitch { 1..unwind.unwrap_or(site.operands.len()) } else { 0..0 };
        if opcode == CatchSwitch && handlers.is_empty() {
            out.report(&INVALID_UNWIND_EDGE, "a `catchswitch` needs at least one handler").at(site.opcode_place(), "");
        }
        for index in handlers.chain(unwind) {
            let Some(target) = site.operands[index].as_block() else { continue };
            let Some(head) = self.heads[target.index()] else { continue };
            let (allowed, expected): (&[_], _) = match opcode {
                Opcode::Invoke => {
                    (&[LandingPad, CatchSwitch, CleanupPad], "a `landingpad`, `catchswitch` or `cleanuppad`")
                }
                _ if Some(index) == unwind => (&[CatchSwitch, CleanupPad], "a `catchswitch` or `cleanuppad`"),
                _ => (&[CatchPad], "a `catchpad`"),
            };
            let found = f.body.insts[head].opcode;
            // A pad that stands a little too low has its own error.
            let mut nearby = f.body.blocks[target].insts().skip_while(|&id| id < head).take(16);
            if found != Opcode::Error
                && !allowed.contains(&found)
                && !nearby.any(|id| allowed.contains(&f.body.insts[id].opcode))
            {
                let target = f.describe_block(target);
                out.report(
                    &INVALID_UNWIND_EDGE,
                    format!("this `{opcode}` sends exceptions to `{target}`, which must start with {expected}"),
                )
                .at(site.operand_place(index), "")
                .at(f.entity(head), format!("it starts with `{found}`"));
            }
        }
    }
}

fn check_no_debug_call_before(cx: &Context<'_>, pad: &Site<'_>, out: &mut Findings) {
    if let Some(call) = pad.earlier().next().filter(|call| call.is_debug_call() && !cx.strips_debug_info) {
        let message = format!("before LLVM 21, not even a debug call can come before a `{}`", pad.inst.opcode);
        out.report_in(cx.keeping_debug_calls(), &MISPLACED_PAD, message)
            .at(pad.opcode_place(), "")
            .at(call.entity(), "this comes before it");
    }
}

/// The position of the block that an instruction unwinds to.
pub(super) fn unwind_operand(site: &Site<'_>) -> Option<usize> {
    let unwinds = site.inst.opcode == Opcode::Invoke || site.inst.flags.contains(Flags::UNWINDS_TO_BLOCK);
    site.operands.len().checked_sub(1).filter(|_| unwinds)
}

/// Reports the first edge that enters a pad's block without an exception.
fn check_sources(pad: &Site<'_>, out: &mut Findings) {
    let (f, opcode) = (pad.f, pad.inst.opcode);
    let target = Value::block(pad.block);
    let stray = |&source: &BlockId| {
        let site = f.site_in(source, f.body.blocks[source].last()?);
        let is_stray = match site.inst.opcode {
            Opcode::Invoke => site.operands[site.operands.len() - 2] == target,
            Opcode::CatchSwitch if opcode == Opcode::CatchPad => {
                f.opcode_of(*pad.operands.first()?) == Some(Opcode::CatchSwitch)
                    && pad.operands[0] != Value::inst(site.id)
            }
            Opcode::CatchSwitch | Opcode::CleanupRet | Opcode::Error => false,
            _ => true,
        };
        is_stray.then_some(site)
    };
    if let Some(source) = f.cfg.predecessors(pad.block).iter().find_map(stray) {
        let block = f.describe_block(pad.block);
        let way = if opcode == Opcode::CatchPad { "from its own `catchswitch`" } else { "by unwinding" };
        out.report(
            &INVALID_UNWIND_EDGE,
            format!("`{block}` starts with a `{opcode}`, so it can be entered only {way}"),
        )
        .at(source.place_of(target), "this edge leads there")
        .at(pad.opcode_place(), "");
    }
}

fn check_clauses(site: &Site<'_>, out: &mut Findings) {
    let module = site.f.module;
    if site.operands.is_empty() && !site.inst.flags.contains(Flags::CLEANUP) {
        out.report(&INVALID_LANDINGPAD, "a `landingpad` needs `cleanup`, or a `catch` or `filter` clause")
            .at(site.opcode_place(), "");
    }
    for (index, &clause) in site.operands.iter().enumerate() {
        let is_filter = matches!(module.ty(site.operand_type(index)), Type::Array { .. });
        let is_types = |id| id == ConstId::ERROR || module.folds_to_zero(id) || constants::is_list(module, id);
        let fault = match clause.as_const().map(|id| module.constants[id].kind) {
            None => "a clause of a `landingpad` must be a constant",
            Some(ConstKind::Aggregate(types)) if is_filter && types.is_empty() => {
                "an empty `filter` is written `zeroinitializer`"
            }
            Some(_) if is_filter && !clause.as_const().is_some_and(is_types) => {
                "a `filter` must list the types that it allows"
            }
            Some(_) => {
                _ = is_filter || site.require(index, Class::Pointer, out);
                continue;
            }
        };
        out.report(&INVALID_LANDINGPAD, fault).at(site.operand_place(index), "");
    }
}
