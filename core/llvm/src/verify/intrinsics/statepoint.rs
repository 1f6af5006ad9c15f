//! Statepoints: calls during which a collector may move objects.

use super::Call;
use super::gc::has_strategy;
use crate::diagnostic::{Findings, Releases, counted, rules};
use crate::ir::{AttrKind, AttrSlot, ConstKind, Opcode, Signature, TypeId, Value};
use crate::verify::CallSite;

rules! {
    "Statepoints";
    /// `llvm.experimental.gc.statepoint` wraps a call. It takes an id, a number of patchable bytes, the callee with
    /// its `elementtype`, the number of the callee's arguments, flags, those arguments, and then `i32 0, i32 0`. It may
    /// touch any memory, and its token serves only `gc.result` and `gc.relocate`.
    Error STATEPOINT_CALL "statepoint-call" =>
        "declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)\ndefine void @f(ptr %g) gc \"statepoint-example\" {\n  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %g, i32 1, i32 0, i32 0, i32 0)\n  ret void\n}";
    /// `gc.result` gives what the call inside a statepoint returned, and `gc.relocate` the new address of a pointer
    /// from its `"gc-live"` bundle. Both take the statepoint's token, and their types must agree with it.
    Error STATEPOINT_PROJECTION "statepoint-projection" =>
        "declare i32 @llvm.experimental.gc.result.i32(token)\ndefine i32 @f() gc \"statepoint-example\" {\n  %r = call i32 @llvm.experimental.gc.result.i32(token none)\n  ret i32 %r\n}";
}

const STATEPOINT: &str = "experimental.gc.statepoint";
const CALLEE: usize = 2;
const ARGUMENT_COUNT: usize = 3;
const FIRST_ARGUMENT: usize = 5;

/// The collectors that LLVM has built in, and whether they manage only address space 1.
const STRATEGIES: &[(&str, bool)] =
    &[("coreclr", true), ("erlang", false), ("ocaml", false), ("shadow-stack", false), ("statepoint-example", true)];

pub(super) fn statepoint(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    has_strategy(c, out)?;
    if limits_memory(c) {
        let message = "a statepoint may read and write any memory, so no attribute may limit that".to_owned();
        return c.fail(out, &STATEPOINT_CALL, message);
    }
    if let Some(bytes) = c.signed(1).filter(|&bytes| bytes < 0) {
        return c.fail_arg(out, &STATEPOINT_CALL, 1, format!("a statepoint cannot have {bytes} patchable bytes"));
    }
    c.at_most(out, &STATEPOINT_CALL, 4, "flags argument", 3)?;
    let end = wrapped_call(c, callee_type(c, out)?, out)?;
    trailing_counts(&c.since(12), end, out);
    token_uses(c, out)
}

fn limits_memory(c: &Call<'_>) -> bool {
    /// The bits of `memory(…)` that allow writing, and those that are about arguments.
    const WRITES: u64 = 0xAAAA;
    const ARGUMENTS: u64 = 3;
    let attributes = c.module().attrs(c.site.call.attributes, AttrSlot::Function);
    [AttrKind::ReadNone, AttrKind::ReadOnly, AttrKind::ArgMemOnly].into_iter().any(|kind| attributes.has(kind))
        || attributes.int(AttrKind::Memory).is_some_and(|effects| effects & WRITES == 0 || effects & !ARGUMENTS == 0)
}

/// The type of the function that a statepoint calls, as far as it says.
fn wrapped_type(statepoint: &CallSite<'_>) -> Option<TypeId> {
    let module = statepoint.f.module;
    let written = module.attrs(statepoint.call.attributes, AttrSlot::Param(CALLEE as u32)).ty(AttrKind::ElementType);
    written.or_else(|| module.pointee(statepoint.operand_type(CALLEE + 1)))
}

