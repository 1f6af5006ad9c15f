//! A SPIR-V module: its words, cut into instructions and operands. Text and binary input both end up here.

use std::ops::Range;
use std::sync::OnceLock;

use super::grammar::{self, Entry, Kind, Table, Version, op};
use super::literal::{self, NumberType};
use foldhash::{HashMap, HashSet};
use irlens_base::Span;

pub(super) const MAGIC: u32 = 0x0723_0203;
pub(super) const HEADER_WORDS: usize = 5;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    #[default]
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Default)]
pub(super) struct Module {
    pub(super) encoding: Encoding,
    /// The header, then the instructions.
    pub(super) words: Vec<u32>,
    /// For each word, the text that it was assembled from. Empty for a binary.
    pub(super) spans: Vec<Span>,
    /// A binary is listed only when a diagnostic or a view needs its text.
    pub(super) listed: OnceLock<Listed>,
    pub(super) records: Vec<Record>,
    pub(super) operands: Vec<Operand>,
    pub(super) definitions: Definitions,
    /// The words at which an instruction is missing or unreadable, in ascending order.
    pub(super) gaps: Vec<u32>,
    /// Ids that an unreadable instruction may define. Rules say nothing about them.
    pub(super) lost: HashSet<u32>,
    /// Reading stopped early, so an id without a definition proves nothing.
    pub(super) is_cut_short: bool,
    /// An `OpCapability` or `OpExtension` could not be read, so a missing one proves nothing.
    pub(super) has_unknown_capability: bool,
    /// How the text spells the ids that are not numbers.
    pub(super) spellings: HashMap<u32, String>,
    pub(super) context: Context,
}

/// A binary as text, and the span of each of its words in that.
pub(super) struct Listed {
    pub text: String,
    pub spans: Vec<Span>,
}

/// The record that first defines each id.
#[derive(Default)]
pub(super) struct Definitions {
    dense: Vec<u32>,
    /// Ids too large for a table whose size the input bounds.
    sparse: HashMap<u32, u32>,
}

const NO_RECORD: u32 = u32::MAX;

impl Definitions {
    pub fn with_room(ids: u32) -> Self {
        Self { dense: vec![NO_RECORD; ids as usize], sparse: HashMap::default() }
    }

    pub fn define(&mut self, id: u32, record: u32) {
        // Id 0 stands for a missing operand, so it must lead nowhere.
        if id != 0 {
            let slot = self.dense.get_mut(id as usize).unwrap_or_else(|| self.sparse.entry(id).or_insert(NO_RECORD));
            *slot = record.min(*slot);
        }
    }

    fn get(&self, id: u32) -> u32 {
        self.dense.get(id as usize).or_else(|| self.sparse.get(&id)).copied().unwrap_or(NO_RECORD)
    }
}

pub(super) struct Record {
    pub words: Range<u32>,
    pub operands: Range<u32>,
    pub entry: Option<&'static Entry>,
    pub result: Option<u32>,
    pub result_type: Option<u32>,
    pub opcode: u16,
    /// It has the operands that the grammar asks for, so rules may index them.
    pub is_whole: bool,
}

/// Stands for the definition of an id that has none.
static ABSENT: Record = Record {
    words: 0..0,
    operands: 0..0,
    entry: None,
    result: None,
    result_type: None,
    opcode: op::Nop,
    is_whole: false,
};

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub kind: Kind,
    pub start: u32,
    pub len: u16,
}

impl Operand {
    pub fn range(self) -> Range<u32> {
        self.start..self.start + u32::from(self.len)
    }
}

/// What earlier instructions say about how to read later ones.
#[derive(Default)]
pub(super) struct Context {
    numbers: HashMap<u32, NumberType>,
    /// The values whose type is an integer of other than one word, for `OpSwitch`.
    selectors: HashMap<u32, NumberType>,
    sets: HashMap<u32, &'static Table>,
}

