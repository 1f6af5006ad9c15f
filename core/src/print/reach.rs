//! Finds what a module, or a part of it, refers to.
//!
//! LLVM lists the named structs that a module uses in the order in which one particular walk meets them. This is
//! that walk. For a subset it goes further, to all that the text would mention.

use super::Subset;
use super::module::Contents;
use crate::ir::{
    Attachment, AttrListId, AttrValue, Body, ConstId, ConstKind, Detail, Entity, ExprDetail, GlobalId, GlobalKind, Id,
    Inst, List, Md, MetadataValue, Module, NamedMetadata, NodeId, StructBody, StructId, Type, TypeId, Value, slots,
};

/// How much of a global a subset holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    Absent,
    Declared,
    Defined,
}

#[derive(Clone, Copy)]
enum Pending {
    Constant(ConstId),
    Node(NodeId),
}

pub(super) struct Reach<'m> {
    module: &'m Module,
    release: u8,
    subset: Option<&'m Subset>,
    structs: Vec<StructId>,
    seen_types: Vec<bool>,
    seen_constants: Vec<bool>,
    seen_nodes: Vec<bool>,
    seen_attributes: Vec<bool>,
    presence: Vec<Presence>,
    pending_types: Vec<TypeId>,
    pending: Vec<Pending>,
    /// Those whose presence has grown since they were last visited.
    pending_globals: Vec<GlobalId>,
    /// What a global needs to be if it is mentioned just now: an alias must lead to a definition.
    wanted: Presence,
}

/// Marks an entry, and says whether this is the first time.
fn is_new(seen: &mut [bool], index: usize) -> bool {
    !std::mem::replace(&mut seen[index], true)
}

impl<'m> Reach<'m> {
    fn new(module: &'m Module, release: u8, subset: Option<&'m Subset>) -> Self {
        Self {
            module,
            release,
            subset,
            structs: Vec::new(),
            seen_types: vec![false; module.types.len()],
            seen_constants: vec![false; module.constants.len()],
            seen_nodes: vec![false; module.metadata.nodes.len()],
            seen_attributes: vec![false; module.attr_lists.len()],
            presence: vec![Presence::Absent; module.globals.len()],
            pending_types: Vec::new(),
            pending: Vec::new(),
            pending_globals: Vec::new(),
            wanted: Presence::Declared,
        }
    }

    pub fn structs_of_module(
        module: &Module,
        release: u8,
        globals: &[GlobalId],
        named: &[Id<NamedMetadata>],
    ) -> Vec<StructId> {
        if module.structs.is_empty() {
            return Vec::new();
        }
        let mut reach = Reach::new(module, release, None);
        globals.iter().for_each(|&id| reach.global(id, Presence::Defined));
        named.iter().for_each(|&id| reach.named(id));
        reach.structs
    }

    pub fn contents_of_subset(module: &'m Module, release: u8, subset: &'m Subset) -> Contents {
        let mut reach = Self::new(module, release, Some(subset));
        subset.entities.iter().for_each(|&entity| reach.entity(entity));
        while let Some(id) = reach.pending_globals.pop() {
            reach.global(id, reach.presence[id.index()]);
        }
        let mut globals = slots::listed_globals(module);
        globals.retain(|id| reach.presence[id.index()] != Presence::Absent);
        let declared = globals.iter().copied().filter(|id| reach.presence[id.index()] == Presence::Declared).collect();
        let mut named = slots::listed_names(module);
        let chosen: foldhash::HashSet<_> = subset.entities.iter().collect();
        named.retain(|&id| chosen.contains(&Entity::NamedMetadata(id)));
        let nodes = module.metadata.nodes.ids().filter(|id| reach.seen_nodes[id.index()]);
        let mut nodes: Vec<_> = nodes.filter_map(|id| Some((module.node(id).number()?, id))).collect();
        nodes.sort_unstable();
        let nodes = nodes.into_iter().map(|(_, id)| id).collect();
        Contents { structs: reach.structs, globals, declared, named, nodes }
    }

