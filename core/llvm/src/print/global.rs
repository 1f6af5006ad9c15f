//! Variables, aliases, ifuncs and functions.

use super::inst::Frame;
use super::upgrade::{self, Owner};
use super::writer::Writer;
use crate::Span;
use crate::ir::{
    AttrSlot, BlockId, Body, BodyMap, ConstId, ConstKind, Function, Global, GlobalId, GlobalKind, Linkage, Name,
    Properties, Sanitizers, Spans, TlsModel, Variable, Visibility,
};

/// Where the comment that lists a block's predecessors starts.
const PREDECESSORS_COLUMN: usize = 50;

impl<'m> Writer<'m> {
    pub fn global(&mut self, id: GlobalId) {
        let global = &self.module.globals[id];
        let start = self.begin();
        match &global.kind {
            GlobalKind::Function(function) => return self.function(id, function),
            GlobalKind::Variable(variable) => self.variable(id, variable),
            GlobalKind::Alias(target) => self.indirect(id, "alias ", *target),
            GlobalKind::IFunc(resolver) => self.indirect(id, "ifunc ", *resolver),
            GlobalKind::Unknown => self.variable(id, &Variable::default()),
        }
        self.attachments(global.attachments, ", ");
        if let Some(variable) = global.variable() {
            self.function_attributes(self.module.attrs(variable.attributes, AttrSlot::Function).id, Owner::Other);
        }
        self.map.globals.set(id.index(), self.span_from(start));
        self.put("\n");
    }

    /// Each keyword has a space in front.
    fn linkage(&mut self, properties: Properties) {
        let Properties { linkage, visibility, .. } = properties;
        let is_visible = visibility == Visibility::Default;
        if linkage != Linkage::External {
            self.spaced(linkage.name());
        }
        let is_implied = linkage.is_local() || (!is_visible && linkage != Linkage::ExternWeak);
        self.put_if(properties.dso_local && !is_implied, " dso_local");
        if !is_visible {
            self.spaced(visibility.name());
        }
        if let Some(storage) = properties.dll_storage {
            self.spaced(storage.name());
        }
        match properties.thread_local {
            None => {}
            Some(TlsModel::GeneralDynamic) => self.put(" thread_local"),
            Some(model) => write!(self, " thread_local({model})"),
        }
    }

    fn unnamed_addr(&mut self, properties: Properties) {
        if let Some(unnamed_addr) = properties.unnamed_addr {
            self.spaced(unnamed_addr.name());
        }
    }

    fn placement(&mut self, section: Option<&[u8]>, properties: Properties, separator: &str) {
        let section = section.unwrap_or(self.module.bytes(properties.section));
        for (keyword, name) in [("section", section), ("partition", self.module.bytes(properties.partition))] {
            if !name.is_empty() {
                self.put(separator);
                self.word(keyword);
                self.quoted_bytes(name);
            }
        }
    }

    fn comdat_and_align(&mut self, name: Name, properties: Properties, separator: &str) {
        if let Some(comdat) = properties.comdat {
            let comdat = Name::Text(self.module.comdats[comdat].name);
            self.put(separator);
            self.put("comdat");
            if comdat != name {
                self.name("($", comdat);
                self.put(")");
            }
        }
        self.put_if(properties.align.is_some(), separator);
        self.align("align ", properties.align);
    }

    fn variable(&mut self, id: GlobalId, variable: &Variable) {
        let global = &self.module.globals[id];
        let properties = global.properties;
        self.global_name(id);
        self.put(" =");
        self.put_if(variable.initializer.is_none() && properties.linkage == Linkage::External, " external");
        self.linkage(properties);
        self.unnamed_addr(properties);
        if global.space != 0 {
            self.number(" addrspace(", global.space, ")");
        }
        self.put_if(variable.externally_initialized, " externally_initialized");
        self.put(if variable.is_constant { " constant " } else { " global " });
        self.ty(global.value_type);
        if let Some(initializer) = variable.initializer {
            self.put(" ");
            self.constant(initializer);
        }
        self.placement(None, properties, ", ");
        if let Some(model) = variable.code_model {
            write!(self, ", code_model \"{model}\"");
        }
        for (keyword, _) in Sanitizers::KEYWORDS.iter().filter(|(_, flag)| variable.sanitizers.contains(*flag)) {
            write!(self, ", {keyword}");
        }
        self.comdat_and_align(global.name, properties, ", ");
    }

