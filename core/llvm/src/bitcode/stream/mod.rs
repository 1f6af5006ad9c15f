//! The bitstream: nested blocks of records, each a code and a list of numbers. Nothing here knows about IR.

mod abbreviation;
mod bits;
#[cfg(test)]
mod tests;
pub mod writer;

use std::fmt;
use std::ops::Range;

use foldhash::HashMap;

use self::abbreviation::{Abbreviation, Field, Tail};
use self::bits::Bits;

const END_BLOCK: u32 = 0;
const ENTER_BLOCK: u32 = 1;
const DEFINE_ABBREVIATION: u32 = 2;
pub(crate) const UNABBREVIATED: u32 = 3;
const FIRST_ABBREVIATION: u32 = 4;

/// The block that defines abbreviations on behalf of other blocks, and its record that says for which.
const BLOCK_INFO: u32 = 0;
const SET_BLOCK_ID: u32 = 1;

/// Real files nest three deep.
const MAX_DEPTH: usize = 64;

/// Why the rest of a block cannot be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Truncated,
    PastEndOfBlock,
    EarlyEndOfBlock,
    NumberTooLong,
    UnknownAbbreviation(u32),
    BadAbbreviation(&'static str),
    BadBlock(&'static str),
    TooManyOperands,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => f.write_str("the bitcode ends too early"),
            Self::PastEndOfBlock => f.write_str("an entry runs past the end of its block"),
            Self::EarlyEndOfBlock => f.write_str("a block ends before the length that it declares"),
            Self::NumberTooLong => f.write_str("a number is longer than 64 bits"),
            Self::UnknownAbbreviation(id) => write!(f, "a record uses abbreviation {id}, which is not defined"),
            Self::BadAbbreviation(why) => write!(f, "an abbreviation is malformed: {why}"),
            Self::BadBlock(why) => write!(f, "a block is malformed: {why}"),
            Self::TooManyOperands => f.write_str("abbreviations expand to more operands than the file has bits"),
        }
    }
}

/// What [`Cursor::next`] met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// The cursor is now inside a block with this id.
    Block(u32),
    End,
    /// The definition of an abbreviation, which the cursor has taken in.
    Abbreviation(Layout),
    Record,
}

/// Names an abbreviation among all those that a cursor has met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout(u32);

/// One record. A reader keeps a single one and has it refilled, so records cost no allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record<'a> {
    pub(crate) code: u32,
    pub(crate) operands: Vec<u64>,
    pub(crate) blob: Option<&'a [u8]>,
    /// Where the latest entry of any kind lies. After a fault, only the start holds.
    pub(crate) bits: Range<u64>,
    /// The abbreviation's number in its block, or [`UNABBREVIATED`].
    pub(crate) abbreviation: u32,
    pub(crate) layout: Layout,
}

#[derive(Clone, Copy)]
struct Scope {
    id: Option<u32>,
    id_width: u32,
    /// Where the block says that it ends, which in a cut-off file is past the last byte.
    end: u64,
    /// Which list of `Cursor::shared` is this block's, and how long it was when the block began.
    shared: usize,
    shared_count: usize,
    /// Where this block's own abbreviations begin in `Cursor::local`.
    local: usize,
}

/// Pulls entries from a bitstream.
pub(crate) struct Cursor<'a> {
    bits: Bits<'a>,
    scope: Scope,
    outer: Vec<Scope>,
    layouts: Layouts,
    local: Vec<Layout>,
    shared: Vec<Vec<Layout>>,
    shared_by_block: HashMap<u32, usize>,
    /// The list that a block-info block is adding to.
    sharing: Option<usize>,
    /// Literal fields take no bits, so without a budget a small file could fill memory with them.
    field_budget: u64,
}

impl<'a> Cursor<'a> {
    /// A cursor outside every block, at the given bit. Words are counted from the start of `bytes`.
    pub(crate) fn new(bytes: &'a [u8], position: u64) -> Self {
        let bits = Bits::new(bytes, position);
        Self {
            bits,
            scope: Scope { id: None, id_width: 2, end: u64::MAX, shared: 0, shared_count: 0, local: 0 },
            outer: Vec::new(),
            layouts: Layouts(vec![Abbreviation::plain()]),
            local: Vec::new(),
            shared: Vec::new(),
            shared_by_block: HashMap::default(),
            sharing: None,
            field_budget: bits.end() + (1 << 16),
        }
    }

    pub(crate) fn position(&self) -> u64 {
        self.bits.position
    }

    /// The id of the innermost open block.
    pub(crate) fn block(&self) -> Option<u32> {
        self.scope.id
    }

    /// Where the innermost open block says that it ends.
    pub(crate) fn block_end(&self) -> u64 {
        self.scope.end
    }

    /// How many bits an abbreviation's number takes in the innermost open block.
    pub(crate) fn id_width(&self) -> u32 {
        self.scope.id_width
    }

