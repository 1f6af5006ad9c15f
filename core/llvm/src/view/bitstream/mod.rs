//! The Bitstream view: the tree of blocks and records, linked to the entities that they define.

mod context;
mod index;
mod link;
mod operands;

use self::context::Context;
pub(super) use self::index::Index;
use self::index::{Item, What};
use super::places::entity_at;
use crate::Span;
use crate::bitcode::codes::{self, block_name, constants, metadata, record_name, types};
use crate::bitcode::reader::Slot;
use crate::bitcode::stream::{Layout, Record, UNABBREVIATED};
use crate::bitcode::{Trace, packed_strings};
use crate::ir::Provenance;
use crate::ir::{Entity, Module, Origin as ModuleOrigin, Value, ValueKind, write_escaped};
use crate::print::Excerpt;
use crate::view::tree::{Column, Filter, Node, Point, RowSource};
use crate::view::{Details, Document, Entry, Origin, Section, Written};

/// How many bytes of a string, and how many operands, a row and its details show.
const LONGEST_TEXT: usize = 200;
const OPERANDS_IN_ROW: usize = 28;
const OPERANDS_IN_DETAILS: usize = 500;

/// The rows of the stream that holds the chosen module.
pub struct Bitstream<'a> {
    document: Document<'a>,
    module: &'a Module,
    provenance: &'a Provenance,
    trace: &'a Trace,
    stream: &'a [u8],
    index: &'a Index,
}

impl<'a> Bitstream<'a> {
    /// `None` unless the input is bitcode.
    pub fn new(document: Document<'a>) -> Option<Self> {
        let module = document.module;
        let ModuleOrigin::Bitcode(provenance) = &module.origin else { return None };
        let trace = document.trace()?;
        let Written::Bitcode { file, .. } = document.written else { return None };
        let stream = file.get(trace.stream.clone())?;
        let index = document.cache.records.get_or_init(|| Index::new(stream, module, trace));
        Some(Self { document, module, provenance, trace, stream, index })
    }

