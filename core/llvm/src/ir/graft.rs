//! Moves function bodies from one module to another, so that several threads can each read some.
//!
//! Each thread first reads what stands outside the bodies. That gives the same ids everywhere, up to an [`Extent`].
//! Only what a thread adds after that needs new ones.

use super::{
    Allocation, Assignment, Attachment, AttrList, AttrListId, AttrSetId, AttrValue, Attribute, Body, Bundle, Call,
    ConstId, ConstKind, Constant, DebugRecord, Detail, Expr, ExprDetail, GlobalId, GlobalKind, Id, InlineAsm, Inst,
    List, Md, MetadataValue, Module, Name, NodeId, Signature, Symbol, Type, TypeId, Value,
};

/// How much a module held at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub nodes: usize,
    pub constants: usize,
    strings: usize,
    types: usize,
    attr_lists: usize,
    /// Bodies may not add any of these.
    named: [usize; 4],
}

impl Extent {
    pub fn of(module: &Module) -> Self {
        Self {
            nodes: module.metadata.nodes.len(),
            constants: module.constants.len(),
            strings: module.strings.len(),
            types: module.types.len(),
            attr_lists: module.attr_lists.len(),
            named: [module.globals.len(), module.structs.len(), module.comdats.len(), module.metadata.named.len()],
        }
    }
}

/// New ids for those from `first` on.
struct Renumbering<T> {
    first: usize,
    ids: Vec<Id<T>>,
}

impl<T> Renumbering<T> {
    fn from(first: usize) -> Self {
        Self { first, ids: Vec::new() }
    }

    #[inline]
    fn of(&self, id: Id<T>) -> Id<T> {
        id.index().checked_sub(self.first).map_or(id, |index| self.ids[index])
    }
}

pub struct Graft<'a> {
    from: Module,
    onto: &'a mut Module,
    shared: Extent,
    /// How far the names of values and blocks move among the strings.
    local_names: usize,
    types: Renumbering<Type>,
    constants: Renumbering<Constant>,
    attr_lists: Renumbering<AttrList>,
    nodes: Renumbering<super::Node>,
    attachments: Vec<Option<List<Attachment>>>,
}

impl<'a> Graft<'a> {
    /// `nodes` are the ids that the nodes past `shared` have, or will have, in `onto`. `None` if the bodies have
    /// brought in a global or a struct of their own.
    pub fn new(from: Module, onto: &'a mut Module, shared: Extent, nodes: Vec<NodeId>) -> Option<Self> {
        let end = Extent::of(&from);
        let mut graft = (end.named == shared.named).then(|| Self {
            local_names: onto.strings.append_distinct(&from.strings, shared.strings),
            types: Renumbering::from(shared.types),
            constants: Renumbering::from(shared.constants),
            attr_lists: Renumbering::from(shared.attr_lists),
            nodes: Renumbering { first: shared.nodes, ids: nodes },
            attachments: vec![None; from.attachment_lists.len()],
            from,
            onto,
            shared,
        })?;
        // Parts precede what they are part of.
        for id in (shared.types..end.types).map(TypeId::new) {
            let ty = graft.ty(graft.from.types[id]);
            graft.types.ids.push(graft.onto.types.intern(ty));
        }
        for id in (shared.constants..end.constants).map(ConstId::new) {
            let Constant { ty, kind } = graft.from.constants[id];
            let kind = graft.constant(kind)?;
            graft.constants.ids.push(graft.onto.constant(graft.types.of(ty), kind));
        }
        for id in (shared.attr_lists..end.attr_lists).map(AttrListId::new) {
            let list = graft.attr_list(graft.from.attr_lists[id]);
            graft.attr_lists.ids.push(list);
        }
        Some(graft)
    }

    /// Adds a copy of each node past the shared ones, in order.
    pub fn append_nodes(&mut self) {
        let Self { from, onto: Module { metadata, strings, .. }, shared, nodes, constants, .. } = self;
        metadata.append(&from.metadata, shared.nodes, |operand| match operand {
            Md::Node(id) => Md::Node(nodes.of(id)),
            Md::Const(id) => Md::Const(constants.of(id)),
            Md::String(text) if text.index() >= shared.strings => Md::String(strings.intern(from.bytes(text))),
            Md::String(_) | Md::Absent | Md::Null | Md::Int(_) => operand,
        });
    }

