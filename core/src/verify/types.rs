//! What a type holds, however deep, worked out once for all types.

use crate::ir::{Module, StructBody, Type, TypeId};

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
        /// A struct with a scalable field.
        const SCALABLE_STRUCT = 1 << 5;
        /// An array with scalable elements.
        const SCALABLE_ARRAY = 1 << 6;
    }
}

pub(crate) struct TypeFacts {
    holds: Vec<Holds>,
    /// For each cycle of structs, the type that closes it.
    pub cycles: Vec<TypeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

impl TypeFacts {
    pub fn new(module: &Module) -> Self {
        let mut facts = Self { holds: vec![Holds::empty(); module.types.len()], cycles: Vec::new() };
        let mut visits = vec![Visit::New; module.types.len()];
        let mut stack = Vec::new();
        let named_first = module.struct_order.iter().map(|&id| module.structs[id].ty);
        for root in named_first.chain(module.types.ids()) {
            stack.extend((visits[root.index()] == Visit::New).then_some((root, 0)));
            while let Some((ty, next)) = stack.pop() {
                visits[ty.index()] = Visit::Open;
                let Some(&part) = parts(module, ty).get(next) else {
                    let holds = facts.summarize(module, ty);
                    facts.holds[ty.index()] |= holds;
                    visits[ty.index()] = Visit::Done;
                    continue;
                };
                stack.push((ty, next + 1));
                match visits[part.index()] {
                    Visit::New => stack.push((part, 0)),
                    Visit::Open if !facts.holds[ty.index()].contains(Holds::CYCLE) => {
                        facts.holds[ty.index()] = Holds::CYCLE;
                        facts.cycles.push(part);
                    }
                    Visit::Open | Visit::Done => {}
                }
            }
        }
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

    fn summarize(&self, module: &Module, ty: TypeId) -> Holds {
        let parts = parts(module, ty);
        let inner = parts.iter().fold(Holds::empty(), |all, part| all | self.holds[part.index()]);
        match module.ty(ty) {
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => Holds::UNSIZED,
            Type::Vector { scalable: true, .. } => inner | Holds::SCALABLE,
            Type::Target { name, .. } => target_type(module.bytes(name)),
            Type::Named(id) if module.structs[id].body == StructBody::Opaque => Holds::UNSIZED,
            Type::Array { .. } if inner.contains(Holds::SCALABLE) => inner | Holds::SCALABLE_ARRAY,
            Type::Struct { .. } | Type::Named(_) if inner.contains(Holds::SCALABLE) => {
                let is_uniform = module.ty(parts[0]).is_vector() && parts.iter().all(|&part| part == parts[0]);
                inner | Holds::SCALABLE_STRUCT | if is_uniform { Holds::empty() } else { Holds::UNSIZED }
            }
            _ => inner,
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

fn target_type(name: &[u8]) -> Holds {
    match name {
        b"aarch64.svcount" | b"riscv.vector.tuple" => Holds::SCALABLE | Holds::NON_GLOBAL,
        b"amdgcn.named.barrier" | b"spirv.Padding" | b"dx.Padding" => Holds::NON_LOCAL,
        b"llvm.test.vectorelement" => Holds::NON_GLOBAL,
        b"spirv.IntegralConstant" | b"spirv.Literal" => Holds::UNSIZED | Holds::NON_GLOBAL | Holds::NON_LOCAL,
        _ if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => Holds::empty(),
        _ => Holds::UNSIZED | Holds::NON_GLOBAL | Holds::NON_LOCAL,
    }
}
