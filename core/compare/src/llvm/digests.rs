//! Hashes of types, constants and metadata that depend on their contents alone, so that two modules share them.

use foldhash::HashMap;
use irlens_llvm::ir::{
    AttrListId, AttrSetId, AttrValue, ConstId, ConstKind, Constant, ExprDetail, Field, Flags, GlobalId, Md, Module,
    NodeId, NodeKind, NodeRef, StructBody, Type, TypeId,
};

use super::names::{is_literal, struct_stem};
use crate::hash::{Digest, hash};

/// How many parts of a cycle are taken into its hash.
const MAX_CYCLE: usize = 256;

/// In place of a hash, which has [`KNOWN`] set.
const UNSEEN: u64 = 0;
const OPEN: u64 = 1;
const CYCLIC: u64 = 2;
const KNOWN: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Type(TypeId),
    Constant(ConstId),
    /// A node, without the debug info in it.
    Node(NodeId),
    DebugNode(NodeId),
}

impl Part {
    fn slot(self) -> (usize, usize) {
        match self {
            Self::Type(id) => (0, id.index()),
            Self::Constant(id) => (1, id.index()),
            Self::Node(id) => (2, id.index()),
            Self::DebugNode(id) => (3, id.index()),
        }
    }
}

/// Each hash is worked out when it is first asked for.
pub struct Digests<'m> {
    contents: Contents<'m>,
    states: [Vec<u64>; 4],
    cycles: HashMap<Part, u64>,
    attribute_lists: Vec<u64>,
    attribute_sets: Vec<u64>,
}

impl<'m> Digests<'m> {
    /// `symbols` has a hash for the name of each global.
    pub fn new(module: &'m Module, symbols: Vec<u64>) -> Self {
        let nodes = module.metadata.nodes.len();
        Self {
            contents: Contents { module, symbols },
            states: [module.types.len(), module.constants.len(), nodes, nodes].map(|len| vec![UNSEEN; len]),
            cycles: HashMap::default(),
            attribute_lists: vec![UNSEEN; module.attr_lists.len()],
            attribute_sets: vec![UNSEEN; module.attr_sets.len()],
        }
    }

    pub fn was_asked_for(&self, part: Part) -> bool {
        self.state(part) != UNSEEN
    }

    #[inline]
    fn state(&self, part: Part) -> u64 {
        let (table, index) = part.slot();
        self.states[table][index]
    }

    fn set(&mut self, part: Part, state: u64) {
        let (table, index) = part.slot();
        self.states[table][index] = state;
    }

    #[inline]
    pub fn ty(&mut self, id: TypeId) -> u64 {
        self.of(Part::Type(id))
    }

    #[inline]
    pub fn constant(&mut self, id: ConstId) -> u64 {
        self.of(Part::Constant(id))
    }

    #[inline]
    pub fn of(&mut self, part: Part) -> u64 {
        match self.state(part) {
            known @ KNOWN.. => known,
            _ => self.work_out(part),
        }
    }

    /// Depth first, with a stack of its own: a part is hashed again once all that it holds is known.
    fn work_out(&mut self, root: Part) -> u64 {
        let mut stack = vec![root];
        while let Some(&part) = stack.last() {
            if self.state(part) >= CYCLIC {
                stack.pop();
                continue;
            }
            self.set(part, OPEN);
            let (height, mut is_cyclic) = (stack.len(), false);
            let digest = self.contents.hash(part, &mut |inner| {
                let state = self.state(inner);
                is_cyclic |= state == OPEN || state == CYCLIC;
                stack.extend((state == UNSEEN).then_some(inner));
                state
            });
            if stack.len() == height {
                self.set(part, if is_cyclic { CYCLIC } else { digest | KNOWN });
            }
        }
        if self.state(root) == CYCLIC { self.cycle(root) } else { self.state(root) }
    }

    /// The hash of a part that leads to a cycle. Such parts stand for the order in which they are met from this one.
    fn cycle(&mut self, root: Part) -> u64 {
        if let Some(&digest) = self.cycles.get(&root) {
            return digest;
        }
        let (mut met, mut digest) = (vec![root], Digest::of("cycle"));
        for next in 0..MAX_CYCLE {
            let Some(&part) = met.get(next) else { break };
            digest.add(self.contents.hash(part, &mut |inner| match self.state(inner) {
                CYCLIC => met.iter().position(|&known| known == inner).unwrap_or_else(|| {
                    met.extend((met.len() < MAX_CYCLE).then_some(inner));
                    met.len() - 1
                }) as u64,
                known => known,
            }));
        }
        *self.cycles.entry(root).or_insert(digest.finish())
    }

