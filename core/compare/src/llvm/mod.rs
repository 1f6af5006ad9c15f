//! A module of LLVM IR as one side of a comparison.

mod digests;
mod lines;
mod names;

use foldhash::{HashMap, HashSet};
use irlens_llvm::ir::{
    BlockId, Entity, Field, GlobalId, GlobalKind, Id, InstId, Module, Name, NodeId, NodeRef, StructId, Value,
    is_name_byte, write_escaped,
};
use irlens_llvm::view::Document;

use self::digests::{Part, is_debug_info, is_landmark};
pub use self::lines::is_debug_call;
use self::lines::{HEAD, Named, Outliner};
pub use self::names::plain as plain_name;
use self::names::{is_literal, pair_suffix, plain, struct_stem, symbol_stem};
use crate::hash::hash;
use crate::outline::{Builder, Outline, Place};
use crate::report::Kind;
use crate::subject::{Depth, Handle, Item, Referent, Subject, Written};
use crate::tokens::tokens;

const TARGET_ITEMS: [&str; 3] = ["triple", "datalayout", "module asm"];
/// The named metadata and the module flags that only debug info needs.
const DEBUG_LISTS: [&str; 2] = ["llvm.dbg.", "dx.source."];
const DEBUG_FLAGS: [&str; 4] = ["Debug Info Version", "Dwarf Version", "CodeView", "debug-info-assignment-tracking"];

pub struct Llvm<'a> {
    document: Document<'a>,
    outliner: Outliner<'a>,
    /// If it is one side of a pair, what the names of its functions start with.
    prefix: Option<&'static str>,
    /// The globals and structs by spelling, and the nodes by number. Only marking a changed line needs them.
    entities: Option<HashMap<String, Entity>>,
    numbered_nodes: Option<HashMap<u32, NodeId>>,
}

impl<'a> Llvm<'a> {
    pub fn both(documents: [Document<'a>; 2]) -> [Self; 2] {
        let symbols = documents.map(|Document { module, .. }| -> HashSet<_> {
            module.globals.items().iter().map(|global| module.name_bytes(global.name)).collect()
        });
        [0, 1].map(|side| Self::new(documents[side], None, |symbol| symbols[1 - side].contains(symbol.as_bytes())))
    }

    pub fn src_and_tgt(document: Document<'a>) -> [Self; 2] {
        ["src", "tgt"].map(|prefix| Self::new(document, Some(prefix), |symbol| !symbol.starts_with(prefix)))
    }

    /// A symbol that the other side has too is taken whole. Of any other, only the stem counts.
    fn new(document: Document<'a>, prefix: Option<&'static str>, is_shared: impl Fn(&str) -> bool) -> Self {
        let module = document.module;
        let symbols = module.globals.items().iter().map(|global| {
            let name = plain(module, global.name);
            let is_whole = matches!(global.name, Name::Text(_)) && is_shared(&name);
            match if is_whole { None } else { stem(global.name, &name) } {
                Some(stem) => (hash(stem), !is_literal(global)),
                None => (hash(name), false),
            }
        });
        let (symbols, is_ambiguous) = symbols.unzip();
        Self {
            document,
            outliner: Outliner::new(module, symbols, is_ambiguous),
            prefix,
            entities: None,
            numbered_nodes: None,
        }
    }

    fn module(&self) -> &'a Module {
        self.document.module
    }

    fn global_item(&self, id: GlobalId) -> Option<Item> {
        let global = &self.module().globals[id];
        let name = plain(self.module(), global.name);
        let kind = match global.kind {
            _ if global.body().is_some() => Kind::Function,
            // LLVM declares an intrinsic, with attributes of its own, wherever one is called.
            GlobalKind::Function(_) if name.starts_with("llvm.") => return None,
            GlobalKind::Function(_) => Kind::Declaration,
            GlobalKind::Unknown => return None,
            _ => Kind::Global,
        };
        let stem = if is_literal(global) { Some(String::new()) } else { stem(global.name, &name) };
        Some(Item { stem, ..Item::new(kind, id.index(), name) })
    }

    /// The units, types and subprograms, but for those that a function's head has in it.
    fn landmarks(&self) -> impl Iterator<Item = Item> {
        let module = self.module();
        let attached = module.bodies().filter_map(|(id, _)| module.attachment(module.globals[id].attachments, "dbg"));
        let attached: HashSet<_> = attached.collect();
        let nodes = module.metadata.nodes.ids().map(|id| module.node(id));
        nodes.filter(move |&node| is_landmark(node) && !attached.contains(&node.id)).map(|node| {
            let name = String::from_utf8_lossy(node.string(Field::Name).unwrap_or_default());
            Item::new(Kind::DebugInfo, node.id.index(), format!("{} {name}", node.kind()).trim_end())
        })
    }

