//! Where a type may be used. What it holds, however deep, is worked out once for all types.

use super::Context;
use crate::diagnostic::{Findings, Part, Place, Releases, rules};
use crate::ir::{Entity, Module, StructBody, Type, TypeId};
use crate::limits::MAX_NESTING;

rules! {
    "Types";
    /// A struct cannot hold itself, directly or through other structs and arrays: it would have no end. Hold a
    /// pointer to it instead.
    Error RECURSIVE_TYPE "recursive-type" in Releases::since(20) => "%node = type { i32, %node }";
    /// Whatever is allocated, loaded, stored, stepped over or passed in memory needs a size. Opaque structs,
    /// functions, labels and tokens have none, nor has a struct that mixes scalable vectors with other fields.
    Error UNSIZED_TYPE "unsized-type" => "%hidden = type opaque
define void @f() {
  %slot = alloca %hidden
  ret void
}";
    /// The size of a scalable vector is known only at run time, so no global variable can hold one, and the fields
    /// of a struct of them have no fixed offsets.
    Error SCALABLE_TYPE "scalable-type" => "@lanes = external global <vscale x 4 x i32>";
    /// Each `target(...)` type says whether it may live in a global variable or on the stack. One that LLVM does
    /// not know may do neither.
    Error TARGET_TYPE_STORAGE "target-type-storage" => "@handle = external global target(\"mine\")";
}

pub(super) fn check_structs(cx: &Context<'_>, out: &mut Findings) {
    let module = cx.module;
    for &(ty, last) in &cx.types.cycles {
        let Type::Named(id) = module.ty(ty) else { continue };
        let field = parts(module, ty).iter().position(|&field| cx.types.holds(field, Holds::CYCLE));
        let place = Entity::Struct(id).part(field.map_or(Part::Whole, |field| Part::Element(field as u32)));
        let name = module.describe_type(ty);
        let finding = out.report(&RECURSIVE_TYPE, format!("the struct `{name}` holds itself"));
        finding.at(place, "this field leads back to it").note("a linked structure refers to itself through a `ptr`");
        if let Type::Named(last) = module.ty(last)
            && last != id
        {
            finding.at(Entity::Struct(last), format!("this holds `{name}`"));
        }
    }
}

/// Returns whether `ty` has a size in the newest release. `user` is the subject of "needs".
#[inline(always)]
pub(super) fn require_sized(cx: &Context<'_>, ty: TypeId, user: &str, place: Place, out: &mut Findings) -> bool {
    if cx.types.holds(ty, Holds::UNSIZED | Holds::CYCLE) || cx.types.sized_since[ty.index()] != 0 {
        report_unsized(cx, ty, user, place, out);
    }
    cx.types.is_sized(ty)
}

#[cold]
fn report_unsized(cx: &Context<'_>, ty: TypeId, user: &str, place: Place, out: &mut Findings) {
    let module = cx.module;
    let culprit = cx.types.culprit(module, ty, Holds::UNSIZED);
    let name = module.describe_type(culprit);
    let (releases, why) = match module.ty(culprit) {
        _ if !cx.types.is_sized(ty) && cx.types.holds(culprit, Holds::SCALABLE) => {
            (Releases::ALL, format!("`{name}` mixes a scalable type with other fields"))
        }
        Type::Named(_) if !cx.types.is_sized(ty) => (Releases::ALL, format!("`{name}` is opaque: give it a body")),
        _ if !cx.types.is_sized(ty) => (Releases::ALL, format!("memory cannot hold a `{name}`")),
        _ if cx.types.holds(ty, Holds::CYCLE) => (Releases::until(19), "it has a struct that holds itself".to_owned()),
        _ => {
            let since = cx.types.sized_since[ty.index()];
            (Releases::until(since - 1), format!("it has had one since LLVM {since}"))
        }
    };
    let message = format!("`{user}` needs a type that has a size, but `{}` has none", module.describe_type(ty));
    out.report_in(releases, &UNSIZED_TYPE, message).at(place, "").note(why);
}

