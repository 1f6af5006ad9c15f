//! The attributes of parameters, arguments and results.

use super::{
    ATTRIBUTE_TYPE, ATTRIBUTE_VALUE, CONFLICTING_ATTRIBUTES, MISPLACED_ATTRIBUTE, MISPLACED_IMMARG, Owner, kinds_in,
    mask, strings,
};
use crate::diagnostic::{Findings, Part, Releases};
use crate::intrinsics;
use crate::ir::AttrKind::{self, *};
use crate::ir::{AttrSlot, AttrValue, Attrs, Entity, Function, Module, Type, TypeId};
use crate::verify::CallSite;
use crate::verify::types::{self, Holds};

const FOR_INTEGERS: u128 = mask(&[SExt, ZExt, AllocAlign]);
const FOR_POINTERS: u128 = WITH_TYPE
    | mask(&[NoAlias, NoCapture, NonNull, ReadNone, ReadOnly, Dereferenceable, DereferenceableOrNull, Writable])
    | mask(&[DeadOnUnwind, DeadOnReturn, Initializes, Captures, Nest, SwiftError, AllocatedPointer]);
const WITH_TYPE: u128 = mask(&[ByVal, ByRef, InAlloca, Preallocated, StructRet, ElementType]);
/// At most one parameter has each of these.
const ROLES: u128 = mask(&[Nest, Returned, StructRet, SwiftSelf, SwiftAsync, SwiftError]);

/// Returns the kinds that suit the type.
#[inline]
pub(super) fn check_type(owner: &Owner<'_>, slot: AttrSlot, kinds: u128, ty: TypeId, out: &mut Findings) -> u128 {
    let module = owner.cx.module;
    let unsuitable = match module.ty(ty) {
        Type::Error => return 0,
        Type::Pointer { .. } => FOR_INTEGERS | Range.bit(),
        Type::Int(_) => FOR_POINTERS | Alignment.bit(),
        Type::Byte(_) => FOR_POINTERS | mask(&[Alignment, AllocAlign, Range]),
        Type::Vector { element, .. } if module.ty(element).is_pointer() => FOR_INTEGERS | FOR_POINTERS | Range.bit(),
        Type::Vector { element, .. } if module.ty(element).is_int() => FOR_INTEGERS | FOR_POINTERS | Alignment.bit(),
        Type::Void => FOR_INTEGERS | FOR_POINTERS | mask(&[Alignment, Range, NoUndef]),
        _ => FOR_INTEGERS | FOR_POINTERS | mask(&[Alignment, Range]),
    };
    let suitable = kinds & !unsuitable;
    // Reading bitcode drops the attributes that do not suit their type.
    if module.is_text() {
        for kind in kinds_in(kinds & unsuitable) {
            report_type(owner, slot, kind, ty, Releases::ALL, out);
        }
        if suitable & mask(&[NoFPClass, Range, SwiftError]) != 0 {
            check_exact_type(owner, slot, suitable, ty, out);
        }
    }
    for kind in kinds_in(suitable & WITH_TYPE) {
        check_pointee(owner, slot, kind, ty, out);
    }
    suitable
}

#[cold]
fn report_type(owner: &Owner<'_>, slot: AttrSlot, kind: AttrKind, ty: TypeId, releases: Releases, out: &mut Findings) {
    let module = owner.cx.module;
    let expected = match (kind, owner.attrs(slot).get(kind)) {
        (_, Some(AttrValue::Range(low, _))) => format!("`{}`", module.describe_type(module.constants[low].ty)),
        (NoFPClass, _) => "floats".to_owned(),
        (NoUndef, _) => "values".to_owned(),
        (SwiftError, _) if module.ty(ty).is_pointer() => "pointers to pointers".to_owned(),
        _ if kind.bit() & FOR_INTEGERS != 0 => "integers".to_owned(),
        _ => "pointers".to_owned(),
    };
    let what = if slot == AttrSlot::Result {
        "result"
    } else if owner.is_call() {
        "argument"
    } else {
        "parameter"
    };
    let message = format!("`{kind}` is for {expected}, but the {what} is `{}`", module.describe_type(ty));
    out.report_in(releases, &ATTRIBUTE_TYPE, message).at(owner.place(slot, kind), "");
}

