//! The body of a function. Its ids are its own.

use std::ops::Range;

use super::{
    Align, Arena, Attachment, AttrListId, Convention, Flags, Id, List, Module, Name, NodeId, Opcode, Ordering,
    PackedName, Predicate, RmwOp, Symbol, TypeId, Value, ValueKind, vocabulary,
};

pub type InstId = Id<Inst>;
pub type BlockId = Id<Block>;

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub args: Vec<Argument>,
    /// In file order, the entry first.
    pub blocks: Arena<Block>,
    /// In file order.
    pub insts: Arena<Inst>,
    /// The operands of all instructions, and the values inside `metadata` and `records`.
    pub operands: Vec<Value>,
    pub metadata: Arena<MetadataValue>,
    pub calls: Arena<Call>,
    /// In file order.
    pub records: Vec<DebugRecord>,
    /// Set when an error may have cost a block, a terminator or an edge. Control-flow rules then stay silent.
    pub broken_flow: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub name: Name,
    pub ty: TypeId,
}

/// Unless the flow is broken, a block has instructions, and only its last is a terminator.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub name: Name,
    pub first: InstId,
    pub end: InstId,
}

impl Block {
    pub fn insts(&self) -> impl DoubleEndedIterator<Item = InstId> + ExactSizeIterator + Clone + use<> {
        (self.first.index()..self.end.index()).map(InstId::new)
    }

    pub fn last(&self) -> Option<InstId> {
        self.insts().next_back()
    }
}

/// A run of [`Body::operands`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operands {
    pub start: u32,
    pub len: u32,
}

impl Operands {
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// Metadata in the place of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetadataValue {
    Node(NodeId),
    String(Symbol),
    /// A local value or a constant, by its position in [`Body::operands`].
    Value(u32),
    /// `!DIArgList(...)`.
    ArgList(Operands),
}

/// Operands stand in the order of the text, and readers give each opcode as many as it takes:
///
/// | Opcode | Operands |
/// | --- | --- |
/// | `br` | block; or condition, block, block |
/// | `switch` | value, default block, then value and block for each case |
/// | `phi` | value and block for each edge |
/// | `call`, `invoke`, `callbr` | callee, arguments, inputs of bundles, blocks |
/// | `alloca` | the count, if it is given |
/// | `store` | value, address |
/// | `shufflevector` | two vectors, the mask |
/// | `landingpad` | the clauses: a filter is an array, a catch is not |
/// | `catchswitch` | parent, handlers, then the block that it unwinds to, if any |
/// | `catchpad`, `cleanuppad` | parent, arguments |
/// | `catchret`, `cleanupret` | pad, block (for `cleanupret`, if any) |
///
/// Where a block belongs there is a block or [`Value::ERROR`]. Readers check nothing else about operands.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub opcode: Opcode,
    pub flags: Flags,
    /// The result's type. It is the error type if the operands give none; the verifier says why.
    pub ty: TypeId,
    pub name: PackedName,
    pub operands: Operands,
    pub detail: Detail,
    /// The `!dbg` attachment.
    pub location: Option<NodeId>,
    /// All other attachments.
    pub attachments: List<Attachment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    None,
    Predicate(Predicate),
    Alloca(Allocation),
    /// Of `load`, `store`, `fence`, `cmpxchg` and `atomicrmw`.
    Access(Access),
    /// The type that a `getelementptr` steps through.
    Element(TypeId),
    /// Of `extractvalue` and `insertvalue`.
    Indices(List<u64>),
    Call(Id<Call>),
}

/// What an `alloca` holds. Its address space is that of its result. Packed, it leaves room for the tag of [`Detail`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub struct Allocation {
    pub ty: TypeId,
    pub align: Option<Align>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    pub align: Option<Align>,
    /// `None` unless the access is atomic.
    pub ordering: Option<Ordering>,
    pub failure_ordering: Option<Ordering>,
    pub operation: Option<RmwOp>,
    /// Empty for the whole system.
    pub scope: Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The function type of the call, which need not be that of the callee.
    pub signature: TypeId,
    pub attributes: AttrListId,
    pub convention: Convention,
    pub arg_count: u32,
    pub bundles: List<Bundle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bundle {
    pub tag: Symbol,
    pub input_count: u32,
}

vocabulary! {
    RecordKind {
        Value = "dbg_value", Declare = "dbg_declare", DeclareValue = "dbg_declare_value", Assign = "dbg_assign",
        Label = "dbg_label",
    }
}

