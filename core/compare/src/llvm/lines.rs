//! The outline of a global, with a line for its head, each label and each instruction.

use std::cell::OnceCell;

use irlens_llvm::ir::layout::{DataLayout, Sizes};
use irlens_llvm::ir::{
    Align, Allocation, Attachment, Body, ConstId, DebugRecord, Detail, Global, GlobalId, GlobalKind, Inst, InstId,
    Linkage, List, Md, MetadataValue, Module, NodeId, NodeRef, Opcode, TypeId, Value, ValueKind, Visibility, slots,
};

use super::digests::{Digests, Part, is_debug_info, with_implied};
use super::names::{plain, symbol_stem};
use crate::hash::{Digest, hash};
use crate::outline::{Builder, Outline, Place};
use crate::subject::Depth;

/// In the place of an opcode, for the lines that have none.
pub const HEAD: u32 = u32::MAX;
const LABEL: u32 = u32::MAX - 1;
const RECORD: u32 = u32::MAX - 2;

/// What a name of an outline stands for.
#[derive(Clone, Copy)]
pub enum Named {
    Arg(u32),
    Inst(u32),
    Block(u32),
    /// A node that is equal to no other, such as an alias scope.
    Node(u32),
    /// A global whose name is not enough to tell it from others.
    Global(u32),
}

impl Named {
    const KINDS: [fn(u32) -> Self; 5] = [Self::Arg, Self::Inst, Self::Block, Self::Node, Self::Global];

    pub fn key(self) -> u64 {
        let (kind, index) = match self {
            Self::Arg(index) => (0, index),
            Self::Inst(index) => (1, index),
            Self::Block(index) => (2, index),
            Self::Node(index) => (3, index),
            Self::Global(index) => (4, index),
        };
        kind << 32 | u64::from(index)
    }

    pub fn from_key(key: u64) -> Self {
        Self::KINDS[(key >> 32) as usize](key as u32)
    }
}

pub struct Outliner<'m> {
    module: &'m Module,
    pub digests: Digests<'m>,
    /// By global, whether its digest leaves out a part of its name, so that others may share it.
    is_ambiguous: Vec<bool>,
    sizes: OnceCell<Sizes>,
    pub depth: Depth,
    builder: Builder,
}

impl<'m> Outliner<'m> {
    pub fn new(module: &'m Module, symbols: Vec<u64>, is_ambiguous: Vec<bool>) -> Self {
        let (digests, builder) = (Digests::new(module, symbols), Builder::default());
        Self { module, digests, is_ambiguous, sizes: OnceCell::new(), depth: Depth::Code, builder }
    }

    pub fn global(&mut self, id: GlobalId) -> Outline {
        let global = &self.module.globals[id];
        self.builder = Builder::with_room(global.body().map_or(1, |body| body.insts.len() + body.blocks.len()));
        let shape = self.head(global);
        match global.body() {
            Some(body) => self.body(shape, body),
            None => self.builder.line(Place::Head, HEAD, shape, None),
        }
        std::mem::take(&mut self.builder).finish()
    }

    pub fn node(&mut self, id: NodeId) -> u64 {
        self.digests.of(if self.depth == Depth::DebugInfo { Part::DebugNode(id) } else { Part::Node(id) })
    }