fn check_exact_type(owner: &Owner<'_>, slot: AttrSlot, kinds: u128, ty: TypeId, out: &mut Findings) {
    let module = owner.cx.module;
    for kind in kinds_in(kinds & mask(&[NoFPClass, Range, SwiftError])) {
        let refusing = match kind {
            NoFPClass => Releases::ALL.without(types::float_like(module, ty)),

            SwiftError if module.pointee(ty).is_some_and(|inner| !module.ty(inner).is_pointer()) => Releases::until(15),
            Range => match owner.attrs(slot).get(Range) {
                Some(AttrValue::Range(low, _)) if module.constants[low].ty.conflicts_with(module.scalar_id(ty)) => {
                    Releases::ALL
                }
                _ => continue,
            },
            _ => continue,
        };
        if !refusing.is_empty() {
            report_type(owner, slot, kind, ty, refusing, out);
        }
    }
}

/// Checks the type in `byval(T)` and its like.
fn check_pointee(owner: &Owner<'_>, slot: AttrSlot, kind: AttrKind, pointer: TypeId, out: &mut Findings) {
    let (cx, module, place) = (owner.cx, owner.cx.module, owner.place(slot, kind));
    let Some(ty) = owner.attrs(slot).ty(kind) else { return };
    if let Some(pointee) = module.pointee(pointer).filter(|pointee| pointee.conflicts_with(ty)) {
        let (stated, found) = (module.describe_type(ty), module.describe_type(pointee));
        let message = format!("`{kind}` says `{stated}`, but the pointer points to `{found}`");
        let releases = if kind == StructRet { Releases::NONE } else { Releases::until(15) };
        out.report_in(releases, &ATTRIBUTE_TYPE, message).at(place, "");
    }
    if matches!(kind, StructRet | ElementType) || !types::require_sized(cx, ty, kind.name(), place, out) {
        return;
    }
    if kind == ByVal {
        types::check_storage(cx, ty, Holds::NON_LOCAL, place, out);
    }
    if cx.size_of(ty).is_some_and(|size| size.alloc_bytes() >> 32 != 0) {
        let message = format!("`{kind}` needs a type of under 4 GiB, and `{}` is larger", module.describe_type(ty));
        out.report_in(Releases::since(19), &ATTRIBUTE_VALUE, message).at(place, "");
    }
}

/// The attributes that a result could not always have.
pub(super) fn check_result(owner: &Owner<'_>, out: &mut Findings) {
    for kind in kinds_in(owner.attrs(AttrSlot::Result).kinds() & mask(&[StackAlignment, ElementType])) {
        let (releases, message) = match kind {
            StackAlignment => (Releases::until(20), "a result can have `alignstack` since LLVM 21"),
            _ if owner.is_call() => (Releases::until(22), "the result of a call can have `elementtype` since LLVM 23"),
            _ => (Releases::ALL, "`elementtype` belongs on a call, not on a function"),
        };
        out.report_in(releases, &MISPLACED_ATTRIBUTE, message).at(owner.place(AttrSlot::Result, kind), "");
    }
}

