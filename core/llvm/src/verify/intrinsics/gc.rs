//! Roots, barriers and patch points for garbage collectors.

use super::declaration::Declaration;
use super::{Call, Check, statepoint};
use crate::diagnostic::{Findings, Part, Releases, rules};
use crate::ir::{Allocation, Detail, Entity, Module, Type};

rules! {
    "Garbage collection";
    /// Roots, barriers and statepoints speak to a garbage collector, so the function must name one, as in
    /// `define void @f() gc "statepoint-example"`.
    Error GC_STRATEGY_MISSING "gc-strategy-missing" =>
        "declare ptr @llvm.gcread(ptr, ptr)\ndefine ptr @f(ptr %p) {\n  %q = call ptr @llvm.gcread(ptr %p, ptr %p)\n  ret ptr %q\n}";
    /// `llvm.gcroot` marks an `alloca` and takes constant metadata for the collector, which may be `null` only if the
    /// `alloca` holds a pointer. The base of a pointer has its type, and an `anyregcc` patch point returns at most
    /// one register.
    Error GC_INTRINSIC_ARGUMENT "gc-intrinsic-argument" =>
        "declare void @llvm.gcroot(ptr, ptr)\ndefine void @f(ptr %p) gc \"shadow-stack\" {\n  call void @llvm.gcroot(ptr %p, ptr null)\n  ret void\n}";
}

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "gcroot" => root,
        "gcread" | "gcwrite" => has_strategy,
        "experimental.gc.statepoint" => statepoint::statepoint,
        "experimental.gc.result" => statepoint::result,
        "experimental.gc.relocate" => statepoint::relocate,
        "experimental.gc.get.pointer.base" => pointer_base,
        "experimental.patchpoint" => patch_point,
        _ => return None,
    })
}

pub(super) fn has_strategy(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if c.site.f.function.gc.is_some() {
        return Some(());
    }
    let function = c.module().describe_global(c.site.f.id);
    c.fail(out, &GC_STRATEGY_MISSING, format!("{c} needs a garbage collector, but `{function}` has no `gc \"…\"`"))
}

fn root(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    has_strategy(c, out)?;
    let slot = c.underlying(c.arg(0))?;
    let Some(Detail::Alloca(Allocation { ty, .. })) = c.inst(slot).map(|inst| inst.detail) else {
        return c.fail_arg(
            out,
            &GC_INTRINSIC_ARGUMENT,
            0,
            format!("{c} must mark an `alloca`, but {}", c.nature(slot)),
        );
    };
    let message = if c.arg(1).as_const().is_none() {
        format!("the metadata of {c} must be a constant, but {}", c.nature(c.arg(1)))
    } else if c.is_null(c.arg(1)) && !ty.is_error() && !c.module().ty(ty).is_pointer() {
        format!(
            "{} holds {} and not a pointer, so the metadata of {c} cannot be `null`",
            c.show_value(slot),
            c.show(ty)
        )
    } else {
        return Some(());
    };
    c.fail_arg(out, &GC_INTRINSIC_ARGUMENT, 1, message)
}

fn pointer_base(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let c = c.differing(c.type_of(0), c.result())?;
    let message =
        format!("{c} must return the type that it is given, {}, not {}", c.show(c.type_of(0)), c.show(c.result()));
    c.fail(out, &GC_INTRINSIC_ARGUMENT, message)
}

/// Of the intrinsics that nothing calls, LLVM checked only these two before it came to check all.
pub(super) fn uncalled_pointer_query(module: &Module, declaration: &Declaration, out: &mut Findings) {
    let name = module.name_bytes(module.globals[declaration.id].name);
    let Some(query) = name.strip_prefix(b"llvm.experimental.gc.get.pointer.") else { return };
    let is_checked = declaration.calls.is_empty() && !declaration.readings.is_empty();
    let Some(signature) = module.signature(declaration.ty).filter(|_| is_checked) else { return };
    let (result, params) = (module.ty(signature.result), &module.type_lists[signature.params]);
    let space = if let &[param] = params {
        module.address_space(param).filter(|_| module.ty(param).is_pointer())
    } else {
        None
    };
    let (holds, demand) = match query.split(|&byte| byte == b'.').next() {
        Some(b"base") => {
            (result.is_pointer() && module.address_space(signature.result) == space, "a pointer of its type")
        }
        Some(b"offset") => (space.is_some() && result.is_int(), "an integer"),
        _ => return,
    };
    if !holds {
        let message = format!("`{}` must take one pointer and return {demand}", module.describe_global(declaration.id));
        let place = Entity::Global(declaration.id).part(Part::Name);
        out.report_in(Releases::between(13, 22), &GC_INTRINSIC_ARGUMENT, message).at(place, "");
    }
}

fn patch_point(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let ty = c.module().ty(c.result());
    if c.site.call.convention.name() != Some("anyregcc") || !(ty.is_aggregate() || ty == Type::Void) {
        return Some(());
    }
    let message = format!("with `anyregcc`, {c} returns one register, which cannot hold {}", c.show(c.result()));
    c.fail(out, &GC_INTRINSIC_ARGUMENT, message)
}