    fn head(&mut self, global: &Global) -> u64 {
        let (module, it) = (self.module, global.properties);
        let mut digest = Digest::of((std::mem::discriminant(&global.kind), self.digests.ty(global.value_type)));
        let is_hidden = it.visibility != Visibility::Default && it.linkage != Linkage::ExternWeak;
        digest.add((global.space, it.linkage, it.dso_local || it.linkage.is_local() || is_hidden, it.visibility));
        digest.add((it.dll_storage, it.thread_local, it.unnamed_addr, it.align));
        digest.add((module.bytes(it.section), module.bytes(it.partition)));
        if let Some(comdat) = it.comdat.map(|id| module.comdats[id]) {
            let name = module.text(comdat.name);
            let other = (name != plain(module, global.name)).then(|| symbol_stem(&name).unwrap_or(name.into_owned()));
            digest.add((comdat.selection, other));
        }
        let mut constant = |id: Option<ConstId>| id.map(|id| self.digests.constant(id));
        match &global.kind {
            GlobalKind::Variable(it) => {
                digest.add((it.is_constant, it.externally_initialized, it.code_model, it.sanitizers.bits()));
                digest.add(constant(it.initializer));
                digest.add(self.digests.attributes(it.attributes));
            }
            GlobalKind::Function(it) => {
                digest.add((it.convention.0, it.preferred_align, it.gc.map(|gc| module.bytes(gc))));
                digest.add([it.prefix, it.prologue, it.personality].map(constant));
                digest.add(self.digests.attributes(it.attributes));
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => digest.add(constant(Some(*target))),
            GlobalKind::Unknown => {}
        }
        digest.add(self.attachments(global.attachments));
        digest.finish()
    }

    fn body(&mut self, head: u64, body: &Body) {
        (0..body.args.len() as u32).for_each(|index| self.builder.mention(Named::Arg(index).key()));
        let records = if self.depth == Depth::DebugInfo { &body.records[..] } else { &[] };
        let mut records = records.iter().zip(0..).peekable();
        for (block, index) in body.blocks.items().iter().zip(0..) {
            // The entry's label need not be written, so the head stands for it.
            let (place, opcode, shape) =
                if index == 0 { (Place::Head, HEAD, head) } else { (Place::Label(index), LABEL, 0) };
            self.builder.line(place, opcode, shape, Some(Named::Block(index).key()));
            for id in block.insts() {
                while let Some((record, index)) = records.next_if(|(record, _)| record.before <= id) {
                    self.record(body, record, index);
                }
                if self.depth == Depth::DebugInfo || !is_debug_call(self.module, body, &body.insts[id]) {
                    self.inst(body, id);
                }
            }
        }
        if body.blocks.is_empty() {
            self.builder.line(Place::Head, HEAD, head, None);
        }
    }

    fn record(&mut self, body: &Body, record: &DebugRecord, index: u32) {
        let mut digest = Digest::of(record.kind);
        slots::record_arguments(body, record).for_each(|argument| digest.add(self.metadata(body, argument)));
        self.builder.line(Place::DebugRecord(index), RECORD, digest.finish(), None);
    }

    fn inst(&mut self, body: &Body, id: InstId) {
        let (module, inst) = (self.module, &body.insts[id]);
        let mut digest = Digest::of((inst.opcode, with_implied(inst.flags), self.digests.ty(inst.ty)));
        let mut operands = body.operands_of(inst);
        match inst.detail {
            Detail::None => {}
            Detail::Predicate(predicate) => digest.add(predicate),
            Detail::Alloca(Allocation { ty, align }) => {
                digest.add((self.digests.ty(ty), self.alignment(align, ty)));
                if operands.iter().all(|count| count.as_const().and_then(|count| module.unsigned(count)) == Some(1)) {
                    operands = &[];
                }
            }
            Detail::Access(access) => {
                let ty = match (inst.opcode, operands) {
                    (Opcode::Store, [value, ..]) | (_, [_, value, ..]) => body.type_of(module, *value),
                    _ => inst.ty,
                };
                digest.add((self.alignment(access.align, ty), access.ordering, access.failure_ordering));
                digest.add((access.operation, module.bytes(access.scope)));
            }
            Detail::Element(ty) => digest.add(self.digests.ty(ty)),
            Detail::Indices(indices) => digest.add(&module.number_lists[indices]),
            Detail::Call(call) => {
                let call = &body.calls[call];
                digest.add((
                    self.digests.ty(call.signature),
                    self.digests.attributes(call.attributes),
                    call.convention.0,
                ));
                Body::bundles_of(module, call).for_each(|(tag, inputs)| digest.add((module.bytes(tag), inputs)));
            }
        }
        operands.iter().for_each(|&operand| digest.add(self.value(body, operand)));
        digest.add(self.attachments(inst.attachments));
        if let Some(location) = inst.location.filter(|_| self.depth == Depth::DebugInfo) {
            digest.add(self.node(location));
        }
        let index = id.index() as u32;
        let defines = (inst.ty != TypeId::VOID).then(|| Named::Inst(index).key());
        self.builder.line(Place::Line(index), inst.opcode as u32, digest.finish(), defines);
    }

    /// Text may leave out the alignment that its type has anyway, and bitcode never does.
    fn alignment(&self, written: Option<Align>, ty: TypeId) -> Option<u64> {
        let sizes = || self.sizes.get_or_init(|| Sizes::new(self.module, &DataLayout::for_target(self.module)));
        written.map(Align::bytes).or_else(|| Some(sizes().of(ty)?.align))
    }

    /// Mentions the names in an operand, and gives the hash of the rest.
    #[inline]
    fn value(&mut self, body: &Body, value: Value) -> u64 {
        let named = match value.kind() {
            ValueKind::Arg(index) => Named::Arg(index),
            ValueKind::Inst(id) => Named::Inst(id.index() as u32),
            ValueKind::Block(id) => Named::Block(id.index() as u32),
            ValueKind::Metadata(id) => return self.metadata(body, body.metadata[id]),
            ValueKind::Const(id) => {
                if let Some(global) = self.module.as_global(id).filter(|global| self.is_ambiguous[global.index()]) {
                    self.builder.mention(Named::Global(global.index() as u32).key());
                }
                return self.digests.constant(id);
            }
        };
        self.builder.mention(named.key());
        self.digests.ty(body.type_of(self.module, value))
    }

    fn metadata(&mut self, body: &Body, value: MetadataValue) -> u64 {
        let values = match value {
            MetadataValue::Node(id) => return self.attached(self.module.node(id)),
            MetadataValue::String(text) => return hash(self.module.bytes(text)),
            MetadataValue::Value(at) => &body.operands[at as usize..][..1],
            MetadataValue::ArgList(list) => &body.operands[list.range()],
        };
        let mut digest = Digest::of("metadata");
        let plain = values.iter().filter(|value| !matches!(value.kind(), ValueKind::Metadata(_)));
        plain.for_each(|&value| digest.add(self.value(body, value)));
        digest.finish()
    }

    /// Their order does not matter.
    #[inline]
    fn attachments(&mut self, list: List<Attachment>) -> u64 {
        if list.is_empty() || self.depth == Depth::Code {
            return 0;
        }
        let module = self.module;
        let all = module.attachment_lists[list].iter().map(|it| (module.bytes(it.kind), module.node(it.node)));
        let mut counted: Vec<_> =
            all.filter(|&(_, node)| self.depth == Depth::DebugInfo || !is_only_debug_info(node)).collect();
        counted.sort_by_key(|&(kind, _)| kind);
        counted.into_iter().fold(0, |digest, (kind, node)| hash((digest, kind, self.attached(node))))
    }

    /// Two alias scopes or access groups can have equal contents, so each is also a name.
    fn attached(&mut self, node: NodeRef<'_>) -> u64 {
        if !is_debug_info(node) {
            let listed = node.children().filter(|&child| child != node.id).map(|child| self.module.node(child));
            for unique in [node].into_iter().chain(listed).filter(|&it| !is_debug_info(it) && it.has_identity()) {
                self.builder.mention(Named::Node(unique.id.index() as u32).key());
            }
        }
        self.node(node.id)
    }
}

/// A loop's node also counts if it holds nothing but the loop's place in the source.
fn is_only_debug_info(node: NodeRef<'_>) -> bool {
    let is_place = |element: Md| element.as_node().is_some_and(|id| is_debug_info(node.module.node(id)));
    is_debug_info(node)
        || node.element(0) == Md::Node(node.id) && node.elements().len() > 1 && node.elements().skip(1).all(is_place)
}

/// Whether it calls `llvm.dbg.value` or its kin, which later releases write as records.
pub fn is_debug_call(module: &Module, body: &Body, inst: &Inst) -> bool {
    let callee = || module.as_global(body.operands_of(inst).first()?.as_const()?);
    inst.is_call() && callee().is_some_and(|id| module.name_bytes(module.globals[id].name).starts_with(b"llvm.dbg."))
}