    /// Moves a function's body over, with its places and the function's attachments.
    pub fn function(&mut self, id: GlobalId) -> Option<()> {
        let GlobalKind::Function(source) = &mut self.from.globals[id].kind else { return None };
        let mut body = source.body.take()?;
        self.body(&mut body);
        self.onto.globals[id].attachments = self.attachments(self.from.globals[id].attachments);
        self.onto.map.bodies.take_from(&mut self.from.map.bodies, id);
        let GlobalKind::Function(target) = &mut self.onto.globals[id].kind else { return None };
        target.body = Some(body);
        Some(())
    }

    fn body(&mut self, body: &mut Body) {
        let Body { args, blocks, insts, operands, metadata, calls, records, broken_flow: _ } = body;
        for arg in args {
            (arg.name, arg.ty) = (self.local_name(arg.name), self.types.of(arg.ty));
        }
        blocks.items_mut().iter_mut().for_each(|block| block.name = self.local_name(block.name));
        insts.items_mut().iter_mut().for_each(|inst| self.inst(inst));
        for operand in operands {
            *operand = operand.as_const().map_or(*operand, |id| Value::constant(self.constants.of(id)));
        }
        for value in metadata.items_mut() {
            match value {
                MetadataValue::Node(id) => *id = self.nodes.of(*id),
                MetadataValue::String(text) => *text = self.symbol(*text),
                MetadataValue::Value(_) | MetadataValue::ArgList(_) => {}
            }
        }
        for Call { signature, attributes, bundles, convention: _, arg_count: _ } in calls.items_mut() {
            (*signature, *attributes) = (self.types.of(*signature), self.attr_lists.of(*attributes));
            let mut list = self.from.bundle_lists[*bundles].to_vec();
            list.iter_mut().for_each(|Bundle { tag, input_count: _ }| *tag = self.symbol(*tag));
            *bundles = self.onto.bundle_lists.intern(&list);
        }
        for DebugRecord { subject, location, value, assignment, kind: _, before: _ } in records {
            let assigned = assignment.iter_mut().flat_map(|Assignment { id, expression, address: _ }| [id, expression]);
            let nodes = [subject, location].into_iter().chain(value.as_mut().map(|(_, expression)| expression));
            nodes.chain(assigned).for_each(|node| *node = self.nodes.of(*node));
        }
    }

    #[inline]
    fn inst(&mut self, inst: &mut Inst) {
        let Inst { ty, name, detail, location, attachments, opcode: _, flags: _, operands: _ } = inst;
        (*ty, *name) = (self.types.of(*ty), self.local_name(name.get()).into());
        *location = location.map(|node| self.nodes.of(node));
        *attachments = self.attachments(*attachments);
        match detail {
            Detail::Alloca(allocation) => *allocation = Allocation { ty: self.types.of(allocation.ty), ..*allocation },
            Detail::Access(access) => access.scope = self.symbol(access.scope),
            Detail::Element(element) => *element = self.types.of(*element),
            Detail::Indices(indices) => *indices = self.numbers(*indices),
            Detail::None | Detail::Predicate(_) | Detail::Call(_) => {}
        }
    }

    #[inline]
    fn local_name(&self, name: Name) -> Name {
        match name {
            Name::Text(text) if text.index() >= self.shared.strings => {
                Name::Text(Symbol::new(text.index() + self.local_names))
            }
            _ => name,
        }
    }

    #[inline]
    fn symbol(&mut self, text: Symbol) -> Symbol {
        if text.index() < self.shared.strings { text } else { self.onto.strings.intern(self.from.bytes(text)) }
    }

    fn numbers(&mut self, list: List<u64>) -> List<u64> {
        self.onto.number_lists.intern(&self.from.number_lists[list])
    }

    #[inline]
    fn attachments(&mut self, list: List<Attachment>) -> List<Attachment> {
        self.attachments[list.index()].unwrap_or_else(|| {
            let mut items = self.from.attachment_lists[list].to_vec();
            for Attachment { kind, node } in &mut items {
                (*kind, *node) = (self.symbol(*kind), self.nodes.of(*node));
            }
            *self.attachments[list.index()].insert(self.onto.attachment_lists.intern(&items))
        })
    }

    fn type_list(&mut self, list: List<TypeId>) -> List<TypeId> {
        let types: Vec<_> = self.from.type_lists[list].iter().map(|&ty| self.types.of(ty)).collect();
        self.onto.type_lists.intern(&types)
    }