/// Checks what depends on the set alone, and returns whether it has no fault.
pub(super) fn check_set(owner: &Owner<'_>, slot: AttrSlot, out: &mut Findings) -> bool {
    const CONFLICTS: &[(AttrKind, AttrKind, Releases)] = &[
        (InAlloca, ReadOnly, Releases::ALL),
        (StructRet, Returned, Releases::ALL),
        (ZExt, SExt, Releases::ALL),
        (ReadNone, ReadOnly, Releases::ALL),
        (ReadNone, WriteOnly, Releases::ALL),
        (ReadOnly, WriteOnly, Releases::ALL),
        (Writable, ReadNone, Releases::ALL),
        (Writable, ReadOnly, Releases::ALL),
    ];
    let (attrs, before) = (owner.attrs(slot), out.count());
    owner.check_conflicts(slot, CONFLICTS, out);

    // Each says how the argument is passed, but a result's address can come in a register.
    let passing =
        mask(&[ByVal, ByRef, InAlloca, Preallocated, Nest, if attrs.has(StructRet) { StructRet } else { InReg }]);
    let mut ways = kinds_in(attrs.kinds() & passing);
    if let (Some(first), Some(second)) = (ways.next(), ways.next()) {
        owner.report_conflict(slot, first, second, Releases::ALL, out);
    }
    if attrs.has(ImmArg) && attrs.kinds() != ImmArg.bit() {
        let other = kinds_in(attrs.kinds() & !mask(&[ImmArg, Range])).next();
        let releases = if other.is_some() { Releases::ALL } else { Releases::until(20) };
        let message = format!("`immarg` cannot share a parameter with `{}`", other.unwrap_or(Range));
        out.report_in(releases, &MISPLACED_IMMARG, message).at(owner.place(slot, ImmArg), "");
    }
    for kind in kinds_in(attrs.kinds()) {
        if let Some((releases, demand)) = value_fault(owner.cx.module, attrs, kind) {
            out.report_in(releases, &ATTRIBUTE_VALUE, format!("`{kind}` {demand}")).at(owner.place(slot, kind), "");
        }
    }
    strings::check_values(owner, slot, out);
    out.count() == before
}

fn value_fault(module: &Module, attrs: Attrs<'_>, kind: AttrKind) -> Option<(Releases, &'static str)> {
    match (kind, attrs.get(kind)?) {
        (Alignment, AttrValue::Int(bytes)) if bytes > 1 << 14 && attrs.has(ByVal) => {
            Some((Releases::between(15, 18), "can be at most 16384 on a `byval` argument"))
        }
        (NoFPClass, AttrValue::Int(0 | 0x400..)) => {
            Some((Releases::ALL, "needs at least one of the ten classes of floats"))
        }
        (_, AttrValue::Ranges(bounds)) => {
            let bounds = &module.number_lists[bounds];
            let is_ascending = !bounds.is_empty() && bounds.is_sorted_by(|&low, &high| (low as i64) < high as i64);
            (!is_ascending).then_some((Releases::ALL, "needs ranges that ascend and are neither empty nor touching"))
        }
        _ => None,
    }
}

/// `taken` has the roles of the parameters before this one.
#[inline]
pub(super) fn check_roles(
    owner: &Owner<'_>,
    index: u32,
    kinds: u128,
    ty: TypeId,
    taken: &mut u128,
    out: &mut Findings,
) {
    let slot = AttrSlot::Param(index);
    for kind in kinds_in(kinds & (ROLES | InAlloca.bit())) {
        let is_variadic = index as usize >= owner.params().len();
        if *taken & kind.bit() & ROLES != 0 && (!is_variadic || matches!(kind, Nest | Returned)) {
            let is_full = out.is_full(&CONFLICTING_ATTRIBUTES);
            let finding = out.report(&CONFLICTING_ATTRIBUTES, format!("only one parameter can be `{kind}`"));
            finding.at(owner.place(slot, kind), "");
            if let Some(first) =
                (0..index).map(AttrSlot::Param).take_while(|_| !is_full).find(|&slot| owner.attrs(slot).has(kind))
            {
                finding.at(owner.place(first, kind), "this one already is");
            }
        } else if kind == Returned && !converts_losslessly(owner.cx.module, ty, owner.signature.result) {
            let [ty, result] = [ty, owner.signature.result].map(|ty| owner.cx.module.describe_type(ty));
            out.report(
                &ATTRIBUTE_TYPE,
                format!("this `returned` value is `{ty}`, but the function returns `{result}`"),
            )
            .at(owner.place(slot, kind), "");
        } else if kind == StructRet && index > 1 && !is_variadic {
            out.report(&MISPLACED_ATTRIBUTE, "`sret` must be on the first or the second parameter")
                .at(owner.place(slot, kind), "");
        } else if kind == InAlloca && index as usize + 1 < owner.params().len() {
            out.report(&MISPLACED_ATTRIBUTE, "`inalloca` must be on the last parameter")
                .at(owner.place(slot, kind), "");
        }
    }
    *taken |= kinds;
}

