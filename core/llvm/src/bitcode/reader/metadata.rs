//! Metadata blocks, of the module and of functions.

use foldhash::HashMap;

use super::Reader;
use super::words::{Result, Words, bit, lookup, malformed, undefined, unknown};
use crate::Span;
use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::Record;
use crate::bitcode::{debug_layouts, packed_strings};
use crate::ir::{
    Attachment, Id, List, Md, MetadataValue, NamedMetadata, NodeId, NodeKind, Operands, PackedMd, Symbol, TypeId,
};

/// What a metadata number stands for.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Plain(PackedMd),
    /// A value of the current function, or a list of values.
    Local(Id<MetadataValue>),
}

/// An operand that names metadata which comes later in the block.
struct Forward {
    node: NodeId,
    position: u32,
    target: u64,
    code: u32,
    span: Span,
}

/// A record whose nodes may come later in the block.
struct Deferred {
    code: u32,
    span: Span,
    name: Symbol,
    words: Vec<u64>,
}

#[derive(Default)]
pub(super) struct MetadataTable {
    pub(super) slots: Vec<Slot>,
    /// The operands of the node that is being read.
    pub(super) operands: Vec<PackedMd>,
    kinds: HashMap<u64, Symbol>,
    name: Symbol,
    forward: Vec<Forward>,
    deferred: Vec<Deferred>,
    attachments: Vec<Attachment>,
    first_node_of_block: usize,
}