    fn target(&self, index: usize) -> Option<Vec<u8>> {
        let (module, header) = (self.module(), &self.module().header);
        let texts = header.assembly.iter().flat_map(|piece| piece.properties.into_iter().chain([piece.text]));
        let assembly = texts.flat_map(|text| module.bytes(text).split(|&byte| byte == b'\n'));
        let assembly: Vec<_> = assembly.filter(|line| !line.is_empty()).collect();
        let values = [module.triple(), module.bytes(header.data_layout.unwrap_or_default()), &assembly.join(&b'\n')];
        values.get(index).filter(|value| !value.is_empty()).map(|value| value.to_vec())
    }

    /// A line for each node under the name that the list at `index` has.
    fn named_metadata(&mut self, index: usize, depth: Depth, builder: &mut Builder) {
        let module = self.module();
        let Some(name) = module.metadata.named.items().get(index).map(|named| module.text(named.name)) else { return };
        let is_debug_flag = |node: NodeRef<'_>| {
            node.element(1).as_string().is_some_and(|key| DEBUG_FLAGS.contains(&&*module.text(key)))
        };
        for node in module.named_nodes(&name) {
            let is_debug =
                is_debug_info(node) || is_debug_flag(node) || DEBUG_LISTS.iter().any(|it| name.starts_with(it));
            if depth >= if is_debug { Depth::DebugInfo } else { Depth::Metadata } {
                let key = hash(node.element(1).as_string().map(|key| module.bytes(key)));
                let shape = if is_landmark(node) { hash(node.kind()) } else { self.outliner.node(node.id) };
                builder.line(Place::Line(node.id.index() as u32), key as u32, shape, None);
            }
        }
    }

    /// The node that a token such as `!7` stands for.
    fn node(&mut self, token: &str) -> Option<NodeId> {
        let (module, number) = (self.module(), token.strip_prefix('!')?.parse().ok()?);
        let numbered = module.metadata.nodes.ids().filter_map(|id| Some((module.node(id).number()?, id)));
        self.numbered_nodes.get_or_insert_with(|| numbered.collect()).get(&number).copied()
    }

    fn entities(&mut self) -> &HashMap<String, Entity> {
        let module = self.module();
        self.entities.get_or_insert_with(|| {
            let globals = module.globals.iter().map(|(id, it)| (spelled(module, '@', it.name), Entity::Global(id)));
            let structs = module.structs.iter().map(|(id, it)| (spelled(module, '%', it.name), Entity::Struct(id)));
            globals.chain(structs).collect()
        })
    }
}

/// `None` if all of a global's name counts.
fn stem(name: Name, plain: &str) -> Option<String> {
    match name {
        Name::Number(_) => Some(String::new()),
        _ => symbol_stem(plain).or_else(|| Some(format!("src{}", pair_suffix(plain)?))),
    }
}

/// As LLVM prints it.
fn spelled(module: &Module, sigil: char, name: Name) -> String {
    let bytes = module.name_bytes(name);
    let is_bare =
        !bytes.first().is_some_and(u8::is_ascii_digit) && bytes.iter().all(|&byte| is_name_byte(byte) && byte != b'$');
    if is_bare {
        return format!("{sigil}{}", plain(module, name));
    }
    let mut spelled = format!("{sigil}\"");
    write_escaped(&mut spelled, bytes);
    spelled + "\""
}

