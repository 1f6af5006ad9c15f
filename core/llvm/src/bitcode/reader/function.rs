//! A function's block: how it numbers values and blocks, and the records that are not instructions.

use super::metadata::Slot;
use super::words::{Result, Words, lookup, malformed, undefined};
use super::{Reader, Typed, next_number};
use crate::Span;
use crate::bitcode::codes::function::*;
use crate::bitcode::codes::value_names;
use crate::bitcode::trace::{Locals, Trace};
use crate::ir::{
    Argument, Assignment, Block, BlockId, Body, BodyMap, Bundle, ConstId, DebugRecord, Detail, Flags, GlobalId,
    GlobalKind, Id, Inst, InstId, List, Md, MetadataValue, Name, NodeId, Opcode, Operands, RecordKind, TypeId, Value,
    ValueKind,
};

/// Marks an argument that really holds the number of a value which is defined further on.
const FORWARD: u32 = Value::LIMIT / 2;

/// The function that is being read. Its buffers serve one function after another.
#[derive(Default)]
pub(super) struct FunctionState {
    pub(super) global: Option<GlobalId>,
    pub(super) body: Body,
    map: BodyMap,
    first_value: usize,
    first_metadata: usize,
    declared_blocks: u64,
    /// The type that each use of a later value expects, with the record's code and place.
    forward: Vec<(u32, TypeId, u32, Span)>,
    /// Constants inside metadata arguments. They join the operands last, so as not to split an instruction's.
    wrapped: Vec<(Id<MetadataValue>, Value)>,
    /// The bundles of the next call, whose records precede it.
    pub(super) bundles: Vec<Bundle>,
    pub(super) bundle_inputs: Vec<Value>,
    location: Option<NodeId>,
}

/// An instruction, but for the operands that it has pushed.
pub(super) struct Head {
    pub(super) opcode: Opcode,
    pub(super) flags: Flags,
    pub(super) ty: TypeId,
    pub(super) detail: Detail,
}

impl Head {
    #[inline]
    pub(super) fn new(opcode: Opcode, ty: TypeId) -> Self {
        Self { opcode, flags: Flags::empty(), ty, detail: Detail::None }
    }
}

