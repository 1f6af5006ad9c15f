//! `call`, `invoke` and `callbr`: the callee and the arguments.

use super::functions::{self, CONVENTION_VIOLATED, INTRINSIC_ONLY_TYPE};
use super::instructions::Class;
use super::{CallSite, Context, memory, types};
use crate::diagnostic::{Findings, Part, Releases, counted, rules};
use crate::ir::{Align, Convention, Entity, Flags, Function, GlobalId, Opcode, Signature, Type, TypeId};

rules! {
    "Calls";
    /// A call has a function type, and passes exactly the arguments that the type lists, or more if it ends in `...`.
    Error CALL_ARGUMENTS "call-arguments" => "declare i32 @printf(ptr, ...)
define void @f() {
  call i32 (ptr, ...) @printf(i32 1)
  ret void
}";
    /// LLVM accepts a call whose type differs from that of the function, but running it is undefined behaviour, and the
    /// optimizer may replace it with `unreachable`. A call of a function with `...` must spell out the whole type.
    Warning CALLEE_TYPE_MISMATCH "callee-type-mismatch" => "declare double @sqrt(double)
define double @f() {
  %root = call double @sqrt(i32 2)
  ret double %root
}";
    /// A call does not inherit the calling convention of its callee. LLVM accepts a call with another one, but running
    /// it is undefined behaviour, and the optimizer replaces it with `unreachable`.
    Warning CALLEE_CONVENTION_MISMATCH "callee-convention-mismatch" => "declare fastcc void @helper()
define void @f() {
  call void @helper()
  ret void
}";
    /// Few intrinsics can throw, and only those can be the callee of an `invoke`. `callbr` is for inline assembly that
    /// jumps.
    Error INVALID_CALLEE "invalid-callee" => "declare void @helper()
define void @f() {
  callbr void @helper() to label %next []
next:
  ret void
}";
    /// An argument or a result cannot need more alignment than LLVM can give it on the stack. Pass a pointer instead.
    Error OVERALIGNED_ARGUMENT "overaligned-argument" => "declare void @take(<2147483648 x i32>)
define void @f() {
  call void @take(<2147483648 x i32> zeroinitializer)
  ret void
}";
}

impl CallSite<'_> {
    /// LLVM applies none of its general rules on calls to a `callbr`, but only those of its parser and of the callee.
    pub(super) fn is_verified_as_call(&self) -> bool {
        self.inst.opcode != Opcode::CallBr
    }
}

/// Returns whether the arguments are those that the call's type lists.
pub(super) fn check(cx: &Context<'_>, site: &CallSite<'_>, signature: Signature, out: &mut Findings) -> bool {
    if !site.require(0, Class::Pointer, out) || !check_arguments(site, signature, out) {
        return false;
    }
    check_callable(site, out);
    if let Some(index) = site.args.iter().position(|arg| arg.as_block().is_some()) {
        out.report_in(Releases::since(21), &functions::INVALID_PARAMETER, "a block cannot be passed to a function")
            .at(site.arg_place(index), "")
            .note("`blockaddress` gives its address");
    }
    if let Some(releases) =
        types::without_values(cx.module, signature.result).filter(|_| signature.result != TypeId::VOID)
    {
        let message = format!("a call cannot give `{}`, which has no body", cx.module.describe_type(signature.result));
        out.report_in(releases, &types::UNSIZED_TYPE, message).at(site.operand_place(0), "");
    }
    match site.callee {
        Some((callee, _)) if cx.is_intrinsic(callee) => check_intrinsic_use(site, out),
        callee => {
            memory::check_pointee(site, 0, site.call.signature, out);
            check_types(cx, site, signature, out);
            if let Some((id, function)) = callee {
                compare_with_callee(site, signature, id, function, out);
            }
        }
    }
    true
}

