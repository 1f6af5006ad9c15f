//! The numbers that nodes get in print.
//!
//! LLVM numbers nodes as it first reaches them from the module, depth first. It follows a node's operands in the
//! order in which it stores them, which is not the order in which it prints the fields.

use super::{
    Attachment, Body, DebugRecord, Field, GlobalId, GlobalKind, Id, List, Md, MetadataValue, Module, NodeId, NodeKind,
    NodeRef, Symbol, ValueKind,
};
use irlens_base::diagnostic::Releases;

/// The kinds of attachment that LLVM knows, in the order in which it sorts them. All others come after.
pub const KNOWN_ATTACHMENTS: &str =
    "dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal
    llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable
    invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop llvm.access.group
    callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize func_sanitize exclude memprof
    callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra noalias.addrspace callee_type nofree captures
    alloc_token implicit.ref nofpclass call_target inline_history elf_section_properties guid mem.cache_hint
    block.uniformity.profile callgraph";

/// The `N` of each node's `!N` in the listing of bitcode, by node.
pub fn number_nodes(module: &Module) -> Vec<Option<u32>> {
    let release = module.writer_release().unwrap_or(Releases::NEWEST);
    Slots::assign(module, release, &|id| id).numbers
}

/// The nodes that a listing shows. Those that nothing reaches have no number, and neither have inline ones.
pub struct Slots {
    /// By node.
    pub numbers: Vec<Option<u32>>,
    /// By number.
    pub nodes: Vec<NodeId>,
}

impl Slots {
    /// Nodes with the same `representative` share a number.
    pub fn assign(module: &Module, release: u8, representative: &dyn Fn(NodeId) -> NodeId) -> Self {
        let slots = Self { numbers: vec![None; module.metadata.nodes.len()], nodes: Vec::new() };
        let order = AttachmentOrder::new(module);
        let mut walk = Walk { module, release, representative, order, slots, pending: Vec::new() };
        walk.module();
        let mut slots = walk.slots;
        for id in module.metadata.nodes.ids() {
            slots.numbers[id.index()] = slots.numbers[representative(id).index()];
        }
        slots
    }
}

/// Variables, aliases, ifuncs and functions, each in file order: how LLVM lists and numbers globals.
pub fn listed_globals(module: &Module) -> Vec<GlobalId> {
    let rank = |&id: &GlobalId| match module.globals[id].kind {
        GlobalKind::Variable(_) | GlobalKind::Unknown => 0,
        GlobalKind::Alias(_) => 1,
        GlobalKind::IFunc(_) => 2,
        GlobalKind::Function(_) => 3,
    };
    (0..4).flat_map(|kind| module.global_order.iter().copied().filter(move |id| rank(id) == kind)).collect()
}

/// Named metadata in the order of first mention, with the lines that share a name brought together.
pub fn listed_names(module: &Module) -> Vec<Id<super::NamedMetadata>> {
    let named = &module.metadata.named;
    let mut firsts = foldhash::HashMap::default();
    let mut keyed: Vec<_> = named.iter().map(|(id, line)| (*firsts.entry(line.name).or_insert(id), id)).collect();
    keyed.sort();
    keyed.into_iter().map(|(_, id)| id).collect()
}

/// Puts attachments in LLVM's order, which bitcode has already.
#[derive(Default)]
pub struct AttachmentOrder {
    known: Vec<Symbol>,
    is_text: bool,
}

impl AttachmentOrder {
    pub fn new(module: &Module) -> Self {
        let known = KNOWN_ATTACHMENTS.split_ascii_whitespace().filter_map(|kind| module.strings.find(kind.as_bytes()));
        Self { known: known.collect(), is_text: module.is_text() }
    }

    pub fn sorted<'m>(&self, module: &'m Module, list: List<Attachment>) -> std::borrow::Cow<'m, [Attachment]> {
        let mut attachments = std::borrow::Cow::Borrowed(&module.attachment_lists[list]);
        if self.is_text && attachments.len() > 1 {
            let known = |kind| self.known.iter().position(|&known| known == kind).unwrap_or(usize::MAX);
            attachments.to_mut().sort_by_key(|attachment| (known(attachment.kind), attachment.kind));
        }
        attachments
    }
}

/// Fields and elements in the order in which LLVM stores them. Only those that can hold metadata are certain to come.
pub fn stored_operands(node: NodeRef<'_>, release: u8) -> impl DoubleEndedIterator<Item = Md> {
    stored_fields(node.kind(), release).iter().map(move |&field| node.get(field)).chain(node.elements())
}