impl Context {
    pub fn observe(&mut self, entry: &Entry, words: &[u32]) {
        match (entry.value as u16, words) {
            (op::TypeInt, &[_, id, width, signed]) => {
                self.numbers.entry(id).or_insert(NumberType::Integer { width, signed: signed != 0 });
            }
            (op::TypeFloat, &[_, id, width, ref encoding @ ..]) => {
                self.numbers.entry(id).or_insert(NumberType::Float { width, encoding: encoding.first().copied() });
            }
            (op::ExtInstImport, &[_, id, ref name @ ..]) => {
                self.sets.extend(grammar::extended_set(&literal::string(name)).map(|set| (id, set)));
            }
            (_, &[_, ty, id, ..]) if entry.has(Kind::ResultType) => {
                if let Some(number @ NumberType::Integer { .. }) = self.number(ty)
                    && number != NumberType::WORD
                {
                    self.selectors.insert(id, number);
                }
            }
            _ => {}
        }
    }

    pub fn number(&self, ty: u32) -> Option<NumberType> {
        self.numbers.get(&ty).copied()
    }

    pub fn set(&self, import: u32) -> Option<&'static Table> {
        self.sets.get(&import).copied()
    }

    /// The type of a literal of this kind, in an instruction that starts with `words`.
    pub fn literal_type(&self, kind: Kind, words: &[u32]) -> Option<NumberType> {
        match kind {
            Kind::Value => self.number(*words.get(1)?),
            Kind::Case => Some(self.selectors.get(words.get(1)?).copied().unwrap_or(NumberType::WORD)),
            Kind::Float => Some(NumberType::FLOAT),
            _ => Some(NumberType::WORD),
        }
    }
}

impl Module {
    pub(super) fn instruction(&self, index: u32) -> Instruction<'_> {
        Instruction { module: self, index, record: self.records.get(index as usize).unwrap_or(&ABSENT) }
    }

    pub(super) fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> + Clone {
        self.run(0..self.records.len() as u32)
    }

    pub(super) fn run(&self, indices: Range<u32>) -> impl DoubleEndedIterator<Item = Instruction<'_>> + Clone {
        indices.map(|index| self.instruction(index))
    }

    /// The instruction that a word is part of.
    pub(super) fn holder(&self, word: u32) -> Instruction<'_> {
        let index = self.records.partition_point(|record| record.words.end <= word) as u32;
        self.instruction(if word < HEADER_WORDS as u32 { NO_RECORD } else { index })
    }

    /// Whether every instruction was read, so that what is not there is really missing.
    pub(super) fn is_complete(&self) -> bool {
        self.gaps.is_empty() && !self.is_cut_short
    }

    pub(super) fn has_gap(&self, words: Range<u32>) -> bool {
        self.gaps.get(self.gaps.partition_point(|&gap| gap < words.start)).is_some_and(|&gap| gap <= words.end)
    }

    /// The definition of `id`, or else an instruction with no words, which is no type and no value.
    pub(super) fn def(&self, id: u32) -> Instruction<'_> {
        self.instruction(self.definitions.get(id))
    }

    /// The well-formed instructions with this opcode.
    pub(super) fn all(&self, opcode: u16) -> impl Iterator<Item = Instruction<'_>> {
        self.instructions().filter(move |instruction| instruction.opcode() == opcode && instruction.is_whole())
    }

    pub(super) fn definition(&self, id: u32) -> Option<Instruction<'_>> {
        Some(self.def(id)).filter(|found| found.exists())
    }

    /// The definition of `id`, unless it is already known to be broken.
    pub(super) fn get(&self, id: u32) -> Option<Instruction<'_>> {
        self.definition(id).filter(|instruction| instruction.is_whole())
    }

    pub(super) fn version(&self) -> Version {
        let word = self.words.get(1).copied().unwrap_or(0);
        [word >> 16 & 0xff, word >> 8 & 0xff]
    }

    /// The id as the text has it: `%7` or `%name`.
    pub(super) fn spell(&self, id: u32) -> String {
        self.spellings.get(&id).cloned().unwrap_or_else(|| format!("%{id}"))
    }

    /// Empty for text.
    pub(super) fn listing(&self) -> &str {
        self.listed().map_or("", |listed| &listed.text)
    }

    fn listed(&self) -> Option<&Listed> {
        (self.encoding != Encoding::Text).then(|| self.listed.get_or_init(|| super::listing::list(self)))
    }

    /// For each word, its text.
    pub(super) fn spans(&self) -> &[Span] {
        self.listed().map_or(&self.spans, |listed| &listed.spans)
    }

    /// The text of a run of words within one instruction.
    pub(super) fn span(&self, words: Range<u32>) -> Option<Span> {
        // The result id is written first, out of the order of the words.
        let spans = self.spans().get(words.start as usize..words.end as usize)?.iter();
        Some(Span { start: spans.clone().map(|span| span.start).min()?, end: spans.map(|span| span.end).max()? })
    }

    pub(super) fn bits(&self, words: Range<u32>) -> Option<Span> {
        (self.encoding != Encoding::Text).then(|| Span { start: words.start * 32, end: words.end * 32 })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    pub module: &'a Module,
    pub index: u32,
    record: &'a Record,
}

