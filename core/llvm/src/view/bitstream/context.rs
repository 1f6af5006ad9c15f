//! What the numbers in one record stand for.

use super::index::Scope;
use super::quoted;
use crate::bitcode::Trace;
use crate::bitcode::reader::unrotate;
use crate::ir::Provenance;
use crate::ir::{Body, Inst, Md, MetadataValue, Module, TypeId, Value, ValueKind};
use crate::print::Excerpt;

const LONGEST_OPERAND: usize = 40;

pub(super) struct Context<'a> {
    pub(super) module: &'a Module,
    pub(super) provenance: &'a Provenance,
    pub(super) trace: &'a Trace,
    pub(super) stream: &'a [u8],
    pub(super) block: u32,
    /// The number of the next value, from which relative operands count back.
    pub(super) number: u32,
    /// Whether the record is the module's. If not, its numbers stay numbers.
    pub(super) is_read: bool,
    pub(super) scope: Option<&'a Scope>,
    /// The instruction that the record defines, with the length of the record.
    pub(super) inst: Option<(&'a Inst, usize)>,
}

impl<'a> Context<'a> {
    pub(super) fn has_string_table(&self) -> bool {
        self.provenance.has_string_table()
    }

    pub(super) fn body(&self) -> Option<&'a Body> {
        self.module.globals[self.scope?.global].body()
    }

    pub(super) fn absolute(&self, word: u64) -> u32 {
        self.provenance.value_number(word, self.number as usize)
    }

    pub(super) fn phi_value(&self, word: u64) -> u32 {
        self.absolute(if self.provenance.has_relative_values() { unrotate(word) as u64 } else { word })
    }

    /// A number counts through the module's table and then the function's.
    fn entry<T: Copy>(&self, shared: &[T], local: &[T], number: u64) -> Option<T> {
        let index = usize::try_from(number).ok().filter(|_| self.is_read)?;
        shared.get(index).or_else(|| local.get(index - shared.len())).copied()
    }

    pub(super) fn type_id(&self, number: u64) -> Option<TypeId> {
        self.entry(&self.trace.types, &[], number)
    }

    pub(super) fn value_id(&self, number: u64) -> Option<Value> {
        self.entry(&self.trace.values, self.scope.map_or(&[], |scope| &scope.values), number)
    }

    fn slot(&self, number: u64) -> Option<super::Slot> {
        let trace = self.trace;
        self.entry(
            &trace.metadata,
            self.scope.map_or(&[], |scope| &trace.local_metadata[scope.metadata.clone()]),
            number,
        )
    }

    pub(super) fn ty(&self, number: u64) -> String {
        self.type_id(number).map_or_else(|| format!("type {number}"), |id| self.module.describe_type(id))
    }

    pub(super) fn value(&self, number: u64) -> String {
        self.value_id(number).and_then(|value| self.describe(value)).unwrap_or_else(|| format!("value {number}"))
    }

    fn describe(&self, value: Value) -> Option<String> {
        match value.kind() {
            ValueKind::Const(id) => Some(Excerpt::new(self.module, LONGEST_OPERAND).constant(id)),
            _ => Some(self.module.describe_value(self.body()?, value)),
        }
    }

    /// An argument of a call, which ends at operand `end`. The callee's type decides which table it is from.
    pub(super) fn argument(&self, number: u32, end: usize) -> String {
        let read = self.inst.zip(self.body()).and_then(|((inst, length), body)| {
            let arguments = body.arguments_of(inst);
            arguments.get((arguments.len() + end).checked_sub(length + 1)?).copied()
        });
        match read.map(Value::kind) {
            Some(ValueKind::Metadata(_)) => self.metadata(number.into()),
            _ => self.value(number.into()),
        }
    }

    pub(super) fn basic_block(&self, index: u64) -> String {
        let block = self.body().and_then(|body| body.blocks.items().get(usize::try_from(index).ok()?));
        block.map_or_else(|| format!("block {index}"), |block| self.module.describe_name('%', block.name))
    }

    pub(super) fn metadata(&self, number: u64) -> String {
        let described = self.slot(number).and_then(|slot| match slot {
            super::Slot::Plain(packed) => match self.module.metadata.unpack(packed) {
                Md::Node(id) => Some(self.module.describe_node(id)),
                Md::String(text) => Some(quoted(self.module.bytes(text))),
                other => self.describe(Value::constant(other.as_const()?)),
            },
            super::Slot::Local(id) => match self.body()?.metadata[id] {
                MetadataValue::Value(position) => self.describe(self.body()?.operands[position as usize]),
                _ => Some("!DIArgList(...)".into()),
            },
        });
        described.unwrap_or_else(|| format!("metadata {number}"))
    }

    pub(super) fn symbol(&self, start: u64, length: u64) -> String {
        let table = &self.stream[self.trace.string_table.clone()];
        let name = usize::try_from(start).ok().filter(|_| self.is_read).and_then(|start| table.get(start..));
        let name = name.and_then(|rest| rest.get(..usize::try_from(length).ok()?));
        name.map_or_else(|| format!("{length} bytes at {start}"), quoted)
    }
}