impl Reader<'_> {
    pub(super) fn begin_metadata(&mut self) {
        self.metadata.first_node_of_block = self.module.metadata.nodes.len();
    }

    pub(super) fn metadata_record(&mut self, record: &Record<'_>) -> Result {
        let (code, words) = (record.code, Words(&record.operands));
        match code {
            _ if self.lost.metadata => {}
            STRINGS => self.strings(words, record.blob.unwrap_or_default()),
            KIND => return self.kind_record(words),
            NAME => self.metadata.name = self.text(words.0),
            NAMED_NODE | GLOBAL_DECL_ATTACHMENT => {
                let deferred = Deferred { code, span: self.span, name: self.metadata.name, words: words.0.to_vec() };
                self.metadata.deferred.push(deferred);
            }
            INDEX | INDEX_OFFSET => {}
            _ => {
                let forward = self.metadata.forward.len();
                match self.slot(code, words) {
                    Ok(slot) => self.metadata.slots.push(slot),
                    Err(problem) => {
                        self.metadata.forward.truncate(forward);
                        let slot = Slot::Plain(self.unknown_node());
                        self.metadata.slots.push(slot);
                        return Err(problem);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn kind_record(&mut self, mut words: Words<'_>) -> Result {
        let (kind, name) = (words.next()?, self.text(words.0));
        match self.metadata.kinds.insert(kind, name) {
            Some(first) => {
                Err(malformed(format!("defines kind {kind}, which is `!{}` already", self.module.text(first))))
            }
            None => Ok(()),
        }
    }

    fn strings(&mut self, words: Words<'_>, blob: &[u8]) {
        for string in packed_strings(words.0, blob) {
            let Some(string) = string else {
                self.report(malformed("has lengths that do not fit its characters"));
                (self.lost.table, self.lost.metadata) = (true, true);
                return;
            };
            let string = Md::String(self.text_in_place(string));
            self.metadata.slots.push(Slot::Plain(self.module.metadata.pack(string)));
        }
    }

    fn unknown_node(&mut self) -> PackedMd {
        self.module.is_partial = true;
        let id = self.module.metadata.reserve();
        self.place_node(id);
        self.module.metadata.pack(Md::Node(id))
    }

    #[inline]
    pub(super) fn place_node(&mut self, id: NodeId) {
        if self.is_traced {
            self.trace.map.nodes.set(id.index(), self.span);
        }
    }

    fn slot(&mut self, code: u32, mut words: Words<'_>) -> Result<Slot> {
        let md = match (code, words.0) {
            (STRING_OLD, text) => Md::String(self.text(text)),
            (VALUE | OLD_FN_NODE, &[ty, id]) if ![TypeId::VOID, TypeId::METADATA].contains(&self.type_by_id(ty)?) => {
                match self.constant_by_id(id) {
                    Ok(constant) => {
                        self.expect_type(self.module.constants[constant].ty, self.type_by_id(ty)?)?;
                        Md::Const(constant)
                    }
                    Err(problem) if !self.in_function() => return Err(problem),
                    Err(_) => return Ok(Slot::Local(self.local_metadata(id, self.type_by_id(ty)?)?)),
                }
            }
            (VALUE, _) => return Err(malformed("needs a type and a value")),
            (ARG_LIST, ids) if self.in_function() => return self.argument_list(ids),
            _ => Md::Node(self.node(code, &mut words)?),
        };
        Ok(Slot::Plain(self.module.metadata.pack(md)))
    }

    fn node(&mut self, code: u32, words: &mut Words<'_>) -> Result<NodeId> {
        self.metadata.operands.clear();
        let flags = match code {
            NODE | DISTINCT_NODE | OLD_NODE | OLD_FN_NODE => u64::from(code == DISTINCT_NODE),
            _ => words.or_zero(),
        };
        let kind = match code {
            NODE | DISTINCT_NODE => self.references(NodeKind::Tuple, words.0),
            OLD_NODE => self.old_tuple(words.0)?,
            // A local tuple of several values, which LLVM 3.6 gave up, reads as empty.
            OLD_FN_NODE => NodeKind::Tuple,
            EXPRESSION => {
                self.expression(flags >> 1, words.0);
                NodeKind::Expression
            }
            GENERIC_DEBUG => {
                let &[tag, 0, _header, ..] = words.0 else {
                    return Err(malformed("needs a tag, version 0 and a header"));
                };
                let tag = self.pack_int(tag);
                self.metadata.operands.push(tag);
                self.references(NodeKind::Generic, &words.0[2..])
            }
            _ => {
                let layout = debug_layouts::layout(code, flags, words.len(), self.provenance.release);
                let layout = layout.ok_or_else(|| unknown("metadata record", code))?;
                self.debug_fields(layout, flags, words.0)?;
                layout.kind
            }
        };
        let id = self.module.metadata.add(kind, bit(flags, 0), &self.metadata.operands);
        self.place_node(id);
        Ok(id)
    }

    fn references(&mut self, kind: NodeKind, words: &[u64]) -> NodeKind {
        for &word in words {
            let operand = self.reference(word, self.metadata.operands.len());
            self.metadata.operands.push(operand);
        }
        kind
    }

    /// Until LLVM 3.5 metadata were values, so each operand has a type.
    fn old_tuple(&mut self, words: &[u64]) -> Result<NodeKind> {
        let mut words = Words(words);
        while !words.is_empty() {
            let operand = match (self.next_type(&mut words)?, words.next()?) {
                (ty, _) if ty == TypeId::VOID => PackedMd::NULL,
                (ty, id) if ty == TypeId::METADATA => {
                    self.reference(id.saturating_add(1), self.metadata.operands.len())
                }
                (_, id) => self.module.metadata.pack(Md::Const(self.constant_by_id(id)?)),
            };
            self.metadata.operands.push(operand);
        }
        Ok(NodeKind::Tuple)
    }

    /// An operand of the node that is being read. `word` is one more than a metadata number, or zero for null.
    #[inline]
    pub(super) fn reference(&mut self, word: u64, position: usize) -> PackedMd {
        let Some(target) = word.checked_sub(1) else { return PackedMd::NULL };
        if let Some(Slot::Plain(packed)) = lookup(&self.metadata.slots, target) {
            return packed;
        }
        let (node, code) = (self.module.metadata.nodes.next_id(), self.code.unwrap_or(NODE));
        self.metadata.forward.push(Forward { node, position: position as u32, target, code, span: self.span });
        PackedMd::NULL
    }

    fn argument_list(&mut self, ids: &[u64]) -> Result<Slot> {
        let start = self.function.body.operands.len() as u32;
        for &id in ids {
            let value = self
                .value_in_metadata(id)
                .ok_or_else(|| malformed(format!("lists metadata {id}, which is no value")))?;
            self.function.body.operands.push(value);
        }
        let list = MetadataValue::ArgList(Operands { start, len: ids.len() as u32 });
        Ok(Slot::Local(self.function.body.metadata.push(list)))
    }

    pub(super) fn end_metadata(&mut self) {
        let mut forward = std::mem::take(&mut self.metadata.forward);
        for Forward { node, position, target, code, span } in forward.drain(..) {
            let operand = match lookup(&self.metadata.slots, target) {
                Some(Slot::Plain(packed)) => packed,
                slot => {
                    let local = || malformed("holds a value of a function, which only a call's argument may");
                    let problem = if slot.is_some() { local() } else { undefined("metadata", target) };
                    self.report_at(BLOCK, code, span, problem);
                    self.unknown_node()
                }
            };
            self.module.metadata.set_operand(node, position as usize, operand);
        }
        self.metadata.forward = forward;
        for id in (self.metadata.first_node_of_block..self.module.metadata.nodes.len()).map(NodeId::new) {
            let node = self.module.metadata.nodes[id];
            if node.kind == NodeKind::Location && !node.distinct {
                self.share_location(id);
            }
        }
        for record in std::mem::take(&mut self.metadata.deferred) {
            if let Err(problem) = self.deferred_record(&record) {
                self.report_at(BLOCK, record.code, record.span, problem);
            }
        }
    }

    fn deferred_record(&mut self, record: &Deferred) -> Result {
        let mut words = Words(&record.words);
        if record.code == NAMED_NODE {
            let nodes = words.0.iter().map(|&id| self.node_by_id(id)).collect::<Result<_>>()?;
            let id = self.module.metadata.named.push(NamedMetadata { name: record.name, nodes });
            self.trace.map.named_metadata.set(id.index(), record.span);
            return Ok(());
        }
        let value = words.next()?;
        let global = self.module.as_global(self.constant_by_id(value)?).ok_or_else(|| undefined("global", value))?;
        self.module.globals[global].attachments = self.attach(self.module.globals[global].attachments, words)?;
        Ok(())
    }

    /// Adds pairs of a kind and a node to a list.
    pub(super) fn attach(&mut self, list: List<Attachment>, mut words: Words<'_>) -> Result<List<Attachment>> {
        self.spend(self.module.attachment_lists[list].len() as u64)?;
        self.metadata.attachments.clear();
        self.metadata.attachments.extend_from_slice(&self.module.attachment_lists[list]);
        while !words.is_empty() {
            let (kind, id) = (words.next()?, words.next()?);
            let &kind = self.metadata.kinds.get(&kind).ok_or_else(|| undefined("metadata kind", kind))?;
            // LLVM 3.5 could attach a local value, and later releases drop it.
            if !matches!(lookup(&self.metadata.slots, id), Some(Slot::Local(_))) {
                self.metadata.attachments.push(Attachment { kind, node: self.node_by_id(id)? });
            }
        }
        Ok(self.module.attachment_lists.intern(&self.metadata.attachments))
    }

    #[inline]
    pub(super) fn node_by_id(&self, id: u64) -> Result<NodeId> {
        match lookup(&self.metadata.slots, id).ok_or_else(|| undefined("metadata", id))? {
            Slot::Plain(packed) => self.module.metadata.unpack(packed).as_node(),
            Slot::Local(_) => None,
        }
        .ok_or_else(|| malformed(format!("needs a node, but metadata {id} is a string or a value")))
    }
}