    fn ty(&mut self, ty: Type) -> Type {
        use Type::*;
        match ty {
            Pointer { space, pointee } => Pointer { space, pointee: pointee.map(|ty| self.types.of(ty)) },
            Array { len, element } => Array { len, element: self.types.of(element) },
            Vector { len, element, scalable } => Vector { len, element: self.types.of(element), scalable },
            Struct { fields, packed } => Struct { fields: self.type_list(fields), packed },
            Function(Signature { result, params, variadic }) => {
                Function(Signature { result: self.types.of(result), params: self.type_list(params), variadic })
            }
            Target { name, types, numbers } => {
                Target { name: self.symbol(name), types: self.type_list(types), numbers: self.numbers(numbers) }
            }
            Error | Void | Label | Metadata | Token | X86Amx | X86Mmx | Int(_) | Byte(_) | Float(_) | Named(_) => ty,
        }
    }

    fn constant_list(&mut self, list: List<ConstId>) -> List<ConstId> {
        let constants: Vec<_> = self.from.constant_lists[list].iter().map(|&id| self.constants.of(id)).collect();
        self.onto.constant_lists.intern(&constants)
    }

    /// `None` for a constant that readers complete later, or that has an identity of its own.
    fn constant(&mut self, kind: ConstKind) -> Option<ConstKind> {
        Some(match kind {
            ConstKind::Error | ConstKind::Global(_) | ConstKind::BlockAddress { .. } => return None,
            ConstKind::Int(_) | ConstKind::Float { .. } | ConstKind::Null | ConstKind::None => kind,
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => kind,
            ConstKind::WideInt(words) => ConstKind::WideInt(self.numbers(words)),
            ConstKind::Aggregate(elements) => ConstKind::Aggregate(self.constant_list(elements)),
            ConstKind::PtrAuth(operands) => ConstKind::PtrAuth(self.constant_list(operands)),
            ConstKind::Bytes(bytes) => ConstKind::Bytes(self.symbol(bytes)),
            ConstKind::Splat(id) => ConstKind::Splat(self.constants.of(id)),
            ConstKind::DsoLocalEquivalent(id) => ConstKind::DsoLocalEquivalent(self.constants.of(id)),
            ConstKind::NoCfi(id) => ConstKind::NoCfi(self.constants.of(id)),
            ConstKind::Expr(id) => {
                let expr = self.from.exprs[id];
                let detail = match expr.detail {
                    ExprDetail::Indices(indices) => ExprDetail::Indices(self.numbers(indices)),
                    ExprDetail::Gep { element, in_range } => {
                        ExprDetail::Gep { element: self.types.of(element), in_range }
                    }
                    ExprDetail::None | ExprDetail::Predicate(_) => expr.detail,
                };
                let operands = self.constant_list(expr.operands);
                ConstKind::Expr(self.onto.exprs.intern(Expr { operands, detail, ..expr }))
            }
            ConstKind::InlineAsm(id) => {
                let asm = self.from.inline_asms[id];
                let (text, constraints) = (self.symbol(asm.text), self.symbol(asm.constraints));
                let signature = self.types.of(asm.signature);
                ConstKind::InlineAsm(self.onto.inline_asms.intern(InlineAsm { signature, text, constraints, ..asm }))
            }
        })
    }

    fn attr_list(&mut self, AttrList { function, result, params }: AttrList) -> AttrListId {
        let mut params = self.from.attr_set_lists[params].to_vec();
        params.iter_mut().for_each(|set| *set = self.attr_set(*set));
        let (function, result) = (self.attr_set(function), self.attr_set(result));
        self.onto.make_attr_list(function, result, &params)
    }

    fn attr_set(&mut self, set: AttrSetId) -> AttrSetId {
        let mut items = self.from.attr_set(set).items().to_vec();
        for Attribute { value, kind: _ } in &mut items {
            *value = match *value {
                AttrValue::None | AttrValue::Int(_) => *value,
                AttrValue::Type(ty) => AttrValue::Type(self.types.of(ty)),
                AttrValue::Range(low, high) => AttrValue::Range(self.constants.of(low), self.constants.of(high)),
                AttrValue::Ranges(bounds) => AttrValue::Ranges(self.numbers(bounds)),
                AttrValue::String(key, text) => AttrValue::String(self.symbol(key), self.symbol(text)),
            };
        }
        self.onto.make_attr_set(&mut items)
    }
}