    fn entity(&mut self, entity: Entity) {
        match entity {
            Entity::Triple | Entity::DataLayout | Entity::Comdat(_) => {}
            Entity::Struct(id) => self.ty(self.module.structs[id].ty),
            Entity::NamedMetadata(id) => self.named(id),
            Entity::Node(id) => self.walk(Pending::Node(id)),
            Entity::Constant(id) => self.constant(id),
            Entity::Global(id)
            | Entity::Arg(id, _)
            | Entity::Block(id, _)
            | Entity::Inst(id, _)
            | Entity::Record(id, _) => {
                self.require(id, Presence::Defined);
            }
        }
    }

    fn require(&mut self, id: GlobalId, presence: Presence) {
        let is_indirect = matches!(self.module.globals[id].kind, GlobalKind::Alias(_) | GlobalKind::IFunc(_));
        let presence = if is_indirect { Presence::Defined } else { presence };
        if self.subset.is_some() && self.presence[id.index()] < presence {
            self.presence[id.index()] = presence;
            self.pending_globals.push(id);
        }
    }

    fn named(&mut self, id: Id<NamedMetadata>) {
        self.module.metadata.named[id].nodes.iter().for_each(|&node| self.walk(Pending::Node(node)));
    }

    fn global(&mut self, id: GlobalId, presence: Presence) {
        let global = &self.module.globals[id];
        let is_whole = presence == Presence::Defined || global.is_declaration();
        self.ty(global.value_type);
        match &global.kind {
            GlobalKind::Variable(variable) => {
                variable.initializer.into_iter().filter(|_| is_whole).for_each(|value| self.constant(value));
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => {
                self.wanted = Presence::Defined;
                self.constant(*target);
                self.wanted = Presence::Declared;
            }
            GlobalKind::Function(function) => {
                self.attributes(function.attributes);
                if is_whole {
                    let data = [function.personality, function.prefix, function.prologue];
                    data.into_iter().flatten().for_each(|value| self.constant(value));
                    function.body.iter().for_each(|body| self.body(body));
                }
            }
            GlobalKind::Unknown => {}
        }
        if is_whole && self.subset.is_some() {
            self.attachments(global.attachments);
        }
    }

    fn body(&mut self, body: &Body) {
        let shows_records = self.subset.is_none_or(|subset| subset.attachments);
        let mut records = body.records.iter().filter(|_| shows_records).peekable();
        for (id, inst) in body.insts.iter() {
            self.inst(body, inst);
            while let Some(record) = records.next_if(|record| record.before <= id) {
                for argument in slots::record_arguments(body, record) {
                    if self.subset.is_some() || !matches!(argument, MetadataValue::Node(_)) {
                        self.metadata_value(body, argument);
                    }
                }
            }
        }
    }

    fn inst(&mut self, body: &Body, inst: &Inst) {
        self.ty(inst.ty);
        let operands = body.operands_of(inst);
        // LLVM keeps the callee last.
        let (callee, others) = operands.split_at(usize::from(inst.call().is_some()).min(operands.len()));
        others.iter().chain(callee).for_each(|&value| self.value(body, value));
        match inst.detail {
            Detail::Element(ty) | Detail::Alloca { ty, .. } => self.ty(ty),
            Detail::Call(call) => {
                self.attributes(call.attributes);
                if self.subset.is_some() {
                    self.ty(call.signature);
                }
            }
            _ => {}
        }
        if let Some(location) = inst.location.filter(|_| self.subset.is_some_and(|subset| subset.attachments)) {
            self.walk(Pending::Node(location));
        }
        self.attachments(inst.attachments);
    }

    fn attachments(&mut self, list: List<Attachment>) {
        if !list.is_empty() && self.subset.is_none_or(|subset| subset.attachments) {
            self.module.attachment_lists[list].iter().for_each(|attachment| self.walk(Pending::Node(attachment.node)));
        }
    }

    #[inline]
    fn value(&mut self, body: &Body, value: Value) {
        match value {
            Value::Const(id) => self.constant(id),
            Value::Metadata(id) => self.metadata_value(body, body.metadata[id]),
            Value::Arg(_) | Value::Inst(_) | Value::Block(_) => {}
        }
    }

    fn metadata_value(&mut self, body: &Body, value: MetadataValue) {
        let inner = match value {
            MetadataValue::Node(id) => return self.walk(Pending::Node(id)),
            MetadataValue::String(_) => return,
            MetadataValue::Value(at) => at as usize..at as usize + 1,
            MetadataValue::ArgList(values) => values.range(),
        };
        body.operands[inner].iter().filter_map(|value| value.as_const()).for_each(|id| self.constant(id));
    }

    fn attributes(&mut self, list: AttrListId) {
        if !is_new(&mut self.seen_attributes, list.index()) {
            return;
        }
        let module = self.module;
        let list = module.attr_lists[list];
        for &set in [list.function, list.result].iter().chain(&module.attr_set_lists[list.params]) {
            for attribute in module.attr_set(set).items() {
                if let AttrValue::Type(ty) = attribute.value {
                    self.ty(ty);
                }
            }
        }
    }

    #[inline]
    fn constant(&mut self, id: ConstId) {
        self.walk(Pending::Constant(id));
    }

    /// Depth first, each thing before its operands.
    fn walk(&mut self, root: Pending) {
        let module = self.module;
        let mut next = Some(root);
        while let Some(item) = next {
            match item {
                Pending::Constant(id) => self.visit_constant(id),
                Pending::Node(id) if is_new(&mut self.seen_nodes, id.index()) => {
                    let operands = slots::stored_operands(module.node(id), self.release).rev();
                    self.pending.extend(operands.filter_map(|operand| match operand {
                        Md::Node(id) => Some(Pending::Node(id)),
                        Md::Const(id) => Some(Pending::Constant(id)),
                        _ => None,
                    }));
                }
                Pending::Node(_) => {}
            }
            next = self.pending.pop();
        }
    }

    fn visit_constant(&mut self, id: ConstId) {
        let module = self.module;
        let constant = module.constants[id];
        match constant.kind {
            ConstKind::Global(global) => return self.require(global, self.wanted),
            ConstKind::BlockAddress { function, .. } => self.require(function, Presence::Defined),
            ConstKind::InlineAsm(_) => return,
            _ => {}
        }
        if !is_new(&mut self.seen_constants, id.index()) {
            return;
        }
        self.ty(constant.ty);
        if let ConstKind::Expr(expr) = constant.kind
            && let ExprDetail::Gep { element, .. } = module.exprs[expr].detail
        {
            self.ty(element);
        }
        self.pending.extend(module.constant_operands(id).iter().rev().map(|&id| Pending::Constant(id)));
    }

    #[inline]
    fn ty(&mut self, id: TypeId) {
        if is_new(&mut self.seen_types, id.index()) {
            self.walk_type(id);
        }
    }

    /// A type counts as seen when it is queued, not when it is visited, and that shows in the order.
    fn walk_type(&mut self, root: TypeId) {
        let module = self.module;
        self.pending_types.push(root);
        while let Some(id) = self.pending_types.pop() {
            let (first, rest) = match module.ty(id) {
                Type::Pointer { pointee, .. } => (pointee, List::EMPTY),
                Type::Array { element, .. } | Type::Vector { element, .. } => (Some(element), List::EMPTY),
                Type::Struct { fields: types, .. } | Type::Target { types, .. } => (None, types),
                Type::Function(signature) => (Some(signature.result), signature.params),
                Type::Named(named) => {
                    self.structs.push(named);
                    let StructBody::Fields { fields, .. } = module.structs[named].body else { continue };
                    (None, fields)
                }
                _ => continue,
            };
            let parts = first.iter().chain(&module.type_lists[rest]).rev();
            self.pending_types.extend(parts.filter(|part| is_new(&mut self.seen_types, part.index())));
        }
    }
}
