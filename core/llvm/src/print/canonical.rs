//! What LLVM makes of a module merely by holding it: it merges equal nodes, has one form for each constant, and
//! numbers whatever has no name from zero.

use foldhash::HashMap;

use super::used_structs::used_structs;
use crate::intrinsics::{FIRST_RELEASE, PrintedAttributes, printed_attributes};
use crate::ir::merged::Merged;
use crate::ir::slots::{self, Slots};
use crate::ir::{Body, ConstId, ConstKind, GlobalId, Module, Name, StructId};

/// What a constant is made of, if it is all one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Zero,
    Undef,
    Poison,
    /// An aggregate of one other constant over and over.
    Repeated,
    Other,
}

pub(super) struct Canonical {
    /// In the order in which they are listed.
    pub globals: Vec<GlobalId>,
    /// Those that are used, likewise.
    pub structs: Vec<StructId>,
    pub slots: Slots,
    /// The attributes that LLVM gives to each intrinsic, in place of those that are written.
    pub intrinsics: HashMap<GlobalId, PrintedAttributes>,
    struct_numbers: HashMap<StructId, u32>,
    global_numbers: HashMap<GlobalId, u32>,
    /// Only those that change, which takes text that skips numbers.
    local_numbers: HashMap<(GlobalId, u32), u32>,
}

impl Canonical {
    pub fn new(module: &Module, release: u8) -> Self {
        let globals = slots::listed_globals(module);
        let structs = used_structs(module, release, &globals);
        let is_unnamed = |name| !matches!(name, Name::Text(_));
        let unnamed_structs = structs.iter().copied().filter(|&id| is_unnamed(module.structs[id].name));
        let unnamed_globals = globals.iter().copied().filter(|&id| is_unnamed(module.globals[id].name));
        let mut local_numbers = HashMap::default();
        for (function, body) in module.bodies().filter(|_| module.is_text()) {
            let changed = written_numbers(body).zip(0..).filter(|(written, next)| written != next);
            local_numbers.extend(changed.map(|(written, next)| ((function, written), next)));
        }
        let merged = module.is_text().then(|| Merged::new(module));
        let is_intrinsic = |&&id: &&GlobalId| {
            let global = &module.globals[id];
            release >= FIRST_RELEASE && global.is_declaration() && module.name_bytes(global.name).starts_with(b"llvm.")
        };
        let intrinsics = globals.iter().filter(is_intrinsic);
        Self {
            slots: Slots::assign(module, release, &|id| merged.as_ref().map_or(id, |merged| merged.representative(id))),
            intrinsics: intrinsics.filter_map(|&id| Some((id, printed_attributes(module, id, release)?))).collect(),
            struct_numbers: unnamed_structs.zip(0..).collect(),
            global_numbers: unnamed_globals.zip(0..).collect(),
            local_numbers,
            globals,
            structs,
        }
    }

    pub fn struct_name(&self, id: StructId, written: Name) -> Name {
        renumber(written, |_| self.struct_numbers.get(&id))
    }

    pub fn global_name(&self, id: GlobalId, written: Name) -> Name {
        renumber(written, |_| self.global_numbers.get(&id))
    }

    #[inline]
    pub fn local_name(&self, function: GlobalId, written: Name) -> Name {
        renumber(written, |number| self.local_numbers.get(&(function, number)))
    }
}

#[inline]
fn renumber<'a>(name: Name, lookup: impl FnOnce(u32) -> Option<&'a u32>) -> Name {
    let Name::Number(number) = name else { return name };
    lookup(number).map_or(name, |&number| Name::Number(number))
}

fn written_numbers(body: &Body) -> impl Iterator<Item = u32> {
    let blocks = body.blocks.items().iter();
    let inside =
        blocks.flat_map(|block| [block.name].into_iter().chain(block.insts().map(|id| body.insts[id].name.get())));
    let names = body.args.iter().map(|arg| arg.name).chain(inside);
    names.filter_map(|name| if let Name::Number(number) = name { Some(number) } else { None })
}

impl Filling {
    pub fn of(module: &Module, id: ConstId) -> Self {
        let parts = module.constant_operands(id);
        let is_repeated = || parts.iter().all(|&part| module.folded(part) == module.folded(parts[0]));
        match (module.constants[module.folded(id)].kind, module.constants[id].kind) {
            // The writer of bitcode has done its folding, and what it left must be shown.
            (_, ConstKind::Expr(_)) if !module.is_text() => Self::Other,
            _ if module.folds_to_zero(id) => Self::Zero,
            (ConstKind::Undef, _) => Self::Undef,
            (ConstKind::Poison, _) => Self::Poison,
            (_, ConstKind::Aggregate(_) | ConstKind::Splat(_)) if is_repeated() => Self::Repeated,
            _ => Self::Other,
        }
    }
}
