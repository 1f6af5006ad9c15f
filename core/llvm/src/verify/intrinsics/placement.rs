//! Intrinsics that are tied to their surroundings: to the function, to other instructions or to operand bundles.

use super::declaration::Declaration;
use super::immediates::is_immediate;
use super::{Call, Check};
use crate::diagnostic::{Findings, Part, Releases, rules};
use crate::ir::{
    AttrKind, AttrPositions, AttrShape, Body, ConstId, ConstKind, Constant, Entity, GlobalKind, Linkage, Module,
    Opcode, TypeId, Value,
};

rules! {
    "Intrinsics and their surroundings";
    /// Some intrinsics make sense only in certain places: `llvm.va_start` in a function with `...`, and
    /// `llvm.callbr.landingpad` at the start of a block that only its `callbr` jumps to.
    Error MISPLACED_INTRINSIC "misplaced-intrinsic" =>
        "declare void @llvm.va_start.p0(ptr)\ndefine void @f(ptr %list) {\n  call void @llvm.va_start.p0(ptr %list)\n  ret void\n}";
    /// Some intrinsics look at what an argument is, not only at its value: it must be a function, a `catchpad`, a
    /// metadata string, or a constant table of a coroutine's parts.
    Error INTRINSIC_ARGUMENT_ORIGIN "intrinsic-argument-origin" =>
        "declare void @llvm.init.trampoline(ptr, ptr, ptr)\ndefine void @f(ptr %p) {\n  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p)\n  ret void\n}";
    /// Each bundle on `llvm.assume` states an attribute: its tag is the attribute's name, and its inputs are the
    /// value that has it and the attribute's own number, if any. Since LLVM 22 the condition must then be `true`.
    Error ASSUME_BUNDLE "assume-bundle" in Releases::since(11) =>
        "declare void @llvm.assume(i1)\ndefine void @f(ptr %p) {\n  call void @llvm.assume(i1 true) [\"align\"(ptr %p)]\n  ret void\n}";
    /// `llvm.experimental.guard` and `llvm.experimental.deoptimize` need one `"deopt"` bundle, with the state to go
    /// on from. The result of the latter is returned at once, and all its overloads share a calling convention.
    Error DEOPTIMIZATION "deoptimization" =>
        "declare void @llvm.experimental.guard(i1, ...)\ndefine void @f(i1 %ok) {\n  call void (i1, ...) @llvm.experimental.guard(i1 %ok)\n  ret void\n}";
}

/// The string attributes that LLVM has a record of, beside those for floating-point modes.
const STRING_ATTRIBUTES: &[&str] =
    &["less-precise-fpmad", "no-inline-line-tables", "no-jump-tables", "profile-sample-accurate", "use-sample-profile"];

const DEOPTIMIZE: &str = "experimental.deoptimize";

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "assume" => assume,
        "va_start" => |c, out| variadic_start(&c.since(19), out),
        "callbr.landingpad" => callbr_landing_pad,
        "init.trampoline" => trampoline,
        "eh.exceptioncode" | "eh.exceptionpointer" => caught_exception,
        "reloc.none" => relocation,
        "coro.id" => coroutine_parts,
        "experimental.guard" => deopt_state,
        DEOPTIMIZE => deoptimize,
        _ => return None,
    })
}

fn assume(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let module = c.module();
    if !c.site.call.bundles.is_empty() && c.unsigned(0) != Some(1) {
        let message = format!("since LLVM 22, {c} takes either a condition or bundles: with bundles, pass `true`");
        c.since(22).fail_arg(out, &ASSUME_BUNDLE, 0, message);
    }
    let mut c = *c;
    for (tag, positions) in Body::bundles_of(module, c.site.call) {
        let place = c.site.operand_place(if positions.is_empty() { 0 } else { positions.start });
        let (name, inputs) = (module.text(tag), &c.site.operands[positions]);
        if inputs.iter().any(|&input| c.site.f.type_of(input).is_error()) {
            return None;
        }
        for (releases, demand) in assumption_faults(&c, &name, inputs).into_iter().flatten() {
            let message = format!("on {c}, the bundle `\"{}\"` {demand}", name.escape_debug());
            c.within(releases).fail_at(out, &ASSUME_BUNDLE, place, message);
        }
        match &*name {
            "ignore" => break,
            // Older releases look no further than the first of these.
            "align" | "separate_storage" => c = c.since(21),
            _ => {}
        }
    }
    Some(())
}

