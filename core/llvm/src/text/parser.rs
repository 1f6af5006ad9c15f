//! The parser's state, and how it takes tokens.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Source;
use super::attributes::Groups;
use super::head::Head;
use super::lexer::{Kind, Lexer, Token, unescape};
use super::locals::Locals;
use super::names::Names;
use super::recent::RecentNames;
use super::rules::{EXPECTED_TOKEN, INVALID_ALIGNMENT, NUMBER_OUT_OF_RANGE, SYNTAX_LIMIT};
use super::shares::Skipped;
use crate::Span;
use crate::diagnostic::{Finding, Findings, Rule};
use crate::ir::layout::DataLayout;
use crate::ir::{Align, Attachment, AttrSetId, Attribute, ConstId, Module, Origin, PackedMd, Spelling, Symbol, TypeId};
use crate::limits::MAX_NESTING;

/// The current entity cannot be read any further. The reason has been reported.
pub struct Stop;

pub type Parsed<T = ()> = Result<T, Stop>;

/// Stacks for the items of lists that are being read. A nested list builds on top of the one around it.
#[derive(Default)]
pub struct Scratch {
    pub types: Vec<TypeId>,
    pub constants: Vec<ConstId>,
    pub operands: Vec<PackedMd>,
    pub attributes: Vec<Attribute>,
    pub attribute_sets: Vec<AttrSetId>,
    pub attachments: Vec<Attachment>,
}

/// Where the parser stood.
pub struct Bookmark {
    token: Token,
    head: Head,
    previous: Span,
}

pub struct Parser<'a> {
    pub source: Source<'a>,
    pub lexer: Lexer<'a>,
    /// The next token to take.
    pub token: Token,
    /// Its first bytes.
    pub head: Head,
    /// The last one taken.
    pub previous: Span,
    /// Where the current top-level entity or instruction starts.
    pub statement: u32,
    pub depth: u32,
    pub module: Module,
    pub layout: DataLayout,
    pub names: Names,
    pub recent: RecentNames,
    pub groups: Groups,
    /// The set of attributes that some text starts with, and how long the set is in it.
    pub attribute_phrases: HashMap<&'a [u8], (AttrSetId, u32)>,
    pub locals: Locals,
    pub scratch: Scratch,
    pub spellings: HashMap<Spelling, Span>,
    /// `ptr` is too common to look up in `spellings` each time.
    pub has_opaque_pointer: bool,
    /// The definitions whose bodies have been passed over, while only the outline is being read.
    pub skipped: Option<Skipped>,
    /// Whether the text is known to come from a newer release.
    pub is_newer: bool,
    pub out: Findings,
}

impl<'a> Parser<'a> {
    pub fn new(source: Source<'a>, typed_pointers: bool) -> Self {
        let mut lexer = Lexer::new(source.text, source.span);
        let token = lexer.next().unwrap_or(Token { kind: Kind::End, span: Span::default() });
        let mut module = Module::new(Origin::Text { spellings: Vec::new() });
        module.typed_pointers = typed_pointers;
        (module.is_partial, module.is_fragment) = (source.is_fragment, source.is_fragment);
        Self {
            source,
            token,
            head: Head::of(source.text[token.span.range()].as_bytes()),
            lexer,
            previous: Span { start: source.span.start, end: source.span.start },
            statement: source.span.start,
            depth: 0,
            module,
            layout: DataLayout::default(),
            names: Names::new(source.span.range().len()),
            recent: RecentNames::default(),
            groups: Groups::default(),
            attribute_phrases: HashMap::default(),
            locals: Locals::default(),
            scratch: Scratch::default(),
            spellings: HashMap::default(),
            has_opaque_pointer: false,
            skipped: None,
            is_newer: false,
            out: Findings::default(),
        }
    }

    /// Takes the next token.
    #[inline(never)]
    pub fn advance(&mut self) -> Span {
        self.previous = self.token.span;
        let Some((token, head)) = self.lexer.common_token() else { return self.advance_slowly() };
        (self.token, self.head) = (token, head);
        self.previous
    }

    #[inline(never)]
    fn advance_slowly(&mut self) -> Span {
        self.lexer.skip_blanks();
        (self.token, self.head) = self.lexer.common_token().unwrap_or_else(|| {
            let token = self.lexer.token();
            (token, Head::of(self.bytes(token.span)))
        });
        self.previous
    }

