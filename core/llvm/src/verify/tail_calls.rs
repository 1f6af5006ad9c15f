//! `musttail`.

use super::{CallSite, Context, Site, constants};
use crate::diagnostic::{Findings, Part, Releases, counted, rules};
use crate::ir::AttrKind::{self, *};
use crate::ir::{AttrListId, AttrSlot, ConstKind, Convention, Entity, Module, Opcode, Signature, TypeId, Value};

rules! {
    "Tail calls";
    /// A `musttail` call replaces its caller's frame, so nothing can run after it: the next instruction returns its
    /// result. Before LLVM 23, a `bitcast` of the result could come between.
    Error MUSTTAIL_POSITION "musttail-position" => "define i32 @f(i32 %n) {
  %result = musttail call i32 @f(i32 %n)
  ret i32 0
}";
    /// A `musttail` call reuses its caller's frame, so both have the same calling convention, result and parameters,
    /// passed in the same way. Under `tailcc` and `swifttailcc` the parameters may differ.
    Error MUSTTAIL_SIGNATURE "musttail-signature" => "declare void @next(i64)
define void @f(i32 %n) {
  musttail call void @next(i64 0)
  ret void
}";
}

/// The attributes that change how an argument is passed.
const PASSING: &[AttrKind] =
    &[StructRet, ByVal, InAlloca, InReg, StackAlignment, SwiftSelf, SwiftAsync, SwiftError, Preallocated, ByRef];

#[inline(never)]
pub(super) fn check(cx: &Context<'_>, site: &CallSite<'_>, callee: Signature, out: &mut Findings) {
    let f = site.f;
    let Some(caller) = f.module.signature(f.global.value_type) else { return };
    if let Some(difference) = difference(site, caller, callee) {
        out.report(&MUSTTAIL_SIGNATURE, format!("this cannot be a `musttail` call: {difference}"))
            .at(site.part(Part::Word("musttail")), "")
            .at(Entity::Global(f.id).part(Part::Name), "the caller");
    } else {
        check_position(cx, site, out);
    }
}

fn check_position(cx: &Context<'_>, call: &Site<'_>, out: &mut Findings) {
    let (mut result, mut open) = (Value::inst(call.id), Releases::ALL);
    for next in call.later() {
        let is_cast = next.inst.opcode == Opcode::BitCast && next.operands == [Value::inst(call.id)];
        let (refusing, demand) = if next.is_debug_call() {
            (cx.keeping_debug_calls(), "`ret`")
        } else if is_cast && result == Value::inst(call.id) {
            result = Value::inst(next.id);
            // Reading bitcode drops the cast.
            (
                if cx.module.is_text() { Releases::since(23) } else { Releases::NONE },
                "`ret`, with no `bitcast` since LLVM 23",
            )
        } else if let Some(demand) = return_fault(&next, result) {
            (Releases::ALL, demand)
        } else {
            return;
        };
        if !refusing.and(open).is_empty() {
            out.report_in(
                refusing.and(open),
                &MUSTTAIL_POSITION,
                format!("a `musttail` call must be followed by {demand}"),
            )
            .at(call.part(Part::Word("musttail")), "")
            .at(next.entity(), "this follows it");
        }
        open = open.without(refusing);
        if open.is_empty() {
            return;
        }
    }
}

/// What an instruction should be, if it does not return `result`.
fn return_fault(next: &Site<'_>, result: Value) -> Option<&'static str> {
    let f = next.f;
    let is_blank = |value: Value| {
        value.as_const().is_some_and(|id| {
            matches!(constants::folded_kind(f.module, id), ConstKind::Undef | ConstKind::Poison | ConstKind::Error)
        })
    };
    match (next.inst.opcode, next.operands) {
        (Opcode::Error, _) | (Opcode::Ret, []) => None,
        (Opcode::Ret, &[value]) => (value != result && !is_blank(value)).then_some("a `ret` of its result"),
        _ => Some("`ret`"),
    }
}

fn difference(site: &CallSite<'_>, caller: Signature, callee: Signature) -> Option<std::string::String> {
    let (module, function, convention) = (site.f.module, site.f.function, site.call.convention);
    let (ours, theirs) = (&module.type_lists[caller.params], &module.type_lists[callee.params]);
    let name = |ty| module.describe_type(ty);
    let differ = |a: TypeId, b: TypeId| {
        let is_pointer = |ty| module.ty(ty).is_pointer();
        a.conflicts_with(b) && !(is_pointer(a) && is_pointer(b) && module.address_space(a) == module.address_space(b))
    };
    Some(if site.inline_asm().is_some() {
        "inline assembly has no frame".to_owned()
    } else if caller.variadic != callee.variadic {
        "only one of the caller and the callee takes `...`".to_owned()
    } else if differ(caller.result, callee.result) {
        format!("it returns `{}`, and the caller `{}`", name(callee.result), name(caller.result))
    } else if function.convention != convention {
        format!("it uses `{convention}`, and the caller `{}`", function.convention)
    } else if matches!(convention, Convention::TAIL | Convention::SWIFT_TAIL) {
        let mut sides =
            [(function.attributes, ours.len(), "caller"), (site.call.attributes, theirs.len(), "call")].into_iter();
        match sides.find_map(|(list, count, side)| Some((pinned_parameter(module, list, count)?, side))) {
            Some((kind, side)) => format!("`{convention}` does not allow the {side}'s `{kind}` parameter"),
            None => caller.variadic.then(|| format!("`{convention}` does not allow `...`"))?,
        }
    } else if ours.len() != theirs.len() && !site.callee_name().starts_with(b"llvm.") {
        format!("it has {}, and the caller has {}", counted(theirs.len(), "parameter"), ours.len())
    } else if let Some(index) =
        ours.iter().zip(theirs).position(|(&a, &b)| differ(a, b)).filter(|_| !site.callee_name().starts_with(b"llvm."))
    {
        format!("its parameter {} is `{}`, and the caller's is `{}`", index + 1, name(theirs[index]), name(ours[index]))
    } else {
        let (index, kind) = (0..ours.len() as u32).find_map(|index| {
            let [a, b] =
                [function.attributes, site.call.attributes].map(|list| module.attrs(list, AttrSlot::Param(index)));
            let alignment = (a.has(ByVal) || a.has(ByRef)).then_some(&Alignment);
            Some((index, *PASSING.iter().chain(alignment).find(|&&kind| a.get(kind) != b.get(kind))?))
        })?;
        format!("it differs from the caller in the `{kind}` of parameter {}", index + 1)
    })
}

/// An attribute that ties an argument to a place, so that a frame of another size could not be reused.
fn pinned_parameter(module: &Module, list: AttrListId, count: usize) -> Option<AttrKind> {
    (0..count as u32).find_map(|index| {
        let attrs = module.attrs(list, AttrSlot::Param(index));
        [InAlloca, InReg, SwiftError, Preallocated, ByRef].into_iter().find(|&kind| attrs.has(kind))
    })
}
