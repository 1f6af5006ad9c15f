//! Numbered names: the map from numbers, and the repair of a function whose numbers are out of order.

use foldhash::HashMap;

use super::lexer::Kind;
use super::parser::Parser;
use crate::Span;
use crate::ir::Name;

/// A vector for the numbers that compilers write, which are dense, and a hash map for the rest.
pub struct NumberMap<T> {
    dense: Vec<Option<T>>,
    sparse: HashMap<u32, T>,
    /// Numbers below this are always dense.
    dense_below: usize,
}

impl<T: Copy> Default for NumberMap<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T: Copy> NumberMap<T> {
    pub fn new(dense_below: usize) -> Self {
        Self { dense: Vec::new(), sparse: HashMap::default(), dense_below }
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> Option<T> {
        match self.dense.get(number as usize) {
            Some(&Some(value)) => Some(value),
            _ if self.sparse.is_empty() => None,
            _ => self.sparse.get(&number).copied(),
        }
    }

    #[inline]
    pub fn insert(&mut self, number: u32, value: T) {
        const LARGEST_GAP: usize = 16;
        let index = number as usize;
        if index == self.dense.len() {
            self.dense.push(Some(value));
        } else if index < self.dense_below.max(self.dense.len() + LARGEST_GAP) {
            self.dense.resize(self.dense.len().max(index + 1), None);
            self.dense[index] = Some(value);
        } else {
            self.sparse.insert(number, value);
        }
    }

    pub fn clear(&mut self) {
        self.dense.clear();
        if !self.sparse.is_empty() {
            self.sparse = HashMap::default();
        }
    }
}

impl Parser<'_> {
    /// The edits that number the current function afresh, unless it is in doubt what some number means.
    #[inline(never)]
    pub fn renumbering(&self, function: Span) -> Option<Vec<(Span, String)>> {
        let (body, map) = (&self.locals.body, &self.locals.map);
        let mut definitions: Vec<_> = body.args.iter().map(|arg| (arg.name, true)).collect();
        for (id, block) in body.blocks.iter() {
            let is_written = map.blocks.get(id.index()).is_some_and(|span| self.slice(span).ends_with(':'));
            definitions.push((block.name, is_written));
            definitions.extend(block.insts().map(|inst| (body.insts[inst].name.get(), true)));
        }
        let numbered = definitions.into_iter().filter_map(|(name, is_written)| match name {
            Name::Number(number) => Some((number, is_written)),
            _ => None,
        });
        let mut fresh = HashMap::default();
        for (new, (old, is_written)) in numbered.enumerate() {
            match fresh.get(&old) {
                Some(&(_, true)) if is_written => return None,
                Some(_) if !is_written => {}
                _ => _ = fresh.insert(old, (new, is_written)),
            }
        }
        // `%0` could also be a type.
        if self.module.structs.items().iter().any(|named| matches!(named.name, Name::Number(_))) {
            return None;
        }
        let tokens = self.lexer_at(function.start).take_while(|token| token.span.start < function.end);
        let mut edits = Vec::new();
        for token in tokens.filter(|token| matches!(token.kind, Kind::Local | Kind::Label)) {
            let Ok(old) = self.slice(token.span).trim_matches(['%', ':']).parse::<u32>() else { continue };
            // A use that has no definition must not get one by chance.
            let (new, _) = *fresh.get(&old)?;
            if new != old as usize {
                edits.push((token.span, if token.kind == Kind::Local { format!("%{new}") } else { format!("{new}:") }));
            }
        }
        // It names a block from outside the function.
        let has_block_address = self.locals.has_block_address.get_or_init(|| self.source.text.contains("blockaddress"));
        (!has_block_address).then_some(edits)
    }
}
