//! The module, which owns everything else.

use std::borrow::Cow;
use std::num::NonZeroU8;

use super::types::FIXED_TYPES;
use super::{
    Arena, Attachment, AttrList, AttrSet, AttrSetId, Attribute, Body, Bundle, Comdat, ConstId, ConstKind, Constant,
    Expr, Global, GlobalId, GlobalKind, InlineAsm, Interner, List, Lists, Metadata, NamedStruct, NodeId, Properties,
    SourceMap, Spelling, Strings, StructId, Symbol, Type, TypeId,
};
use crate::Span;
use irlens_base::diagnostic::Releases;

/// What follows a `%` or an `@`. Readers give a number to each unnamed thing that the text would number.
///
/// Each function has symbols of its own for its values and blocks, which spares most trips to the table of all
/// strings. To compare one with a name from elsewhere, use [`Module::spelling_of`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Name {
    /// An instruction without a result.
    #[default]
    None,
    Number(u32),
    Text(Symbol),
}

/// A [`Name`] in five bytes, with no alignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PackedName {
    #[default]
    None,
    Number([u8; 4]),
    Text([u8; 4]),
}

impl PackedName {
    #[inline(always)]
    pub fn get(self) -> Name {
        match self {
            Self::None => Name::None,
            Self::Number(number) => Name::Number(u32::from_le_bytes(number)),
            Self::Text(symbol) => Name::Text(Symbol::new(u32::from_le_bytes(symbol) as usize)),
        }
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }
}

impl From<Name> for PackedName {
    #[inline(always)]
    fn from(name: Name) -> Self {
        match name {
            Name::None => Self::None,
            Name::Number(number) => Self::Number(number.to_le_bytes()),
            Name::Text(symbol) => Self::Text((symbol.index() as u32).to_le_bytes()),
        }
    }
}

/// A power of two, kept as bitcode keeps it: one more than the exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(NonZeroU8);

impl Align {
    pub const MAX_BYTES: u64 = 1 << 32;

    pub fn from_bytes(bytes: u64) -> Option<Self> {
        let is_valid = bytes.is_power_of_two() && bytes <= Self::MAX_BYTES;
        NonZeroU8::new(bytes.trailing_zeros() as u8 + 1).filter(|_| is_valid).map(Self)
    }

    pub fn bytes(self) -> u64 {
        1 << (self.0.get() - 1)
    }
}

pub enum Origin {
    Text {
        /// The first use of each way of writing that leaves no other trace in the model.
        spellings: Vec<(Spelling, Span)>,
    },
    Bitcode(Box<super::Provenance>),
}

#[derive(Default)]
pub struct Header {
    pub source_filename: Option<Symbol>,
    /// The front end, where the text around the module names it, as in a pass log.
    pub producer: Option<Symbol>,
    pub triple: Option<Symbol>,
    pub data_layout: Option<Symbol>,
    /// The pieces of module-level assembly.
    pub assembly: Vec<Assembly>,
}

/// Lines of module-level assembly, and the processor that they are for. What is not given is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assembly {
    pub text: Symbol,
    /// By position in [`Self::PROPERTIES`].
    pub properties: [Symbol; 2],
}

impl Assembly {
    pub const PROPERTIES: [&str; 2] = ["target_features", "target_cpu"];
}

/// Readers hand over only ids that are in range, whatever the input.
pub struct Module {
    pub origin: Origin,
    /// Where its entities stand in the text. For bitcode it is empty: a trace has their bits.
    pub map: SourceMap,
    pub header: Header,
    pub typed_pointers: bool,
    /// Set for a fragment, and where an error cost a whole definition: then the absence of something proves nothing.
    pub is_partial: bool,
    /// Whether it was read as an excerpt of a larger module.
    pub is_fragment: bool,

    /// In the order of first mention.
    pub globals: Arena<Global>,
    /// The globals that the file defines or declares, in file order, then the implicit ones.
    pub global_order: Vec<GlobalId>,
    pub structs: Arena<NamedStruct>,
    /// The named structs that the file defines, in file order.
    pub struct_order: Vec<StructId>,
    pub comdats: Arena<Comdat>,
    pub metadata: Metadata,
    /// The link-time summary, in the order of print.
    pub summary: Vec<super::summary::Entry>,

    pub strings: Strings,
    pub types: Interner<Type>,
    pub type_lists: Lists<TypeId>,
    pub number_lists: Lists<u64>,
    pub constants: Interner<Constant>,
    /// A cache in front of `constants`: most uses are of a few small integers.
    pub recent_ints: [ConstId; 512],
    /// See [`Self::folded`]. Only the constants that change are listed.
    pub(super) foldings: foldhash::HashMap<ConstId, ConstId>,
    pub constant_lists: Lists<ConstId>,
    pub exprs: Interner<Expr>,
    pub inline_asms: Interner<InlineAsm>,
    pub attributes: Lists<Attribute>,
    pub attr_sets: Interner<AttrSet>,
    pub attr_set_lists: Lists<AttrSetId>,
    /// Equal lists need not share an id: compare their contents.
    pub attr_lists: Interner<AttrList>,
    pub bundle_lists: Lists<Bundle>,
    pub attachment_lists: Lists<Attachment>,
}

