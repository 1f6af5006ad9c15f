//! Intrinsics that reach into stack frames: escaped locals, preallocated arguments and funclets.

use std::cell::RefCell;

use foldhash::HashMap;

use super::{Call, Check};
use crate::diagnostic::{Findings, Place, Releases, counted, rules};
use crate::ir::{AttrKind, AttrSlot, BlockId, Flags, GlobalId, Inst, Module, Opcode, Value};
use crate::verify::CallSite;

rules! {
    "Stack frame intrinsics";
    /// `llvm.localescape` stands once in the entry block and lists allocas of fixed size from that block.
    /// `llvm.localrecover` names a function that the module defines, and a position in that function's list.
    Error ESCAPED_LOCAL "escaped-local" =>
        "declare void @llvm.localescape(...)\ndefine void @f(ptr %p) {\n  call void (...) @llvm.localescape(ptr %p)\n  ret void\n}";
    /// `llvm.call.preallocated.setup` reserves the `preallocated` arguments of one call, which takes its token in a
    /// `"preallocated"` bundle. The count must match, and `llvm.call.preallocated.arg` picks one of them by index.
    Error PREALLOCATED_SETUP "preallocated-setup" =>
        "declare void @llvm.call.preallocated.teardown(token)\ndefine void @f() {\n  call void @llvm.call.preallocated.teardown(token none)\n  ret void\n}";
    /// An Objective-C intrinsic becomes a real call. Inside a funclet it needs a `"funclet"` bundle with the token
    /// of the pad, or the code generator takes it for unreachable.
    Error RUNTIME_CALL_IN_FUNCLET "runtime-call-in-funclet" in Releases::since(17) =>
        "declare void @llvm.objc.release(ptr)\ndeclare i32 @__CxxFrameHandler3(...)\ndefine void @f() personality ptr @__CxxFrameHandler3 {\n  invoke void @f() to label %done unwind label %clean\nclean:\n  %pad = cleanuppad within none []\n  call void @llvm.objc.release(ptr null)\n  cleanupret from %pad unwind to caller\ndone:\n  ret void\n}";
}

const SETUP: &str = "call.preallocated.setup";
const ARGUMENT: &str = "call.preallocated.arg";
const TEARDOWN: &str = "call.preallocated.teardown";

const FUNCLET_PERSONALITIES: &[&str] = &[
    "__CxxFrameHandler3",
    "__C_specific_handler",
    "_except_handler3",
    "_except_handler4",
    "ProcessCLRException",
    "__gxx_wasm_personality_v0",
];

/// What is remembered from one call to the next.
#[derive(Default)]
pub(super) struct Frames {
    /// For each function, how many locals it lets escape, and where.
    escapes: RefCell<HashMap<GlobalId, (usize, Place)>>,
    /// The function and the position that each `llvm.localrecover` asks for, and where.
    recoveries: RefCell<Vec<(GlobalId, u64, Place)>>,
    /// For each block of one function, whether it belongs to a funclet.
    funclet_blocks: RefCell<Option<(GlobalId, Vec<bool>)>>,
}

/// What one function has to do with the locals that escape from a frame.
#[derive(Default, PartialEq)]
pub(super) struct Escapes {
    escape: Option<(GlobalId, (usize, Place))>,
    recoveries: Vec<(GlobalId, u64, Place)>,
}

impl Frames {
    /// Ends a function.
    pub fn take(&mut self) -> Escapes {
        Escapes { escape: self.escapes.get_mut().drain().next(), recoveries: self.recoveries.take() }
    }
}

impl Escapes {
    pub fn is_empty(&self) -> bool {
        self.escape.is_none() && self.recoveries.is_empty()
    }

    /// Each `llvm.localrecover` must ask for a local that escapes.
    pub fn check<'e>(module: &Module, all: impl Iterator<Item = &'e Self> + Clone, out: &mut Findings) {
        let escapes: HashMap<_, _> = all.clone().filter_map(|it| it.escape).collect();
        for &(function, index, place) in all.flat_map(|it| &it.recoveries) {
            let escape = escapes.get(&function);
            let count = escape.map_or(0, |&(count, _)| count);
            let is_broken = |inst: &Inst| inst.opcode == Opcode::Error;
            let is_intact =
                || module.globals[function].body().is_some_and(|it| !it.insts.items().iter().any(is_broken));
            if index < count as u64 || out.is_full(&ESCAPED_LOCAL) || !is_intact() {
                continue;
            }
            let (name, locals) = (module.describe_global(function), counted(count, "local"));
            let message = format!("`llvm.localrecover` asks for index {index}, but `{name}` lets {locals} escape");
            let finding = out.report(&ESCAPED_LOCAL, message).at(place, "");
            finding.labels.extend(escape.map(|&(_, place)| (place, "listed here, from index 0".to_owned())));
        }
    }
}

