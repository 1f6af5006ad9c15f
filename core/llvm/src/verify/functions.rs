//! The signature of a function, and what its calling convention demands of it.

use super::{Context, FunctionView, types};
use crate::diagnostic::{Findings, Part, Place, Releases, rules};
use crate::intrinsics::redeclared_in;
use crate::ir::{AttrKind, AttrSlot, Convention, Entity, Function, GlobalId, Module, Signature, Type, TypeId, Value};

rules! {
    "Functions";
    /// Names that start with `llvm.` are reserved for intrinsics, which the compiler implements. They can be declared
    /// but not defined.
    Error INTRINSIC_DEFINED "intrinsic-defined" => "define void @llvm.mine() {
  ret void
}";
    /// LLVM takes the function for an old or misnamed intrinsic, and silently puts a declaration in its place. Give it
    /// a name that does not start with `llvm.`.
    Warning INTRINSIC_BODY_DROPPED "intrinsic-body-dropped" => "define i32 @llvm.ctpop.i64(i32 %x) {
  ret i32 %x
}";
    /// Values of type `metadata`, `token` and `x86_amx` exist only inside the compiler, so only intrinsics can take or
    /// return them.
    Error INTRINSIC_ONLY_TYPE "intrinsic-only-type" => "declare void @log(metadata)";
    /// Since LLVM 21 a parameter cannot be a label, or a struct that has no body. Pass a pointer to it instead.
    Error INVALID_PARAMETER "invalid-parameter" => "%hidden = type opaque
declare void @f(%hidden)";
    /// Some calling conventions restrict the signature: `fastcc` and others have no `...`, a GPU kernel returns
    /// nothing, and an entry point that the hardware starts cannot be called.
    Error CONVENTION_VIOLATED "convention-violated" => "declare fastcc void @log(ptr, ...)";
    /// A personality function handles the exceptions of a function's body, so a declaration has none.
    Error PERSONALITY_ON_DECLARATION "personality-on-declaration" => "declare i32 @handler(...)
declare void @f() personality ptr @handler";
    /// A `naked` function has no prologue to put its arguments anywhere. Its inline assembly must read them from the
    /// registers or the stack.
    Error NAKED_ARGUMENT_USED "naked-argument-used" in Releases::since(20) => "define i32 @f(i32 %n) naked {
  ret i32 %n
}";
}

/// A function's header.
struct Header<'a> {
    cx: &'a Context<'a>,
    id: GlobalId,
    function: &'a Function,
    signature: Signature,
}

pub(super) fn check(cx: &Context<'_>, id: GlobalId, function: &Function, out: &mut Findings) {
    let (module, entity) = (cx.module, Entity::Global(id));
    let Some(signature) = module.signature(module.globals[id].value_type) else { return };
    let header = Header { cx, id, function, signature };
    header.check_parameters(out);
    if !cx.is_intrinsic(id) {
        header.check_types(out);
    } else if function.body.is_some() {
        let (name, dropping) = (module.describe_global(id), redeclared_in(module, id));
        let outcomes = [
            (&INTRINSIC_DEFINED, Releases::ALL.without(dropping), "cannot have a body"),
            (&INTRINSIC_BODY_DROPPED, dropping, "loses its body as LLVM reads it"),
        ];
        for (rule, releases, outcome) in outcomes.into_iter().filter(|outcome| !outcome.1.is_empty()) {
            out.report_in(releases, rule, format!("`{name}` {outcome}: names that start with `llvm.` are reserved"))
                .at(entity.part(Part::Name), "");
        }
    }
    if let Some((place, demand)) = header.convention_fault() {
        let message = format!("under `{}`, a function {demand}", function.convention);
        out.report(&CONVENTION_VIOLATED, message).at(place, "");
    }
    if function.body.is_none() && function.personality.is_some() {
        let name = module.describe_global(id);
        out.report(&PERSONALITY_ON_DECLARATION, format!("`{name}` has no body, so it cannot have a personality"))
            .at(entity.part(Part::Word("personality")), "");
    }
}

/// The releases in which only intrinsics can take or return the type, if there are any.
pub(super) fn reserved_for_intrinsics(module: &Module, ty: TypeId) -> Option<Releases> {
    match module.ty(ty) {
        Type::Metadata | Type::X86Amx => Some(Releases::ALL),
        _ => types::token_like(module, ty),
    }
}