/// A `#dbg_value` or one of its kin. Readers do not check the kinds of its nodes.
#[derive(Clone, Copy, Debug)]
pub struct DebugRecord {
    pub kind: RecordKind,
    /// The instruction that it stands in front of. Past the last one only if the flow is broken.
    pub before: InstId,
    /// The variable, or the label.
    pub subject: NodeId,
    pub location: NodeId,
    /// The value and its expression. A label has none.
    pub value: Option<(Id<MetadataValue>, NodeId)>,
    pub assignment: Option<Assignment>,
}

#[derive(Clone, Copy, Debug)]
pub struct Assignment {
    pub id: NodeId,
    pub address: Id<MetadataValue>,
    pub expression: NodeId,
}

impl Inst {
    /// For a reader to fill in.
    pub const BLANK: Self = Self {
        opcode: Opcode::Error,
        flags: Flags::empty(),
        ty: TypeId::VOID,
        name: PackedName::None,
        operands: Operands { start: 0, len: 0 },
        detail: Detail::None,
        location: None,
        attachments: List::EMPTY,
    };

    pub fn is_call(&self) -> bool {
        matches!(self.detail, Detail::Call(_))
    }
}

// Instructions are most of a module's memory, and touching memory is much of a reader's time.
const _: () = assert!(size_of::<Inst>() <= 40);

impl Body {
    /// Empties it, but keeps its room for the next function.
    pub fn clear(&mut self) {
        self.args.clear();
        self.blocks.items_mut().clear();
        self.insts.items_mut().clear();
        self.operands.clear();
        self.metadata.items_mut().clear();
        self.calls.items_mut().clear();
        self.records.clear();
        self.broken_flow = false;
    }

    #[inline]
    pub fn call_of(&self, inst: &Inst) -> Option<&Call> {
        if let Detail::Call(id) = inst.detail { Some(&self.calls[id]) } else { None }
    }

    #[inline]
    pub fn operands_of(&self, inst: &Inst) -> &[Value] {
        &self.operands[inst.operands.range()]
    }

    /// The arguments of a call; nothing for another instruction.
    pub fn arguments_of(&self, inst: &Inst) -> &[Value] {
        self.call_of(inst).map_or(&[], |call| &self.operands_of(inst)[1..=call.arg_count as usize])
    }

    /// Each operand bundle of a call, with the positions of its inputs among the call's operands.
    pub fn bundles_of<'m>(module: &'m Module, call: &Call) -> impl Iterator<Item = (Symbol, Range<usize>)> + use<'m> {
        module.bundle_lists[call.bundles].iter().scan(1 + call.arg_count as usize, |next, bundle| {
            let start = std::mem::replace(next, *next + bundle.input_count as usize);
            Some((bundle.tag, start..*next))
        })
    }

    /// The blocks that a terminator leads to, once for each edge.
    pub fn successors(&self, inst: &Inst) -> impl Iterator<Item = BlockId> + Clone + use<'_> {
        let operands = self.operands_of(inst);
        let first = match self.call_of(inst) {
            _ if !inst.opcode.is_terminator() => operands.len(),
            Some(call) => 1 + call.arg_count as usize,
            None => usize::from(inst.opcode != Opcode::Br || operands.len() > 1),
        };
        operands.get(first..).unwrap_or_default().iter().filter_map(|operand| operand.as_block())
    }

    /// A binary search: hot loops should know their block already.
    pub fn block_of(&self, inst: InstId) -> BlockId {
        let blocks = self.blocks.items();
        BlockId::new(blocks.partition_point(|block| block.end <= inst).min(blocks.len().saturating_sub(1)))
    }

    #[inline]
    pub fn type_of(&self, module: &Module, value: Value) -> TypeId {
        // The two common kinds come first: processors predict these branches better than a jump through a table.
        if let Some(id) = value.as_inst() {
            return self.insts[id].ty;
        }
        if let Some(id) = value.as_const() {
            return module.constants[id].ty;
        }
        match value.kind() {
            ValueKind::Arg(index) => self.args[index as usize].ty,
            ValueKind::Block(_) => TypeId::LABEL,
            _ => TypeId::METADATA,
        }
    }

    pub fn name_of(&self, value: Value) -> Name {
        match value.kind() {
            ValueKind::Arg(index) => self.args[index as usize].name,
            ValueKind::Inst(id) => self.insts[id].name.get(),
            ValueKind::Block(id) => self.blocks[id].name,
            ValueKind::Const(_) | ValueKind::Metadata(_) => Name::None,
        }
    }
}