fn callee_type(c: &Call<'_>, out: &mut Findings) -> Option<Signature> {
    let module = c.module();
    // The bitcode reader takes it from a typed pointer.
    let is_upgraded = module.typed_pointers && !module.is_text();
    if !is_upgraded && !c.attributes_of(CALLEE).has(AttrKind::ElementType) {
        let message = "the callee of a statepoint needs `elementtype(…)`, with its function type".to_owned();
        c.since(15).fail_arg(out, &STATEPOINT_CALL, CALLEE, message);
    }
    let ty = wrapped_type(c.site).filter(|ty| !ty.is_error())?;
    if module.signature(ty).is_none() {
        let message = format!("the callee of a statepoint must be a function, but its type is given as {}", c.show(ty));
        c.fail_arg(out, &STATEPOINT_CALL, CALLEE, message)?;
    }
    module.signature(ty)
}

/// Returns the position after the callee's arguments.
fn wrapped_call(c: &Call<'_>, callee: Signature, out: &mut Findings) -> Option<usize> {
    let params = &c.module().type_lists[callee.params];
    let (written, given) = (c.signed(ARGUMENT_COUNT)?, c.site.args.len() - FIRST_ARGUMENT);
    let fits = |&count: &usize| count == params.len() || (callee.variadic && count > params.len());
    let Some(count) = usize::try_from(written).ok().filter(fits) else {
        let (at_least, expected) = (if callee.variadic { "at least " } else { "" }, counted(params.len(), "argument"));
        let message = format!("the callee of this statepoint takes {at_least}{expected}, but the count says {written}");
        return c.fail_arg(out, &STATEPOINT_CALL, ARGUMENT_COUNT, message).and(None);
    };
    if count > given {
        let message = format!("the count says {}, but only {given} follow the flags", counted(count, "argument"));
        c.fail_arg(out, &STATEPOINT_CALL, ARGUMENT_COUNT, message)?;
    }
    if callee.variadic && callee.result != TypeId::VOID {
        let message = "a statepoint can wrap a function with `...` only if it returns `void`".to_owned();
        c.fail_arg(out, &STATEPOINT_CALL, CALLEE, message)?;
    }
    for (index, &param) in (FIRST_ARGUMENT..).zip(params) {
        if let Some(c) = c.differing(param, c.type_of(index)) {
            let (expected, found) = (c.show(param), c.show(c.type_of(index)));
            let message = format!("the callee of this statepoint takes {expected} here, but it is given {found}");
            c.fail_arg(out, &STATEPOINT_CALL, index, message);
        } else if callee.variadic && c.attributes_of(index).has(AttrKind::StructRet) {
            let message = "a statepoint cannot pass `sret` to a function with `...`".to_owned();
            c.fail_arg(out, &STATEPOINT_CALL, index, message);
        }
    }
    Some(FIRST_ARGUMENT + count)
}

/// Two zeros are left of the lists that have become the `"gc-transition"` and `"deopt"` bundles.
fn trailing_counts(c: &Call<'_>, end: usize, out: &mut Findings) -> Option<()> {
    let last = c.site.args.len() - 1;
    let wrong = (end..end + 2).find(|&index| c.unsigned(index) != Some(0)).or((last > end + 1).then_some(end + 2))?;
    let message = "a statepoint ends in `i32 0, i32 0` after the callee's arguments; further state goes in bundles";
    c.fail_arg(out, &STATEPOINT_CALL, wrong.min(last), message.to_owned())
}

fn token_uses(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let token = Value::inst(c.site.id);
    let stray = c.site.f.uses(token).find(|used| {
        let user = Value::inst(used.user);
        let is_projection =
            c.comes_from(user, "experimental.gc.relocate") || c.comes_from(user, "experimental.gc.result");
        let takes_it_first = c.as_call(user).is_some_and(|call| call.args.first() == Some(&token));
        !(c.is_unknown(user) || (is_projection && takes_it_first))
    })?;
    let place = c.site.f.site(stray.user).operand_place(stray.operand as usize);
    let message =
        format!("only `gc.result` and `gc.relocate` may use the token {} of a statepoint", c.show_value(token));
    c.fail_at(out, &STATEPOINT_CALL, place, message)
}

/// The statepoint that a token comes from. `undef` stands for one that was deleted, since the given release.
fn statepoint_of<'a>(c: &Call<'a>, token: Value, undef_since: u8, out: &mut Findings) -> Option<CallSite<'a>> {
    if !c.comes_from(c.known(token)?, STATEPOINT) {
        let is_undef = matches!(c.constant(token), Some(ConstKind::Undef | ConstKind::Poison));
        let c = if is_undef { c.within(Releases::until(undef_since - 1)) } else { *c };
        let message = format!("{c} needs the token of a statepoint, which {} is not", c.show_value(c.arg(0)));
        c.fail_arg(out, &STATEPOINT_PROJECTION, 0, message)?;
    }
    c.as_call(token)
}

