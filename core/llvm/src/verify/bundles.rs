//! Operand bundles. Those of `llvm.assume` and `"convergencectrl"` have rules of their own.

use std::ops::Range;

use super::{CallSite, Context, constants};
use crate::diagnostic::{Findings, Releases, counted, rules};
use crate::ir::{AttrKind, AttrSlot, Body, ConstKind, Opcode, Type, TypeId, Value};

rules! {
    "Operand bundles";
    /// A call has at most one bundle of each tag that LLVM knows, such as `"deopt"`, `"funclet"` or `"ptrauth"`.
    Error DUPLICATE_BUNDLE "duplicate-bundle" => "define void @f() {
  call void @f() [ \"deopt\"(), \"deopt\"() ]
  ret void
}";
    /// A bundle whose tag LLVM knows has fixed operands: `"funclet"` takes a pad, `"kcfi"` a constant `i32`,
    /// `"ptrauth"` a constant `i32` key and an `i64` discriminator, and so on.
    Error INVALID_BUNDLE "invalid-bundle" => "define void @f(ptr %callee) {
  call void %callee() [ \"kcfi\"(i64 7) ]
  ret void
}";
}

#[derive(Clone, Copy)]
enum Input {
    Any,
    ConstantI32,
    I64,
    Pad,
    Setup,
    ArcFunction,
}

/// Each tag, the release that first checked it, and its inputs if they are fixed.
const KNOWN: [(&str, u8, Option<&[Input]>); 9] = [
    ("deopt", 3, None),
    ("gc-transition", 3, None),
    ("gc-live", 11, None),
    ("funclet", 3, Some(&[Input::Pad])),
    ("cfguardtarget", 10, Some(&[Input::Any])),
    ("ptrauth", 15, Some(&[Input::ConstantI32, Input::I64])),
    ("kcfi", 16, Some(&[Input::ConstantI32])),
    ("preallocated", 11, Some(&[Input::Setup])),
    ("clang.arc.attachedcall", 14, Some(&[Input::ArcFunction])),
];

#[inline(never)]
pub(super) fn check(cx: &Context<'_>, site: &CallSite<'_>, out: &mut Findings) {
    let module = cx.module;
    let mut seen = [false; KNOWN.len()];
    for (tag, positions) in Body::bundles_of(module, site.call) {
        let Some(row) = KNOWN.iter().position(|known| known.0.as_bytes() == module.bytes(tag)) else { continue };
        let (tag, first, inputs) = KNOWN[row];
        let releases = Releases::since(first);
        let place = site.operand_place(if positions.is_empty() { 0 } else { positions.start });
        if std::mem::replace(&mut seen[row], true) {
            out.report_in(releases, &DUPLICATE_BUNDLE, format!("this call has a second `\"{tag}\"` bundle"))
                .at(place, "");
        } else if let Some((operand, fault)) = inputs.and_then(|inputs| inputs_fault(site, inputs, positions)) {
            let message = format!("a `\"{tag}\"` bundle {fault}");
            out.report_in(releases, &INVALID_BUNDLE, message)
                .at(operand.map_or(place, |at| site.operand_place(at)), "");
        } else if let Some(fault) = call_fault(site, tag) {
            out.report_in(releases, &INVALID_BUNDLE, format!("a `\"{tag}\"` bundle {fault}")).at(place, "");
        }
    }
}

fn inputs_fault(site: &CallSite<'_>, inputs: &[Input], positions: Range<usize>) -> Option<(Option<usize>, String)> {
    // Reading bitcode drops the old form of this bundle.
    if matches!(inputs, [Input::ArcFunction]) && positions.is_empty() && !site.f.module.is_text() {
        return None;
    }
    if positions.len() != inputs.len() {
        return Some((None, format!("takes {}, not {}", counted(inputs.len(), "operand"), positions.len())));
    }
    inputs.iter().zip(positions).find_map(|(&input, position)| {
        let expected = input_fault(site, input, site.operands[position])?;
        Some((Some(position), format!("needs {expected} here")))
    })
}

fn input_fault(site: &CallSite<'_>, input: Input, value: Value) -> Option<&'static str> {
    let (f, module, ty) = (site.f, site.f.module, site.f.type_of(value));
    let kind = value.as_const().map(|id| constants::folded_kind(module, id));
    let (holds, expected) = match input {
        _ if ty.is_error() || f.opcode_of(value) == Some(Opcode::Error) => return None,
        Input::Any => return None,
        Input::ConstantI32 => (ty == TypeId::I32 && matches!(kind, Some(ConstKind::Int(_))), "a constant `i32`"),
        Input::I64 => (ty == TypeId::I64, "an `i64`"),
        Input::Pad => {
            (matches!(f.opcode_of(value), Some(Opcode::CatchPad | Opcode::CleanupPad)), "a `catchpad` or `cleanuppad`")
        }
        Input::Setup => {
            let source = value.as_inst().and_then(|id| CallSite::new(f.site(id)));
            let is_setup = source.is_some_and(|call| call.callee_name() == b"llvm.call.preallocated.setup");
            (is_setup, "the token of a call of `@llvm.call.preallocated.setup`")
        }
        Input::ArcFunction => {
            let name =
                if let Some(ConstKind::Global(id)) = kind { module.name_bytes(module.globals[id].name) } else { &[] };
            let name = name.strip_prefix(b"llvm.objc.").or(name.strip_prefix(b"objc_"));
            let verb = name.and_then(|name| name.strip_suffix(b"AutoreleasedReturnValue"));
            let expected = "`objc_retainAutoreleasedReturnValue`, or its `claim` or `unsafeClaim` variant,";
            (matches!(verb, Some(b"retain" | b"claim" | b"unsafeClaim")), expected)
        }
    };
    (!holds).then_some(expected)
}

/// What a bundle demands of the call that carries it.
fn call_fault(site: &CallSite<'_>, tag: &str) -> Option<&'static str> {
    let module = site.f.module;
    match (tag, module.ty(site.inst.ty)) {
        ("ptrauth", _) if site.callee.is_some_and(|(id, _)| module.globals[id].value_type == site.call.signature) => {
            Some("authenticates a pointer, so it cannot be on a direct call")
        }
        (_, Type::Pointer { .. } | Type::Error) => None,
        (_, Type::Void) if site.has_attribute(AttrSlot::Function, AttrKind::NoReturn) => None,
        ("clang.arc.attachedcall", _) => Some("needs a call that returns a pointer, or that never returns"),
        _ => None,
    }
}