pub(super) fn family(name: &str) -> Option<Check> {
    let is_marker = name.starts_with("objc.arc.") || name.starts_with("objc.clang.");
    Some(match name {
        "localescape" => escape,
        "localrecover" => recover,
        SETUP => setup,
        ARGUMENT => argument,
        TEARDOWN => |c, out| setup_of(c, out).map(drop),
        _ if name.starts_with("objc.") && !is_marker => runtime_call,
        _ => return None,
    })
}

fn escape(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let place = c.site.operand_place(0);
    let first = *c.frames.escapes.borrow_mut().entry(c.site.f.id).or_insert((c.site.args.len(), place));
    if c.site.block.index() != 0 {
        return c.fail(out, &ESCAPED_LOCAL, format!("{c} must stand in the entry block"));
    }
    if first.1 != place {
        let message = format!("a function may call {c} only once");
        c.report(out, &ESCAPED_LOCAL, place, message).at(first.1, "the first call");
        return None;
    }
    for (index, &arg) in c.site.args.iter().enumerate().filter(|&(_, &arg)| !c.is_null(arg)) {
        let local = c.underlying(arg)?;
        let problem = match c.inst(local).filter(|inst| inst.opcode == Opcode::Alloca) {
            Some(alloca) if is_static(c, local, alloca) => continue,
            Some(_) => format!("{} is allocated at run time", c.show_value(local)),
            None => c.nature(local),
        };
        let message = format!("{c} takes allocas of fixed size from the entry block, but {problem}");
        c.fail_arg(out, &ESCAPED_LOCAL, index, message);
    }
    Some(())
}

fn is_static(c: &Call<'_>, value: Value, alloca: &Inst) -> bool {
    let is_fixed = |count: &Value| count.as_const().is_some_and(|it| super::immediates::is_immediate(c.module(), it));
    value.as_inst().is_some_and(|id| c.body().block_of(id).index() == 0)
        && c.body().operands_of(alloca).iter().all(is_fixed)
        && !alloca.flags.contains(Flags::INALLOCA)
}

fn recover(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let parent = c.underlying(c.arg(0))?;
    if c.global(parent).is_none_or(|global| global.body().is_none()) {
        let message =
            format!("{c} must name a function that this module defines, which {} is not", c.show_value(parent));
        return c.fail_arg(out, &ESCAPED_LOCAL, 0, message);
    }
    let recovery = (c.module().as_global(c.module().folded(parent.as_const()?))?, c.unsigned(2)?, c.site.arg_place(2));
    c.frames.recoveries.borrow_mut().push(recovery);
    Some(())
}

fn setup(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let token = Value::inst(c.site.id);
    if c.arg(0).as_const().is_none_or(|count| !super::immediates::is_immediate(c.module(), count)) {
        return c.fail_arg(out, &PREALLOCATED_SETUP, 0, format!("the number of arguments of {c} must be a constant"));
    }
    let mut consumer = None;
    for used in c.site.f.uses(token) {
        let user = Value::inst(used.user);
        let place = c.site.f.site(used.user).operand_place(used.operand as usize);
        if c.comes_from(user, ARGUMENT) || c.comes_from(user, TEARDOWN) || c.is_unknown(user) {
            continue;
        }
        let problem = match (c.as_call(user), consumer.replace(user)) {
            (None, _) => Some("only calls may use it".to_owned()),
            (Some(_), Some(other)) if other == user => None,
            (Some(_), Some(_)) => Some("another call has already taken it".to_owned()),
            (Some(call), None) => consumer_fault(c, &call),
        };
        if let Some(problem) = problem {
            let message = format!("{} comes from {c}, but {problem}", c.show_value(token));
            c.report(out, &PREALLOCATED_SETUP, place, message).at(c.site.operand_place(0), "set up here");
            return None;
        }
    }
    Some(())
}

