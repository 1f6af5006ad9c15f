//! Reads one module from a bitstream, in a single pass, straight into the model.

mod attributes;
mod constants;
mod control;
mod debug_info;
mod function;
mod globals;
mod instructions;
mod locations;
mod metadata;
mod operators;
mod report;
mod rewrites;
mod shares;
mod summary;
mod types;
mod words;

use std::ops::Range;
use std::sync::Arc;

use irlens_base::threads;

pub(crate) use self::globals::LINKAGES;
pub(crate) use self::metadata::Slot;
pub(crate) use self::operators::{BINARY, CASTS};
pub(crate) use self::words::unrotate;
use self::words::{Problem, Reason, Result, Words, malformed, unknown};
use super::codes;
use super::forms::Longest;
use super::outline::{Outline, outline};
use super::stream::{Cursor, Entry, Record};
use super::trace::Trace;
use crate::Span;
use crate::bitcode::Member;
use crate::diagnostic::{Findings, Place, Releases};
use crate::ir::Provenance;
use crate::ir::{GepOperand, Module, Name, Origin, Strings, Symbol, TypeId, Value};

/// An entry of the table of values.
#[derive(Clone, Copy)]
struct Typed {
    value: Value,
    ty: TypeId,
}

struct Reader<'a> {
    stream: &'a [u8],
    cursor: Cursor<'a>,
    /// The bit of the file at which the stream begins.
    offset: u64,
    /// The bit of the stream at which the latest top-level block says that it ends.
    declared_end: u64,
    string_table: Option<&'a [u8]>,
    module: Module,
    provenance: Provenance,
    longest: Longest,
    trace: Trace,
    /// Without this, the trace lacks what takes much room, and is not handed over.
    is_traced: bool,

    /// The current block, the code of the current record if there is one, and the bits of the current entry.
    block: u32,
    code: Option<u32>,
    span: Span,
    out: Findings,
    lost: report::Lost,
    /// `None` if this reader reads all function blocks.
    share: Option<shares::Share>,
    unknown: foldhash::HashSet<String>,
    /// What is unknown in the file of a newer release, which is no fault.
    not_understood: Vec<(Place, String)>,
    /// Whether any record has asked for a name from the string table.
    named_any: bool,
    /// How much more may be built that the file does not spell out.
    budget: u64,

    /// The model has either typed or opaque pointers, and a file of LLVM 13 can have both.
    forget_pointees: bool,
    types: types::TypeTable,
    attributes: attributes::AttributeTable,
    globals: globals::GlobalTable,
    constants: constants::ConstantTable,
    metadata: metadata::MetadataTable,
    locations: locations::Locations,
    summary: summary::SummaryTable,
    function: function::FunctionState,
    /// Globals, constants, then the arguments and results of the current function.
    values: Vec<Typed>,
    bundle_tags: Vec<Symbol>,
    sync_scopes: Vec<Symbol>,
    /// The address space of an `alloca` that gives none.
    stack_space: u32,

    bytes: Vec<u8>,
    gep_operands: Vec<GepOperand>,
}

pub fn read(file: &Arc<Vec<u8>>, member: &Member, out: &mut Findings) -> Module {
    const BYTES_PER_THREAD: usize = 256 << 10;
    let count = threads::shares(member.range.len(), BYTES_PER_THREAD);
    let shared = if count > 1 { read_in_shares(file, member, count, out) } else { None };
    shared.unwrap_or_else(|| read_whole(file, member, false, out).0)
}

/// The same module from `count` threads. `None` if it has a fault, or anything else that takes reading in order.
pub fn read_in_shares(file: &Arc<Vec<u8>>, member: &Member, count: usize, out: &mut Findings) -> Option<Module> {
    let (stream, outline) = open(file, member);
    let reader = shares::read(count, || Reader::new(file, stream, member.range.start, &outline, out.clone()))?;
    (!reader.mixes_pointers()).then(|| reader.finish(&outline, out).0)
}

/// Reads the module again for its trace. Its entities get the same ids as before.
pub fn trace(file: &Arc<Vec<u8>>, member: &Member) -> Trace {
    read_whole(file, member, true, &mut Findings::default()).1
}

