//! Arguments that must come from a certain place: `swifterror`, `inalloca` and `preallocated`.

use super::instructions::is_one;
use super::{CallSite, FunctionView, Site};
use crate::diagnostic::{Findings, Part, Releases, rules};
use crate::ir::{Allocation, AttrKind, AttrListId, AttrSlot, Detail, Entity, Flags, Opcode, Type, Value, ValueKind};

rules! {
    "Special arguments";
    /// A `swifterror` value is a register in disguise. It is a `swifterror` parameter or `alloca` of one pointer, and
    /// can only be loaded from, stored to, or passed as a `swifterror` argument.
    Error INVALID_SWIFTERROR "invalid-swifterror" => "define ptr @f(ptr swifterror %error) {
  ret ptr %error
}";
    /// An `inalloca` argument is built in place by an `alloca inalloca`. A `preallocated` one comes with a
    /// `"preallocated"` bundle, unless a `musttail` call passes it on.
    Error ARGUMENT_MEMORY "argument-memory" => "declare void @take(ptr inalloca(i32))
define void @f() {
  %arguments = alloca i32
  call void @take(ptr inalloca(i32) %arguments)
  ret void
}";
}

pub(super) fn check_parameters(f: &FunctionView<'_>, out: &mut Findings) {
    let is_swifterror =
        |&index: &u32| f.module.attrs(f.function.attributes, AttrSlot::Param(index)).has(AttrKind::SwiftError);
    for index in (0..f.body.args.len() as u32).filter(is_swifterror) {
        check_swifterror_uses(f, Value::arg(index), Entity::Arg(f.id, index), out);
    }
}

pub(super) fn check_swifterror_alloca(site: &Site<'_>, out: &mut Findings) {
    let (module, Detail::Alloca(Allocation { ty, .. })) = (site.f.module, site.inst.detail) else { return };
    let is_single = site.operands.first().is_none_or(|&count| is_one(module, count));
    if !is_single || !matches!(module.ty(ty), Type::Pointer { .. } | Type::Error) {
        out.report_in(Releases::since(15), &INVALID_SWIFTERROR, "a `swifterror` slot holds exactly one pointer")
            .at(site.part(Part::Word("swifterror")), "");
    }
    check_swifterror_uses(site.f, Value::inst(site.id), site.entity(), out);
}

fn check_swifterror_uses(f: &FunctionView<'_>, value: Value, definition: Entity, out: &mut Findings) {
    let fault = f.uses(value).find_map(|found| {
        let site = f.site(found.user);
        let fault = match (site.inst.opcode, CallSite::new(site)) {
            (Opcode::Load, _) => return None,
            (Opcode::Store, _) => (found.operand == 0).then_some("its address cannot be stored")?,
            (Opcode::Call | Opcode::Invoke, Some(call)) => {
                let index = found.operand.checked_sub(1).filter(|&index| index < call.call.arg_count)?;
                let is_marked =
                    call.has_attribute(AttrSlot::Param(index), AttrKind::SwiftError) || call.calls_unknown();
                (!is_marked).then_some("it must be passed as a `swifterror` argument")?
            }
            _ => "it can only be loaded from, stored to or passed on",
        };
        Some((site.operand_place(found.operand as usize), fault))
    });
    if let Some((place, fault)) = fault {
        out.report(&INVALID_SWIFTERROR, format!("`{}` is `swifterror`, so {fault}", f.describe(value)))
            .at(place, "")
            .at(definition, "declared here");
    }
}

#[inline]
pub(super) fn check_call(site: &CallSite<'_>, fixed: usize, out: &mut Findings) {
    const SPECIAL: u128 = AttrKind::SwiftError.bit() | AttrKind::InAlloca.bit() | AttrKind::Preallocated.bit();
    let module = site.f.module;
    let sets = |list: AttrListId| module.attr_set_lists[module.attr_lists[list].params].iter().take(site.args.len());
    let declared = site.callee.filter(|&(id, _)| module.globals[id].value_type == site.call.signature);
    let declared = declared.map_or(AttrListId::default(), |(_, callee)| callee.attributes);
    if sets(site.call.attributes).chain(sets(declared)).all(|&set| module.attr_sets[set].kinds & SPECIAL == 0) {
        return;
    }
    for index in 0..site.args.len() {
        let has = |kind| {
            [site.call.attributes, declared]
                .iter()
                .any(|&list| module.attrs(list, AttrSlot::Param(index as u32)).has(kind))
        };
        if !module.ty(site.operand_type(index + 1)).is_pointer() {
            continue;
        }
        if has(AttrKind::SwiftError) && index < fixed {
            check_swifterror_argument(site, index, out);
        }
        if has(AttrKind::InAlloca) && index + 1 == site.args.len() {
            check_inalloca_argument(site, index, out);
        }
        let is_musttail = site.inst.flags.contains(Flags::MUSTTAIL);
        if has(AttrKind::Preallocated) && index < fixed && site.bundle("preallocated").is_some() == is_musttail {
            let message = match is_musttail {
                true => "a `musttail` call passes its caller's `preallocated` memory on, so it has no such bundle",
                false => "a `preallocated` argument needs a `\"preallocated\"` bundle on the call",
            };
            out.report(&ARGUMENT_MEMORY, message).at(site.arg_place(index), "");
            return;
        }
    }
}

/// The `alloca` that a pointer is derived from by casts and offsets.
fn source_alloca<'a>(f: &'a FunctionView<'a>, pointer: Value) -> Option<Site<'a>> {
    /// In unreachable code the chain can be a circle.
    const STEPS: usize = 64;
    let source = |site: &Site<'a>| match site.inst.opcode {
        Opcode::GetElementPtr if !site.inst.flags.contains(Flags::INBOUNDS) => None,
        Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr => {
            Some(f.site(site.operands.first()?.as_inst()?))
        }
        _ => None,
    };
    std::iter::successors(Some(f.site(pointer.as_inst()?)), source)
        .take(STEPS)
        .find(|site| site.inst.opcode == Opcode::Alloca)
}

fn check_swifterror_argument(site: &CallSite<'_>, index: usize, out: &mut Findings) {
    let (f, value) = (site.f, site.args[index]);
    let holds = match (value.kind(), source_alloca(f, value)) {
        (_, Some(alloca)) => alloca.inst.flags.contains(Flags::SWIFTERROR),
        (ValueKind::Arg(index), _) => {
            f.module.attrs(f.function.attributes, AttrSlot::Param(index)).has(AttrKind::SwiftError)
        }
        _ => f.opcode_of(value) == Some(Opcode::Error),
    };
    if !holds {
        let message = format!(
            "`{}` is passed as `swifterror`, but is not a `swifterror` parameter or `alloca`",
            f.describe(value)
        );
        out.report(&INVALID_SWIFTERROR, message).at(site.arg_place(index), "");
    }
}

fn check_inalloca_argument(site: &CallSite<'_>, index: usize, out: &mut Findings) {
    if let Some(alloca) =
        source_alloca(site.f, site.args[index]).filter(|alloca| !alloca.inst.flags.contains(Flags::INALLOCA))
    {
        out.report(&ARGUMENT_MEMORY, "an `inalloca` argument must come from an `alloca inalloca`")
            .at(site.arg_place(index), "")
            .at(alloca.opcode_place(), "this one is not marked");
    }
}
