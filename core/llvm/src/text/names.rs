//! The module's names. Each gets its id when it is first mentioned, and its contents when it is defined.

use foldhash::{HashMap, HashSet};

use super::lexer::Kind;
use super::numbering::NumberMap;
use super::parser::{Parsed, Parser};
use super::rules::{
    INVALID_EXPRESSION, INVALID_NAME, NUMBER_OUT_OF_ORDER, REDEFINITION, TYPE_DEFINED_LATE, TYPE_MISMATCH,
    UNDEFINED_LOCAL, UNDEFINED_NAME,
};
use crate::Span;
use crate::diagnostic::{Releases, nearest};
use crate::ir::{
    Comdat, ComdatId, ConstId, Constant, Function, GlobalId, GlobalKind, Module, Name, NodeId, NodeKind, PackedMd,
    Selection, Spelling, StructBody, StructId, Symbol, Type, TypeId,
};

/// Looking for a near name costs as much as there are names, so only the first few mistakes get one.
pub const MAX_SUGGESTIONS: usize = 20;

/// The releases in which no value can have an opaque struct type.
pub const OPAQUE_HAS_NO_VALUES: Releases = Releases::since(21);

/// How far a name has come.
#[derive(Clone, Copy)]
enum State {
    /// With the place of its first use.
    Used(Span),
    /// With the place of its name in the definition.
    Defined(Span),
}

impl State {
    /// The first use of a name that has no definition.
    fn undefined(self) -> Option<Span> {
        if let Self::Used(span) = self { Some(span) } else { None }
    }
}

/// What is known of an `llvm.*` name that is not declared yet.
#[derive(Clone, Copy, Default)]
struct IntrinsicUses {
    signature: Option<TypeId>,
    other_than_call: Option<Span>,
}

/// A `blockaddress`, whose function may not be defined yet.
pub struct BlockAddress {
    pub function: (GlobalId, Span),
    pub block: (Name, Span),
    pub space: u32,
}

#[derive(Default)]
pub struct Names {
    globals: HashMap<Name, GlobalId>,
    global_states: Vec<State>,
    next_global_number: u32,
    intrinsics: HashMap<GlobalId, IntrinsicUses>,
    types: HashMap<Name, (TypeId, State)>,
    /// Where the fields of a struct were needed before it was defined.
    needed_early: HashMap<StructId, (Span, Releases)>,
    comdats: HashMap<Symbol, (ComdatId, State)>,
    nodes: NumberMap<NodeId>,
    /// By node: its number, and whether it is defined. Until it is, its place is that of its first use.
    node_states: Vec<Option<(u32, bool)>>,
    /// Expressions that are written in place, which are many and nearly all alike.
    pub inline_expressions: HashMap<Box<[PackedMd]>, NodeId>,
    pub block_addresses: Vec<BlockAddress>,
    /// How often each global is used, and how many globals there were then. Worked out for `uselistorder`.
    pub use_counts: Option<(usize, HashMap<ConstId, Option<usize>>)>,
    pub summaries: HashMap<u32, Option<Span>>,
    /// The names in text that was skipped after an error. Their definitions may have been there.
    excused: HashSet<Box<str>>,
    suggestions: usize,
    /// The functions in which an error made the reader pass over some text.
    pub damaged: HashSet<GlobalId>,
    /// Where the last type definition or `target` line ends. How a definition above it reads depends on the order.
    pub preamble_end: u32,
    /// Set when reading one definition has had an effect on how another reads, so that none can be read alone.
    pub is_tangled: bool,
}

impl Names {
    pub fn new(text_len: usize) -> Self {
        const SHORTEST_NODE: usize = "!0=!{}".len();
        Self { nodes: NumberMap::new(text_len / SHORTEST_NODE), ..Self::default() }
    }

    pub fn global(&self, name: Name) -> Option<GlobalId> {
        self.globals.get(&name).copied()
    }

    pub fn node(&self, number: u32) -> Option<NodeId> {
        self.nodes.get(number)
    }

    /// The `N` of a node's `!N`, until names are resolved.
    pub fn number_of(&self, id: NodeId) -> Option<u32> {
        Some((*self.node_states.get(id.index())?)?.0)
    }

