//! The strings of a module.

use std::ops::Index;
use std::sync::Arc;

use super::{Id, IdTable, List, Lists};
use crate::Span;

/// An interned string. LLVM's strings are bytes, not always UTF-8.
pub type Symbol = List<u8>;

#[derive(Default)]
pub struct Strings {
    /// A string that stays in the file is empty here.
    copies: Lists<u8>,
    table: IdTable,
    file: Arc<Vec<u8>>,
    /// By symbol, as far as the last one that stays in the file.
    in_file: Vec<Span>,
}

impl Strings {
    /// For a file that holds strings just as they are, which then need no copy.
    pub fn over(file: Arc<Vec<u8>>) -> Self {
        Self { file, ..Self::default() }
    }

    /// How many there are, the empty one included.
    pub(crate) fn len(&self) -> usize {
        self.copies.len()
    }

    pub fn find(&self, bytes: &[u8]) -> Option<Symbol> {
        self.look_up(&self.table, bytes).ok()
    }

    pub fn intern(&mut self, bytes: &[u8]) -> Symbol {
        self.look_up(&self.table, bytes).unwrap_or_else(|hash| {
            self.table.insert(hash, self.len());
            self.push_distinct(bytes)
        })
    }

    /// The same for a part of the file.
    pub fn intern_part(&mut self, part: Span) -> Symbol {
        self.look_up(&self.table, &self.file[part.range()]).unwrap_or_else(|hash| {
            self.table.insert(hash, self.len());
            self.in_file.resize(self.len(), Span::default());
            self.in_file.push(part);
            self.push_distinct(&[])
        })
    }

    /// Interns a string among those of `scope` alone.
    #[inline]
    pub fn intern_in(&mut self, scope: &mut IdTable, bytes: &[u8]) -> Symbol {
        self.look_up(scope, bytes).unwrap_or_else(|hash| {
            scope.insert(hash, self.len());
            self.push_distinct(bytes)
        })
    }

    /// Adds a string that `intern` and `find` never return.
    #[inline]
    pub fn push_distinct(&mut self, bytes: &[u8]) -> Symbol {
        self.copies.push_distinct(bytes)
    }

    /// The same for the strings that another table has copied, from `first` on. Returns how far their ids move.
    pub fn append_distinct(&mut self, other: &Self, first: usize) -> usize {
        let distance = self.len() - first;
        self.copies.append_distinct(&other.copies, first);
        distance
    }

    #[inline(never)]
    fn part_of_file(&self, symbol: Symbol) -> &[u8] {
        self.in_file.get(symbol.index()).map_or(&[], |part| &self.file[part.range()])
    }

    /// The symbol, or else the hash to add it under.
    #[inline(always)]
    fn look_up(&self, table: &IdTable, bytes: &[u8]) -> Result<Symbol, u32> {
        if bytes.is_empty() {
            return Ok(Symbol::EMPTY);
        }
        let hash = table.hash_bytes(bytes);
        table.find(hash, |index| &self[Id::new(index)] == bytes).map(Id::new).ok_or(hash)
    }
}

impl Index<Symbol> for Strings {
    type Output = [u8];

    #[inline(always)]
    fn index(&self, symbol: Symbol) -> &[u8] {
        match &self.copies[symbol] {
            [] => self.part_of_file(symbol),
            copy => copy,
        }
    }
}