    fn item(&self, node: Node) -> &'a Item {
        &self.index.items[node.id as usize]
    }

    fn children(&self, parent: Option<Node>) -> &'a [u32] {
        match parent.map_or(What::Block(0), |node| self.item(node).what) {
            What::Block(block) => &self.index.blocks[block as usize].children,
            _ => &[],
        }
    }

    fn first_bit(&self) -> u32 {
        self.trace.stream.start as u32 * 8
    }

    fn bits(&self, item: &Item) -> Span {
        Span { start: self.first_bit() + item.bits.start, end: self.first_bit() + item.bits.end }
    }

    /// Where a record goes on after its abbreviation's number.
    fn content(&self, item: &Item) -> u64 {
        (item.bits.start + self.index.blocks[item.parent as usize].id_width).into()
    }

    fn record(&self, item: &Item, layout: Layout) -> (Record<'a>, Context<'a>) {
        let record = self.index.layouts.reread(self.stream, self.content(item), layout).unwrap_or_default();
        let block = &self.index.blocks[item.parent as usize];
        let inst = match self.entity(item) {
            Some(Entity::Inst(function, id)) => self.module.globals[function].body().map(|body| &body.insts[id]),
            _ => None,
        };
        let context = Context {
            module: self.module,
            provenance: self.provenance,
            trace: self.trace,
            stream: self.stream,
            block: block.id.unwrap_or_default(),
            number: item.number,
            is_read: block.is_read,
            scope: block.scope.map(|scope| &self.index.scopes[scope]),
            inst: inst.map(|inst| (inst, record.operands.len())),
        };
        (record, context)
    }

    /// What a record defines: its line of the listing if it has one.
    fn meaning(&self, item: &Item, record: &Record<'_>, context: &Context<'_>) -> String {
        let number = item.number.into();
        if let Some(line) = self.entity(item).and_then(|entity| self.line(entity)) {
            return line;
        }
        match context.block {
            _ if !context.is_read || index::defines(context.block, record) != 1 => String::new(),
            types::BLOCK => context.ty(number),
            metadata::BLOCK => context.metadata(number),
            constants::BLOCK => match context.value_id(number).map(Value::kind) {
                Some(ValueKind::Const(id)) => Excerpt::new(self.module, LONGEST_TEXT).typed_constant(id),
                _ => String::new(),
            },
            _ => context.value(number),
        }
    }

    fn record_cells(&self, item: &Item, layout: Layout) -> [String; 3] {
        let (record, context) = self.record(item, layout);
        let decoded = operands::decode(&context, &record, OPERANDS_IN_ROW);
        let shown = decoded.last().map_or(0, |last| last.operands.end);
        let mut previous = "";
        let mut parts: Vec<_> = (decoded.into_iter())
            .map(|operand| match std::mem::replace(&mut previous, operand.name) {
                previous if operand.name.is_empty() || operand.name == previous => operand.value,
                _ => format!("{}: {}", operand.name, operand.value),
            })
            .collect();
        parts.extend((shown < record.operands.len()).then(|| format!("and {} more", record.operands.len() - shown)));
        parts.extend(record.blob.map(|blob| format!("blob of {} bytes", blob.len())));
        [record_name(context.block, record.code), parts.join(", "), self.meaning(item, &record, &context)]
    }

    fn block_cells(&self, block: u32) -> [String; 3] {
        let block = &self.index.blocks[block as usize];
        let function = block.scope.filter(|_| block.id == Some(codes::function::BLOCK));
        let function = function.map(|scope| self.module.describe_global(self.index.scopes[scope].global));
        let count = block.children.len();
        let entries = format!("{count} {}", if count == 1 { "entry" } else { "entries" });
        [format!("{} block", block_name(block.id.unwrap_or_default())), entries, function.unwrap_or_default()]
    }

    fn record_sections(&self, item: &Item, layout: Layout, facts: &mut Vec<Entry>) -> Vec<Section> {
        let (record, context) = self.record(item, layout);
        facts.push(Entry::new("Code", format!("{} in the {} block", record.code, block_name(context.block))));
        facts.push(Entry::new("Stored as", self.index.layouts.get(layout).to_string()));
        if index::defines(context.block, &record) > 0 {
            facts.push(Entry::new("Number", item.number.to_string()));
        }
        let bits = self.index.layouts.operand_bits(self.stream, self.content(item), layout).unwrap_or_default();
        let decoded = operands::decode(&context, &record, OPERANDS_IN_DETAILS);
        let omitted = (record.operands.len() - decoded.last().map_or(0, |last| last.operands.end)) as u32;
        let entries = decoded.into_iter().map(|operand| {
            let (first, last) = (operand.operands.start, operand.operands.end - 1);
            let raw = record.operands[first].to_string();
            let value =
                if first < last || raw == operand.value { operand.value } else { format!("{} ({raw})", operand.value) };
            let name = if operand.name.is_empty() { format!("operand {first}") } else { operand.name.into() };
            let in_file = |bit: u64| self.first_bit() + bit as u32;
            let bits = bits.get(first).zip(bits.get(last));
            let bits = bits.map(|(first, last)| Span { start: in_file(first.start), end: in_file(last.end) });
            Entry::new(name, value).at(Origin::new(None, bits))
        });
        let operands = Section::new("Operands", entries.collect()).omitting(omitted);
        let sections =
            [Some(operands), record.blob.map(|blob| blob_section(context.block, &record, item.number, blob))];
        sections.into_iter().flatten().filter(|section| !section.entries.is_empty()).collect()
    }

    pub fn bits_by_block(&self) -> Vec<(String, u64)> {
        let mut totals = std::collections::BTreeMap::<u32, i64>::new();
        for item in &self.index.items {
            let What::Block(block) = item.what else { continue };
            for (block, sign) in [(block, 1), (item.parent, -1)] {
                if let Some(id) = self.index.blocks[block as usize].id {
                    *totals.entry(id).or_default() += sign * item.bits.len() as i64;
                }
            }
        }
        let mut totals: Vec<_> = totals.into_iter().map(|(id, bits)| (block_name(id), bits as u64)).collect();
        totals.sort_by_key(|&(_, bits)| std::cmp::Reverse(bits));
        totals
    }
}