    pub fn attributes(&mut self, id: AttrListId) -> u64 {
        if self.attribute_lists[id.index()] == UNSEEN {
            let module = self.contents.module;
            let list = module.attr_lists[id];
            let mut digest = Digest::of([list.function, list.result].map(|set| self.attribute_set(set)));
            module.attr_set_lists[list.params].iter().for_each(|&set| digest.add(self.attribute_set(set)));
            self.attribute_lists[id.index()] = digest.finish();
        }
        self.attribute_lists[id.index()]
    }

    fn attribute_set(&mut self, id: AttrSetId) -> u64 {
        if self.attribute_sets[id.index()] == UNSEEN {
            let (module, mut digest) = (self.contents.module, Digest::of("attributes"));
            for attribute in module.attr_set(id).items() {
                digest.add(attribute.kind);
                match attribute.value {
                    AttrValue::None => {}
                    AttrValue::Int(value) => digest.add(value),
                    AttrValue::Type(ty) => digest.add(self.ty(ty)),
                    AttrValue::Range(low, high) => digest.add((self.constant(low), self.constant(high))),
                    AttrValue::Ranges(bounds) => digest.add(&module.number_lists[bounds]),
                    AttrValue::String(key, value) => digest.add((module.bytes(key), module.bytes(value))),
                }
            }
            self.attribute_sets[id.index()] = digest.finish();
        }
        self.attribute_sets[id.index()]
    }
}

/// `inbounds` includes `nusw`, whether that is written or not.
pub fn with_implied(flags: Flags) -> Flags {
    if flags.contains(Flags::INBOUNDS) { flags | Flags::NUSW } else { flags }
}

pub fn is_debug_info(node: NodeRef<'_>) -> bool {
    !matches!(node.kind(), NodeKind::Tuple | NodeKind::Unknown)
}

/// Whether other nodes know it by name. Nearly all debug info leads to these, so a change would else be everywhere.
pub fn is_landmark(node: NodeRef<'_>) -> bool {
    matches!(node.kind(), NodeKind::CompileUnit | NodeKind::CompositeType | NodeKind::Subprogram)
}

/// What other nodes know it by.
fn landmark(node: NodeRef<'_>) -> u64 {
    node.string(Field::Name).filter(|name| !name.is_empty()).map_or_else(|| hash(node.int(Field::Size)), hash)
}

/// Gives the hash of a part that another holds.
type Inner<'a> = &'a mut dyn FnMut(Part) -> u64;

/// What goes into the hash of one part.
struct Contents<'m> {
    module: &'m Module,
    symbols: Vec<u64>,
}