impl Header<'_> {
    fn params(&self) -> &[TypeId] {
        &self.cx.module.type_lists[self.signature.params]
    }

    fn check_parameters(&self, out: &mut Findings) {
        let module = self.cx.module;
        for (&ty, index) in self.params().iter().zip(0..) {
            let refusing = match module.ty(ty) {
                Type::Label => Some(Releases::since(21)),
                Type::Array { element, .. } if matches!(module.ty(element).lanes(), Some((_, true))) => {
                    Some(Releases::until(17))
                }
                _ => types::without_values(module, ty),
            };
            if let Some(releases) = refusing {
                let message =
                    format!("a parameter cannot be `{}`: no argument has that type", module.describe_type(ty));
                out.report_in(releases, &INVALID_PARAMETER, message)
                    .at(Entity::Global(self.id).part(Part::Param(index)), "");
            }
        }
    }

    fn check_types(&self, out: &mut Findings) {
        let module = self.cx.module;
        let params = self.params().iter().zip(0..).map(|(&ty, index)| (ty, "take", Part::Param(index)));
        for (ty, verb, part) in params.chain([(self.signature.result, "return", Part::Name)]) {
            if let Some(releases) = reserved_for_intrinsics(module, ty) {
                let (name, ty) = (module.describe_global(self.id), module.describe_type(ty));
                let message = format!("`{name}` cannot {verb} `{ty}`: only intrinsics can");
                out.report_in(releases, &INTRINSIC_ONLY_TYPE, message).at(Entity::Global(self.id).part(part), "");
            }
        }
    }

    fn convention_fault(&self) -> Option<(Place, String)> {
        use Convention as C;
        let convention = self.function.convention;
        let is_chain = matches!(convention, C::AMDGPU_CS_CHAIN | C::AMDGPU_CS_CHAIN_PRESERVE);
        let is_kernel = matches!(convention, C::AMDGPU_KERNEL | C::SPIR_KERNEL) || is_chain;
        let is_shader = matches!(convention, C::AMDGPU_VS | C::AMDGPU_HS | C::AMDGPU_GS | C::AMDGPU_PS | C::AMDGPU_CS);
        let is_fixed = matches!(
            convention,
            C::FAST | C::COLD | C::INTEL_OCL | C::PTX_KERNEL | C::PTX_DEVICE | C::AMDGPU_GFX_WHOLE_WAVE
        );
        let module = self.cx.module;
        let first = module.attrs(self.function.attributes, AttrSlot::Param(0));
        let (part, demand) = match convention {
            _ if self.signature.variadic && (is_fixed || is_kernel || is_shader) => {
                (Part::Word("..."), "cannot take a variable number of arguments")
            }
            _ if is_kernel && self.signature.result.conflicts_with(TypeId::VOID) => (Part::Name, "must return `void`"),
            _ if is_kernel || is_shader => return self.entry_point_fault(),
            // Reading bitcode adds the attribute.
            C::X86_INTERRUPT if !self.params().is_empty() && !first.has(AttrKind::ByVal) && module.is_text() => {
                (Part::Param(0), "must take the interrupt frame `byval`")
            }
            C::AMDGPU_GFX_WHOLE_WAVE if self.params().first() != Some(&TypeId::I1) || first.has(AttrKind::InReg) => {
                (Part::Param(0), "must take the mask of active lanes first, as an `i1` that is not `inreg`")
            }
            _ => return None,
        };
        Some((Entity::Global(self.id).part(part), demand.to_owned()))
    }

    /// No caller's stack is there to pass arguments in.
    fn entry_point_fault(&self) -> Option<(Place, String)> {
        use AttrKind::{ByRef, ByVal, InAlloca, Preallocated, StructRet};
        let module = self.cx.module;
        let is_spir = self.function.convention == Convention::SPIR_KERNEL;
        let refused: &[_] = if is_spir { &[StructRet] } else { &[StructRet, ByVal, Preallocated, InAlloca, ByRef] };
        self.params().iter().zip(0..).find_map(|(&ty, index)| {
            let slot = AttrSlot::Param(index);
            let attrs = module.attrs(self.function.attributes, slot);
            let is_stack = module.address_space(ty) == Some(self.cx.layout.alloca_space);
            let &kind = refused.iter().find(|&&kind| attrs.has(kind) && (kind != ByRef || is_stack))?;
            let which = if kind == ByRef { " that points to the stack" } else { "" };
            let place = Entity::Global(self.id).part(Part::Attribute(slot, kind));
            Some((place, format!("cannot have `{kind}` on a parameter{which}")))
        })
    }
}

pub(super) fn check_naked(f: &FunctionView<'_>, out: &mut Findings) {
    if !f.module.attrs(f.function.attributes, AttrSlot::Function).has(AttrKind::Naked) {
        return;
    }
    for argument in (0..f.body.args.len() as u32).map(Value::arg) {
        if let Some(first) = f.uses(argument).next() {
            let (function, argument) = (f.module.describe_global(f.id), f.describe(argument));
            out.report(
                &NAKED_ARGUMENT_USED,
                format!("`{function}` is `naked`, so it cannot use its argument `{argument}`"),
            )
            .at(f.entity(first.user).part(Part::Operand(first.operand)), "")
            .at(Entity::Global(f.id).part(Part::Attribute(AttrSlot::Function, AttrKind::Naked)), "");
        }
    }
}
