//! A module together with what it was read from.

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;
use irlens_base::view::{View, Views};

use super::constants::{self, Constants};
use super::metadata::{self, Metadata};
use super::tree::RowSource;
use super::{
    Bitstream, Graph, GraphKind, Hint, Hover, Origin, Symbol, annotations, bitstream, graph, hover, navigation, symbols,
};
use crate::bitcode::{self, Member, Trace};
use crate::diagnostic::Findings;
use crate::ir::layout::{DataLayout, Sizes};
use crate::ir::{ConstId, ConstKind, Entity, Module, Place, SourceMap};
use crate::print::{self, Listing};
use crate::{Span, locate, newer};

/// What a module was read from.
#[derive(Clone, Copy)]
pub enum Written<'a> {
    Text {
        /// As the user sees it.
        shown: &'a str,
        /// The same with its paste damage mended. Offsets are the same in both.
        readable: &'a str,
        /// The part that the module takes up.
        span: Span,
    },
    Bitcode {
        file: &'a Arc<Vec<u8>>,
        member: &'a Member,
    },
}

/// What views have worked out about a module. Checking a valid module fills in none of it.
#[derive(Default)]
pub struct Cache {
    listing: OnceLock<Listing>,
    trace: OnceLock<Trace>,
    pub(super) records: OnceLock<bitstream::Index>,
    pub(super) constants: OnceLock<constants::Index>,
    pub(super) metadata: OnceLock<metadata::Index>,
    pub(super) sizes: OnceLock<(DataLayout, Sizes)>,
    pub(super) symbols: OnceLock<Vec<symbols::Candidate>>,
    /// Where the elements of long tuples are written.
    pub(super) long_lists: Mutex<HashMap<Entity, Vec<Span>>>,
    /// Where other parts of long entities are, since many rows can ask for the same.
    pub(super) long_parts: Mutex<HashMap<(Entity, crate::ir::Part), Option<Span>>>,
}

/// All that a view needs.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub module: &'a Module,
    pub written: Written<'a>,
    /// The release that it is judged by.
    pub release: u8,
    /// What checking it found.
    pub findings: &'a Findings,
    pub cache: &'a Cache,
}

impl<'a> Document<'a> {
    /// The text that spans point into: the input itself, or the listing of bitcode.
    pub fn text(self) -> &'a str {
        if let Written::Text { shown, .. } = self.written { shown } else { self.printed() }
    }

    /// [`Self::text`] for the lexer.
    pub fn readable_text(self) -> &'a str {
        if let Written::Text { readable, .. } = self.written { readable } else { self.printed() }
    }

    fn printed(self) -> &'a str {
        if bitcode::IS_BUILT { &self.listing().text } else { "" }
    }

    /// The part of the text that the module takes up.
    pub fn module_span(self) -> Span {
        if let Written::Text { span, .. } = self.written { span } else { Span::new(0, self.text().len()) }
    }

    /// Text that refers to what it does not hold, or that was not all understood, is given as it was read: to number
    /// it anew or to fill its gaps would change its meaning.
    pub fn listing(self) -> &'a Listing {
        self.cache.listing.get_or_init(|| match self.written {
            Written::Text { readable, span, .. }
                if self.module.is_partial || newer::release_of(self.module).is_some() =>
            {
                Listing { text: format!("{}\n", readable[span.range()].trim()), ..Listing::default() }
            }
            // Its places are in the text as written.
            Written::Text { .. } => {
                Listing { text: print::print_text(self.module, self.release), ..Listing::default() }
            }
            Written::Bitcode { .. } => print::print(self.module, self.release),
        })
    }

    /// Where the module's entities stand in [`Self::text`]. For bitcode, this prints the listing.
    pub fn map(self) -> &'a SourceMap {
        if bitcode::IS_BUILT && !self.module.is_text() { &self.listing().map } else { &self.module.map }
    }

    /// `None` unless the module is bitcode.
    pub fn trace(self) -> Option<&'a Trace> {
        let Written::Bitcode { file, member } = self.written else { return None };
        bitcode::IS_BUILT.then(|| self.cache.trace.get_or_init(|| bitcode::trace(file, member)))
    }

    /// Where a place is, in the text and in the bits.
    pub fn locate(self, place: Place) -> Origin {
        let (span, bits) = match place {
            Place::Text(span) => (Some(span), None),
            Place::Bits(bits) => (None, Some(bits)),
            Place::Both { text, bits } => (Some(text), Some(bits)),
            Place::In(entity, part) => (
                locate::span(self.module, self.map(), self.readable_text(), entity, part),
                self.trace().and_then(|trace| trace.map.span(entity)),
            ),
        };
        Origin::new(span.map(|span| span.to_whole_characters(self.text())), bits)
    }

    /// The first bit of the record of the constant at a cursor. Plain integers are left out: they are on most lines,
    /// where the instruction's own record is wanted.
    pub fn constant_record_at(self, offset: u32) -> Option<u32> {
        let trace = self.trace()?;
        let found = self.constant_at(offset)?;
        let record = |id: ConstId| match self.module.constants[id].kind {
            ConstKind::Int(_) | ConstKind::Global(_) => None,
            _ => trace.map.span(Entity::Constant(id)),
        };
        record(found.innermost).or_else(|| record(found.outermost)).map(|bits| bits.start)
    }
}

impl Views for Document<'_> {
    fn rows(&self, view: View) -> Option<Box<dyn RowSource + '_>> {
        Some(match view {
            View::Constants => Box::new(Constants::new(*self, &self.cache.constants)),
            View::Metadata => Box::new(Metadata::new(*self, &self.cache.metadata)),
            View::Bitstream => Box::new(Bitstream::new(*self)?),
            _ => return None,
        })
    }

    fn hover(&self, offset: u32) -> Option<Hover> {
        hover::hover(*self, offset)
    }

    fn definition(&self, offset: u32) -> Option<Span> {
        navigation::definition(*self, offset)
    }

    fn references(&self, offset: u32) -> Vec<Span> {
        navigation::references(*self, offset)
    }

    fn symbols(&self, query: &str, limit: usize) -> Vec<Symbol> {
        symbols::search(*self, query, limit)
    }

    fn folds(&self, window: Span) -> Vec<Span> {
        annotations::folds(*self, window)
    }

    fn hints(&self, window: Span) -> Vec<Hint> {
        annotations::hints(*self, window)
    }

    fn graph(&self, kind: GraphKind, offset: u32) -> Option<Graph> {
        graph::graph(*self, kind, offset)
    }
}