/// What is wrong with the call that takes the token of a setup.
fn consumer_fault<'a>(c: &Call<'a>, call: &CallSite<'a>) -> Option<String> {
    let is_preallocated = |&index: &u32| call.has_attribute(AttrSlot::Param(index), AttrKind::Preallocated);
    let (found, reserved) = ((0..call.call.arg_count).filter(is_preallocated).count(), c.unsigned(0)?);
    let token = Value::inst(c.site.id);
    if found == 0 {
        Some("this call has no `preallocated` argument".to_owned())
    } else if found as u64 != reserved {
        Some(format!("it reserves {}, and this call has {found}", counted(reserved, "`preallocated` argument")))
    } else if !c.bundles(call, "preallocated").any(|inputs| inputs.contains(&token)) {
        Some("this call does not take it in a `\"preallocated\"` bundle".to_owned())
    } else {
        None
    }
}

/// The setup that the first argument must come from.
fn setup_of<'a>(c: &Call<'a>, out: &mut Findings) -> Option<CallSite<'a>> {
    let token = c.known(c.arg(0))?;
    if !c.comes_from(token, SETUP) {
        let message = format!("{c} needs the token of `llvm.{SETUP}`, which {} is not", c.show_value(token));
        c.fail_arg(out, &PREALLOCATED_SETUP, 0, message)?;
    }
    c.as_call(token)
}

fn argument(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let setup = setup_of(c, out)?;
    if !c.module().attrs(c.site.call.attributes, AttrSlot::Function).has(AttrKind::Preallocated) {
        let message = format!("a call of {c} must end in `preallocated(…)`, with the type of the argument");
        return c.fail(out, &PREALLOCATED_SETUP, message);
    }
    let count = c.module().signed(setup.arg_constant(0)?)?;
    if c.signed(1).is_some_and(|index| (0..count).contains(&index)) {
        return Some(());
    }
    let (found, reserved) = (c.show_value(c.arg(1)), counted(count.max(0), "argument"));
    let message =
        format!("{c} needs a constant index, from 0, into the {reserved} of its setup, but it is given {found}");
    c.report(out, &PREALLOCATED_SETUP, c.site.arg_place(1), message).at(setup.arg_place(0), "reserved here");
    None
}

fn runtime_call(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let personality = c.global(c.underlying(Value::constant(c.site.f.function.personality?))?)?;
    let name = c.module().name_bytes(personality.name);
    FUNCLET_PERSONALITIES.iter().find(|known| known.as_bytes() == name)?;
    if c.body().broken_flow || c.bundles(c.site, "funclet").next().is_some() {
        return Some(());
    }
    let mut cache = c.frames.funclet_blocks.borrow_mut();
    cache.take_if(|(function, _)| *function != c.site.f.id);
    let (_, in_funclet) = cache.get_or_insert_with(|| (c.site.f.id, funclet_blocks(c)));
    in_funclet[c.site.block.index()].then_some(())?;
    c.fail(out, &RUNTIME_CALL_IN_FUNCLET, format!("{c} is called inside a funclet, so it needs a `\"funclet\"` bundle"))
}

fn funclet_blocks(c: &Call<'_>) -> Vec<bool> {
    let (body, cfg) = (c.body(), c.site.f.cfg);
    let opening =
        |block: BlockId| body.blocks[block].insts().map(|id| body.insts[id].opcode).find(|&it| it != Opcode::Phi);
    let first_operand = |inst: &Inst| c.inst(*body.operands_of(inst).first()?);
    // A `catchret` goes back to where the `catchswitch` of its pad stands.
    let leaves_all = |inst: &Inst| {
        inst.opcode == Opcode::CatchRet && first_operand(inst).and_then(first_operand).and_then(first_operand).is_none()
    };
    let mut inside = vec![false; body.blocks.len()];
    let is_pad = |&block: &BlockId| matches!(opening(block), Some(Opcode::CatchPad | Opcode::CleanupPad));
    let mut pending: Vec<_> = cfg.preorder().filter(is_pad).collect();
    while let Some(block) = pending.pop() {
        let is_new = !std::mem::replace(&mut inside[block.index()], true);
        if is_new && body.blocks[block].last().is_some_and(|last| !leaves_all(&body.insts[last])) {
            pending.extend(cfg.successors(block).iter().filter(|&&next| !opening(next).is_some_and(Opcode::is_eh_pad)));
        }
    }
    inside
}