impl Module {
    pub fn new(origin: Origin) -> Self {
        let mut module = Self {
            origin,
            map: SourceMap::default(),
            header: Header::default(),
            typed_pointers: false,
            is_partial: false,
            is_fragment: false,
            globals: Arena::default(),
            global_order: Vec::new(),
            structs: Arena::default(),
            struct_order: Vec::new(),
            comdats: Arena::default(),
            metadata: Metadata::default(),
            summary: Vec::new(),
            strings: Strings::default(),
            types: Interner::default(),
            type_lists: Lists::default(),
            number_lists: Lists::default(),
            constants: Interner::default(),
            recent_ints: [ConstId::ERROR; _],
            foldings: foldhash::HashMap::default(),
            constant_lists: Lists::default(),
            exprs: Interner::default(),
            inline_asms: Interner::default(),
            attributes: Lists::default(),
            attr_sets: Interner::default(),
            attr_set_lists: Lists::default(),
            attr_lists: Interner::default(),
            bundle_lists: Lists::default(),
            attachment_lists: Lists::default(),
        };
        for &ty in FIXED_TYPES {
            module.types.intern(ty);
        }
        module.constant(TypeId::ERROR, ConstKind::Error);
        module.attr_sets.intern(AttrSet::default());
        module.attr_lists.intern(AttrList::default());
        module
    }

    /// The release that wrote a module of bitcode, or the nearest that is known.
    pub fn writer_release(&self) -> Option<u8> {
        let Origin::Bitcode(provenance) = &self.origin else { return None };
        Some(provenance.release?.clamp(Releases::OLDEST, Releases::NEWEST))
    }

    /// Whether it has the triple of DXC, whose LLVM is a fork of 3.7.
    pub fn has_dxc_triple(&self) -> bool {
        self.triple() == b"dxil-ms-dx"
    }

    /// Whether it is DXIL as the validator takes it. Clang keeps a triple of its own until it writes a container.
    pub fn is_dxil(&self) -> bool {
        let has = |name| self.named_nodes(name).next().is_some();
        let is_foreign = !self.triple().starts_with(b"dxil") && self.header.triple.is_some();
        self.has_dxc_triple() || is_foreign && ["dx.version", "dx.shaderModel", "dx.entryPoints"].into_iter().all(has)
    }

    /// Whether it is text that uses a way of writing.
    pub fn is_spelt_with(&self, spelling: Spelling) -> bool {
        matches!(&self.origin, Origin::Text { spellings } if spellings.iter().any(|&(other, _)| other == spelling))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.origin, Origin::Text { .. })
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.strings[symbol]
    }

    /// A byte that is not UTF-8 is written as in IR, such as `\FF`, so that different strings stay different.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        let bytes = self.bytes(symbol);
        str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            let mut text = String::new();
            for chunk in bytes.utf8_chunks() {
                text += chunk.valid();
                super::write_escaped(&mut text, chunk.invalid());
            }
            Cow::Owned(text)
        })
    }

    /// The bytes of a name; nothing for a number.
    #[inline]
    pub fn name_bytes(&self, name: Name) -> &[u8] {
        if let Name::Text(symbol) = name { self.bytes(symbol) } else { &[] }
    }

    /// A name in a form that is equal wherever it is spelt the same.
    pub fn spelling_of(&self, name: Name) -> (Option<u32>, &[u8]) {
        (if let Name::Number(number) = name { Some(number) } else { None }, self.name_bytes(name))
    }

    /// A local name as it is known outside its function, if anything there mentions it.
    pub fn shared_name(&self, local: Name) -> Option<Name> {
        if let Name::Text(symbol) = local { self.strings.find(self.bytes(symbol)).map(Name::Text) } else { Some(local) }
    }

    pub fn triple(&self) -> &[u8] {
        self.bytes(self.header.triple.unwrap_or_default())
    }

    /// Adds a global of unknown kind whose address has the type `address_type`. It is not yet in `global_order`.
    pub fn add_global(&mut self, name: Name, address_type: TypeId) -> GlobalId {
        let kind = ConstKind::Global(self.globals.next_id());
        let address = self.constants.push_distinct(Constant { ty: address_type, kind });
        self.globals.push(Global {
            name,
            kind: GlobalKind::Unknown,
            value_type: TypeId::ERROR,
            space: self.address_space(address_type).unwrap_or(0),
            address,
            properties: Properties::default(),
            attachments: List::EMPTY,
        })
    }

    /// In file order.
    pub fn ordered_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> + Clone {
        self.global_order.iter().map(|&id| (id, &self.globals[id]))
    }

    /// The functions that have a body, in file order.
    pub fn bodies(&self) -> impl Iterator<Item = (GlobalId, &Body)> + Clone {
        self.ordered_globals().filter_map(|(id, global)| Some((id, global.body()?)))
    }

    /// A linear search.
    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        let name = Name::Text(self.strings.find(name.as_bytes())?);
        self.global_order.iter().copied().find(|&id| self.globals[id].name == name)
    }

    /// The first attachment of a kind.
    pub fn attachment(&self, attachments: List<Attachment>, kind: &str) -> Option<NodeId> {
        let mut attachments = self.attachment_lists[attachments].iter();
        attachments.find(|attachment| self.bytes(attachment.kind) == kind.as_bytes()).map(|attachment| attachment.node)
    }
}