    pub(crate) fn depth(&self) -> usize {
        self.outer.len()
    }

    pub(crate) fn into_layouts(self) -> Layouts {
        self.layouts
    }

    /// Reads the next entry. After a fault, [`Self::leave_block`] is the way on.
    #[inline]
    pub(crate) fn next(&mut self, record: &mut Record<'a>) -> Result<Entry, Fault> {
        record.bits.start = self.position();
        let limit = self.scope.end.min(self.bits.end());
        let id = self.bits.fixed(self.scope.id_width) as u32;
        let entry = if id >= UNABBREVIATED { self.record(id, limit, record) } else { self.structure(id) };
        record.bits.end = self.position();
        if self.position() > limit || matches!(entry, Err(Fault::PastEndOfBlock)) {
            return Err(if self.scope.end > limit { Fault::Truncated } else { Fault::PastEndOfBlock });
        }
        match entry? {
            Entry::End => self.end_block(),
            entry => Ok(entry),
        }
    }

    /// Jumps past the end of the innermost open block.
    pub(crate) fn leave_block(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        self.bits.position = self.scope.end.min(self.bits.end());
        self.local.truncate(self.scope.local);
        self.scope = outer;
    }

    #[inline]
    fn record(&mut self, id: u32, limit: u64, record: &mut Record<'a>) -> Result<Entry, Fault> {
        let layout = match id.checked_sub(FIRST_ABBREVIATION) {
            None => Layout::default(),
            Some(index) => self.layout(index as usize).ok_or(Fault::UnknownAbbreviation(id))?,
        };
        let abbreviation = self.layouts.get(layout);
        self.field_budget =
            self.field_budget.checked_sub(abbreviation.fields.len() as u64).ok_or(Fault::TooManyOperands)?;
        (record.abbreviation, record.layout) = (id, layout);
        read_record(&mut self.bits, abbreviation, limit, record)?;
        if self.scope.id == Some(BLOCK_INFO) && record.code == SET_BLOCK_ID {
            self.share_with(record.operands.first().copied());
        }
        Ok(Entry::Record)
    }

    #[inline]
    fn layout(&self, index: usize) -> Option<Layout> {
        match index.checked_sub(self.scope.shared_count) {
            None => self.shared.get(self.scope.shared)?.get(index).copied(),
            Some(own) => self.local.get(self.scope.local.checked_add(own)?).copied(),
        }
    }

    fn structure(&mut self, id: u32) -> Result<Entry, Fault> {
        match id {
            ENTER_BLOCK => self.enter_block(),
            DEFINE_ABBREVIATION => self.define_abbreviation(),
            _ => {
                debug_assert_eq!(id, END_BLOCK);
                self.bits.align_to_word();
                Ok(Entry::End)
            }
        }
    }

    fn enter_block(&mut self) -> Result<Entry, Fault> {
        let id = u32::try_from(self.bits.variable(8)?).unwrap_or(u32::MAX);
        let id_width = self.bits.variable(4)?;
        self.bits.align_to_word();
        let words = self.bits.fixed(32);
        let end = self.position() + words * 32;
        if self.position() > self.bits.end() || end > self.scope.end {
            return Err(Fault::PastEndOfBlock);
        }
        if !(1..=32).contains(&id_width) {
            return Err(Fault::BadBlock("its abbreviation numbers are not 1 to 32 bits wide"));
        }
        if self.depth() == MAX_DEPTH {
            return Err(Fault::BadBlock("it is nested more than 64 deep"));
        }
        if id == BLOCK_INFO {
            self.shared_by_block = HashMap::default();
            self.sharing = None;
        }
        let (shared, shared_count) = self.shared_by_block.get(&id).map_or((0, 0), |&at| (at, self.shared[at].len()));
        let local = self.local.len();
        let scope = Scope { id: Some(id), id_width: id_width as u32, end, shared, shared_count, local };
        self.outer.push(std::mem::replace(&mut self.scope, scope));
        Ok(Entry::Block(id))
    }

    fn end_block(&mut self) -> Result<Entry, Fault> {
        if self.scope.id.is_none() {
            return Err(Fault::BadBlock("it ends without having begun"));
        }
        if self.position() != self.scope.end {
            return Err(Fault::EarlyEndOfBlock);
        }
        self.leave_block();
        Ok(Entry::End)
    }

    fn define_abbreviation(&mut self) -> Result<Entry, Fault> {
        let abbreviation = Abbreviation::read(&mut self.bits)?;
        let list = match (self.scope.id, self.sharing) {
            (Some(BLOCK_INFO), Some(list)) => &mut self.shared[list],
            (Some(BLOCK_INFO), None) => return Err(Fault::BadAbbreviation("nothing says which block it is for")),
            _ => &mut self.local,
        };
        // Each function's metadata block defines the same few again.
        let all = &mut self.layouts.0;
        let recent = all.iter().rev().take(8).position(|other| *other == abbreviation);
        if recent.is_none() {
            all.push(abbreviation);
        }
        let layout = Layout((all.len() - 1 - recent.unwrap_or(0)) as u32);
        list.push(layout);
        Ok(Entry::Abbreviation(layout))
    }