impl Contents<'_> {
    fn hash(&self, part: Part, inner: Inner<'_>) -> u64 {
        match part {
            Part::Type(id) => self.ty(id, inner),
            Part::Constant(id) => self.constant(self.module.folded(id), inner),
            Part::Node(id) => self.node(self.module.node(id), Part::Node, inner),
            Part::DebugNode(id) => self.node(self.module.node(id), Part::DebugNode, inner),
        }
    }

    /// A struct goes by its fields, unless it has none to show or is only pointed to.
    fn ty(&self, id: TypeId, inner: Inner<'_>) -> u64 {
        let module = self.module;
        let ty = module.ty(id);
        let mut of = |ty| inner(Part::Type(ty));
        let mut list = |first: Option<TypeId>, rest| {
            first.iter().chain(&module.type_lists[rest]).fold(0, |digest, &ty| hash((digest, of(ty))))
        };
        let contents = match ty {
            Type::Pointer { space, pointee: Some(pointee) } => match module.ty(pointee) {
                Type::Named(named) => hash((space, struct_stem(module, module.structs[named].name))),
                _ => hash((space, of(pointee))),
            },
            Type::Array { len, element } => hash((len, of(element))),
            Type::Vector { len, element, scalable } => hash((len, scalable, of(element))),
            Type::Struct { fields, packed } => hash((packed, list(None, fields))),
            Type::Named(named) => match module.structs[named].body {
                StructBody::Fields { fields, packed } => hash((packed, list(None, fields))),
                _ => hash(struct_stem(module, module.structs[named].name)),
            },
            Type::Function(signature) => hash((signature.variadic, list(Some(signature.result), signature.params))),
            Type::Target { name, types, numbers } => {
                hash((module.bytes(name), list(None, types), &module.number_lists[numbers]))
            }
            _ => hash(ty),
        };
        hash((std::mem::discriminant(&ty), contents))
    }

    /// All ways to write one value, such as `[i8 0]`, `c"\00"` and `zeroinitializer`, give one hash.
    fn constant(&self, id: ConstId, inner: Inner<'_>) -> u64 {
        let module = self.module;
        let Constant { ty, kind } = module.constants[id];
        let type_digest = inner(Part::Type(ty));
        let filled = |filling: ConstKind| hash((type_digest, filling));
        let bytes = |bytes: &[u8]| match bytes.iter().all(|&byte| byte == 0) {
            true => filled(ConstKind::Zero),
            false => hash((type_digest, bytes)),
        };
        let operands = module.constant_operands(id);
        let parts: Vec<_> = operands.iter().map(|&operand| inner(Part::Constant(operand))).collect();
        let own = match kind {
            ConstKind::Null | ConstKind::None | ConstKind::Int(0) | ConstKind::Float { low: 0, high: 0 } => {
                return filled(ConstKind::Zero);
            }
            ConstKind::WideInt(_) if module.signed(id) == Some(0) => return filled(ConstKind::Zero),
            ConstKind::WideInt(words) => hash(&module.number_lists[words]),
            ConstKind::Bytes(text) => return bytes(module.bytes(text)),
            ConstKind::Aggregate(_) | ConstKind::Splat(_) => {
                let types: Vec<_> = operands.iter().map(|&it| inner(Part::Type(module.constants[it].ty))).collect();
                let is_all = |filling| parts.iter().zip(&types).all(|(&part, ty)| part == hash((ty, filling)) | KNOWN);
                let mut fillings = [ConstKind::Zero, ConstKind::Undef, ConstKind::Poison].into_iter();
                return match (fillings.find(|&filling| is_all(filling)), self.as_bytes(ty, operands)) {
                    (Some(filling), _) => filled(filling),
                    (_, Some(text)) => bytes(&text),
                    _ if parts.iter().all(|&part| part == parts[0]) => hash((type_digest, "repeated", parts[0])),
                    _ => hash((type_digest, parts)),
                };
            }
            ConstKind::Global(global) => self.global(global, inner),
            ConstKind::Expr(expr) => {
                let expr = module.exprs[expr];
                let detail = match expr.detail {
                    ExprDetail::Indices(indices) => hash(&module.number_lists[indices]),
                    ExprDetail::Gep { element, in_range } => hash((inner(Part::Type(element)), in_range)),
                    plain => hash(plain),
                };
                hash((expr.opcode, with_implied(expr.flags), detail))
            }
            ConstKind::BlockAddress { function, block } => {
                let blocks = module.globals[function].body().map_or(&[][..], |body| body.blocks.items());
                let position = blocks.iter().position(|it| module.spelling_of(it.name) == module.spelling_of(block));
                hash((self.symbols[function.index()], position))
            }
            ConstKind::InlineAsm(asm) => {
                let asm = &module.inline_asms[asm];
                let options = [asm.side_effects, asm.align_stack, asm.intel_dialect, asm.can_unwind];
                hash((module.bytes(asm.text), module.bytes(asm.constraints), options))
            }
            ConstKind::DsoLocalEquivalent(_) | ConstKind::NoCfi(_) | ConstKind::PtrAuth(_) => 0,
            _ => return filled(kind),
        };
        hash((type_digest, std::mem::discriminant(&kind), own, parts))
    }

    fn as_bytes(&self, ty: TypeId, parts: &[ConstId]) -> Option<Vec<u8>> {
        let is_text = matches!(self.module.ty(ty), Type::Array { element, .. } if element == TypeId::I8);
        is_text.then(|| parts.iter().map(|&part| Some(self.module.unsigned(part)? as u8)).collect())?
    }

    fn global(&self, id: GlobalId, inner: Inner<'_>) -> u64 {
        let global = &self.module.globals[id];
        match global.variable().and_then(|variable| variable.initializer) {
            Some(contents) if is_literal(global) => inner(Part::Constant(contents)),
            _ => self.symbols[id.index()],
        }
    }

    /// `part` says whether debug info counts.
    fn node(&self, node: NodeRef<'_>, part: fn(NodeId) -> Part, inner: Inner<'_>) -> u64 {
        let module = self.module;
        let mut digest = Digest::of((node.kind(), node.has_identity()));
        let mut operand = |md| match md {
            Md::Absent | Md::Null => Some(0),
            Md::Node(id) if id == node.id => Some(1),
            Md::Node(id) if part(id) == Part::Node(id) && is_debug_info(module.node(id)) => None,
            Md::Node(id) if is_landmark(module.node(id)) => Some(landmark(module.node(id))),
            Md::Node(id) => Some(inner(part(id))),
            Md::String(text) => Some(hash(module.bytes(text))),
            Md::Const(id) => Some(inner(Part::Constant(id))),
            Md::Int(value) => Some(hash(value)),
        };
        // Text leaves out the fields that have their default, and bitcode has them all.
        for (spec, value) in node.kind().fields().iter().zip(node.operands()) {
            let number = |id| match node.int(Field::IsUnsigned) {
                0 => module.signed(id).map(i64::cast_unsigned),
                _ => module.unsigned(id),
            };
            let value = value.as_const().and_then(number).map_or(value, Md::Int);
            if !value.is_none() && value != Md::Int(spec.default) && value.as_string().is_none_or(|it| !it.is_empty()) {
                digest.add((spec.field, operand(value)));
            }
        }
        node.elements().filter_map(operand).for_each(|element| digest.add(element));
        digest.finish()
    }
}