impl RowSource for Bitstream<'_> {
    fn columns(&self) -> &'static [Column] {
        &[
            ("entry", "Entry"),
            ("operands", "Operands"),
            ("meaning", "Meaning"),
            ("abbreviation", "Abbreviation"),
            ("bits", "Bits"),
        ]
    }

    fn child_count(&self, parent: Option<Node>) -> u32 {
        self.children(parent).len() as u32
    }

    fn child(&self, parent: Option<Node>, index: u32) -> Node {
        node(self.children(parent)[index as usize])
    }

    fn cells(&self, node: Node) -> Vec<String> {
        let item = self.item(node);
        let plain = |name: &str, text: String| [name.to_owned(), text, String::new()];
        let mut cells = Vec::from(match item.what {
            What::Block(block) => self.block_cells(block),
            What::Record { layout, .. } => self.record_cells(item, layout),
            What::Abbreviation(layout) => plain("DEFINE_ABBREV", self.index.layouts.get(layout).to_string()),
            What::Damage(fault) => plain("unreadable", self.index.faults[fault as usize].to_string()),
        });
        cells.push(match item.what {
            What::Record { abbreviation, .. } if abbreviation != UNABBREVIATED => abbreviation.to_string(),
            _ => String::new(),
        });
        cells.push(format!("{:?}", self.bits(item).range()));
        cells
    }

    fn origin(&self, node: Node) -> Origin {
        let item = self.item(node);
        let span = self.entity(item).and_then(|entity| self.document.map().span(entity));
        Origin::new(span, Some(self.bits(item)))
    }

    fn details(&self, node: Node) -> Details {
        let (item, cells) = (self.item(node), self.cells(node));
        let Span { start, end } = self.bits(item);
        let mut facts = vec![
            Entry::new("Starts at", format!("bit {start} (byte {:#x}, bit {})", start / 8, start % 8)),
            Entry::new("Size", format!("{} bits", end - start)),
        ];
        let mut sections = Vec::new();
        match item.what {
            What::Record { layout, .. } => sections = self.record_sections(item, layout, &mut facts),
            What::Block(block) => {
                let block = &self.index.blocks[block as usize];
                facts.push(Entry::new("Block id", block.id.unwrap_or_default().to_string()));
                facts.push(Entry::new("Abbreviation width", format!("{} bits", block.id_width)));
            }
            What::Abbreviation(_) => facts.push(Entry::new("Layout", &cells[1])),
            What::Damage(_) => facts.push(Entry::new("Cause", &cells[1])),
        }
        if !cells[2].is_empty() {
            facts.insert(0, Entry::new("Defines", &cells[2]).at(self.origin(node)));
        }
        sections.insert(0, Section::new("", facts));
        Details::new(&cells[0]).with_sections(sections)
    }

    fn find(&self, position: Point) -> Option<Vec<u32>> {
        let bit = match position {
            Point::Bit(bit) => bit,
            Point::Text(offset) => self.trace.map.span(entity_at(self.document.map(), offset)?)?.start,
        };
        let bit = bit.checked_sub(self.first_bit())?;
        // A cut is reported at the last byte, which may begin in a record that is whole.
        let cut = (bit as usize / 8 + 1 == self.stream.len()).then(|| self.index.path_to_cut()).flatten();
        cut.or_else(|| Some(self.index.path_to(bit)).filter(|path| !path.is_empty()))
    }

    fn search(&self, filter: &Filter) -> Vec<Node> {
        (0..self.index.items.len() as u32).map(node).filter(|&node| filter.matches(&self.cells(node))).collect()
    }
}

fn node(item: u32) -> Node {
    Node { kind: 0, id: item, part: 0 }
}

fn blob_section(block: u32, record: &Record<'_>, first_number: u32, blob: &[u8]) -> Section {
    if (block, record.code) != (metadata::BLOCK, metadata::STRINGS) {
        return Section::new("Blob", vec![Entry::new(format!("{} bytes", blob.len()), quoted(blob))]);
    }
    let strings = packed_strings(&record.operands, blob).map_while(|string| string).take(OPERANDS_IN_DETAILS);
    let numbered = (u64::from(first_number)..).zip(strings);
    let entries: Vec<_> =
        numbered.map(|(number, string)| Entry::new(format!("metadata {number}"), quoted(string))).collect();
    let omitted = index::defines(block, record).saturating_sub(entries.len() as u32);
    Section::new("Strings", entries).omitting(omitted)
}

fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    write_escaped(&mut text, &bytes[..bytes.len().min(LONGEST_TEXT)]);
    text + if bytes.len() > LONGEST_TEXT { "\"..." } else { "\"" }
}