/// `storage` is [`Holds::NON_GLOBAL`] or [`Holds::NON_LOCAL`].
pub(super) fn check_storage(cx: &Context<'_>, ty: TypeId, storage: Holds, place: Place, out: &mut Findings) {
    if !cx.types.holds(ty, storage) {
        let since = cx.types.sized_since[ty.index()];
        if storage == Holds::NON_GLOBAL && since != 0 {
            // Only a target type comes this far. Before LLVM 20, one inside an array or a struct was overlooked.
            let first = if cx.module.ty(ty).is_aggregate() { 20 } else { 16 };
            let message = format!("a global variable can hold a `{}` since LLVM {since}", cx.module.describe_type(ty));
            if first < since {
                out.report_in(Releases::between(first, since - 1), &TARGET_TYPE_STORAGE, message).at(place, "");
            }
        }
        return;
    }
    let culprit = cx.types.culprit(cx.module, ty, storage);
    let (first, home) = match storage {
        Holds::NON_GLOBAL => (if culprit == ty { 16 } else { 20 }, "in a global variable"),
        _ => (20, "on the stack"),
    };
    let message = format!("a `{}` cannot be kept {home}", cx.module.describe_type(culprit));
    out.report_in(Releases::since(first), &TARGET_TYPE_STORAGE, message).at(place, "");
}

/// The releases in which a value of this type can have fast-math flags and floating-point classes.
pub(super) fn float_like(module: &Module, ty: TypeId) -> Releases {
    // Longer chains of arrays than the syntax can nest are given the benefit of the doubt.
    let element = |&ty: &TypeId| if let Type::Array { element, .. } = module.ty(ty) { Some(element) } else { None };
    let is_float = |ty| matches!(module.scalar(ty), Type::Float(_) | Type::Error | Type::Array { .. });
    match module.ty(ty) {
        Type::Struct { fields, .. } => match &module.type_lists[fields] {
            [first, rest @ ..] if module.scalar(*first).is_float() && rest.iter().all(|field| field == first) => {
                Releases::since(20)
            }
            _ => Releases::NONE,
        },
        _ if std::iter::successors(Some(ty), element).take(MAX_NESTING as usize).last().is_some_and(is_float) => {
            Releases::ALL
        }
        _ => Releases::NONE,
    }
}

bitflags::bitflags! {
    /// Each is true of an array or a struct if it is true of any part.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Holds: u8 {
        const UNSIZED = 1;
        const SCALABLE = 1 << 1;
        /// A struct that holds itself.
        const CYCLE = 1 << 2;
        /// A target type that no global variable may hold.
        const NON_GLOBAL = 1 << 3;
        /// A target type that no `alloca` may hold.
        const NON_LOCAL = 1 << 4;

    }
}

pub(crate) struct TypeFacts {
    holds: Vec<Holds>,
    /// The first release in which each type has a size, or 0 if the release makes no difference.
    sized_since: Vec<u8>,
    /// For each cycle of structs, where it starts and the last struct before it returns there.
    cycles: Vec<(TypeId, TypeId)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

impl TypeFacts {
    #[inline(never)]
    pub fn new(module: &Module) -> Self {
        let count = module.types.len();
        let mut facts = Self { holds: vec![Holds::empty(); count], sized_since: vec![0; count], cycles: Vec::new() };
        let mut visits = vec![Visit::New; count];
        let mut stack = Vec::new();
        let named_first = module.struct_order.iter().map(|&id| module.structs[id].ty);
        for root in named_first.chain(module.types.ids()) {
            stack.extend((visits[root.index()] == Visit::New).then_some((root, 0)));
            while let Some((ty, next)) = stack.pop() {
                visits[ty.index()] = Visit::Open;
                let Some(&part) = parts(module, ty).get(next) else {
                    let (holds, since) = facts.summarize(module, ty);
                    facts.holds[ty.index()] |= holds;
                    facts.sized_since[ty.index()] = since;
                    visits[ty.index()] = Visit::Done;
                    continue;
                };
                stack.push((ty, next + 1));
                match visits[part.index()] {
                    Visit::New => stack.push((part, 0)),
                    Visit::Open if !facts.holds[ty.index()].contains(Holds::CYCLE) => {
                        facts.holds[ty.index()] = Holds::CYCLE;
                        facts.cycles.push((part, ty));
                    }
                    Visit::Open | Visit::Done => {}
                }
            }
        }
        facts.cycles.sort();
        facts.cycles.dedup_by_key(|cycle| cycle.0);
        facts
    }

    #[inline]
    pub fn holds(&self, ty: TypeId, what: Holds) -> bool {
        self.holds[ty.index()].intersects(what)
    }

