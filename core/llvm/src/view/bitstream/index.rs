//! Where every entry of a stream lies, so that any one of them can be decoded on demand.

use std::ops::Range;

use crate::bitcode::Trace;
use crate::bitcode::codes::{constants, function, metadata, module, types};
use crate::bitcode::outline::FIRST_BIT;
use crate::bitcode::stream::{Cursor, Entry, Fault, Layout, Layouts, Record};
use crate::ir::{GlobalId, Module, TypeId, Value};

#[derive(Clone, Copy)]
pub(super) enum What {
    /// By its position in [`Index::blocks`].
    Block(u32),
    Abbreviation(Layout),
    Record {
        abbreviation: u32,
        layout: Layout,
    },
    /// The rest of a block that cannot be decoded, by its position in [`Index::faults`].
    Damage(u32),
}

pub(super) struct Item {
    pub(super) what: What,
    /// In bits of the stream.
    pub(super) bits: Range<u32>,
    /// The block around it.
    pub(super) parent: u32,
    /// The number that the next type, value or metadata takes, whichever this kind of block defines.
    pub(super) number: u32,
}

#[derive(Default)]
pub(super) struct Block {
    /// The first block stands for the stream, and has none.
    pub(super) id: Option<u32>,
    pub(super) id_width: u32,
    pub(super) children: Vec<u32>,
    /// Whether it belongs to the module that was read. A stream can hold others.
    pub(super) is_read: bool,
    /// The position in [`Index::scopes`] of the function that it belongs to.
    pub(super) scope: Option<usize>,
}

/// What one function adds to the module's numbering.
pub(super) struct Scope {
    pub(super) global: GlobalId,
    pub(super) values: Vec<Value>,
    pub(super) metadata: Range<usize>,
}

pub(crate) struct Index {
    pub(super) items: Vec<Item>,
    pub(super) blocks: Vec<Block>,
    pub(super) scopes: Vec<Scope>,
    pub(super) faults: Vec<Fault>,
    pub(super) layouts: Layouts,
}

/// How many types, values and metadata the records so far have defined.
#[derive(Clone, Copy, Default)]
struct Counts {
    types: u32,
    values: u32,
    metadata: u32,
    instructions: usize,
}

impl Index {
    pub(super) fn new(stream: &[u8], module: &Module, trace: &Trace) -> Self {
        let (mut cursor, mut record) = (Cursor::new(stream, FIRST_BIT), Record::default());
        let (mut items, mut scopes, mut faults) = (Vec::new(), Vec::<Scope>::new(), Vec::new());
        let mut blocks = vec![Block::default()];
        let (mut open, mut counts) = (vec![0], Counts::default());
        let end = stream.len() as u64 * 8;
        let in_file = |bit: u64| (trace.stream.start as u64 * 8 + bit) as u32;
        while let Some(&parent) = open.last().filter(|_| cursor.position() < end || cursor.depth() > 0) {
            let entry = cursor.next(&mut record);
            let Block { id: around, is_read, scope, .. } = blocks[parent];
            let (mut bits, mut number) = (record.bits.clone(), 0);
            let what = match entry {
                Ok(Entry::End) => {
                    open.pop();
                    continue;
                }
                Ok(Entry::Abbreviation(layout)) if around.is_some() => What::Abbreviation(layout),
                Ok(Entry::Record) if around.is_some() => {
                    number = counts.count(around.unwrap_or_default(), &record);
                    if let Some(scope) = scope.filter(|_| around == Some(function::BLOCK)) {
                        counts.pass_instruction(module, trace, scopes[scope].global, in_file(bits.start));
                    }
                    What::Record { abbreviation: record.abbreviation, layout: record.layout }
                }
                Ok(Entry::Block(id)) => {
                    bits.end = cursor.block_end();
                    let is_read = is_read || bits.start == trace.module_start;
                    let own_scope = counts.enter(id, module, trace, in_file(bits.start));
                    let scope = own_scope.is_some().then_some(scopes.len()).or(scope);
                    scopes.extend(own_scope);
                    open.push(blocks.len());
                    blocks.push(Block {
                        id: Some(id),
                        id_width: cursor.id_width(),
                        children: Vec::new(),
                        is_read,
                        scope,
                    });
                    What::Block(blocks.len() as u32 - 1)
                }
                // Outside all blocks, only padding and damage are left.
                _ if around.is_none() && stream[(bits.start / 8) as usize..].iter().all(|&byte| byte == 0) => break,
                _ => {
                    bits.end = cursor.block_end();
                    cursor.leave_block();
                    open.pop();
                    if bits.end > end {
                        open.clear();
                    }
                    faults.push(entry.err().unwrap_or(Fault::BadBlock("it is missing around a record")));
                    What::Damage(faults.len() as u32 - 1)
                }
            };
            blocks[parent].children.push(items.len() as u32);
            let bits = bits.start.min(end) as u32..bits.end.min(end) as u32;
            items.push(Item { what, bits, parent: parent as u32, number });
        }
        Self { items, blocks, scopes, faults, layouts: cursor.into_layouts() }
    }