    #[cold]
    fn share_with(&mut self, block: Option<u64>) {
        self.sharing = block.map(|block| {
            *self.shared_by_block.entry(block as u32).or_insert_with(|| {
                self.shared.push(Vec::new());
                self.shared.len() - 1
            })
        });
    }
}

/// Every abbreviation that a cursor met, which is all that it takes to read any one record again.
pub(crate) struct Layouts(Vec<Abbreviation>);

impl Layouts {
    pub(crate) fn get(&self, layout: Layout) -> &Abbreviation {
        &self.0[layout.0 as usize]
    }

    /// Reads the record whose abbreviation number ends at bit `at`.
    pub(crate) fn reread<'a>(&self, bytes: &'a [u8], at: u64, layout: Layout) -> Result<Record<'a>, Fault> {
        let (mut bits, mut record) = (Bits::new(bytes, at), Record::default());
        let limit = bits.end();
        read_record(&mut bits, self.get(layout), limit, &mut record)?;
        Ok(record)
    }

    /// The bits that hold each operand of that record. Those of a literal are empty.
    pub(crate) fn operand_bits(&self, bytes: &[u8], at: u64, layout: Layout) -> Result<Vec<Range<u64>>, Fault> {
        let mut bits = Bits::new(bytes, at);
        let measure = |field: Field, bits: &mut Bits<'_>| {
            let start = bits.position;
            field.read(bits).map(|_| start..bits.position)
        };
        let Abbreviation { code, fields, tail } = self.get(layout);
        code.read(&mut bits)?;
        let mut ranges = fields.iter().map(|&field| measure(field, &mut bits)).collect::<Result<Vec<_>, _>>()?;
        if let Tail::Array(element) = *tail {
            let limit = bits.end();
            for _ in 0..read_length(&mut bits, element.least_bits(), limit)? {
                ranges.push(measure(element, &mut bits)?);
            }
        }
        Ok(ranges)
    }
}

#[inline(always)]
fn read_record<'a>(
    stream: &mut Bits<'a>,
    abbreviation: &Abbreviation,
    limit: u64,
    record: &mut Record<'a>,
) -> Result<(), Fault> {
    let mut bits = *stream;
    record.code = u32::try_from(abbreviation.code.read(&mut bits)?).unwrap_or(u32::MAX);
    record.blob = None;
    let operands = &mut record.operands;
    operands.clear();
    for field in &abbreviation.fields {
        operands.push(field.read(&mut bits)?);
    }
    match abbreviation.tail {
        Tail::Unusable(why) => return Err(Fault::BadAbbreviation(why)),
        Tail::None => {}
        // Most operands are of this kind, and a constant width makes a much tighter loop.
        Tail::Array(Field::Variable(6)) => read_array(&mut bits, Field::Variable(6), limit, operands)?,
        Tail::Array(element) => read_array(&mut bits, element, limit, operands)?,
        Tail::Blob => {
            let length = read_length(&mut bits, 8, limit)?;
            bits.align_to_word();
            let start = (bits.position / 8) as usize;
            record.blob = Some(bits.bytes().get(start..start + length).ok_or(Fault::PastEndOfBlock)?);
            bits.position += length as u64 * 8;
            bits.align_to_word();
        }
    }
    *stream = bits;
    Ok(())
}

#[inline(always)]
fn read_array(bits: &mut Bits<'_>, element: Field, limit: u64, operands: &mut Vec<u64>) -> Result<(), Fault> {
    let length = read_length(bits, element.least_bits(), limit)?;
    for _ in 0..length {
        operands.push(element.read(bits)?);
    }
    Ok(())
}

/// The length of an array or a blob, if that many elements fit before `limit`.
#[inline(always)]
fn read_length(bits: &mut Bits<'_>, element_bits: u32, limit: u64) -> Result<usize, Fault> {
    let length = bits.variable(6)?;
    if length.saturating_mul(element_bits.into()) > limit.saturating_sub(bits.position) {
        return Err(Fault::PastEndOfBlock);
    }
    Ok(length as usize)
}

/// The `count` numbers packed into `bytes` in chunks of six bits, as the lengths of metadata strings are.
pub(crate) fn packed_numbers(bytes: &[u8], count: u64) -> impl Iterator<Item = Option<u64>> {
    let mut bits = Bits::new(bytes, 0);
    (0..count).map(move |_| bits.variable(6).ok().filter(|_| bits.position <= bits.end()))
}