/// What a bundle fails to be, as the end of a sentence, in up to two groups of releases.
fn assumption_faults(c: &Call<'_>, tag: &str, inputs: &[Value]) -> [Option<(Releases, &'static str)>; 2] {
    let module = c.module();
    let ty = |value: Value| module.ty(c.site.f.type_of(value));
    let is_pointer_and_integers = |most: usize| match inputs {
        [pointer, rest @ ..] if (1..=most).contains(&rest.len()) => {
            ty(*pointer).is_pointer() && rest.iter().all(|&it| ty(it).is_int())
        }
        _ => false,
    };
    let is_number = |it: Value| it.as_const().is_some_and(|it| is_immediate(module, it)) && ty(it).is_int();
    let has_number = matches!(inputs, &[_, number] if is_number(number));
    let unless = |holds: bool, releases, demand| (!holds).then_some((releases, demand));
    let always = |holds, demand| [unless(holds, Releases::ALL, demand), None];
    match (tag, AttrKind::from_name(tag)) {
        ("separate_storage", _) => [
            Some((Releases::until(15), "is not known before LLVM 16")),
            unless(
                inputs.len() == 2 && inputs.iter().all(|&it| ty(it).is_pointer()),
                Releases::since(16),
                "needs two pointers",
            ),
        ],
        ("align", _) => {
            always(is_pointer_and_integers(2), "needs a pointer, an integer alignment and perhaps an offset")
        }
        ("dereferenceable", _) => [
            unless(has_number, Releases::until(20), "needs a pointer and a constant size"),
            unless(is_pointer_and_integers(1), Releases::since(21), "needs a pointer and an integer size"),
        ],
        ("nocapture", _) => [
            unless(inputs.len() == 1, Releases::until(20), "needs one input, the value that has the attribute"),
            Some((Releases::since(21), "is not named after an attribute since LLVM 21")),
        ],
        (_, None) if tag == "ignore" || tag.contains("-fp-math") || STRING_ATTRIBUTES.contains(&tag) => {
            always(inputs.len() <= 2, "takes at most two inputs")
        }
        (_, None) => always(false, "is not named after an attribute"),
        (_, Some(kind)) => match kind.shape() {
            AttrShape::Flag | AttrShape::Type | AttrShape::Range | AttrShape::Ranges | AttrShape::String => {
                match kind.positions().contains(AttrPositions::PARAMETER) {
                    true => always(inputs.len() == 1, "needs one input, the value that has the attribute"),
                    false => always(inputs.is_empty(), "is about the function, and takes no inputs"),
                }
            }
            _ => always(has_number, "needs a value and a constant integer"),
        },
    }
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

/// The last argument of `llvm.coro.id` is null until the coroutine is split.
fn coroutine_parts(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (module, table) = (c.module(), c.underlying(c.arg(3)).filter(|&table| !c.is_null(table))?);
    let is_final =
        |linkage| !matches!(linkage, Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak);
    let contents = c.global(table).and_then(|global| match global.kind {
        GlobalKind::Variable(it) if it.is_constant && !it.externally_initialized => {
            it.initializer.filter(|_| is_final(global.properties.linkage))
        }
        _ => None,
    });
    let problem = match contents {
        None => "a `constant` whose initializer is final",
        Some(contents) if contents == ConstId::ERROR || is_table(module, contents) => return Some(()),
        Some(_) => "a struct or an array that lists the coroutine's parts",
    };
    let message = format!("the last argument of {c} must be `null` or {problem}, which {} is not", c.show_value(table));
    c.fail_arg(out, &INTRINSIC_ARGUMENT_ORIGIN, 3, message)
}

/// Whether LLVM keeps a constant as a list of others, which it does not for zeros or an array of plain numbers.
fn is_table(module: &Module, id: ConstId) -> bool {
    let Constant { ty, kind: ConstKind::Aggregate(parts) } = module.constants[id] else { return false };
    let counts = |&part: &ConstId| match module.constants[part].kind {
        ConstKind::Null | ConstKind::Zero | ConstKind::Int(0) => false,
        ConstKind::Int(_) | ConstKind::Float { .. } => module.ty(ty).is_struct(),
        _ => true,
    };
    module.ty(ty).is_aggregate() && module.constant_lists[parts].iter().any(counts)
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
    if next.opcode == Opcode::Ret && is_returned {
        return Some(());
    }
    c.fail(out, &DEOPTIMIZATION, format!("{c} must be followed at once by a `ret` of its result"))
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