    /// The child indices that lead to the innermost entry that holds a bit of the stream.
    pub(super) fn path_to(&self, bit: u32) -> Vec<u32> {
        let (mut path, mut block) = (Vec::new(), 0);
        loop {
            let children = &self.blocks[block].children;
            let index = children.partition_point(|&child| self.items[child as usize].bits.end <= bit);
            let item = children.get(index).map(|&child| &self.items[child as usize]);
            let Some(item) = item.filter(|item| item.bits.contains(&bit)) else { return path };
            path.push(index as u32);
            let What::Block(inner) = item.what else { return path };
            block = inner as usize;
        }
    }

    /// The child indices that lead to the entry at which a stream breaks off.
    pub(super) fn path_to_cut(&self) -> Option<Vec<u32>> {
        let (mut path, mut block) = (Vec::new(), 0);
        loop {
            let (&last, before) = self.blocks[block].children.split_last()?;
            path.push(before.len() as u32);
            match self.items[last as usize].what {
                What::Block(inner) => block = inner as usize,
                What::Damage(_) => return Some(path),
                _ => return None,
            }
        }
    }
}

/// How many numbers a record takes from its block's table.
pub(super) fn defines(block: u32, record: &Record<'_>) -> u32 {
    match (block, record.code) {
        (types::BLOCK, types::NUMENTRY | types::STRUCT_NAME) | (constants::BLOCK, constants::SETTYPE) => 0,
        (metadata::BLOCK, metadata::STRINGS) => record.operands.first().map_or(0, |&count| count as u32),
        (metadata::BLOCK, metadata::KIND | metadata::NAME | metadata::NAMED_NODE) => 0,
        (metadata::BLOCK, metadata::GLOBAL_DECL_ATTACHMENT | metadata::INDEX | metadata::INDEX_OFFSET) => 0,
        (types::BLOCK | constants::BLOCK | metadata::BLOCK, _) => 1,
        (module::BLOCK, module::GLOBALVAR | module::FUNCTION | module::ALIAS | module::ALIAS_OLD | module::IFUNC) => 1,
        _ => 0,
    }
}

impl Counts {
    /// Returns the number that the record takes, or would take.
    fn count(&mut self, block: u32, record: &Record<'_>) -> u32 {
        let count = match block {
            types::BLOCK => &mut self.types,
            metadata::BLOCK => &mut self.metadata,
            _ => &mut self.values,
        };
        std::mem::replace(count, count.saturating_add(defines(block, record)))
    }

    /// Whether an instruction has a result depends on types, so the model is asked.
    fn pass_instruction(&mut self, module: &Module, trace: &Trace, function: GlobalId, bit: u32) {
        let span = trace.map.bodies.get(&function).and_then(|map| map.insts.get(self.instructions));
        let inst = module.globals[function].body().and_then(|body| body.insts.items().get(self.instructions));
        if let Some(inst) = inst.filter(|_| span.is_some_and(|span| span.start == bit)) {
            self.values = self.values.saturating_add(u32::from(inst.ty != TypeId::VOID));
            self.instructions += 1;
        }
    }

    fn enter(&mut self, block: u32, module: &Module, trace: &Trace, bit: u32) -> Option<Scope> {
        if block == module::BLOCK {
            *self = Self::default();
        }
        let locals = trace.functions.get(trace.functions.binary_search_by_key(&bit, |locals| locals.start).ok()?)?;
        let body = module.globals[locals.global].body()?;
        self.values = (trace.values.len() + body.args.len()) as u32;
        (self.metadata, self.instructions) = (trace.metadata.len() as u32, 0);
        let args = (0..body.args.len() as u32).map(Value::arg);
        let constants = trace.local_constants[locals.constants.clone()].iter().map(|&id| Value::constant(id));
        let results = body.insts.iter().filter(|(_, inst)| inst.ty != TypeId::VOID).map(|(id, _)| Value::inst(id));
        let values = args.chain(constants).chain(results).collect();
        Some(Scope { global: locals.global, values, metadata: locals.metadata.clone() })
    }
}