fn stored_fields(kind: NodeKind, release: u8) -> &'static [Field] {
    use Field::*;
    match kind {
        NodeKind::Unknown
        | NodeKind::Tuple
        | NodeKind::Expression
        | NodeKind::AssignId
        | NodeKind::Generic
        | NodeKind::Enumerator
        | NodeKind::File
        | NodeKind::Macro => &[],
        NodeKind::Location => &[Scope, InlinedAt],
        NodeKind::Subrange | NodeKind::GenericSubrange => &[Count, LowerBound, UpperBound, Stride],
        NodeKind::BasicType | NodeKind::FixedPointType => &[File, Scope, Size],
        NodeKind::StringType => &[Size, StringLength, StringLengthExpression, StringLocationExpression],
        NodeKind::DerivedType => &[File, Scope, Size, Offset, BaseType, ExtraData, Annotations],
        NodeKind::SubrangeType => &[File, Scope, Size, BaseType, LowerBound, UpperBound, Stride, Bias],
        #[rustfmt::skip]
        NodeKind::CompositeType => &[
            File, Scope, Size, Offset, BaseType, Elements, VtableHolder, TemplateParams, Discriminator, DataLocation,
            Associated, Allocated, Rank, Annotations, Specification, BitStride,
        ],
        NodeKind::SubroutineType => &[Types],
        NodeKind::CompileUnit => &[File, Enums, RetainedTypes, Subprograms, Globals, Imports, Macros],
        NodeKind::Subprogram if release < 5 => {
            &[File, Scope, Type, ContainingType, Function, Unit, TemplateParams, Declaration, Variables, RetainedNodes]
        }
        #[rustfmt::skip]
        NodeKind::Subprogram => &[
            File, Scope, Type, Function, Unit, Declaration, Variables, RetainedNodes, ContainingType, TemplateParams,
            ThrownTypes, Annotations,
        ],
        NodeKind::LexicalBlock | NodeKind::LexicalBlockFile | NodeKind::Namespace | NodeKind::Module => &[File, Scope],
        NodeKind::CommonBlock => &[Scope, Declaration, File],
        NodeKind::MacroFile => &[File, Nodes],
        NodeKind::TemplateTypeParameter | NodeKind::TemplateValueParameter => &[Type, Value],
        NodeKind::GlobalVariable => &[Scope, File, Type, Variable, Expr, Declaration, TemplateParams, Annotations],
        NodeKind::LocalVariable | NodeKind::Label | NodeKind::ObjCProperty => &[Scope, File, Type, Annotations],
        NodeKind::GlobalVariableExpression => &[Var, Expr],
        NodeKind::ImportedEntity => &[Scope, Entity, File, Elements],
    }
}

/// The arguments of a debug record, in the order in which they are written.
pub fn record_arguments(body: &Body, record: &DebugRecord) -> impl Iterator<Item = MetadataValue> + use<> {
    let node = |id| Some(MetadataValue::Node(id));
    let (value, assignment) = (record.value, record.assignment);
    let arguments = [
        value.map(|(value, _)| body.metadata[value]),
        node(record.subject),
        value.and_then(|(_, expression)| node(expression)),
        assignment.and_then(|assignment| node(assignment.id)),
        assignment.map(|assignment| body.metadata[assignment.address]),
        assignment.and_then(|assignment| node(assignment.expression)),
        node(record.location),
    ];
    arguments.into_iter().flatten()
}

struct Walk<'a> {
    module: &'a Module,
    release: u8,
    representative: &'a dyn Fn(NodeId) -> NodeId,
    order: AttachmentOrder,
    slots: Slots,
    pending: Vec<NodeId>,
}

impl Walk<'_> {
    fn module(&mut self) {
        let module = self.module;
        let globals = listed_globals(module);
        let (data, functions) =
            globals.split_at(globals.partition_point(|&id| module.globals[id].function().is_none()));
        for &id in data {
            self.attachments(module.globals[id].attachments);
        }
        for id in listed_names(module) {
            module.metadata.named[id].nodes.iter().for_each(|&node| self.node(node));
        }
        for &id in functions {
            self.attachments(module.globals[id].attachments);
            if let Some(body) = module.globals[id].body() {
                self.body(body);
            }
        }
    }

    fn body(&mut self, body: &Body) {
        let mut records = body.records.iter().peekable();
        for (id, inst) in body.insts.iter() {
            while let Some(record) = records.next_if(|record| record.before <= id) {
                record_arguments(body, record).for_each(|argument| self.argument(argument));
            }
            if !body.metadata.is_empty() {
                for operand in body.operands_of(inst) {
                    if let ValueKind::Metadata(metadata) = operand.kind() {
                        self.argument(body.metadata[metadata]);
                    }
                }
            }
            if let Some(location) = inst.location {
                self.node(location);
            }
            if !inst.attachments.is_empty() {
                self.attachments(inst.attachments);
            }
        }
    }

    fn argument(&mut self, argument: MetadataValue) {
        if let MetadataValue::Node(id) = argument {
            self.node(id);
        }
    }

    fn attachments(&mut self, list: List<Attachment>) {
        for attachment in self.order.sorted(self.module, list).iter() {
            self.node(attachment.node);
        }
    }

    fn node(&mut self, root: NodeId) {
        self.pending.push(root);
        while let Some(id) = self.pending.pop() {
            let node = self.module.node((self.representative)(id));
            let number = &mut self.slots.numbers[node.id.index()];
            if number.is_some() || (node.kind() == NodeKind::Expression && self.release >= 6) {
                continue;
            }
            *number = Some(self.slots.nodes.len() as u32);
            self.slots.nodes.push(node.id);
            self.pending.extend(stored_operands(node, self.release).rev().filter_map(Md::as_node));
        }
    }
}
