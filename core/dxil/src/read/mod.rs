//! Reads the `dx.*` metadata into a [`Report`]. Whatever has the wrong shape is left out, and recorded as a fault.

mod annotations;
mod clang;
mod entry;
mod resource;

pub(super) use self::annotations::{Annotations, FieldAnnotation};
pub(super) use self::clang::emitted_metadata;
pub(super) use self::entry::tag;
use super::names::Names;
use super::rules::Dxc;
use super::{Choice, Report, ShaderModel, SourceFile, Sourced, Stage};
use irlens_base::Span;
use irlens_base::limits::MAX_DIAGNOSTICS;
use irlens_llvm::diagnostic::{Part, Place, counted};
use irlens_llvm::ir::{ConstKind, Entity, GlobalId, Md, Module, NodeKind, NodeRef, Type, TypeId};

/// Nodes can be shared, so a small module can describe an enormous report. Reading stops after this many operands,
/// counting 16 bytes of a string as one.
const MAX_OPERANDS_READ: usize = 4_000_000;

#[derive(Default)]
pub(super) struct Reading {
    pub report: Report,
    pub annotations: Annotations,
    pub faults: Vec<Fault>,
    /// Tags that irlens has no meaning for, each with what it is a tag of.
    pub unknown_tags: Vec<(Sourced<u32>, &'static str)>,
    /// Something is missing from the report, with or without a fault.
    pub is_incomplete: bool,
}

pub(super) struct Fault {
    pub rule: Dxc,
    pub place: Place,
    pub message: String,
}

/// Finds the text of an operand. Rules, which need only places, pass one that finds nothing.
pub(super) type Locate<'a> = &'a dyn Fn(Place) -> Option<Span>;

/// `None` unless the module is DXIL, or HLSL on its way there.
pub(super) fn read(module: &Module, locate: Locate<'_>) -> Option<Reading> {
    let mut reader = Reader { module, locate, reading: Reading::default(), fuel: MAX_OPERANDS_READ };
    let is_lowered =
        ["dx.version", "dx.shaderModel", "dx.entryPoints"].iter().any(|name| !reader.named(name).is_empty());
    let validator_version = reader.version("dx.valver");
    let report =
        if is_lowered || module.triple() == super::TRIPLE { reader.lowered() } else { reader.before_lowering()? };
    Some(Reading { report: Report { validator_version, ..report }, ..reader.reading })
}

/// The files and arguments that a debug build embeds.
pub(super) fn embedded_sources(module: &Module) -> (Option<Vec<SourceFile>>, Option<Vec<String>>) {
    // Shared strings could repeat a large file any number of times.
    let mut seen = foldhash::HashSet::default();
    let text = |md: Md| md.as_string().map(|symbol| module.text(symbol).into_owned());
    let files = module.named_nodes("dx.source.contents").filter(|file| seen.insert(file.element(1)));
    let files =
        files.filter_map(|file| Some(SourceFile { name: text(file.element(0))?, text: text(file.element(1))? }));
    let arguments =
        module.named_nodes("dx.source.args").next().map(|list| list.elements().take(1000).filter_map(text).collect());
    (non_empty(files.collect()), arguments)
}

fn non_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}

/// An operand of a node.
#[derive(Clone, Copy)]
struct Item {
    md: Md,
    place: Place,
}

impl Item {
    /// The node that it refers to, where it is defined; anything else, where it stands.
    fn target(self) -> Place {
        self.md.as_node().map_or(self.place, |id| Entity::Node(id).into())
    }
}

struct Reader<'m> {
    module: &'m Module,
    locate: Locate<'m>,
    reading: Reading,
    fuel: usize,
}

impl<'m> Reader<'m> {
    fn lowered(&mut self) -> Report {
        let shader_model = self.only("dx.shaderModel").and_then(|item| {
            let [kind, major, minor] = self.tuple(item, "a shader model", "kind, major and minor version")?;
            Some(ShaderModel {
                kind: self.string(kind, "the shader kind")?,
                major: self.number(major)?,
                minor: self.number(minor)?,
            })
        });
        let mut report = Report { dxil_version: self.version("dx.version"), shader_model, ..Report::default() };
        let entries = self.named("dx.entryPoints");
        let stage = report.shader_model.as_ref().map(|model| model.kind.with(report.stage())).unwrap_or_default();
        // A library's first entry stands for the whole of it, and DXC never looks at its signatures.
        let has_signatures = |index: usize| index > 0 || *stage != Stage::Library;
        let mut in_order: Vec<_> = entries.iter().enumerate().map(|(at, &item)| (item, has_signatures(at))).collect();
        in_order.retain(|&(item, has_signatures)| self.is_in_order(item, has_signatures));
        report.entries =
            in_order.into_iter().filter_map(|(item, has_signatures)| self.entry(item, stage, has_signatures)).collect();
        // The first entry's list is the one that counts. `!dx.resources` repeats it, and stands in for a faulty entry's.
        let first =
            entries.first().and_then(|item| item.md.as_node()).filter(|_| report.entries.len() == entries.len());
        let resources = match first {
            Some(first) => Some(self.item(self.module.node(first), 3)).filter(|item| !item.md.is_none()),
            None => self.named("dx.resources").first().copied(),
        };
        report.resources = resources.and_then(|item| self.resources(item)).unwrap_or_default();
        // Nothing else depends on these, so the other rules still apply if they are faulty.
        let is_incomplete = self.reading.is_incomplete;
        self.annotations();
        self.view_state();
        self.reading.is_incomplete = is_incomplete;
        report
    }

