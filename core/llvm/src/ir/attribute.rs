//! Attributes, in sets for one position and in lists for a function or call.

use super::{AttrKind, ConstId, Id, List, Module, Symbol, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub kind: AttrKind,
    pub value: AttrValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttrValue {
    /// Also a `byval`, `sret` or `inalloca` from before they had types, and a bare `dead_on_return`.
    None,
    /// Packed as in the newest bitcode:
    ///
    /// | Shape | Number |
    /// | --- | --- |
    /// | `Align`, `StackAlign`, `Bytes` | bytes |
    /// | `OptionalBytes` | bytes; `u64::MAX` for all of them |
    /// | `DenormalModes` | two bits each, from [`DENORMAL_MODES`], for results, inputs, and the same of `float` |
    /// | `AllocKind`, `FloatClasses` | bits, from [`ALLOC_KINDS`] and [`FLOAT_CLASSES`] |
    /// | `AllocSize` | `size << 32 \| count`, the count being `u32::MAX` if there is none |
    /// | `Captures` | `other << 4 \| returned`, each from [`CAPTURE_COMPONENTS`] |
    /// | `Memory` | two bits, from [`MEMORY_ACCESSES`], for each of [`MEMORY_LOCATIONS`] |
    /// | `UnwindTable` | 1 for `sync`, 2 for `async` |
    /// | `VScaleRange` | `min << 32 \| max` |
    Int(u64),
    Type(TypeId),
    /// Two integers of one type.
    Range(ConstId, ConstId),
    /// Pairs of `i64` bounds.
    Ranges(List<u64>),
    /// A key and its value, which may be empty.
    String(Symbol, Symbol),
}

pub const ALLOC_KINDS: &[(&str, u64)] =
    &[("alloc", 1), ("realloc", 2), ("free", 4), ("uninitialized", 8), ("zeroed", 16), ("aligned", 32)];

/// Groups precede their members, as in print.
#[rustfmt::skip]
pub const FLOAT_CLASSES: &[(&str, u64)] = &[
    ("all", 0x3FF), ("nan", 3), ("snan", 1), ("qnan", 2), ("inf", 0x204), ("ninf", 4), ("pinf", 0x200), ("zero", 0x60),
    ("nzero", 0x20), ("pzero", 0x40), ("sub", 0x90), ("nsub", 0x10), ("psub", 0x80), ("norm", 0x108), ("nnorm", 8),
    ("pnorm", 0x100),
];

pub const CAPTURE_COMPONENTS: &[(&str, u64)] =
    &[("none", 0), ("address", 3), ("address_is_null", 1), ("provenance", 12), ("read_provenance", 4)];

pub const DENORMAL_MODES: [&str; 4] = ["ieee", "preservesign", "positivezero", "dynamic"];

pub const MEMORY_ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];

/// The nameless one is all other memory.
pub const MEMORY_LOCATIONS: [&str; 6] = ["argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"];

/// The positions in [`MEMORY_LOCATIONS`] that `target_mem:` stands for.
pub const TARGET_MEMORY: std::ops::Range<usize> = 4..6;

pub type AttrSetId = Id<AttrSet>;
pub type AttrListId = Id<AttrList>;

/// The attributes of one position, sorted by kind and then by key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrSet {
    /// The union of each member's [`AttrKind::bit`].
    pub kinds: u128,
    pub items: List<Attribute>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrList {
    pub function: AttrSetId,
    pub result: AttrSetId,
    /// Without empty sets at the end.
    pub params: List<AttrSetId>,
}

/// A position in an [`AttrList`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttrSlot {
    Function,
    Result,
    Param(u32),
}

impl AttrSetId {
    pub const EMPTY: Self = Self::new(0);
}

impl Default for AttrSetId {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Default for AttrListId {
    fn default() -> Self {
        Self::new(0)
    }
}

/// A set of attributes, ready to be asked.
#[derive(Clone, Copy)]
pub struct Attrs<'m> {
    module: &'m Module,
    pub id: AttrSetId,
}

impl<'m> Attrs<'m> {
    #[inline]
    pub fn kinds(self) -> u128 {
        self.module.attr_sets[self.id].kinds
    }

    #[inline]
    pub fn has(self, kind: AttrKind) -> bool {
        self.kinds() & kind.bit() != 0
    }

    pub fn items(self) -> &'m [Attribute] {
        &self.module.attributes[self.module.attr_sets[self.id].items]
    }

    pub fn get(self, kind: AttrKind) -> Option<AttrValue> {
        self.has(kind).then(|| self.items().iter().find(|item| item.kind == kind)).flatten().map(|item| item.value)
    }

    pub fn int(self, kind: AttrKind) -> Option<u64> {
        if let AttrValue::Int(value) = self.get(kind)? { Some(value) } else { None }
    }

    pub fn ty(self, kind: AttrKind) -> Option<TypeId> {
        if let AttrValue::Type(ty) = self.get(kind)? { Some(ty) } else { None }
    }

    /// The value of a string attribute.
    pub fn string(self, key: &str) -> Option<&'m [u8]> {
        self.items().iter().find_map(|item| match item.value {
            AttrValue::String(name, value) if self.module.bytes(name) == key.as_bytes() => {
                Some(self.module.bytes(value))
            }
            _ => None,
        })
    }
}

impl Module {
    #[inline]
    pub fn attr_set(&self, id: AttrSetId) -> Attrs<'_> {
        Attrs { module: self, id }
    }

    #[inline]
    pub fn attrs(&self, list: AttrListId, slot: AttrSlot) -> Attrs<'_> {
        let list = &self.attr_lists[list];
        self.attr_set(match slot {
            AttrSlot::Function => list.function,
            AttrSlot::Result => list.result,
            AttrSlot::Param(index) => self.attr_set_lists[list.params].get(index as usize).copied().unwrap_or_default(),
        })
    }

    /// Of two attributes of one kind, or with one key, the later counts.
    pub fn make_attr_set(&mut self, items: &mut Vec<Attribute>) -> AttrSetId {
        if items.is_empty() {
            return AttrSetId::EMPTY;
        }
        let key = |item: &Attribute| match item.value {
            AttrValue::String(key, _) => (item.kind, self.bytes(key)),
            _ => (item.kind, &[][..]),
        };
        if !items.is_sorted_by(|a, b| key(a) < key(b)) {
            items.reverse();
            items.sort_by_key(key);
            items.dedup_by_key(|item| key(item));
        }
        let kinds = items.iter().fold(0, |kinds, item| kinds | item.kind.bit());
        let items = self.attributes.intern(items);
        self.attr_sets.intern(AttrSet { kinds, items })
    }

    pub fn make_attr_params(&mut self, params: &[AttrSetId]) -> List<AttrSetId> {
        let used = params.iter().rposition(|&set| set != AttrSetId::EMPTY).map_or(0, |last| last + 1);
        self.attr_set_lists.intern(&params[..used])
    }

    pub fn make_attr_list(&mut self, function: AttrSetId, result: AttrSetId, params: &[AttrSetId]) -> AttrListId {
        let params = self.make_attr_params(params);
        self.attr_lists.intern(AttrList { function, result, params })
    }
}