    fn indirect(&mut self, id: GlobalId, keyword: &str, target: ConstId) {
        let Global { properties, value_type, .. } = self.module.globals[id];
        self.global_name(id);
        self.put(" =");
        self.linkage(properties);
        self.unnamed_addr(properties);
        self.spaced(keyword);
        if self.release > 3 {
            self.ty(value_type);
            self.put(", ");
        }
        let target = if self.module.is_text() { self.module.folded(target) } else { target };
        match self.module.constants[target].kind {
            ConstKind::Expr(_) => self.constant(target),
            _ => self.typed_constant(target),
        }
        self.placement(None, properties, ", ");
    }

    fn function(&mut self, id: GlobalId, function: &'m Function) {
        let global = &self.module.globals[id];
        let properties = global.properties;
        let attributes = self.module.attrs(function.attributes, AttrSlot::Function);
        let intrinsic = self.canonical.and_then(|canonical| canonical.intrinsics.get(&id));
        match intrinsic.map(|intrinsic| intrinsic.function) {
            None => self.attribute_comment(attributes.id),
            Some("") => {}
            Some(text) => writeln!(self, "; Function Attrs: {text}"),
        }
        let body = function.body.as_deref();
        let mut map = BodyMap::default();
        let start = self.begin();
        self.put(if body.is_some() { "define" } else { "declare" });
        if body.is_none() {
            self.attachments(global.attachments, " ");
        }
        self.linkage(properties);
        self.signature(id, function, body, &mut map.args);
        self.unnamed_addr(properties);
        self.code_space(global.space);
        match intrinsic.map(|intrinsic| self.groups.number(intrinsic.function)) {
            Some(number) => self.group_reference(number),
            None => self.function_attributes(attributes.id, Owner::Function),
        }
        self.placement(upgrade::implicit_section(self.module, attributes.id, self.release), properties, " ");
        self.comdat_and_align(global.name, properties, " ");
        if let Some(align) = function.preferred_align {
            self.number(" prefalign(", align.bytes(), ")");
        }
        self.function_data(function);
        if body.is_some() {
            self.attachments(global.attachments, " ");
        }
        self.map.globals.set(id.index(), self.span_from(start));
        if let Some(body) = body {
            self.put(" ");
            self.body(Frame { id, body }, map);
        }
        self.put("\n");
    }

    fn signature(&mut self, id: GlobalId, function: &Function, body: Option<&Body>, spans: &mut Spans) {
        let module = self.module;
        let value_type = module.globals[id].value_type;
        let signature = module.signature(value_type);
        self.convention(function.convention);
        self.declared_attributes(id, function, AttrSlot::Result);
        self.put(" ");
        self.ty(signature.map_or(value_type, |signature| signature.result));
        self.put(" ");
        self.global_name(id);
        self.put("(");
        let params = signature.map_or(&[][..], |signature| &module.type_lists[signature.params]);
        self.list(params.iter().enumerate(), |w, (index, &ty)| {
            let start = w.position();
            w.ty(ty);
            w.declared_attributes(id, function, AttrSlot::Param(index as u32));
            let Some(argument) = body.and_then(|body| body.args.get(index)) else { return };
            if w.release >= 10 || matches!(argument.name, Name::Text(_)) {
                w.local_name(" %", id, argument.name);
            }
            spans.set(index, w.span_from(start));
        });
        self.ellipsis(signature.is_some_and(|signature| signature.variadic), params.is_empty());
        self.put(")");
    }