impl<'a> Subject<'a> for Llvm<'a> {
    fn text(&self) -> &'a str {
        self.document.text()
    }

    fn items(&mut self, depth: Depth) -> Vec<Item> {
        let module = self.module();
        let globals = module.global_order.iter().filter_map(|&id| self.global_item(id));
        if let Some(prefix) = self.prefix {
            return globals
                .filter(|item| item.handle.kind == Kind::Function && item.name.starts_with(prefix))
                .collect();
        }
        let mut items: Vec<_> = globals.collect();
        items.extend(TARGET_ITEMS.iter().enumerate().map(|(id, &name)| Item::new(Kind::Target, id, name)));
        let mut seen = HashSet::default();
        let lists = module.metadata.named.iter().filter(|(_, named)| seen.insert(named.name));
        items.extend(lists.map(|(id, named)| Item::new(Kind::Metadata, id.index(), module.text(named.name))));
        if depth == Depth::DebugInfo {
            items.extend(self.landmarks());
        }
        items.extend(module.struct_order.iter().map(|&id| {
            let name = module.structs[id].name;
            let stem = String::from_utf8_lossy(struct_stem(module, name)).into_owned();
            Item { stem: Some(stem), ..Item::new(Kind::Type, id.index(), plain(module, name)) }
        }));
        items
    }

    /// Bitcode keeps no struct that is not used.
    fn is_used(&self, item: Handle) -> bool {
        let ty = || self.module().structs[StructId::new(item.id as usize)].ty;
        item.kind != Kind::Type || self.outliner.digests.was_asked_for(Part::Type(ty()))
    }

    fn outline(&mut self, item: Handle, depth: Depth) -> Outline {
        let (module, index, mut builder) = (self.module(), item.id as usize, Builder::default());
        self.outliner.depth = depth;
        let head = match item.kind {
            Kind::Function | Kind::Declaration | Kind::Global if index < module.globals.len() => {
                return self.outliner.global(GlobalId::new(index));
            }
            Kind::Target => self.target(index).map(hash),
            Kind::Type => module.structs.items().get(index).map(|named| self.outliner.digests.ty(named.ty)),
            Kind::DebugInfo if depth == Depth::DebugInfo && index < module.metadata.nodes.len() => {
                Some(self.outliner.node(NodeId::new(index)))
            }
            Kind::Metadata => {
                self.named_metadata(index, depth, &mut builder);
                None
            }
            _ => None,
        };
        head.into_iter().for_each(|shape| builder.line(Place::Head, HEAD, shape, None));
        builder.finish()
    }

    fn written(&self, item: Handle, place: Place) -> Written<'a> {
        let (map, index) = (self.document.map(), item.id as usize);
        let function = GlobalId::new(index);
        let entity = match (item.kind, place) {
            (Kind::Target, _) if index == 0 => Entity::Triple,
            (Kind::Target, _) if index == 1 => Entity::DataLayout,
            (Kind::Target, _) => {
                let assembly = self.target(index).unwrap_or_default();
                return Written { text: String::from_utf8_lossy(&assembly).into_owned().into(), span: None };
            }
            (Kind::Type, _) => Entity::Struct(Id::new(index)),
            (Kind::DebugInfo, _) => Entity::Node(Id::new(index)),
            (Kind::Metadata, Place::Line(node)) => Entity::Node(Id::new(node as usize)),
            (_, Place::Head) => Entity::Global(function),
            (_, Place::Line(inst)) => Entity::Inst(function, Id::new(inst as usize)),
            (_, Place::DebugRecord(record)) => Entity::Record(function, record),
            // A block's number need not be written.
            (_, Place::Label(block)) => {
                let label = format!("{}:", &self.spell(item, Named::Block(block).key())[1..]);
                return Written {
                    text: label.into(),
                    span: map.span(Entity::Block(function, Id::new(block as usize))),
                };
            }
        };
        Written::at(self.text(), map.span(entity))
    }

    fn spell(&self, item: Handle, key: u64) -> String {
        let module = self.module();
        let value = match Named::from_key(key) {
            Named::Node(id) => return module.describe_node(NodeId::new(id as usize)),
            Named::Global(id) => return spelled(module, '@', module.globals[GlobalId::new(id as usize)].name),
            Named::Arg(index) => Value::arg(index),
            Named::Inst(id) => Value::inst(InstId::new(id as usize)),
            Named::Block(id) => Value::block(BlockId::new(id as usize)),
        };
        let body = module.globals[GlobalId::new(item.id as usize)].body();
        spelled(module, '%', body.map_or(Name::None, |body| body.name_of(value)))
    }

    fn is_debug_info(&mut self, token: &str) -> bool {
        self.node(token).is_some_and(|id| is_debug_info(self.module().node(id)))
    }

    fn referent(&mut self, token: &str, depth: Depth) -> Option<Referent> {
        let (module, map) = (self.module(), self.document.map());
        self.outliner.depth = depth;
        let (sigil, rest) = token.split_at_checked(1)?;
        let (digest, definition) = match sigil {
            "#" => {
                let span = *map.attribute_groups.get(&rest.parse().ok()?)?;
                let text = self.document.readable_text().get(span.range())?;
                let words = tokens(text).skip(2).map(|range| hash(&text[range]));
                (words.fold(0, u64::wrapping_add), Some(span))
            }
            "!" => {
                let id = self.node(token)?;
                (self.outliner.node(id), map.nodes.get(id.index()))
            }
            "@" | "%" => match *self.entities().get(token)? {
                entity @ Entity::Struct(id) => (self.outliner.digests.ty(module.structs[id].ty), map.span(entity)),
                entity @ Entity::Global(id) => {
                    let global = &module.globals[id];
                    (self.outliner.digests.constant(global.address), map.span(entity).filter(|_| is_literal(global)))
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Referent { digest, definition })
    }
}