fn check_arguments(site: &CallSite<'_>, signature: Signature, out: &mut Findings) -> bool {
    let module = site.f.module;
    let params = &module.type_lists[signature.params];
    let (place, message) = if site.args.len() < params.len() || site.args.len() > params.len() && !signature.variadic {
        let place = if site.args.len() > params.len() { site.arg_place(params.len()) } else { site.operand_place(0) };
        let (least, expected) = (if signature.variadic { "at least " } else { "" }, counted(params.len(), "argument"));
        (place, format!("the call's type takes {least}{expected}, but it passes {}", site.args.len()))
    } else if let Some(index) =
        params.iter().zip(site.args).position(|(ty, &value)| ty.conflicts_with(site.f.type_of(value)))
    {
        let (expected, found) = (module.describe_type(params[index]), site.describe_typed(index + 1));
        (site.arg_place(index), format!("argument {} must be `{expected}`, but {found}", index + 1))
    } else {
        return true;
    };
    let ty = module.describe_type(site.call.signature);
    out.report(&CALL_ARGUMENTS, message).at(place, "").note(format!("the call's type is `{ty}`"));
    false
}

fn check_callable(site: &CallSite<'_>, out: &mut Findings) {
    use Convention as C;
    let convention = site.call.convention;
    let first = match convention {
        _ if !site.is_verified_as_call() => return,
        C::AMDGPU_CS_CHAIN | C::AMDGPU_CS_CHAIN_PRESERVE => 17,
        C::AMDGPU_CS | C::AMDGPU_ES | C::AMDGPU_GS | C::AMDGPU_HS | C::AMDGPU_LS | C::AMDGPU_PS | C::AMDGPU_VS => 21,
        C::AMDGPU_KERNEL | C::SPIR_KERNEL => 21,
        C::AMDGPU_GFX_WHOLE_WAVE => 22,
        C::PTX_KERNEL => 23,
        _ => return,
    };
    let message = format!("no call can use `{convention}`: such a function is started by the hardware or an intrinsic");
    out.report_in(Releases::since(first), &CONVENTION_VIOLATED, message).at(site.convention_place(), "");
}

#[inline(never)]
fn check_intrinsic_use(site: &CallSite<'_>, out: &mut Findings) {
    let accepting = match site.inst.opcode {
        Opcode::Call => return,
        Opcode::CallBr if site.callee_name() == b"llvm.amdgcn.kill" => Releases::since(22),
        Opcode::CallBr => Releases::NONE,
        _ => match &site.callee_name()["llvm.".len()..] {
            b"donothing" | b"coro.resume" | b"coro.destroy" | b"wasm.rethrow" => return,
            b"wasm.throw" => Releases::since(21),
            name if name.starts_with(b"coro.await.suspend.") => return,
            name if name.starts_with(b"seh.try.") || name.starts_with(b"seh.scope.") => return,
            name if name.starts_with(b"experimental.patchpoint") || name.starts_with(b"experimental.gc.statepoint") => {
                return;
            }
            _ => Releases::NONE,
        },
    };
    let (opcode, name) = (site.inst.opcode, site.f.describe(site.operands[0]));
    let message = format!("the intrinsic `{name}` cannot be the callee of `{opcode}`; use `call`");
    out.report_in(Releases::ALL.without(accepting), &INVALID_CALLEE, message).at(site.operand_place(0), "");
}

/// For a call of anything but an intrinsic.
fn check_types(cx: &Context<'_>, site: &CallSite<'_>, signature: Signature, out: &mut Findings) {
    let module = cx.module;
    if site.calls_unknown() {
        return;
    }
    if !site.is_verified_as_call() {
        if site.inline_asm().is_none() {
            out.report(&INVALID_CALLEE, "`callbr` can call only inline assembly").at(site.operand_place(0), "");
        }
        return;
    }
    // Where the callee has this very type, the fault is reported there.
    let is_declared = site.callee.is_some_and(|(id, _)| module.globals[id].value_type == site.call.signature);
    for (&ty, operand) in std::iter::once(&signature.result).chain(&module.type_lists[signature.params]).zip(0..) {
        if matches!(module.ty(ty), Type::Int(_) | Type::Pointer { .. } | Type::Float(_) | Type::Void) {
            continue;
        }
        let is_exempt = is_declared || operand > 0 && module.ty(ty) == Type::X86Amx;
        if let Some(releases) = functions::reserved_for_intrinsics(module, ty).filter(|_| !is_exempt) {
            let verb = if operand == 0 { "return" } else { "take" };
            let message =
                format!("only an intrinsic can {verb} `{}`, and this callee is not one", module.describe_type(ty));
            out.report_in(releases, &INTRINSIC_ONLY_TYPE, message).at(site.operand_place(operand), "");
        }
        if let Some(size) = cx.size_of(ty).filter(|size| size.align > 1 << 14) {
            let releases = if size.align > Align::MAX_BYTES { Releases::since(15) } else { Releases::between(15, 18) };
            let message = format!(
                "`{}` is aligned to {} bytes, which is too much for a call",
                module.describe_type(ty),
                size.align
            );
            out.report_in(releases, &OVERALIGNED_ARGUMENT, message).at(site.operand_place(operand), "");
        }
    }
}