    /// True also where an error hides the answer.
    #[inline]
    pub fn is_sized(&self, ty: TypeId) -> bool {
        !self.holds(ty, Holds::UNSIZED)
    }

    /// The innermost type that makes `ty` hold something, as far as a short search finds.
    pub fn culprit(&self, module: &Module, ty: TypeId, what: Holds) -> TypeId {
        const SEARCHED: usize = 64;
        let inner = |&ty: &TypeId| parts(module, ty).iter().take(SEARCHED).copied().find(|&ty| self.holds(ty, what));
        std::iter::successors(Some(ty), inner).take(SEARCHED).last().unwrap_or(ty)
    }

    /// What a type holds and since when it has a size, given the same for its parts.
    fn summarize(&self, module: &Module, ty: TypeId) -> (Holds, u8) {
        let parts = parts(module, ty);
        let inner = parts.iter().fold(Holds::empty(), |all, part| all | self.holds[part.index()]);
        let since = parts.iter().map(|part| self.sized_since[part.index()]).max().unwrap_or(0);
        match module.ty(ty) {
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => (Holds::UNSIZED, 0),
            Type::Vector { scalable: true, .. } => (inner | Holds::SCALABLE, since),
            Type::Target { name, .. } => target_type(module.bytes(name)),
            Type::Named(id) if module.structs[id].body == StructBody::Opaque => (Holds::UNSIZED, 0),
            Type::Array { element, .. } if inner.contains(Holds::SCALABLE) && module.ty(element).is_vector() => {
                (inner, since.max(18))
            }
            Type::Struct { .. } | Type::Named(_) if inner.contains(Holds::SCALABLE) => {
                let is_uniform = module.ty(parts[0]).is_vector() && parts.iter().all(|&part| part == parts[0]);
                (if is_uniform { inner } else { inner | Holds::UNSIZED }, since.max(17))
            }
            _ => (inner, since),
        }
    }
}

/// The types that a value of this type holds directly.
fn parts(module: &Module, ty: TypeId) -> &[TypeId] {
    match &module.types[ty] {
        Type::Array { element, .. } | Type::Vector { element, .. } => std::slice::from_ref(element),
        _ => module.fields(ty).unwrap_or_default(),
    }
}

fn target_type(name: &[u8]) -> (Holds, u8) {
    const NOWHERE: Holds = Holds::UNSIZED.union(Holds::NON_GLOBAL).union(Holds::NON_LOCAL);
    match name {
        b"aarch64.svcount" => (Holds::SCALABLE | Holds::NON_GLOBAL, 17),
        b"riscv.vector.tuple" => (Holds::SCALABLE | Holds::NON_GLOBAL, 20),
        b"amdgcn.named.barrier" | b"dx.Padding" => (Holds::NON_LOCAL, 20),
        b"llvm.test.vectorelement" => (Holds::NON_GLOBAL, 21),
        b"wasm.externref" | b"wasm.funcref" => (Holds::empty(), 23),
        b"spirv.Padding" => (Holds::NON_LOCAL, 0),
        b"spirv.IntegralConstant" | b"spirv.Literal" => (NOWHERE, 0),
        _ if name.starts_with(b"spirv.") => (Holds::empty(), 0),
        _ if name.starts_with(b"dx.") => (Holds::empty(), 20),
        _ => (NOWHERE, 0),
    }
}

/// The releases in which the value of a type must be traceable to its source, if there are any.
pub(super) fn token_like(module: &Module, ty: TypeId) -> Option<Releases> {
    match module.ty(ty) {
        Type::Token => Some(Releases::ALL),
        Type::Target { name, .. } => match module.bytes(name) {
            b"amdgpu.stridemark" => Some(Releases::since(23)),
            b"dx.Padding" => None,
            name => name.starts_with(b"dx.").then_some(Releases::since(22)),
        },
        _ => None,
    }
}

/// The releases in which no value has the type, if there are any.
pub(super) fn without_values(module: &Module, ty: TypeId) -> Option<Releases> {
    match module.ty(ty) {
        Type::Void | Type::Function(_) => Some(Releases::ALL),
        Type::Named(id) if module.structs[id].body == StructBody::Opaque && module.is_text() => {
            Some(Releases::since(21))
        }
        _ => None,
    }
}