    /// Lets a global be defined once more, under the same id.
    pub fn reopen_global(&mut self, id: GlobalId) {
        self.global_states[id.index()] = State::Used(Span::default());
    }

    /// The same for a numbered node.
    pub fn reopen_node(&mut self, id: NodeId) {
        self.node_states = vec![None; id.index() + 1];
    }

    /// Forgets the globals and structs from these ids on, which are not defined and no longer used.
    pub fn forget_from(&mut self, module: &mut Module, (first_global, first_struct): (GlobalId, StructId)) {
        for global in &mut module.globals.items_mut()[first_global.index()..] {
            self.globals.remove(&std::mem::take(&mut global.name));
        }
        for named in &mut module.structs.items_mut()[first_struct.index()..] {
            self.types.remove(&std::mem::take(&mut named.name));
        }
        self.suggestions = 0;
    }

    /// Whether something is used that only the end of the module can settle.
    pub fn awaits_end(&self) -> bool {
        !self.block_addresses.is_empty() || !self.summaries.is_empty()
    }
}

impl Parser<'_> {
    /// Takes an `@name` that is used with the type `ty`.
    pub fn global_value(&mut self, ty: TypeId) -> Parsed<ConstId> {
        let span = self.token.span;
        let name = self.name()?;
        Ok(self.use_global(name, span, ty, None))
    }

    /// `called_as` is the function type, if the use is as a callee.
    pub fn use_global(&mut self, name: Name, span: Span, ty: TypeId, called_as: Option<TypeId>) -> ConstId {
        let is_pointer = self.module.ty(ty).is_pointer();
        let id = self.mention_global(name, span, if is_pointer { ty } else { TypeId::ERROR });
        let (address, state) = (self.module.globals[id].address, self.names.global_states[id.index()]);
        if matches!(state, State::Used(_)) && self.module.name_bytes(name).starts_with(b"llvm.") {
            let uses = self.names.intrinsics.entry(id).or_default();
            uses.signature = uses.signature.or(called_as);
            uses.other_than_call = uses.other_than_call.or(called_as.is_none().then_some(span));
        }
        let actual = self.module.constants[address].ty;
        if actual == ty || ty.is_error() || (actual.is_error() && is_pointer) {
            return address;
        }
        self.names.is_tangled = true;
        let (name, written) = (self.module.describe_global(id), self.module.describe_type(ty));
        if !is_pointer {
            let message = format!("`{name}` is an address, so its type is a pointer, not `{written}`");
            self.error(&TYPE_MISMATCH, span, message).note("to get the value that a global holds, `load` it");
            return ConstId::ERROR;
        }
        let (other, label) = match state {
            State::Used(first) => (first, "first used here"),
            State::Defined(definition) => (definition, "defined here"),
        };
        let message = format!("`{name}` has type `{}`, but is used as `{written}`", self.module.describe_type(actual));
        self.error(&TYPE_MISMATCH, span, message).at(other, label);
        self.set_address_type(id, TypeId::ERROR);
        ConstId::ERROR
    }

    pub fn mention_global(&mut self, name: Name, span: Span, ty: TypeId) -> GlobalId {
        *self.names.globals.entry(name).or_insert_with(|| {
            self.names.global_states.push(State::Used(span));
            self.module.add_global(name, ty)
        })
    }

    fn set_address_type(&mut self, id: GlobalId, ty: TypeId) {
        let address = self.module.globals[id].address;
        self.module.constants.replace(address, Constant { ty, ..self.module.constants[address] });
    }

    /// Defines a global, whose kind is unknown until the caller sets it.
    pub fn define_global(&mut self, name: Name, span: Span, value_type: TypeId, space: u32) -> GlobalId {
        let name = self.number_global(name, span);
        let ty = self.address_type(value_type, space);
        let mut id = self.mention_global(name, span, ty);
        let used_as = self.module.constants[self.module.globals[id].address].ty;
        match self.names.global_states[id.index()] {
            State::Defined(first) => {
                self.report_redefinition('@', name, span, first);
                self.names.global_states.push(State::Defined(span));
                id = self.module.add_global(name, ty);
            }
            State::Used(used) if used_as.conflicts_with(ty) => {
                let [actual, written] = [ty, used_as].map(|ty| self.module.describe_type(ty));
                let message =
                    format!("`{}` has type `{actual}`, but is used as `{written}`", self.module.describe_global(id));
                self.error(&TYPE_MISMATCH, used, message).at(span, "defined here");
                self.names.is_tangled = true;
                self.set_address_type(id, TypeId::ERROR);
            }
            State::Used(_) => self.set_address_type(id, ty),
        }
        self.names.global_states[id.index()] = State::Defined(span);
        self.module.map.globals.set(id.index(), span);
        self.module.global_order.push(id);
        let global = &mut self.module.globals[id];
        (global.value_type, global.space) = (value_type, space);
        id
    }

    fn number_global(&mut self, name: Name, span: Span) -> Name {
        let next = self.names.next_global_number;
        let number = match name {
            Name::Text(_) => return name,
            Name::None => next,
            Name::Number(number) => number,
        };
        let is_taken = |id: GlobalId| matches!(self.names.global_states[id.index()], State::Defined(_));
        if number > next {
            self.note_spelling(Spelling::SkippedGlobalNumber, span);
        } else if number < next && !self.names.global(name).is_some_and(is_taken) {
            self.error(
                &NUMBER_OUT_OF_ORDER,
                span,
                format!("`@{number}` is out of order: the next free number is `@{next}`"),
            );
        }
        self.names.next_global_number = number.saturating_add(1);
        Name::Number(number)
    }

    pub fn report_redefinition(&mut self, sigil: char, name: Name, span: Span, first: Span) {
        self.names.is_tangled = true;
        let message = format!("`{}` is defined twice", self.module.describe_name(sigil, name));
        self.out.report(&REDEFINITION, message).at(span, "defined again here").at(first, "first defined here");
    }

    /// Takes a `%name` that is a type.
    pub fn named_type(&mut self) -> Parsed<TypeId> {
        let span = self.token.span;
        let name = self.name()?;
        Ok(self.mention_type(name, span).0)
    }

    /// A struct whose definition has been read.
    pub fn known_struct(&self, name: Name) -> Option<TypeId> {
        let &(ty, _) = self.names.types.get(&name)?;
        matches!(self.module.ty(ty), Type::Named(id) if self.module.structs[id].body != StructBody::Unknown)
            .then_some(ty)
    }

    fn mention_type(&mut self, name: Name, span: Span) -> (TypeId, State) {
        *self.names.types.entry(name).or_insert_with(|| {
            let id = self.module.add_struct(name, StructBody::Unknown);
            (self.module.structs[id].ty, State::Used(span))
        })
    }

    pub fn define_struct(&mut self, name: Name, span: Span) -> StructId {
        let (ty, state) = self.mention_type(name, span);
        let id = match (self.module.ty(ty), state) {
            (Type::Named(id), State::Used(_)) => id,
            (_, State::Used(first) | State::Defined(first)) => {
                self.report_redefinition('%', name, span, first);
                return self.module.add_struct(name, StructBody::Unknown);
            }
        };
        if let Some(&(needed, releases)) = self.names.needed_early.get(&id) {
            let message = format!("the fields of `{}` are needed before it is defined", self.module.describe_type(ty));
            self.out
                .report_in(releases, &TYPE_DEFINED_LATE, message)
                .at(needed, "")
                .at(span, "move this definition up");
        }
        self.names.types.insert(name, (ty, State::Defined(span)));
        self.module.struct_order.push(id);
        self.module.map.structs.set(id.index(), span);
        id
    }

    /// Gives another name to a type. Returns the place of an earlier use, which took the name for a struct's.
    pub fn define_type_alias(&mut self, name: Name, ty: TypeId, span: Span) -> Option<Span> {
        match self.names.types.insert(name, (ty, State::Defined(span)))?.1 {
            State::Used(used) => return Some(used),
            State::Defined(first) => self.report_redefinition('%', name, span, first),
        }
        None
    }

    /// Notes that LLVM looks into this type as soon as it reads what stands at `span`.
    #[inline]
    pub fn needs_fields(&mut self, ty: TypeId, span: Span) {
        if let Type::Named(id) = self.module.ty(ty)
            && self.module.structs[id].body == StructBody::Unknown
        {
            let needed = self.names.needed_early.entry(id).or_insert((span, Releases::ALL));
            if needed.1 != Releases::ALL {
                *needed = (span, Releases::ALL);
            }
        }
    }

    /// Notes that a value has this type, which newer releases allow only of a struct whose fields are known.
    #[inline]
    pub fn needs_values(&mut self, ty: TypeId, span: Span) {
        if let Type::Named(id) = self.module.ty(ty)
            && self.module.structs[id].body == StructBody::Unknown
        {
            self.names.needed_early.entry(id).or_insert((span, OPAQUE_HAS_NO_VALUES));
        }
    }

    pub fn use_comdat(&mut self, name: Symbol, span: Span) -> ComdatId {
        let add = || (self.module.comdats.push(Comdat { name, selection: Selection::Any }), State::Used(span));
        self.names.comdats.entry(name).or_insert_with(add).0
    }

    pub fn define_comdat(&mut self, name: Name, span: Span) -> ComdatId {
        let symbol = if let Name::Text(symbol) = name { symbol } else { Symbol::EMPTY };
        let id = self.use_comdat(symbol, span);
        if let Some((_, State::Defined(first))) = self.names.comdats.insert(symbol, (id, State::Defined(span))) {
            self.report_redefinition('$', name, span, first);
        }
        id
    }

    #[inline]
    pub fn use_node(&mut self, number: u32, span: Span) -> NodeId {
        self.names.nodes.get(number).unwrap_or_else(|| {
            let id = self.module.metadata.reserve();
            self.names.nodes.insert(number, id);
            self.names.node_states.resize(id.index(), None);
            self.names.node_states.push(Some((number, false)));
            self.module.map.nodes.set(id.index(), span);
            id
        })
    }

    #[inline]
    pub fn define_node(&mut self, number: u32, span: Span) -> NodeId {
        let id = self.use_node(number, span);
        if let Some((_, true)) = self.names.node_states[id.index()].replace((number, true)) {
            let first = self.module.map.nodes.get(id.index()).unwrap_or_default();
            self.report_redefinition('!', Name::Number(number), span, first);
            // Its users could mean either definition.
            self.module.metadata.define(id, NodeKind::Unknown, false, &[]);
            self.module.is_partial = true;
            return self.module.metadata.reserve();
        }
        self.module.map.nodes.set(id.index(), span);
        id
    }

    /// After recovery: the text that was passed over may have held definitions, or the only uses of some.
    pub fn excuse_skipped_names(&mut self) {
        (self.module.is_partial, self.names.is_tangled) = (true, true);
        let end = self.token.span.start;
        for token in self.lexer_at(self.statement).take_while(|token| token.span.start < end) {
            if matches!(token.kind, Kind::Global | Kind::Local | Kind::Comdat | Kind::MetadataId | Kind::AttributeGroup)
            {
                self.names.excused.insert(self.slice(token.span).into());
            }
        }
    }

    /// Whether a name that is used at `span` need not be defined.
    pub fn is_excused(&self, span: Span) -> bool {
        self.source.is_fragment || self.names.excused.contains(self.slice(span))
    }

    /// Reports the globals and structs, from these ids on, that were used and never defined.
    pub fn resolve_from(&mut self, (first_global, first_struct): (GlobalId, StructId)) {
        for id in self.module.globals.ids().skip(first_global.index()) {
            if let Some(span) = self.names.global_states[id.index()].undefined() {
                self.resolve_global(id, span);
            }
        }
        let structs = self.module.structs.items()[first_struct.index()..].iter();
        let mut types: Vec<_> =
            structs.filter_map(|it| Some((self.names.types.get(&it.name)?.1.undefined()?, it.ty))).collect();
        types.sort();
        for (span, ty) in types {
            self.report_undefined(
                span,
                format!("the type `{}` is never defined", self.module.describe_type(ty)),
                |parser| {
                    let defined = parser.module.struct_order.iter();
                    defined.map(|&id| parser.module.describe_name('%', parser.module.structs[id].name)).collect()
                },
            );
        }
    }

    /// Reports all that was used and never defined.
    #[inline(never)]
    pub fn resolve_names(&mut self) {
        self.resolve_from((GlobalId::new(0), StructId::new(0)));
        let comdats: Vec<_> =
            self.names.comdats.iter().filter_map(|(name, (_, state))| Some((*name, state.undefined()?))).collect();
        for (name, span) in comdats {
            let name = self.module.describe_name('$', Name::Text(name));
            if !self.names.excused.contains(&*name) {
                self.report_undefined(span, format!("the comdat `{name}` is never defined"), |_| Vec::new());
            }
        }

        let states = std::mem::take(&mut self.names.node_states);
        for (index, state) in states.iter().enumerate() {
            if let Some((number, false)) = state {
                let span = self.module.map.nodes.get(index).unwrap_or_default();
                self.module.map.nodes.set(index, Span::default());
                self.report_undefined(span, format!("the metadata node `!{number}` is never defined"), |_| Vec::new());
            }
        }
        self.module.metadata.numbers = states.into_iter().map(|state| Some(state?.0)).collect::<Vec<_>>().into();

        for (number, used) in std::mem::take(&mut self.names.summaries) {
            if let Some(span) = used {
                self.report_undefined(span, format!("the summary entry `^{number}` is never defined"), |_| Vec::new());
            }
        }
        self.resolve_block_addresses();
    }

    fn resolve_global(&mut self, id: GlobalId, span: Span) {
        let name = self.module.describe_global(id);
        match self.names.intrinsics.get(&id).copied().unwrap_or_default() {
            _ if self.names.excused.contains(self.slice(span)) => {}
            IntrinsicUses { signature: Some(signature), other_than_call: None } => {
                self.names.is_tangled = true;
                let global = &mut self.module.globals[id];
                global.value_type = signature;
                if !signature.is_error() {
                    global.kind = GlobalKind::Function(Function { is_implicit: true, ..Function::default() });
                }
                self.module.global_order.push(id);
                self.module.map.globals.set(id.index(), span);
            }
            IntrinsicUses { signature: Some(_), other_than_call: Some(other) } if !self.source.is_fragment => {
                self.error(&INVALID_NAME, other, format!("`{name}` is not declared, so it can only be called"));
            }
            _ => self.report_undefined(span, format!("`{name}` is never declared or defined"), |parser| {
                parser.module.global_order.iter().map(|&id| parser.module.describe_global(id)).collect()
            }),
        }
    }

    fn report_undefined(&mut self, span: Span, mut message: String, defined: fn(&Self) -> Vec<String>) {
        self.module.is_partial = true;
        if self.is_excused(span) {
            return;
        }
        self.names.suggestions += 1;
        if self.names.suggestions <= MAX_SUGGESTIONS
            && let Some(near) = nearest(self.slice(span), defined(self))
        {
            message += &format!("; did you mean `{near}`?");
        }
        self.error(&UNDEFINED_NAME, span, message);
    }

    fn resolve_block_addresses(&mut self) {
        self.names.is_tangled |= !self.names.block_addresses.is_empty();
        let mut blocks: HashMap<GlobalId, HashSet<Name>> = HashMap::default();
        for address in std::mem::take(&mut self.names.block_addresses) {
            let BlockAddress { function: (id, function_span), block: (block, block_span), space } = address;
            let (global, function) = (&self.module.globals[id], self.module.describe_global(id));
            match global.body() {
                Some(_) if global.space != space && self.module.typed_pointers => {
                    let message =
                        format!("the blocks of `{function}` are in address space {}, not {space}", global.space);
                    self.error(&TYPE_MISMATCH, function_span, message);
                }
                Some(body) => {
                    let names = blocks.entry(id).or_insert_with(|| {
                        body.blocks.items().iter().filter_map(|block| self.module.shared_name(block.name)).collect()
                    });
                    if !names.contains(&block) && !body.broken_flow {
                        let message = format!("`{function}` has no block `{}`", self.module.describe_name('%', block));
                        self.error(&UNDEFINED_LOCAL, block_span, message);
                    }
                }
                None if matches!(global.kind, GlobalKind::Unknown) => {}
                None => {
                    let message = format!("`{function}` has no blocks: it is not a function with a body");
                    self.error(&INVALID_EXPRESSION, function_span, message);
                }
            }
        }
    }
}