#[inline(never)]
fn compare_with_callee(site: &CallSite<'_>, signature: Signature, id: GlobalId, callee: &Function, out: &mut Findings) {
    let (module, declaration) = (site.f.module, Entity::Global(id).part(Part::Name));
    if callee.convention != site.call.convention {
        let (name, expected, found) = (module.describe_global(id), callee.convention, site.call.convention);
        let message = format!("this call uses `{found}`, but `{name}` is `{expected}`: undefined behaviour");
        out.report(&CALLEE_CONVENTION_MISMATCH, message)
            .at(site.convention_place(), format!("write `{} {expected}`", site.inst.opcode))
            .at(declaration, format!("declared `{expected}`"));
    }
    let declared_type = module.globals[id].value_type;
    let Some(declared) = module.signature(declared_type).filter(|declared| *declared != signature) else { return };
    // C's functions without a prototype and Objective-C's dispatchers take whatever they are given, as do thunks.
    let is_untyped = declared.variadic && declared.params.is_empty() || site.callee_name().starts_with(b"objc_msgSend");
    if is_untyped || site.inst.flags.contains(Flags::MUSTTAIL) {
        return;
    }
    let Some((operand, difference)) = difference(site, signature, declared) else { return };
    // With typed pointers this is an error.
    let releases = if module.typed_pointers { Releases::since(16) } else { Releases::ALL };
    let (name, expected) = (module.describe_global(id), module.describe_type(declared_type));
    let finding = out.report_in(releases, &CALLEE_TYPE_MISMATCH, format!("`{name}` {difference}: undefined behaviour"));
    finding.at(site.operand_place(operand), format!("called as `{}`", module.describe_type(site.call.signature)));
    finding.at(declaration, format!("declared as `{expected}`"));
    if declared.variadic && !signature.variadic {
        finding.note(format!("spell out the type: `{} {expected} {name}(…)`", site.inst.opcode));
    }
}

/// The first way in which a function differs from its call, and the operand that shows it.
fn difference(site: &CallSite<'_>, called: Signature, declared: Signature) -> Option<(usize, String)> {
    let module = site.f.module;
    let (passed, taken) = (&module.type_lists[called.params], &module.type_lists[declared.params]);
    let differ = |a: TypeId, b: TypeId| {
        a.conflicts_with(b) && (module.address_space(a).is_none() || module.address_space(a) != module.address_space(b))
    };
    let name = |ty| module.describe_type(ty);
    Some(if let Some(index) = passed.iter().zip(taken).position(|(&a, &b)| differ(a, b)) {
        (
            index + 1,
            format!(
                "takes `{}` as argument {}, but this call passes `{}`",
                name(taken[index]),
                index + 1,
                name(passed[index])
            ),
        )
    } else if differ(called.result, declared.result) {
        (0, format!("returns `{}`, but this call expects `{}`", name(declared.result), name(called.result)))
    } else if declared.variadic && !called.variadic {
        (0, "takes `...`, but this call's type does not".to_owned())
    } else if passed.len() != taken.len() {
        (0, format!("has {}, but this call's type has {}", counted(taken.len(), "parameter"), passed.len()))
    } else {
        return None;
    })
}