fn converts_losslessly(module: &Module, from: TypeId, to: TypeId) -> bool {
    match (module.ty(from), module.ty(to)) {
        (Type::Pointer { space: from, .. }, Type::Pointer { space: to, .. }) => from == to,
        (Type::Vector { .. } | Type::X86Mmx | Type::X86Amx, Type::Vector { .. } | Type::X86Mmx | Type::X86Amx) => {
            module.primitive_bits(from) == module.primitive_bits(to)
        }
        _ => !from.conflicts_with(to),
    }
}

/// The parameters that have one of some kinds.
fn marked<'a>(owner: &Owner<'a>, kinds: u128) -> impl Iterator<Item = (u32, AttrKind)> + use<'a> {
    let module = owner.cx.module;
    let sets = module.attr_set_lists[module.attr_lists[owner.list].params].iter().zip(0..);
    sets.flat_map(move |(&set, index)| kinds_in(module.attr_sets[set].kinds & kinds).map(move |kind| (index, kind)))
}

pub(super) fn check_declaration(owner: &Owner<'_>, out: &mut Findings) {
    let result = owner.signature.result;
    for (index, kind) in marked(owner, mask(&[ImmArg, ElementType, StructRet])) {
        let (rule, message) = match kind {
            ImmArg if !owner.is_intrinsic => {
                (&MISPLACED_IMMARG, "only the parameters of intrinsics can be `immarg`".into())
            }
            ElementType => (&MISPLACED_ATTRIBUTE, "`elementtype` belongs on the argument of a call".into()),
            StructRet if index < 2 && result.conflicts_with(TypeId::VOID) => {
                let result = owner.cx.module.describe_type(result);
                (
                    &ATTRIBUTE_TYPE,
                    format!("`sret` points to the result, so the function must return `void`, not `{result}`"),
                )
            }
            _ => continue,
        };
        out.report(rule, message).at(owner.place(AttrSlot::Param(index), kind), "");
    }
}

pub(super) fn check_call(owner: &Owner<'_>, site: &CallSite<'_>, out: &mut Findings) {
    let (cx, module) = (owner.cx, owner.cx.module);
    let fixed = owner.params().len();
    for (index, kind) in marked(owner, mask(&[ImmArg, ElementType, StructRet, InAlloca])) {
        let (slot, position) = (AttrSlot::Param(index), index as usize);
        if site.calls_unknown() {
            return;
        }
        let is_immediate = |(id, callee): (_, &Function)| {
            cx.is_intrinsic(id) && !intrinsics::immediate_in(module, id, position).is_empty()
                || module.attrs(callee.attributes, slot).has(ImmArg) && cx.table_attributes_in(id).is_empty()
        };
        let (rule, message) = match kind {
            ImmArg if position < fixed && !site.callee.is_some_and(is_immediate) => {
                (&MISPLACED_IMMARG, "an argument can be `immarg` only if the intrinsic's parameter is")
            }
            ElementType if position < fixed && !owner.is_intrinsic && site.inline_asm().is_none() => {
                (&MISPLACED_ATTRIBUTE, "`elementtype` is for the arguments of intrinsics and inline assembly")
            }
            StructRet if position >= fixed && !site.callee_name().starts_with(b"llvm.experimental.gc.statepoint") => {
                (&MISPLACED_ATTRIBUTE, "an argument that is passed for `...` cannot be `sret`")
            }
            InAlloca if position >= fixed && position + 1 < site.args.len() => {
                (&MISPLACED_ATTRIBUTE, "`inalloca` must be on the last argument")
            }
            _ => continue,
        };
        let finding = out.report(rule, message).at(owner.place(slot, kind), "");
        if let Some((callee, _)) = site.callee.filter(|_| kind == ImmArg) {
            finding.at(Entity::Global(callee).part(Part::Param(index)), "the parameter");
        }
    }
}

/// Reports `writable` where the function's `memory` forbids writing.
pub(super) fn check_writable(owner: &Owner<'_>, out: &mut Findings) {
    if let Some((index, kind)) = marked(owner, Writable.bit()).next() {
        out.report(&CONFLICTING_ATTRIBUTES, "a `writable` parameter needs a function that may write to `argmem`")
            .at(owner.place(AttrSlot::Param(index), kind), "")
            .at(owner.place(AttrSlot::Function, Memory), "this does not allow it");
    }
}