    #[inline(always)]
    pub fn bytes(&self, span: Span) -> &'a [u8] {
        &self.source.text.as_bytes()[span.range()]
    }

    #[inline(always)]
    pub fn at_word(&self, word: &str) -> bool {
        self.head == Head::of(word.as_bytes())
            && (word.len() < Head::LEN || self.bytes(self.token.span) == word.as_bytes())
    }

    /// Goes on from another place.
    pub fn seek(&mut self, position: u32) {
        self.lexer.seek(position);
        self.advance();
        self.previous = Span { start: position, end: position };
    }

    /// Takes all tokens up to the end of a span, which is the last of them.
    #[inline(always)]
    pub fn skip_past(&mut self, last: Span) {
        self.token.span = last;
        self.lexer.seek(last.end);
        self.advance();
    }

    #[inline(always)]
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { token: self.token, head: self.head, previous: self.previous }
    }

    pub fn go_back(&mut self, Bookmark { token, head, previous }: Bookmark) {
        self.lexer.seek(token.span.end);
        (self.token, self.head, self.previous) = (token, head, previous);
    }

    #[inline]
    pub fn slice(&self, span: Span) -> &'a str {
        &self.source.text[span.range()]
    }

    /// The text of the next token.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.slice(self.token.span)
    }

    /// The text of the next token if it is a word, or else nothing.
    #[inline]
    pub fn word(&self) -> &'a str {
        if self.at(Kind::Word) { self.text() } else { "" }
    }

    /// From `start` to the last token taken.
    #[inline(always)]
    pub fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    #[inline(always)]
    pub fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.advance();
        }
        found
    }

    /// Takes the next word if it belongs to a vocabulary.
    #[inline(always)]
    pub fn eat_keyword<T>(&mut self, from_name: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let found = if self.at(Kind::Word) { from_name(self.text())? } else { return None };
        self.advance();
        Some(found)
    }

    /// Takes a word that must be one of `all`.
    pub fn keyword<T: Copy>(&mut self, what: &str, all: &[T], name: fn(T) -> &'static str) -> Parsed<T> {
        let found = self.eat_keyword(|word| all.iter().copied().find(|&item| name(item) == word));
        found.ok_or_else(|| self.unknown(what, &mut all.iter().map(|&item| name(item))))
    }

    /// Takes a word that must be in a table.
    pub fn table_keyword<T: Copy>(&mut self, what: &str, table: &[(&'static str, T)]) -> Parsed<T> {
        let found = self.eat_keyword(|word| table.iter().find(|row| row.0 == word).map(|row| row.1));
        found.ok_or_else(|| self.unknown(what, &mut table.iter().map(|row| row.0)))
    }

    #[inline]
    pub fn expect(&mut self, kind: Kind) -> Parsed {
        if self.eat(kind) { Ok(()) } else { Err(self.lacks(kind)) }
    }

    pub fn expect_word(&mut self, word: &str) -> Parsed {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// Reads items with commas between them, up to and including `close`.
    #[inline]
    pub fn list(&mut self, close: Kind, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(Kind::Comma) {
                return Err(self.expected(&format!("`,` or {}", close.description())));
            }
        }
    }

    #[inline]
    pub fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(Kind::OpenParen)?;
        let value = inner(self)?;
        self.expect(Kind::CloseParen).map(|()| value)
    }

    /// Reads something that can hold more of its own kind.
    #[inline]
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.fail(
                &SYNTAX_LIMIT,
                self.token.span,
                format!("this is nested more than {MAX_NESTING} deep"),
            ));
        }
        self.depth += 1;
        let value = inner(self);
        self.depth -= 1;
        value
    }

    /// Reads a decimal or `u0x` number of at most `max`.
    #[inline]
    pub fn unsigned(&mut self, what: &str, max: u64) -> Parsed<u64> {
        match self.head.number().map(u64::from) {
            Some(value) if value <= max => {
                self.advance();
                Ok(value)
            }
            _ => self.long_unsigned(what, max),
        }
    }

    fn long_unsigned(&mut self, what: &str, max: u64) -> Parsed<u64> {
        let text = self.text();
        if !self.at(Kind::Int) || text.starts_with(['-', 's']) {
            return Err(self.expected(&format!("{what}, as a number without a sign")));
        }
        let value = text.strip_prefix("u0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
        let span = self.advance();
        match value {
            Ok(value) if value <= max => Ok(value),
            _ => Err(self.fail(&NUMBER_OUT_OF_RANGE, span, format!("{what} can be at most {max}"))),
        }
    }

    #[inline]
    pub fn u32(&mut self, what: &str) -> Parsed<u32> {
        self.unsigned(what, u32::MAX.into()).map(|value| value as u32)
    }

    /// Reads a number that fits a signed integer of so many bits.
    pub fn signed(&mut self, what: &str, bits: u32) -> Parsed<i64> {
        if !self.at(Kind::Int) {
            return Err(self.expected(&format!("{what}, as a number")));
        }
        let (min, max) = (i64::MIN >> (64 - bits), i64::MAX >> (64 - bits));
        match i64::try_from(self.big_integer()?) {
            Ok(value) if (min..=max).contains(&value) => Ok(value),
            _ => Err(self.fail(&NUMBER_OUT_OF_RANGE, self.previous, format!("{what} lies between {min} and {max}"))),
        }
    }

    /// Reads the number after `align`.
    #[inline]
    pub fn alignment(&mut self) -> Parsed<Option<Align>> {
        let has_parens = self.eat(Kind::OpenParen);
        let bytes = self.unsigned("an alignment", u64::MAX)?;
        let align = self.checked_alignment(bytes);
        if has_parens {
            self.expect(Kind::CloseParen)?;
        }
        Ok(align)
    }

    /// The alignment that was just read. A wrong one is reported and taken as 1.
    #[inline]
    pub fn checked_alignment(&mut self, bytes: u64) -> Option<Align> {
        Align::from_bytes(bytes).or_else(|| {
            let fault = if bytes.is_power_of_two() { "is more than 4294967296" } else { "is not a power of two" };
            self.error(&INVALID_ALIGNMENT, self.previous, format!("the alignment {bytes} {fault}"));
            Align::from_bytes(1)
        })
    }

    #[inline]
    pub fn string(&mut self) -> Parsed<Symbol> {
        let bytes = unescape(self.text());
        self.expect(Kind::String)?;
        Ok(self.module.strings.intern(&bytes))
    }

    pub fn note_spelling(&mut self, spelling: Spelling, span: Span) {
        self.spellings.entry(spelling).or_insert(span);
    }

    /// Reports an error after which reading can go on.
    #[cold]
    pub fn error(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>) -> &mut Finding {
        self.out.report(rule, message).at(span, "")
    }

    /// Reports an error that ends the current entity.
    #[cold]
    pub fn fail(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>) -> Stop {
        self.error(rule, span, message);
        Stop
    }

    /// Reports that the next token is not `what`.
    #[cold]
    pub fn expected(&mut self, what: &str) -> Stop {
        self.expectation(what);
        Stop
    }

    /// The same, for a caller with advice to add.
    #[cold]
    pub fn expectation(&mut self, what: &str) -> &mut Finding {
        let (token, previous) = (self.token.span, self.previous);
        if let Some(string) = self.runaway_string() {
            let quote = self.slice(string).find('"').unwrap_or(0) + string.start as usize;
            return self.error(
                &EXPECTED_TOKEN,
                Span::new(quote, quote + 1),
                "this string has no closing quote on its line",
            );
        }
        let found = self.describe_token();
        if token.start > self.statement && (self.at(Kind::End) || self.starts_line(token.start)) {
            let message = format!("expected {what} after `{}`, found {found}", excerpt(self.slice(previous)));
            let finding = self.out.report(&EXPECTED_TOKEN, message);
            return finding.at(previous, "something is missing after this").at(token, "this comes next");
        }
        self.error(&EXPECTED_TOKEN, token, format!("expected {what}, found {found}"))
    }

    fn describe_token(&self) -> String {
        match (self.token.kind, self.text().chars().next()) {
            (Kind::End, _) => "the end of the input".to_owned(),
            (Kind::Invalid, _) if self.text() == "/*" => "a comment that never ends".to_owned(),
            (Kind::Invalid, Some(first)) if !first.is_ascii_graphic() => {
                format!("the character U+{:04X}", u32::from(first))
            }
            _ => format!("`{}`", excerpt(self.text())),
        }
    }
}

/// The start of some text, short enough for a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    let shown = &text[..text.floor_char_boundary(60)];
    let shown = shown.lines().next().unwrap_or_default();
    if shown.len() == text.len() { Cow::Borrowed(text) } else { Cow::Owned(format!("{shown}…")) }
}