pub(super) fn result(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    has_strategy(c, out)?;
    let statepoint = statepoint_of(c, c.arg(0), 16, out)?;
    let returned = c.module().signature(wrapped_type(&statepoint)?)?.result;
    let c = c.differing(returned, c.result())?;
    let message =
        format!("the callee of the statepoint returns {}, but {c} gives {}", c.show(returned), c.show(c.result()));
    c.fail(out, &STATEPOINT_PROJECTION, message)
}

pub(super) fn relocate(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let module = c.module();
    if !module.scalar(c.result()).is_pointer() {
        let message = format!("{c} must return a pointer or a vector of pointers, not {}", c.show(c.result()));
        return c.fail(out, &STATEPOINT_PROJECTION, message);
    }
    let statepoint = statepoint_of(c, relocated_token(c, out)?, 15, out)?;
    // Before the bundle, the indices counted the statepoint's arguments.
    let live = c.bundles(&statepoint, "gc-live").next().unwrap_or(statepoint.args);
    let mut types = [c.result(); 3];
    for index in [2, 1] {
        let position = c.unsigned(index)?;
        let Some(&value) = usize::try_from(position).ok().and_then(|position| live.get(position)) else {
            let live = counted(live.len(), "live value");
            let message = format!("{c} asks for index {position}, but the statepoint has {live}");
            return c.fail_arg(out, &STATEPOINT_PROJECTION, index, message);
        };
        types[index] = Some(c.site.f.type_of(value)).filter(|ty| !ty.is_error())?;
        if !module.scalar(types[index]).is_pointer() {
            let message = format!("{c} relocates pointers, but {} is {}", c.show_value(value), c.show(types[index]));
            let c = if index == 1 { c.since(16) } else { *c };
            return c.fail_arg(out, &STATEPOINT_PROJECTION, index, message);
        }
        let kind = |ty| (module.ty(ty).is_vector(), module.address_space(ty));
        if index == 2 && kind(types[2]) != kind(c.result()) {
            let message = format!(
                "{c} keeps the kind of pointer, so it cannot turn {} into {}",
                c.show(types[2]),
                c.show(types[0])
            );
            return c.fail(out, &STATEPOINT_PROJECTION, message);
        }
    }
    managed_pointers(&c.since(16), types, out)
}

/// On the way to a handler, the landing pad stands for the statepoint that unwound to it.
fn relocated_token(c: &Call<'_>, out: &mut Findings) -> Option<Value> {
    let (token, body) = (c.arg(0), c.body());
    let Some(pad) = token.as_inst().filter(|_| c.is(token, Opcode::LandingPad)) else { return Some(token) };
    (!body.broken_flow).then_some(())?;
    match c.site.f.cfg.predecessors(body.block_of(pad)) {
        [first, others @ ..] if others.iter().all(|other| other == first) => {
            body.blocks[*first].last().map(Value::inst)
        }
        _ => {
            let message = format!("{c} needs a landing pad that exactly one statepoint unwinds to");
            c.fail_arg(out, &STATEPOINT_PROJECTION, 0, message).and(None)
        }
    }
}

fn managed_pointers(c: &Call<'_>, types: [TypeId; 3], out: &mut Findings) -> Option<()> {
    let module = c.module();
    let name = module.text(c.site.f.function.gc?);
    let message = match STRATEGIES.iter().find(|&&(known, _)| known == name) {
        None => format!(
            "{c} asks the collector which pointers it manages, but LLVM has none named `{}`",
            name.escape_debug()
        ),
        Some((_, true)) => {
            let stray = types.into_iter().find(|&ty| module.address_space(ty) != Some(1))?;
            format!("the collector `{name}` manages only `addrspace(1)`, so {c} cannot work on {}", c.show(stray))
        }
        Some((_, false)) => return Some(()),
    };
    c.fail(out, &STATEPOINT_PROJECTION, message)
}