fn read_whole(file: &Arc<Vec<u8>>, member: &Member, is_traced: bool, out: &mut Findings) -> (Module, Trace) {
    let (stream, outline) = open(file, member);
    let attempt = |forget_pointees| {
        let fresh = Reader::new(file, stream, member.range.start, &outline, out.clone());
        let mut reader = Reader { forget_pointees, is_traced, ..fresh };
        reader.read_blocks();
        reader
    };
    let mut reader = attempt(false);
    if reader.mixes_pointers() {
        reader = attempt(true);
    }
    reader.finish(&outline, out)
}

fn open<'a>(file: &'a [u8], member: &Member) -> (&'a [u8], Outline<'a>) {
    let stream = file.get(member.range.clone()).unwrap_or_default();
    (stream, outline(stream, member.index, stream.len() == file.len()))
}

impl<'a> Reader<'a> {
    fn mixes_pointers(&self) -> bool {
        self.module.typed_pointers && self.types.has_opaque_pointers
    }

    fn new(file: &Arc<Vec<u8>>, stream: &'a [u8], first_byte: usize, outline: &Outline<'a>, out: Findings) -> Self {
        let mut module = Module::new(Origin::Bitcode(Box::default()));
        module.strings = Strings::over(Arc::clone(file));
        // Before LLVM 5 there were just these two, and no block to name them.
        let sync_scopes = vec![module.strings.intern(b"singlethread"), Symbol::EMPTY];
        Self {
            stream,
            cursor: Cursor::new(stream, outline.start),
            offset: first_byte as u64 * 8,
            declared_end: 0,
            string_table: outline.string_table.map(|(table, _)| table),
            module,
            provenance: Provenance { release: Some(Releases::OLDEST), ..Provenance::default() },
            longest: Longest::default(),
            trace: Trace::default(),
            is_traced: false,
            block: codes::module::BLOCK,
            code: None,
            span: Span::default(),
            out,
            lost: report::Lost::default(),
            share: None,
            unknown: foldhash::HashSet::default(),
            not_understood: Vec::new(),
            named_any: false,
            budget: stream.len() as u64 * 8 + (1 << 20),
            forget_pointees: false,
            types: types::TypeTable::default(),
            attributes: attributes::AttributeTable::default(),
            globals: globals::GlobalTable::default(),
            constants: constants::ConstantTable::default(),
            metadata: metadata::MetadataTable::default(),
            locations: locations::Locations::default(),
            summary: summary::SummaryTable::default(),
            function: function::FunctionState::default(),
            values: Vec::new(),
            bundle_tags: Vec::new(),
            sync_scopes,
            stack_space: 0,
            bytes: Vec::new(),
            gep_operands: Vec::new(),
        }
    }

    /// Reads up to the end of the module's block.
    fn read_blocks(&mut self) {
        let mut record = Record::default();
        while !self.lost.rest {
            let open = self.cursor.block();
            let entry = self.cursor.next(&mut record);
            (self.block, self.code) = (open.unwrap_or(self.block), None);
            self.span = self.file_span(record.bits.clone());
            let outcome = match entry {
                Ok(Entry::Record) if open.is_some() => self.record(&record),
                Ok(Entry::Record | Entry::Abbreviation(_)) => Ok(()),
                Ok(Entry::Block(id)) => self.begin_block(open, id),
                Ok(Entry::End) => self.end_block(self.block),
                Err(fault) => {
                    self.report_fault(fault);
                    self.abandon_block()
                }
            };
            if let Err(problem) = outcome {
                self.report(problem);
            }
            if open == Some(codes::module::BLOCK) && (self.cursor.depth() == 0 || self.has_read_share()) {
                return;
            }
        }
        self.lost.table = true;
        while self.cursor.depth() > 0 {
            self.abandon_block().ok();
        }
    }

