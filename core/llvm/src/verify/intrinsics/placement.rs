//! Intrinsics that are tied to their surroundings: to the function, to other instructions or to operand bundles.

use super::declaration::Declaration;
use super::{Call, Check, assumptions};
use crate::diagnostic::{Findings, Part, Releases, rules};
use crate::ir::{Entity, Module, Opcode, TypeId, Value};

rules! {
    "Intrinsics and their surroundings";
    /// Some intrinsics make sense only in certain places: `llvm.va_start` in a function with `...`, and
    /// `llvm.callbr.landingpad` at the start of a block that only its `callbr` jumps to.
    Error MISPLACED_INTRINSIC "misplaced-intrinsic" =>
        "declare void @llvm.va_start.p0(ptr)\ndefine void @f(ptr %list) {\n  call void @llvm.va_start.p0(ptr %list)\n  ret void\n}";
    /// Some intrinsics look at what an argument is, not only at its value: it must be a function, a `catchpad`, a
    /// metadata string, the `alloca` of a coroutine's promise, or a constant table of its parts.
    Error INTRINSIC_ARGUMENT_ORIGIN "intrinsic-argument-origin" =>
        "declare void @llvm.init.trampoline(ptr, ptr, ptr)\ndefine void @f(ptr %p) {\n  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p)\n  ret void\n}";
    /// Each bundle on `llvm.assume` states an attribute: its tag is the attribute's name, and its inputs are the
    /// value that has it and the attribute's own number, if any. Since LLVM 22 the condition must then be `true`.
    /// Since 23 the only tags are `align`, `cold`, `dereferenceable`, `dereferenceable_or_null`, `ignore`, `nonnull`,
    /// `noundef` and `separate_storage`.
    Error ASSUME_BUNDLE "assume-bundle" in Releases::since(11) =>
        "declare void @llvm.assume(i1)\ndefine void @f(ptr %p) {\n  call void @llvm.assume(i1 true) [\"align\"(ptr %p)]\n  ret void\n}";
    /// `llvm.experimental.guard` and `llvm.experimental.deoptimize` need one `"deopt"` bundle, with the state to go
    /// on from. The result of the latter is returned at once, and all its overloads share a calling convention.
    Error DEOPTIMIZATION "deoptimization" =>
        "declare void @llvm.experimental.guard(i1, ...)\ndefine void @f(i1 %ok) {\n  call void (i1, ...) @llvm.experimental.guard(i1 %ok)\n  ret void\n}";
}

const DEOPTIMIZE: &str = "experimental.deoptimize";

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "assume" => assumptions::assume,
        "va_start" => |c, out| variadic_start(&c.since(19), out),
        "callbr.landingpad" => callbr_landing_pad,
        "init.trampoline" => trampoline,
        "eh.exceptioncode" | "eh.exceptionpointer" => caught_exception,
        "reloc.none" => relocation,
        "write_volatile_register" => |c, out| c.named_by_node(out, &INTRINSIC_ARGUMENT_ORIGIN, 0, "register"),
        "experimental.guard" => deopt_state,
        DEOPTIMIZE => deoptimize,
        _ => return None,
    })
}

fn variadic_start(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let module = c.module();
    module.signature(c.site.f.global.value_type).filter(|signature| !signature.variadic)?;
    let message = format!("{c} reads the arguments for `...`, but `{}` has none", module.describe_global(c.site.f.id));
    c.fail(out, &MISPLACED_INTRINSIC, message)
}

fn callbr_landing_pad(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (body, block, value) = (c.body(), c.site.block, c.known(c.arg(0))?);
    let Some(callbr) = c.inst(value).filter(|inst| inst.opcode == Opcode::CallBr) else {
        let message = format!("{c} needs the result of a `callbr`, but {}", c.nature(value));
        return c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 0, message);
    };
    if c.position() > 0 {
        return c.fail(out, &MISPLACED_INTRINSIC, format!("{c} must be the first instruction of its block"));
    }
    let predecessors = c.site.f.cfg.predecessors(block);
    let problem = if !body.successors(callbr).skip(1).any(|target| target == block) {
        "one of the indirect destinations of"
    } else if predecessors.iter().any(|&other| other != predecessors[0]) {
        "a block that is reached only from"
    } else {
        return Some(());
    };
    (!body.broken_flow).then_some(())?;
    c.fail(out, &MISPLACED_INTRINSIC, format!("{c} must stand in {problem} the `callbr` {}", c.show_value(value)))
}

fn trampoline(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let target = c.underlying(c.arg(1)).filter(|&it| c.global(it).is_none_or(|global| global.function().is_none()))?;
    let message = format!("{c} must be given a function by name, but {}", c.nature(target));
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 1, message)
}

fn caught_exception(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let token = c.known(c.arg(0)).filter(|&token| !c.is(token, Opcode::CatchPad))?;
    let message = format!("{c} needs the token of a `catchpad`, but {}", c.nature(token));
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 0, message)
}

fn relocation(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if c.string(0).is_some() {
        return Some(());
    }
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 0, format!("{c} needs the name of a symbol, as a metadata string"))
}

fn deopt_state(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    // A second bundle is an error on any call.
    if c.bundles(c.site, "deopt").next().is_some() {
        return Some(());
    }
    c.fail(out, &DEOPTIMIZATION, format!("{c} needs a `[\"deopt\"(…)]` bundle, with the state to go on from"))
}

fn deoptimize(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    deopt_state(c, out)?;
    let expected = c.module().signature(c.site.f.global.value_type)?.result;
    if expected.conflicts_with(c.result()) {
        let message = format!("{c} must return {}, as its caller does, not {}", c.show(expected), c.show(c.result()));
        return c.fail(out, &DEOPTIMIZATION, message);
    }
    let next = c.inst(c.known(c.next()?)?)?;
    let returned = c.body().operands_of(next).first().copied();
    let is_returned =
        c.result() == TypeId::VOID || returned.is_some_and(|it| it == Value::inst(c.site.id) || c.is_unknown(it));
    let refusing = if next.opcode == Opcode::Ret && is_returned { c.kept_from_next() } else { Releases::ALL };
    c.within(refusing).fail(out, &DEOPTIMIZATION, format!("{c} must be followed at once by a `ret` of its result"))
}

pub(super) fn deoptimize_conventions(module: &Module, declarations: &[Declaration], out: &mut Findings) {
    let overloads = declarations.iter().filter(|it| it.families.iter().any(|&(_, name, _)| name == DEOPTIMIZE));
    let mut overloads = overloads.filter_map(|it| Some((it.id, module.globals[it.id].function()?.convention)));
    let Some((first, expected)) = overloads.next() else { return };
    for (id, found) in overloads.filter(|&(_, found)| found != expected) {
        let message = format!("all overloads of `llvm.{DEOPTIMIZE}` share a convention, but this one has `{found}`");
        out.report(&DEOPTIMIZATION, message)
            .at(Entity::Global(id).part(Part::Name), "")
            .at(Entity::Global(first).part(Part::Name), format!("this one has `{expected}`"));
    }
}