impl Reader<'_> {
    pub(super) fn in_function(&self) -> bool {
        self.function.global.is_some()
    }

    pub(super) fn begin_function(&mut self, global: GlobalId) -> Result {
        self.function.global = Some(global);
        self.function.map.whole = self.span;
        (self.function.first_value, self.function.first_metadata) = (self.values.len(), self.metadata.slots.len());
        (self.function.declared_blocks, self.function.location) = (0, None);
        self.locations.begin_function(self.module.metadata.nodes.next_id());
        self.function.body.broken_flow = true;
        let Some(signature) = self.module.signature(self.module.globals[global].value_type) else { return Ok(()) };
        self.spend(self.module.type_lists[signature.params].len() as u64)?;
        for (index, &ty) in (0..).zip(&self.module.type_lists[signature.params]) {
            self.function.body.args.push(Argument { name: Name::None, ty });
            self.values.push(Typed { value: Value::arg(index), ty });
        }
        self.function.body.broken_flow = false;
        Ok(())
    }

    /// Once an instruction is lost, so is the numbering of all values after it.
    #[inline]
    pub(super) fn function_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        match code {
            _ if self.function.body.broken_flow => Ok(()),
            DEBUG_LOC | DEBUG_LOC_AGAIN | DEBUG_RECORD_VALUE..=DEBUG_RECORD_DECLARE_VALUE if self.lost.metadata => {
                Ok(())
            }
            DEBUG_LOC | DEBUG_LOC_AGAIN => {
                if code == DEBUG_LOC {
                    self.function.location = Some(self.debug_location(words)?);
                }
                let last = self.last_instruction()?;
                self.function.body.insts[last].location = self.function.location;
                Ok(())
            }
            DEBUG_RECORD_VALUE..=DEBUG_RECORD_DECLARE_VALUE => self.debug_record(code, words),
            DECLAREBLOCKS => {
                self.function.declared_blocks = words.or_zero();
                Ok(())
            }
            OPERAND_BUNDLE => self.operand_bundle(words),
            BLOCKADDR_USERS => Ok(()),
            _ => {
                let start = self.function.body.operands.len();
                let outcome = self.instruction(code, words).map(|head| self.push_instruction(head, start));
                if outcome.is_err() {
                    self.function.body.operands.truncate(start);
                    self.break_function();
                }
                outcome
            }
        }
    }

    pub(super) fn break_function(&mut self) {
        if !std::mem::replace(&mut self.function.body.broken_flow, true) {
            self.push_instruction(Head::new(Opcode::Error, TypeId::VOID), self.function.body.operands.len());
        }
    }

    #[inline]
    fn push_instruction(&mut self, Head { opcode, flags, ty, detail }: Head, start: usize) {
        let body = &mut self.function.body;
        let operands = Operands { start: start as u32, len: (body.operands.len() - start) as u32 };
        let (name, location, attachments) = (Name::None.into(), None, List::EMPTY);
        let id = body.insts.push(Inst { opcode, flags, ty, name, operands, detail, location, attachments });
        self.function.map.insts.push(self.span);
        if ty != TypeId::VOID {
            self.values.push(Typed { value: Value::inst(id), ty });
        }
        if opcode.is_terminator() || opcode == Opcode::Error {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        let FunctionState { body, map, .. } = &mut self.function;
        let first = body.blocks.items().last().map_or(InstId::new(0), |block| block.end);
        body.blocks.push(Block { name: Name::None, first, end: body.insts.next_id() });
        map.blocks.push(map.insts.get(first.index()).unwrap_or_default());
    }

    #[inline]
    fn last_instruction(&self) -> Result<InstId> {
        self.function.body.insts.ids().next_back().ok_or_else(|| malformed("comes before the first instruction"))
    }

    #[inline]
    pub(super) fn value_number(&self, word: u64) -> u32 {
        self.provenance.value_number(word, self.values.len())
    }

    /// An operand that is followed by its type if it is defined further on.
    #[inline]
    pub(super) fn typed_value(&mut self, words: &mut Words<'_>) -> Result<Typed> {
        let number = self.value_number(words.next()?);
        if let Some(&typed) = self.values.get(number as usize) {
            return Ok(typed);
        }
        let ty = self.next_type(words)?;
        Ok(Typed { value: self.value_by_number(number, ty)?, ty })
    }

    /// An operand whose type follows from the rest of the record.
    #[inline]
    pub(super) fn value(&mut self, words: &mut Words<'_>, ty: TypeId) -> Result<Value> {
        let word = words.next()?;
        match ty {
            _ if ty == TypeId::LABEL => self.block(word),
            _ if ty == TypeId::METADATA => self.metadata_argument(self.value_number(word)),
            _ => self.value_by_number(self.value_number(word), ty),
        }
    }

    #[inline]
    pub(super) fn value_by_number(&mut self, number: u32, ty: TypeId) -> Result<Value> {
        match self.values.get(number as usize) {
            Some(typed) => Ok(typed.value),
            None if number >= FORWARD => Err(undefined("value", number.into())),
            None => {
                self.function.forward.push((number, ty, self.code.unwrap_or(0), self.span));
                Ok(Value::arg(number | FORWARD))
            }
        }
    }

    /// A value whose type the record also states, where no rule of the IR would notice a difference.
    pub(super) fn value_of_type(&mut self, number: u32, ty: TypeId) -> Result<Value> {
        self.values.get(number as usize).map_or(Ok(()), |found| self.expect_type(found.ty, ty))?;
        self.value_by_number(number, ty)
    }

    #[inline]
    pub(super) fn block(&self, index: u64) -> Result<Value> {
        if index >= self.function.declared_blocks.min(FORWARD.into()) {
            return Err(undefined("block", index));
        }
        Ok(Value::block(BlockId::new(index as usize)))
    }

    pub(super) fn metadata_argument(&mut self, id: u32) -> Result<Value> {
        if self.lost.metadata { Ok(Value::ERROR) } else { self.metadata_value(id.into()).map(Value::metadata) }
    }

    fn metadata_value(&mut self, id: u64) -> Result<Id<MetadataValue>> {
        let packed = match lookup(&self.metadata.slots, id).ok_or_else(|| undefined("metadata", id))? {
            Slot::Local(local) => return Ok(local),
            Slot::Plain(packed) => packed,
        };
        Ok(match self.module.metadata.unpack(packed) {
            Md::Node(node) => self.function.body.metadata.push(MetadataValue::Node(node)),
            Md::String(text) => self.function.body.metadata.push(MetadataValue::String(text)),
            other => self.wrap(Value::constant(other.as_const().unwrap_or(ConstId::ERROR))),
        })
    }

    fn wrap(&mut self, value: Value) -> Id<MetadataValue> {
        let id = self.function.body.metadata.push(MetadataValue::Value(0));
        self.function.wrapped.push((id, value));
        id
    }

    /// A value of this function that a metadata block wraps.
    pub(super) fn local_metadata(&mut self, number: u64, ty: TypeId) -> Result<Id<MetadataValue>> {
        let value = self.value_of_type(u32::try_from(number).unwrap_or(u32::MAX), ty)?;
        let body = &mut self.function.body;
        body.operands.push(value);
        Ok(body.metadata.push(MetadataValue::Value(body.operands.len() as u32 - 1)))
    }

    /// The value that some metadata wraps, if it wraps one.
    pub(super) fn value_in_metadata(&self, id: u64) -> Option<Value> {
        match lookup(&self.metadata.slots, id)? {
            Slot::Plain(packed) => self.module.metadata.unpack(packed).as_const().map(Value::constant),
            Slot::Local(local) => match self.function.body.metadata[local] {
                MetadataValue::Value(position) => Some(self.function.body.operands[position as usize]),
                _ => None,
            },
        }
    }

    /// In the file it follows the instruction that it stands in front of.
    fn debug_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        let before = self.last_instruction()?;
        let (location, subject) = (self.node_by_id(words.next()?)?, self.node_by_id(words.next()?)?);
        let kind = match code {
            DEBUG_RECORD_LABEL => RecordKind::Label,
            DEBUG_RECORD_DECLARE => RecordKind::Declare,
            DEBUG_RECORD_DECLARE_VALUE => RecordKind::DeclareValue,
            DEBUG_RECORD_ASSIGN => RecordKind::Assign,
            _ => RecordKind::Value,
        };
        let mut record = DebugRecord { kind, before, subject, location, value: None, assignment: None };
        if kind != RecordKind::Label {
            let expression = self.node_by_id(words.next()?)?;
            let value = if code == DEBUG_RECORD_VALUE_SIMPLE {
                let value = self.typed_value(&mut words)?.value;
                self.wrap(value)
            } else {
                self.metadata_value(words.next()?)?
            };
            record.value = Some((value, expression));
        }
        if kind == RecordKind::Assign {
            let (id, expression) = (self.node_by_id(words.next()?)?, self.node_by_id(words.next()?)?);
            record.assignment = Some(Assignment { id, expression, address: self.metadata_value(words.next()?)? });
        }
        self.function.body.records.push(record);
        self.function.map.records.push(self.span);
        Ok(())
    }

    /// With an odd number of operands, the first names an instruction; otherwise they are the function's own.
    pub(super) fn attachment_record(&mut self, mut words: Words<'_>) -> Result {
        let Some(global) = self.function.global.filter(|_| !self.lost.metadata) else { return Ok(()) };
        if words.len().is_multiple_of(2) {
            self.module.globals[global].attachments = self.attach(self.module.globals[global].attachments, words)?;
            return Ok(());
        }
        let index = words.next()?;
        let Some(inst) = lookup(self.function.body.insts.items(), index) else {
            return self.lacks("instruction", index);
        };
        self.function.body.insts[InstId::new(index as usize)].attachments = self.attach(inst.attachments, words)?;
        Ok(())
    }

    pub(super) fn value_name_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        let number = words.next()?;
        match code {
            value_names::ENTRY | value_names::BBENTRY => {}
            value_names::FNENTRY => _ = words.next()?,
            _ => return Ok(()),
        }
        if words.is_empty() {
            return Ok(());
        }
        let name = Name::Text(if self.in_function() { self.local_text(words.0) } else { self.text(words.0) });
        let body = &mut self.function.body;
        match lookup(&self.values, number).map(|typed| typed.value).map(Value::kind) {
            _ if code == value_names::BBENTRY && number >= body.blocks.len() as u64 => {
                return self.lacks("block", number);
            }
            _ if code == value_names::BBENTRY => body.blocks[BlockId::new(number as usize)].name = name,
            Some(ValueKind::Inst(id)) => body.insts[id].name = name.into(),
            Some(ValueKind::Arg(index)) => body.args[index as usize].name = name,
            Some(ValueKind::Const(id)) => match self.module.as_global(id) {
                Some(global) => self.module.globals[global].name = name,
                None => return self.lacks("global", number),
            },
            _ => return self.lacks("value", number),
        }
        Ok(())
    }

    /// In a broken function, much is missing that has been reported already.
    fn lacks(&self, what: &str, number: u64) -> Result {
        if self.function.body.broken_flow { Ok(()) } else { Err(undefined(what, number)) }
    }

    pub(super) fn end_function(&mut self) {
        let Some(global) = self.function.global else { return };
        if let Err(problem) = self.check_block_count() {
            self.report(problem);
            self.break_function();
        }
        if self.function.body.blocks.is_empty() {
            self.push_instruction(Head::new(Opcode::Error, TypeId::VOID), self.function.body.operands.len());
        }
        self.resolve_operands();
        number_locals(&mut self.function.body);
        let FunctionState { body, map, .. } = &mut self.function;
        map.whole.end = self.span.end;
        // Copies are of the exact size, and the buffers keep their room for the next function.
        if let GlobalKind::Function(function) = &mut self.module.globals[global].kind {
            function.body = Some(Box::new(body.clone()));
        }
        if self.is_traced {
            self.trace_function(global);
        }
        self.forget_function();
    }

    fn trace_function(&mut self, global: GlobalId) {
        self.trace.map.bodies.insert(global, &self.function.map);
        let Some(bits) = Some(self.function.map.whole).filter(|bits| !bits.is_empty()) else { return };
        let Trace { functions, local_constants: constants, local_metadata: metadata, .. } = &mut self.trace;
        let (first_constant, first_metadata) = (constants.len(), metadata.len());
        let values = &self.values[self.function.first_value + self.function.body.args.len()..];
        constants.extend(values.iter().map_while(|typed| typed.value.as_const()));
        metadata.extend_from_slice(&self.metadata.slots[self.function.first_metadata..]);
        let (constants, metadata) = (first_constant..constants.len(), first_metadata..metadata.len());
        functions.push(Locals { global, start: bits.start, constants, metadata });
    }

    fn check_block_count(&self) -> Result {
        let FunctionState { body, declared_blocks: declared, .. } = &self.function;
        let found = body.blocks.len() as u64;
        let is_closed = body.blocks.items().last().is_some_and(|block| block.end == body.insts.next_id());
        match () {
            () if body.broken_flow => Ok(()),
            () if !is_closed => Err(malformed("does not end with a terminator")),
            () if found != *declared => Err(malformed(format!("declares {declared} basic blocks but holds {found}"))),
            () => Ok(()),
        }
    }

    fn resolve_operands(&mut self) {
        let FunctionState { body, wrapped, forward, .. } = &mut self.function;
        for (id, value) in wrapped.drain(..) {
            body.metadata[id] = MetadataValue::Value(body.operands.len() as u32);
            body.operands.push(value);
        }
        if forward.is_empty() && !body.broken_flow {
            return;
        }
        for operand in &mut body.operands {
            match operand.kind() {
                ValueKind::Arg(number @ FORWARD..) => {
                    *operand = self.values.get((number - FORWARD) as usize).map_or(Value::ERROR, |typed| typed.value);
                }
                ValueKind::Block(id) if id.index() >= body.blocks.len() => *operand = Value::ERROR,
                _ => {}
            }
        }
        let mut problems = self.function.forward.iter().filter_map(|&(number, expected, code, span)| {
            let problem = match self.values.get(number as usize) {
                None => self.lacks("value", number.into()).err()?,
                Some(found) => self.expect_type(found.ty, expected).err()?,
            };
            Some((code, span, problem))
        });
        if let Some((code, span, problem)) = problems.next() {
            self.report_at(BLOCK, code, span, problem);
        }
    }

    fn forget_function(&mut self) {
        let FunctionState { global, body, map, forward, bundles, bundle_inputs, .. } = &mut self.function;
        *global = None;
        body.clear();
        map.clear();
        forward.clear();
        bundles.clear();
        bundle_inputs.clear();
        self.values.truncate(self.function.first_value);
        self.metadata.slots.truncate(self.function.first_metadata);
    }
}

/// Numbers what has no name, as the text does.
fn number_locals(body: &mut Body) {
    let mut count = 0;
    let mut number = |name| if matches!(name, Name::None) { next_number(&mut count) } else { name };
    body.args.iter_mut().for_each(|arg| arg.name = number(arg.name));
    for block in body.blocks.items_mut() {
        block.name = number(block.name);
        let insts = body.insts.items_mut()[block.first.index()..block.end.index()].iter_mut();
        insts.filter(|inst| inst.ty != TypeId::VOID).for_each(|inst| inst.name = number(inst.name.get()).into());
    }
}