    #[inline]
    fn record(&mut self, record: &Record<'_>) -> Result {
        let (code, words) = (record.code, Words(&record.operands));
        self.code = Some(code);
        self.provenance.forms.extend(self.longest.update(self.block, record, self.span));
        match self.block {
            codes::function::BLOCK => self.function_record(code, words),
            codes::metadata::BLOCK => self.metadata_record(record),
            codes::constants::BLOCK => self.constant_record(code, words),
            codes::value_names::BLOCK => self.value_name_record(code, words),
            codes::attachments::BLOCK => self.attachment_record(words),
            codes::module::BLOCK => self.module_record(code, words),
            codes::types::BLOCK => self.type_record(code, words),
            codes::attribute_groups::BLOCK => self.attribute_group_record(words),
            codes::attribute_lists::BLOCK => self.attribute_list_record(code, words),
            codes::metadata_kinds::BLOCK => self.kind_record(words),
            codes::identification::BLOCK => self.identification_record(code, words),
            codes::bundle_tags::BLOCK | codes::sync_scopes::BLOCK => {
                let name = self.text(words.0);
                let is_tag = self.block == codes::bundle_tags::BLOCK;
                (if is_tag { &mut self.bundle_tags } else { &mut self.sync_scopes }).push(name);
                Ok(())
            }
            codes::summary::BLOCK | codes::full_lto_summary::BLOCK => self.summary_record(code, words),
            codes::module_paths::BLOCK => self.module_path_record(code, words),
            _ => Ok(()),
        }
    }

    fn identification_record(&mut self, code: u32, mut words: Words<'_>) -> Result {
        match code {
            codes::identification::STRING => {
                const LONGEST: usize = 200;
                self.provenance
                    .set_producer(words.0.iter().take(LONGEST).map(|&word| char::from(word as u8)).collect());
                Ok(())
            }
            // A new epoch is how LLVM would announce a format that old readers cannot follow.
            codes::identification::EPOCH => match words.next()? {
                0 => Ok(()),
                epoch => Err(self.stop(unknown("bitcode epoch", epoch))),
            },
            _ => self.skip_record(code),
        }
    }

    fn begin_block(&mut self, parent: Option<u32>, id: u32) -> Result {
        use codes::*;
        self.block = id;
        match (parent, id) {
            (None, identification::BLOCK | module::BLOCK | block_info::BLOCK) => {
                self.declared_end = self.cursor.block_end();
                self.trace.module_start = u64::from(self.span.start) - self.offset;
            }
            (Some(module::BLOCK), function::BLOCK) => return self.begin_body(),
            (Some(function::BLOCK), constants::BLOCK | metadata::BLOCK) if self.function.body.broken_flow => {
                self.skip_block();
            }
            (Some(module::BLOCK | function::BLOCK), metadata::BLOCK) if self.lost.metadata => self.skip_block(),
            (Some(module::BLOCK | function::BLOCK), metadata::BLOCK) => self.begin_metadata(),
            (Some(module::BLOCK | function::BLOCK), constants::BLOCK | value_names::BLOCK) => {}
            (Some(function::BLOCK), attachments::BLOCK) => {}
            (Some(module::BLOCK), sync_scopes::BLOCK) => self.sync_scopes.clear(),
            (Some(module::BLOCK), block_info::BLOCK | types::BLOCK | metadata_kinds::BLOCK | bundle_tags::BLOCK) => {}
            (Some(module::BLOCK), attribute_groups::BLOCK | attribute_lists::BLOCK) => {}
            (Some(module::BLOCK), codes::summary::BLOCK | full_lto_summary::BLOCK | module_paths::BLOCK) => {}
            _ => {
                if !is_known_block(id) {
                    self.report_skipped(&format!("block {id}"), false);
                }
                self.skip_block();
            }
        }
        Ok(())
    }

    fn begin_body(&mut self) -> Result {
        let Some(global) = self.globals.definitions.pop_front() else {
            self.skip_block();
            return Err(malformed("has no function left to be the body of"));
        };
        if self.skips_body(global) {
            return Ok(());
        }
        let outcome = self.begin_function(global);
        if self.lost.values {
            self.break_function();
        }
        outcome
    }

