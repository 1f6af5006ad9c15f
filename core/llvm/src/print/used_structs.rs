//! The named structs that a module uses.
//!
//! LLVM lists them in the order in which one particular walk over the module meets them. This is that walk, with its
//! blind spots: it does not look at what is attached to globals, for one.

use crate::ir::{
    Allocation, AttrListId, AttrValue, Body, ConstId, ConstKind, Detail, ExprDetail, Global, GlobalId, GlobalKind,
    Inst, List, Md, MetadataValue, Module, NodeId, StructBody, StructId, Type, TypeId, Value, ValueKind, slots,
};

/// `globals` are in the order in which they are listed.
pub(super) fn used_structs(module: &Module, release: u8, globals: &[GlobalId]) -> Vec<StructId> {
    if module.structs.is_empty() {
        return Vec::new();
    }
    let mut walk = Walk {
        module,
        release,
        structs: Vec::new(),
        seen_types: vec![false; module.types.len()],
        seen_constants: vec![false; module.constants.len()],
        seen_nodes: vec![false; module.metadata.nodes.len()],
        seen_attributes: vec![false; module.attr_lists.len()],
        pending_types: Vec::new(),
        pending: Vec::new(),
    };
    globals.iter().for_each(|&id| walk.global(&module.globals[id]));
    for id in slots::listed_names(module) {
        module.metadata.named[id].nodes.iter().for_each(|&node| walk.walk(Pending::Node(node)));
    }
    walk.structs
}

#[derive(Clone, Copy)]
enum Pending {
    Constant(ConstId),
    Node(NodeId),
}

struct Walk<'m> {
    module: &'m Module,
    release: u8,
    structs: Vec<StructId>,
    seen_types: Vec<bool>,
    seen_constants: Vec<bool>,
    seen_nodes: Vec<bool>,
    seen_attributes: Vec<bool>,
    pending_types: Vec<TypeId>,
    pending: Vec<Pending>,
}

/// Marks an entry, and says whether this is the first time.
fn is_new(seen: &mut [bool], index: usize) -> bool {
    !std::mem::replace(&mut seen[index], true)
}

impl Walk<'_> {
    fn global(&mut self, global: &Global) {
        self.ty(global.value_type);
        match &global.kind {
            GlobalKind::Variable(variable) => variable.initializer.into_iter().for_each(|value| self.constant(value)),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => self.constant(*target),
            GlobalKind::Function(function) => {
                self.attributes(function.attributes);
                let data = [function.personality, function.prefix, function.prologue];
                data.into_iter().flatten().for_each(|value| self.constant(value));
                function.body.iter().for_each(|body| self.body(body));
            }
            GlobalKind::Unknown => {}
        }
    }

    fn body(&mut self, body: &Body) {
        let mut records = body.records.iter().peekable();
        for (id, inst) in body.insts.iter() {
            self.inst(body, inst);
            while let Some(record) = records.next_if(|record| record.before <= id) {
                let values = slots::record_arguments(body, record).filter(|it| !matches!(it, MetadataValue::Node(_)));
                values.for_each(|value| self.metadata_value(body, value));
            }
        }
    }

    fn inst(&mut self, body: &Body, inst: &Inst) {
        self.ty(inst.ty);
        let operands = body.operands_of(inst);
        // LLVM keeps the callee last.
        let (callee, others) = operands.split_at(usize::from(inst.is_call()).min(operands.len()));
        others.iter().chain(callee).for_each(|&value| self.value(body, value));
        match inst.detail {
            Detail::Element(ty) | Detail::Alloca(Allocation { ty, .. }) => self.ty(ty),
            Detail::Call(call) => self.attributes(body.calls[call].attributes),
            _ => {}
        }
        for attachment in &self.module.attachment_lists[inst.attachments] {
            self.walk(Pending::Node(attachment.node));
        }
    }

    #[inline]
    fn value(&mut self, body: &Body, value: Value) {
        match value.kind() {
            ValueKind::Const(id) => self.constant(id),
            ValueKind::Metadata(id) => self.metadata_value(body, body.metadata[id]),
            ValueKind::Arg(_) | ValueKind::Inst(_) | ValueKind::Block(_) => {}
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
        if matches!(constant.kind, ConstKind::Global(_) | ConstKind::InlineAsm(_))
            || !is_new(&mut self.seen_constants, id.index())
        {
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
