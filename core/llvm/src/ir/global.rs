//! Global variables, functions, aliases, ifuncs and comdats.

use super::{Align, Attachment, AttrListId, Body, ConstId, Convention, Id, List, Name, Symbol, TypeId, vocabulary};

pub type GlobalId = Id<Global>;
pub type ComdatId = Id<Comdat>;

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Name,
    pub kind: GlobalKind,
    /// The type of what it holds; for a function, the function type.
    pub value_type: TypeId,
    pub space: u32,
    /// Its address.
    pub address: ConstId,
    pub properties: Properties,
    /// With `!dbg`, which a variable may have more than once.
    pub attachments: List<Attachment>,
}

/// What every kind of global can say about itself. Nothing implied is filled in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    pub linkage: Linkage,
    pub dso_local: bool,
    pub visibility: Visibility,
    pub dll_storage: Option<DllStorage>,
    pub thread_local: Option<TlsModel>,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub section: Symbol,
    pub partition: Symbol,
    pub comdat: Option<ComdatId>,
    pub align: Option<Align>,
}

#[derive(Clone, Debug)]
pub enum GlobalKind {
    Variable(Variable),
    Function(Function),
    Alias(ConstId),
    IFunc(ConstId),
    /// Its definition is broken, missing or outside a fragment. Rules assume the best.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Variable {
    pub is_constant: bool,
    pub externally_initialized: bool,
    pub initializer: Option<ConstId>,
    pub code_model: Option<CodeModel>,
    pub sanitizers: Sanitizers,
    /// Only the `function` set is used.
    pub attributes: AttrListId,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub convention: Convention,
    pub attributes: AttrListId,
    /// `prefalign(N)`.
    pub preferred_align: Option<Align>,
    pub gc: Option<Symbol>,
    pub prefix: Option<ConstId>,
    pub prologue: Option<ConstId>,
    pub personality: Option<ConstId>,
    pub body: Option<Box<Body>>,
    /// An `llvm.*` name that text calls without declaring it. The global has the type of the first call,
    /// but each call stands for a declaration of its own type.
    pub is_implicit: bool,
}

impl Global {
    #[inline]
    pub fn function(&self) -> Option<&Function> {
        if let GlobalKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    pub fn variable(&self) -> Option<&Variable> {
        if let GlobalKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    #[inline]
    pub fn body(&self) -> Option<&Body> {
        self.function()?.body.as_deref()
    }

    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(function) => function.body.is_none(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) | GlobalKind::Unknown => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Comdat {
    pub name: Symbol,
    pub selection: Selection,
}

vocabulary! {
    Selection {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest", NoDeduplicate = "nodeduplicate",
        SameSize = "samesize",
    }
}

vocabulary! {
    #[derive(Default)]
    Linkage {
        #[default]
        External = "external",
        AvailableExternally = "available_externally", LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr",
        Weak = "weak", WeakOdr = "weak_odr", Appending = "appending", Internal = "internal", Private = "private",
        ExternWeak = "extern_weak", Common = "common",
    }
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }

    pub fn suits_declaration(self) -> bool {
        matches!(self, Self::External | Self::ExternWeak)
    }
}

vocabulary! {
    #[derive(Default)]
    Visibility { #[default] Default = "default", Hidden = "hidden", Protected = "protected", }
}

vocabulary! {
    DllStorage { Import = "dllimport", Export = "dllexport", }
}

vocabulary! {
    /// The first is written as a bare `thread_local`.
    TlsModel {
        GeneralDynamic = "generaldynamic", LocalDynamic = "localdynamic", InitialExec = "initialexec",
        LocalExec = "localexec",
    }
}

vocabulary! {
    UnnamedAddr { Global = "unnamed_addr", Local = "local_unnamed_addr", }
}

vocabulary! {
    CodeModel { Tiny = "tiny", Small = "small", Kernel = "kernel", Medium = "medium", Large = "large", }
}

bitflags::bitflags! {
    /// With their bitcode values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sanitizers: u8 {
        const NO_ADDRESS = 1;
        const NO_HWADDRESS = 2;
        const MEMTAG = 4;
        const ADDRESS_DYNINIT = 8;
    }
}

impl Sanitizers {
    pub const KEYWORDS: &[(&str, Self)] = &[
        ("no_sanitize_address", Self::NO_ADDRESS),
        ("no_sanitize_hwaddress", Self::NO_HWADDRESS),
        ("sanitize_memtag", Self::MEMTAG),
        ("sanitize_address_dyninit", Self::ADDRESS_DYNINIT),
    ];
}