    /// Which outputs depend on which inputs, as one array of words.
    fn view_state(&mut self) -> Option<()> {
        let item = self.only("dx.viewIdState")?;
        let [words] = self.tuple(item, "the view's state", "its words")?;
        let is_array = words
            .md
            .as_const()
            .is_some_and(|id| matches!(self.module.ty(self.module.constants[id].ty), Type::Array { .. }));
        if is_array { Some(()) } else { self.mismatch(words, "an array of `i32`") }
    }

    fn version(&mut self, name: &str) -> Option<[Sourced<u32>; 2]> {
        let item = self.only(name)?;
        let [major, minor] = self.tuple(item, "a version", "major and minor")?;
        Some([self.number(major)?, self.number(minor)?])
    }

    /// The nodes under a name.
    fn named(&self, name: &str) -> Vec<Item> {
        let lists =
            self.module.metadata.named.iter().filter(|(_, list)| self.module.bytes(list.name) == name.as_bytes());
        let items = lists.flat_map(|(id, list)| {
            let place = move |index: usize| Entity::NamedMetadata(id).part(Part::Element(index as u32));
            list.nodes.iter().enumerate().map(move |(index, &node)| Item { md: Md::Node(node), place: place(index) })
        });
        items.collect()
    }

    /// The one node under a name.
    fn only(&mut self, name: &str) -> Option<Item> {
        let items = self.named(name);
        if let Some(second) = items.get(1) {
            self.fault(
                Dxc::WELL_FORMED,
                second.place,
                format!("`!{name}` lists {} nodes, but must list one", items.len()),
            );
        }
        items.first().copied()
    }

    fn item(&self, node: NodeRef<'_>, index: usize) -> Item {
        Item { md: node.element(index), place: Entity::Node(node.id).part(Part::Element(index as u32)) }
    }

    fn spend(&mut self, operands: usize, item: Item) -> Option<()> {
        if self.fuel > operands {
            self.fuel -= operands;
            return Some(());
        }
        if std::mem::take(&mut self.fuel) > 0 {
            let message = format!(
                "the DXIL metadata expands to more than {MAX_OPERANDS_READ} operands, which is past irlens's limit"
            );
            self.fault(Dxc::MALFORMED, item.place, message);
        }
        None
    }

    /// The operands of a tuple. `null` is an empty one.
    fn list(&mut self, item: Item, what: &str) -> Option<Vec<Item>> {
        let node = match item.md {
            Md::Null | Md::Absent => return Some(Vec::new()),
            Md::Node(id) if self.module.node(id).kind() == NodeKind::Tuple => self.module.node(id),
            _ => return self.mismatch(item, &format!("a tuple for {what}")),
        };
        self.spend(node.elements().len(), item)?;
        Some((0..node.elements().len()).map(|index| self.item(node, index)).collect())
    }

    /// Reads each operand of a tuple, and leaves out those that cannot be read.
    fn each<T>(
        &mut self,
        item: Item,
        what: &str,
        mut read: impl FnMut(&mut Self, Item) -> Option<T>,
    ) -> Option<Vec<T>> {
        Some(self.list(item, what)?.into_iter().filter_map(|item| read(self, item)).collect())
    }

    fn tuple<const N: usize>(&mut self, item: Item, what: &str, fields: &str) -> Option<[Item; N]> {
        self.tuple_or(Dxc::MALFORMED, item, what, fields)
    }

    fn tuple_or<const N: usize>(&mut self, rule: Dxc, item: Item, what: &str, fields: &str) -> Option<[Item; N]> {
        let items = self.list(item, what)?;
        let found = if item.md.is_none() { "is `null`".to_owned() } else { format!("has {}", items.len()) };
        let items = items.try_into().ok();
        if items.is_none() {
            self.fault(
                rule,
                item.target(),
                format!("{what} has {} ({fields}), but this one {found}", counted(N, "operand")),
            );
        }
        items
    }