    /// Those of the result or of a parameter.
    fn declared_attributes(&mut self, id: GlobalId, function: &Function, slot: AttrSlot) {
        let text = match (self.canonical.and_then(|canonical| canonical.intrinsics.get(&id)), slot) {
            (None, _) => return self.spaced_attributes(self.module.attrs(function.attributes, slot).id),
            (Some(intrinsic), AttrSlot::Param(index)) => &intrinsic.params[index as usize],
            (Some(intrinsic), _) => &intrinsic.result,
        };
        if !text.is_empty() {
            self.spaced(text);
        }
    }

    fn function_data(&mut self, function: &Function) {
        if let Some(gc) = function.gc {
            self.put(" gc ");
            self.quoted(gc);
        }
        let data =
            [(" prefix ", function.prefix), (" prologue ", function.prologue), (" personality ", function.personality)];
        for (keyword, constant) in data {
            if let Some(constant) = constant {
                self.put(keyword);
                self.typed_constant(constant);
            }
        }
    }

    fn body(&mut self, f: Frame<'m>, mut map: BodyMap) {
        let start = self.position();
        let predecessors = Predecessors::new(f.body);
        let mut records = f.body.records.iter().enumerate().peekable();
        self.operand_spans = Some(Spans::unknown(f.body.operands.len()));
        self.put("{\n");
        for (block_id, block) in f.body.blocks.iter() {
            let label = self.label(f, block_id, &predecessors);
            for id in block.insts() {
                while let Some((index, record)) = records.next_if(|(_, record)| record.before <= id) {
                    map.records.set(index, self.line("    ", |w| w.record(f, record)));
                }
                map.insts.set(id.index(), self.line("  ", |w| w.inst(f, &f.body.insts[id])));
            }
            let first = block.insts().next().and_then(|first| map.insts.get(first.index()));
            map.blocks.set(block_id.index(), label.or(first).unwrap_or_default());
        }
        self.put("}");
        map.whole = self.span_from(start);
        map.operands = self.operand_spans.take().unwrap_or_default();
        if self.maps_bodies {
            self.map.bodies.insert(f.id, &map);
        }
    }

    /// One entity on a line of its own.
    #[inline]
    pub fn line(&mut self, indent: &str, write: impl FnOnce(&mut Self)) -> Span {
        self.put(indent);
        let start = self.begin();
        write(self);
        let span = self.span_from(start);
        self.put("\n");
        span
    }

    /// The line that starts a block, and where its label is if it has one.
    fn label(&mut self, f: Frame<'m>, id: BlockId, predecessors: &Predecessors) -> Option<Span> {
        let name = f.body.blocks[id].name;
        let (is_entry, is_named) = (id.index() == 0, matches!(name, Name::Text(_)));
        if is_entry && !is_named {
            return None;
        }
        self.put_if(!is_entry, "\n");
        let start = self.begin();
        let is_comment = !is_named && self.release < 9;
        self.local_name(if is_comment { "; <label>:" } else { "" }, f.id, name);
        self.put_if(is_named || self.release > 3, ":");
        let label = self.span_from(start);
        if !is_entry {
            self.pad(start, PREDECESSORS_COLUMN);
            let mut blocks = predecessors.of(id).peekable();
            self.put(if blocks.peek().is_some() { "; preds = " } else { "; No predecessors!" });
            self.list(blocks, |w, block| w.local_name("%", f.id, f.body.blocks[block].name));
        }
        self.put("\n");
        Some(label).filter(|_| !is_comment)
    }
}

/// For each block a linked list of the edges that lead to it, the latest first, as LLVM keeps them.
struct Predecessors {
    latest: Vec<Option<usize>>,
    /// Where each edge comes from, and the edge before it.
    edges: Vec<(BlockId, Option<usize>)>,
}

impl Predecessors {
    fn new(body: &Body) -> Self {
        let (mut latest, mut edges) = (vec![None; body.blocks.len()], Vec::new());
        for (from, block) in body.blocks.iter() {
            for to in block.last().into_iter().flat_map(|last| body.successors(&body.insts[last])) {
                edges.push((from, latest[to.index()].replace(edges.len())));
            }
        }
        Self { latest, edges }
    }

    fn of(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let edges = std::iter::successors(self.latest[block.index()], |&edge| self.edges[edge].1);
        edges.map(|edge| self.edges[edge].0)
    }
}
