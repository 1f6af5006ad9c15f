//! What an instruction can take as an operand.

use std::fmt;
use std::num::NonZeroU32;

use super::{BlockId, ConstId, Id, InstId, MetadataValue};

/// A [`ValueKind`] in four bytes, as is an optional one. The low bits say which kind it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(NonZeroU32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// Also globals and inline assembly.
    Const(ConstId),
    Arg(u32),
    Inst(InstId),
    Block(BlockId),
    Metadata(Id<MetadataValue>),
}

const CONST: u32 = 1;
const ARG: u32 = 2;
const INST: u32 = 3;
const BLOCK: u32 = 4;
const METADATA: u32 = 5;
const TAG_BITS: u32 = 3;

impl Value {
    pub const ERROR: Self = Self::constant(ConstId::ERROR);
    /// Every id, and the position of an argument, is less than this.
    pub const LIMIT: u32 = 1 << (u32::BITS - TAG_BITS);

    #[inline(always)]
    const fn new(tag: u32, index: usize) -> Self {
        Self(NonZeroU32::new((index as u32) << TAG_BITS | tag).expect("no tag is zero"))
    }

    #[inline(always)]
    pub const fn constant(id: ConstId) -> Self {
        Self::new(CONST, id.index())
    }

    #[inline(always)]
    pub fn arg(index: u32) -> Self {
        Self::new(ARG, index as usize)
    }

    #[inline(always)]
    pub fn inst(id: InstId) -> Self {
        Self::new(INST, id.index())
    }

    #[inline(always)]
    pub fn block(id: BlockId) -> Self {
        Self::new(BLOCK, id.index())
    }

    pub fn metadata(id: Id<MetadataValue>) -> Self {
        Self::new(METADATA, id.index())
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        self.0.get() & ((1 << TAG_BITS) - 1)
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0.get() >> TAG_BITS) as usize
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        match self.tag() {
            CONST => ValueKind::Const(Id::new(self.index())),
            ARG => ValueKind::Arg(self.index() as u32),
            INST => ValueKind::Inst(Id::new(self.index())),
            BLOCK => ValueKind::Block(Id::new(self.index())),
            _ => ValueKind::Metadata(Id::new(self.index())),
        }
    }

    #[inline(always)]
    fn id_if<T>(self, tag: u32) -> Option<Id<T>> {
        if self.tag() == tag { Some(Id::new(self.index())) } else { None }
    }

    #[inline(always)]
    pub fn as_const(self) -> Option<ConstId> {
        self.id_if(CONST)
    }

    #[inline(always)]
    pub fn as_inst(self) -> Option<InstId> {
        self.id_if(INST)
    }

    #[inline(always)]
    pub fn as_block(self) -> Option<BlockId> {
        self.id_if(BLOCK)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