    /// Steps over a block, unless the file ends inside it.
    fn skip_block(&mut self) {
        if self.cursor.block_end() > self.stream_bits() {
            self.report_fault(super::stream::Fault::Truncated);
        }
        self.cursor.leave_block();
    }

    fn abandon_block(&mut self) -> Result {
        let Some(id) = self.cursor.block() else { return Ok(()) };
        if id == codes::function::BLOCK {
            self.break_function();
        }
        self.cursor.leave_block();
        // What the block's records still wait for is gone, which has been said.
        let was_lost = std::mem::replace(&mut self.lost.table, true);
        self.end_block(id).ok();
        self.lost.table = was_lost;
        self.provenance.lost_names |=
            id == codes::value_names::BLOCK && !self.in_function() && !self.provenance.has_string_table();
        Ok(())
    }

    fn end_block(&mut self, id: u32) -> Result {
        match id {
            codes::function::BLOCK => self.end_function(),
            codes::constants::BLOCK => self.end_constants(),
            codes::metadata::BLOCK => self.end_metadata(),
            codes::types::BLOCK => self.end_types()?,
            codes::module::BLOCK if !self.globals.definitions.is_empty() => {
                return Err(malformed(format!("lacks the bodies of {} functions", self.globals.definitions.len())));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, outline: &Outline<'_>, out: &mut Findings) -> (Module, Trace) {
        // A definition whose body is lost must not pass for a declaration.
        while let Some(global) = self.globals.definitions.pop_front() {
            self.span = Span::default();
            self.begin_function(global).ok();
            self.break_function();
            self.end_function();
        }
        self.fill_globals();
        self.name_block_addresses();
        self.build_summary();
        self.report_tail(outline);
        self.number_globals();
        rewrites::apply(&mut self.module, self.provenance.release.unwrap_or(Releases::OLDEST));
        let first_byte = (self.offset / 8) as usize;
        let trace = Trace {
            stream: first_byte..first_byte + self.stream.len(),
            string_table: outline.string_table.map_or(0..0, |(table, start)| start..start + table.len()),
            types: self.types.types,
            values: self.values.iter().map(|typed| typed.value).collect(),
            metadata: self.metadata.slots,
            ..self.trace
        };
        self.module.origin = Origin::Bitcode(Box::new(self.provenance));
        *out = self.out;
        crate::newer::report(&self.module, self.not_understood, out);
        (self.module, trace)
    }

    fn stream_bits(&self) -> u64 {
        self.stream.len() as u64 * 8
    }

    #[inline]
    fn file_span(&self, bits: Range<u64>) -> Span {
        let in_file = |bit: u64| (self.offset + bit.min(self.stream_bits())) as u32;
        Span { start: in_file(bits.start), end: in_file(bits.end) }
    }

    /// A string with one character in each operand.
    fn text(&mut self, characters: &[u64]) -> Symbol {
        self.spell(characters);
        self.module.strings.intern(&self.bytes)
    }

    /// The same for the name of a value or block, which is given once.
    fn local_text(&mut self, characters: &[u64]) -> Symbol {
        self.spell(characters);
        self.module.strings.push_distinct(&self.bytes)
    }

    /// A string that is a slice of the stream.
    fn text_in_place(&mut self, slice: &[u8]) -> Symbol {
        if slice.is_empty() {
            return Symbol::EMPTY;
        }
        let start = (self.offset / 8) as usize + (slice.as_ptr().addr() - self.stream.as_ptr().addr());
        self.module.strings.intern_part(Span::new(start, start + slice.len()))
    }

    fn spell(&mut self, characters: &[u64]) {
        self.bytes.clear();
        self.bytes.extend(characters.iter().map(|&character| character as u8));
    }

    /// Accounts for work that a record asks for beyond its own size.
    #[inline]
    fn spend(&mut self, amount: u64) -> Result {
        self.budget = self.budget.checked_sub(amount).ok_or_else(|| Problem(Box::new(Reason::TooCostly)))?;
        Ok(())
    }
}

fn next_number(count: &mut u32) -> Name {
    *count += 1;
    Name::Number(*count - 1)
}