    /// The pairs of a tuple in which tags and values alternate.
    fn tags(&mut self, item: Item, what: &str) -> Option<Vec<(Sourced<u32>, Item)>> {
        let items = self.list(item, what)?;
        let (pairs, rest) = items.as_chunks();
        if let Some(last) = rest.first() {
            self.fault(
                Dxc::MALFORMED,
                last.place,
                format!("in {what}, tags and values alternate, but this tag has no value"),
            );
        }
        Some(pairs.iter().filter_map(|&[tag, value]| Some((self.number(tag)?, value))).collect())
    }

    fn sourced<T>(&self, place: Place, value: T) -> Sourced<T> {
        Sourced { value, span: (self.locate)(place), place: Some(place) }
    }

    fn wide(&mut self, item: Item) -> Option<Sourced<u64>> {
        match item.md.as_const().and_then(|id| self.module.unsigned(id)) {
            Some(value) => Some(self.sourced(item.place, value)),
            None => self.mismatch(item, "an integer"),
        }
    }

    fn number(&mut self, item: Item) -> Option<Sourced<u32>> {
        self.wide(item).map(|wide| wide.with(*wide as u32))
    }

    fn signed(&mut self, item: Item) -> Option<Sourced<i32>> {
        self.number(item).map(|number| number.with(*number as i32))
    }

    fn flag(&mut self, item: Item) -> Option<Sourced<bool>> {
        self.wide(item).map(|wide| wide.with(*wide != 0))
    }

    fn choice(&mut self, item: Item, names: Names) -> Option<Sourced<Choice>> {
        self.number(item).map(|number| number.with(Choice::new(names, *number)))
    }

    fn float(&mut self, item: Item) -> Option<Sourced<f64>> {
        match item
            .md
            .as_const()
            .map(|id| self.module.constants[id])
            .filter(|constant| constant.ty == TypeId::FLOAT)
            .map(|constant| constant.kind)
        {
            Some(ConstKind::Float { low, .. }) => Some(self.sourced(item.place, f32::from_bits(low as u32).into())),
            Some(ConstKind::Zero) => Some(self.sourced(item.place, 0.0)),
            _ => self.mismatch(item, "a `float`"),
        }
    }

    fn string(&mut self, item: Item, what: &str) -> Option<Sourced<String>> {
        let Some(symbol) = item.md.as_string() else { return self.mismatch(item, &format!("a string for {what}")) };
        self.spend(self.module.bytes(symbol).len() / 16, item)?;
        Some(self.sourced(item.place, self.module.text(symbol).into_owned()))
    }

    /// A function, or `null`.
    fn function(&mut self, item: Item) -> Option<(Sourced<Option<String>>, Option<GlobalId>)> {
        let id = item.md.as_const().and_then(|id| self.module.as_global(id));
        if !item.md.is_none() && id.is_none_or(|id| self.module.globals[id].variable().is_some()) {
            return self.mismatch(item, "a function");
        }
        let name = id.map(|id| self.module.name_bytes(self.module.globals[id].name));
        self.spend(name.map_or(0, <[u8]>::len) / 16, item)?;
        Some((self.sourced(item.place, name.map(|name| String::from_utf8_lossy(name).into_owned())), id))
    }

    fn triple(&mut self, item: Item, what: &str, fields: &str) -> Option<Sourced<[Sourced<u32>; 3]>> {
        let [x, y, z] = self.tuple(item, what, fields)?;
        let numbers = [self.number(x)?, self.number(y)?, self.number(z)?];
        Some(self.sourced(item.target(), numbers))
    }

    /// An operand much as it is written.
    fn describe(&self, md: Md) -> String {
        match md {
            Md::Node(id) => self.module.describe_node(id),
            Md::String(symbol) => format!(
                "!{:?}",
                String::from_utf8_lossy(self.module.bytes(symbol).chunks(80).next().unwrap_or_default())
            ),
            Md::Const(id) => match self.module.describe_constant(id) {
                outline if outline.ends_with(" …") => outline,
                value => format!("{} {value}", self.module.describe_type(self.module.constants[id].ty)),
            },
            Md::Int(value) => value.to_string(),
            Md::Null | Md::Absent => "null".to_owned(),
        }
    }

    fn mismatch<T>(&mut self, item: Item, expected: &str) -> Option<T> {
        let is_already_broken = match item.md {
            Md::Node(id) => self.module.node(id).kind() == NodeKind::Unknown,
            Md::Const(id) => self.module.constants[id].kind == ConstKind::Error,
            _ => false,
        };
        self.reading.is_incomplete = true;
        if !is_already_broken {
            self.fault(
                Dxc::MALFORMED,
                item.place,
                format!("DXIL expects {expected} here, not `{}`", self.describe(item.md)),
            );
        }
        None
    }

    fn fault(&mut self, rule: Dxc, place: Place, message: String) {
        self.reading.is_incomplete = true;
        if self.reading.faults.len() < MAX_DIAGNOSTICS {
            self.reading.faults.push(Fault { rule, place, message });
        }
    }
}