impl PartialEq for Instruction<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Instruction<'a> {
    pub fn exists(self) -> bool {
        self.index != NO_RECORD
    }

    /// Its result id, or zero.
    pub fn id(self) -> u32 {
        self.record.result.unwrap_or(0)
    }

    /// The definition of the id in word `index`.
    pub fn def(self, index: usize) -> Self {
        self.module.def(self.word(index))
    }

    /// The definition of its result type.
    pub fn ty(self) -> Self {
        self.module.def(self.record.result_type.unwrap_or(0))
    }

    pub fn is(self, opcode: u16) -> bool {
        self.opcode() == opcode
    }

    /// For an extended instruction, its set and, if the set has it, what it is.
    pub fn extended(self) -> Option<(&'static Table, Option<&'static Entry>)> {
        let set = self.module.context.set(self.word(3)).filter(|_| self.is_extended())?;
        Some((set, set.get(self.word(4))))
    }

    pub fn is_extended(self) -> bool {
        matches!(self.opcode(), op::ExtInst | op::ExtInstWithForwardRefsKHR)
    }

    pub fn is_debug_info(self) -> bool {
        self.is_extended() && self.extended().is_some_and(|(set, _)| set.name.contains("DebugInfo"))
    }

    /// Whether it belongs to a set whose name says that it has no effect.
    pub fn is_non_semantic(self) -> bool {
        let prefix = [*b"NonS", *b"eman", *b"tic."].map(u32::from_le_bytes);
        self.is_extended() && self.def(3).words().get(2..5) == Some(&prefix)
    }

    pub fn is_variable(self) -> bool {
        matches!(self.opcode(), op::Variable | op::UntypedVariableKHR)
    }

    /// Whether other instructions can compute with its result.
    pub fn is_value(self) -> bool {
        self.record.result_type.is_some() && !self.is(op::Function)
    }

    /// Its place among the module's words.
    pub fn range(self) -> Range<u32> {
        self.record.words.clone()
    }

    /// The place of its word `index`, counting the opcode as word 0.
    pub fn at(self, index: usize) -> Range<u32> {
        let start = self.range().start + index as u32;
        start..start + 1
    }

    pub fn words(self) -> &'a [u32] {
        let Range { start, end } = self.range();
        &self.module.words[start as usize..end as usize]
    }

    /// Word `index`, or zero, which is no id, if the instruction is too short.
    pub fn word(self, index: usize) -> u32 {
        self.words().get(index).copied().unwrap_or(0)
    }

    pub fn opcode(self) -> u16 {
        self.record.opcode
    }

    pub fn entry(self) -> Option<&'static Entry> {
        self.record.entry
    }

    pub fn name(self) -> &'static str {
        self.entry().map_or("OpUnknown", |entry| entry.name)
    }

    pub fn is_whole(self) -> bool {
        self.record.is_whole
    }

    pub fn operands(self) -> &'a [Operand] {
        let Range { start, end } = self.record.operands;
        &self.module.operands[start as usize..end as usize]
    }

    pub fn words_of(self, operand: Operand) -> &'a [u32] {
        &self.module.words[operand.start as usize..][..usize::from(operand.len)]
    }

    pub fn operand(self, kind: Kind) -> Option<Operand> {
        self.operands().iter().take(2).copied().find(|operand| operand.kind == kind)
    }

    pub fn result(self) -> Option<u32> {
        self.record.result
    }

    pub fn result_type(self) -> Option<u32> {
        self.record.result_type
    }

    /// The string that starts at word `index`.
    pub fn string(self, index: usize) -> String {
        literal::string(self.words().get(index..).unwrap_or_default())
    }

    /// The ids that it uses, its result type included, each with its place.
    pub fn uses(self) -> impl Iterator<Item = (u32, Operand)> + 'a {
        let ids = self.operands().iter().filter(|operand| matches!(operand.kind, Kind::Id | Kind::ResultType));
        ids.map(move |&operand| (self.words_of(operand)[0], operand))
    }

    /// The places of the words that list a struct's members or a composite's constituents. A long list goes on
    /// in the instructions that follow.
    pub fn parts(self) -> impl Iterator<Item = u32> + Clone + 'a {
        let (skipped, continuation) = match self.opcode() {
            op::TypeStruct => (2, op::TypeStructContinuedINTEL),
            op::ConstantComposite => (3, op::ConstantCompositeContinuedINTEL),
            op::CompositeConstruct => (3, op::CompositeConstructContinuedINTEL),
            _ => (3, op::SpecConstantCompositeContinuedINTEL),
        };
        let later = (self.index.saturating_add(1)..self.module.records.len() as u32)
            .map(move |index| self.module.instruction(index));
        let continued = later.take_while(move |next| next.opcode() == continuation);
        let rest = |instruction: Self, skipped: u32| instruction.range().start + skipped..instruction.range().end;
        rest(self, skipped).chain(continued.flat_map(move |next| rest(next, 1)))
    }

    pub fn is_type(self) -> bool {
        self.name().starts_with("OpType")
    }

    pub fn is_spec_constant(self) -> bool {
        self.name().starts_with("OpSpecConstant")
    }

    pub fn is_constant(self) -> bool {
        self.name().starts_with("OpConstant") || self.is_spec_constant()
    }

    pub fn is_constant_or_undef(self) -> bool {
        self.is_constant() || matches!(self.opcode(), op::Undef | op::PoisonKHR)
    }

    pub fn is_composite(self) -> bool {
        matches!(self.opcode(), op::ConstantComposite | op::SpecConstantComposite) || self.is_replicate()
    }

    pub fn is_replicate(self) -> bool {
        matches!(self.opcode(), op::ConstantCompositeReplicateEXT | op::SpecConstantCompositeReplicateEXT)
    }

    /// The type and words of the number in an `OpConstant` or `OpSpecConstant`.
    pub fn number(self) -> Option<(NumberType, &'a [u32])> {
        if !matches!(self.opcode(), op::Constant | op::SpecConstant) || !self.is_whole() {
            return None;
        }
        Some((self.module.context.number(self.word(1))?, self.words().get(3..)?))
    }

    /// The value of an integer constant, or the default of an integer specialisation constant.
    pub fn integer(self) -> Option<i128> {
        if self.opcode() == op::ConstantNull {
            return matches!(self.module.context.number(self.word(1))?, NumberType::Integer { .. }).then_some(0);
        }
        let (NumberType::Integer { signed, .. }, words) = self.number()? else { return None };
        match *words {
            [word] => Some(if signed { (word as i32).into() } else { word.into() }),
            [low, high] => {
                let bits = u64::from(high) << 32 | u64::from(low);
                Some(if signed { (bits as i64).into() } else { bits.into() })
            }
            _ => None,
        }
    }
}
