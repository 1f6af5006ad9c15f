//! The output buffer, with its budget, and the words that everything else is made of.

use std::fmt;

use super::Listing;
use super::attribute::Groups;
use super::canonical::Canonical;
use crate::Span;
use crate::ir::slots::AttachmentOrder;
use crate::ir::{GlobalId, List, Lists, Module, Name, SourceMap, Spans, Symbol, is_name_byte};
use crate::limits::MAX_NESTING;

/// Marks the place of what was too long or too deep to print.
const ELLIPSIS: &str = "…";

/// How many bytes may be written. Parts that are shared can make a small module exponentially long in print.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// For one instruction, global or node.
    pub entity: usize,
    pub total: usize,
}

impl Budget {
    /// Far more than any real module needs, and still in proportion to its size.
    pub fn for_listing(module: &Module) -> Self {
        fn pooled<T: Copy + Eq + std::hash::Hash>(lists: &Lists<T>) -> usize {
            (0..lists.len()).map(|index| lists[List::new(index)].len()).sum()
        }
        let code: usize = module.bodies().map(|(_, body)| body.insts.len() + body.operands.len()).sum();
        let metadata: usize = module.metadata.nodes.ids().map(|id| 1 + module.node(id).operands().len()).sum();
        let strings: usize = (0..module.strings.len()).map(|index| module.bytes(Symbol::new(index)).len()).sum();
        let data = strings + pooled(&module.constant_lists) + pooled(&module.type_lists);
        let size = code + metadata + data + module.globals.len() + module.summary.len();
        let allow = |base: usize, factor| base.saturating_add(size.saturating_mul(factor)).min(1 << 30);
        Self { entity: allow(4 << 20, 256), total: allow(64 << 20, 512) }
    }
}

pub(super) struct Writer<'m> {
    pub module: &'m Module,
    pub release: u8,
    /// What LLVM would make of the module. Without it, things are printed as they are written.
    pub canonical: Option<&'m Canonical>,
    pub attachment_order: AttachmentOrder,
    pub groups: Groups,
    /// The address space of functions, which need not be written if it is 0.
    pub program_space: u32,
    pub map: SourceMap,
    pub maps_bodies: bool,
    /// Where the operands of the current function were printed.
    pub operand_spans: Option<Spans>,
    out: Vec<u8>,
    budget: Budget,
    /// The length of `out` at which the current entity is cut short.
    limit: usize,
    depth: u32,
}

fn into_text(out: Vec<u8>) -> String {
    String::from_utf8(out).expect("all bytes of the input are escaped")
}

impl<'m> Writer<'m> {
    pub fn new(module: &'m Module, release: u8, budget: Budget) -> Self {
        Self {
            module,
            release,
            canonical: None,
            attachment_order: AttachmentOrder::default(),
            groups: Groups::default(),
            program_space: 0,
            map: SourceMap::default(),
            maps_bodies: true,
            operand_spans: None,
            out: Vec::new(),
            budget,
            limit: budget.entity,
            depth: 0,
        }
    }

    pub fn make_canonical(&mut self, canonical: &'m Canonical) {
        self.canonical = Some(canonical);
        self.attachment_order = AttachmentOrder::new(self.module);
    }

    pub fn finish(self) -> Listing {
        Listing { text: into_text(self.out), map: self.map }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.out.len()
    }

    #[inline]
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.out.len())
    }

    /// Starts an entity, with a fresh share of the budget, and says where.
    #[inline]
    pub fn begin(&mut self) -> usize {
        self.limit = (self.out.len() + self.budget.entity).min(self.budget.total);
        self.out.len()
    }

    /// What `write` prints, which is taken out of the output again.
    pub fn aside(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        let text = into_text(self.out.split_off(start));
        self.budget.total = self.budget.total.saturating_sub(text.len());
        text
    }

    /// Whether the current entity has used up its share. If so, the cut is marked.
    #[inline]
    pub fn is_cut(&mut self) -> bool {
        let is_cut = self.out.len() >= self.limit;
        if is_cut {
            self.mark_cut();
        }
        is_cut
    }

    #[cold]
    fn mark_cut(&mut self) {
        if !self.out.ends_with(ELLIPSIS.as_bytes()) {
            self.put(ELLIPSIS);
        }
    }

    /// Every recursion goes through here.
    #[inline]
    pub fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        if self.depth > MAX_NESTING || self.out.len() >= self.limit {
            return self.mark_cut();
        }
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    /// Items with commas between them.
    #[inline]
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        self.separated(", ", items, write);
    }

    pub fn separated<T>(&mut self, by: &str, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                if self.is_cut() {
                    return;
                }
                self.put(by);
            }
            write(self, item);
        }
    }

    #[inline]
    pub fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    /// A keyword and the space after it.
    pub fn word(&mut self, word: &str) {
        self.put(word);
        self.put(" ");
    }

    /// A keyword and the space in front of it.
    pub fn spaced(&mut self, word: &str) {
        self.put(" ");
        self.put(word);
    }

    /// Lets `write!` be used, for what is rare enough that its cost does not matter.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.put(&arguments.to_string());
    }

    pub fn unsigned(&mut self, mut value: u64) {
        let mut digits = [0; 20];
        let mut start = digits.len();
        loop {
            start -= 1;
            digits[start] = b'0' + (value % 10) as u8;
            value /= 10;
            if value == 0 {
                break;
            }
        }
        self.out.extend_from_slice(&digits[start..]);
    }

    pub fn signed(&mut self, value: i64) {
        self.put_if(value < 0, "-");
        self.unsigned(value.unsigned_abs());
    }

    /// A number between two pieces of text.
    #[inline]
    pub fn number(&mut self, before: &str, value: impl Into<u64>, after: &str) {
        self.put(before);
        self.unsigned(value.into());
        self.put(after);
    }

    /// As many of the bytes as the budget allows. Those that are not `plain` become `\XX`.
    #[inline]
    fn escaped_unless(&mut self, bytes: &[u8], plain: impl Fn(u8) -> bool) {
        // Even past the budget, a short name says more than a mark does.
        let room = self.limit.saturating_sub(self.out.len()).max(16);
        let mut rest = &bytes[..bytes.len().min(room)];
        while let Some(at) = rest.iter().position(|&byte| !plain(byte)) {
            self.out.extend_from_slice(&rest[..at]);
            self.escape(rest[at], plain(b' '));
            rest = &rest[at + 1..];
        }
        self.out.extend_from_slice(rest);
        if bytes.len() > room {
            self.mark_cut();
        }
    }

    fn escape(&mut self, byte: u8, is_quoted: bool) {
        if byte == b'\\' && is_quoted && self.release >= 10 {
            return self.put("\\\\");
        }
        let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
        self.out.extend_from_slice(&[b'\\', digit(byte >> 4), digit(byte & 15)]);
    }

    pub fn quoted_bytes(&mut self, bytes: &[u8]) {
        self.put("\"");
        self.escaped_unless(bytes, |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\');
        self.put("\"");
    }

    pub fn quoted(&mut self, text: Symbol) {
        self.quoted_bytes(self.module.bytes(text));
    }

    /// What follows a `%`, an `@` or a `$`.
    #[inline]
    pub fn name(&mut self, sigil: &str, name: Name) {
        self.put(sigil);
        match name {
            Name::Number(number) => self.unsigned(number.into()),
            Name::Text(text) => self.text_name(self.module.bytes(text)),
            Name::None => self.put("<unnamed>"),
        }
    }

    fn text_name(&mut self, bytes: &[u8]) {
        let starts_well = bytes.first().is_some_and(|first| !first.is_ascii_digit());
        let fits = self.out.len() + bytes.len() <= self.limit || bytes.len() <= 16;
        if starts_well && fits && bytes.iter().all(|&byte| is_name_byte(byte) && byte != b'$') {
            self.out.extend_from_slice(bytes);
        } else {
            self.quoted_bytes(bytes);
        }
    }

    /// `!name`, which takes escapes but no quotes.
    pub fn metadata_name(&mut self, name: Symbol) {
        self.put("!");
        match self.module.bytes(name) {
            [first @ b'0'..=b'9', rest @ ..] => {
                self.escape(*first, false);
                self.escaped_unless(rest, is_name_byte);
            }
            bytes => self.escaped_unless(bytes, is_name_byte),
        }
    }

    pub fn global_name(&mut self, id: GlobalId) {
        let name = self.module.globals[id].name;
        self.name("@", self.canonical.map_or(name, |canonical| canonical.global_name(id, name)));
    }

    #[inline]
    pub fn local_name(&mut self, sigil: &str, function: GlobalId, name: Name) {
        self.name(sigil, self.canonical.map_or(name, |canonical| canonical.local_name(function, name)));
    }

    /// Spaces up to a column of the line that began at `start`; at least one.
    pub fn pad(&mut self, start: usize, column: usize) {
        self.out.resize((start + column).max(self.out.len() + 1), b' ');
    }
}
