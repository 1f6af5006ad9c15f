//! From a token such as `%x`, `@"x y"` or `!7` to its name or number.

use super::lexer::unescape;
use super::parser::{Parsed, Parser};
use super::recent::Key;
use super::rules::{INTEGER_WRAPS, INVALID_NAME, NUMBER_OUT_OF_RANGE};
use crate::Span;
use crate::ir::{IdTable, Name, Strings, Symbol};

/// Whose name something is.
#[derive(Clone, Copy)]
pub enum Owner {
    Module,
    Function,
}

impl Parser<'_> {
    /// Takes a token that is a sigil and a name. `%""` is no name at all.
    #[inline]
    pub fn name(&mut self) -> Parsed<Name> {
        self.name_in(Owner::Module)
    }

    /// The same for a value or block of the current function.
    pub fn local_name(&mut self) -> Parsed<Name> {
        self.name_in(Owner::Function)
    }

    #[inline(always)]
    pub fn name_in(&mut self, owner: Owner) -> Parsed<Name> {
        let (head, span) = (self.head, self.advance());
        match head.number_after_sigil() {
            Some(number) => Ok(Name::Number(number)),
            None => self.name_from(Span { start: span.start + 1, ..span }, span, owner),
        }
    }

    /// The name that stands at `name`, within `token`.
    #[inline(always)]
    pub fn name_from(&mut self, name: Span, token: Span, owner: Owner) -> Parsed<Name> {
        match self.bytes(name) {
            [b'"' | b'0'..=b'9', ..] => self.unusual_name(name, token, owner),
            _ => Ok(Name::Text(self.bare_symbol(name, owner))),
        }
    }

    fn unusual_name(&mut self, name: Span, token: Span, owner: Owner) -> Parsed<Name> {
        let text = self.slice(name);
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.number_from(text, token).map(Name::Number);
        }
        let bytes = unescape(text);
        if memchr::memchr(0, &bytes).is_some() {
            self.error(&INVALID_NAME, token, "a name cannot hold a NUL byte");
        }
        Ok(if bytes.is_empty() {
            Name::None
        } else {
            Name::Text(intern(&mut self.module.strings, &mut self.locals.scope, &bytes, owner))
        })
    }

    /// The symbol for a name that has no quotes or escapes, and is not empty.
    #[inline(always)]
    pub fn bare_symbol(&mut self, name: Span, owner: Owner) -> Symbol {
        let bytes = self.bytes(name);
        let key = self.bytes_at(name.start).and_then(|window| Key::cut(window, bytes.len()));
        let (recent, first) = match owner {
            Owner::Module => (&mut self.recent, 0),
            Owner::Function => (&mut self.locals.recent, self.locals.first_symbol),
        };
        let mut intern = || intern(&mut self.module.strings, &mut self.locals.scope, bytes, owner);
        match key {
            Some(key) => recent.get_or(key, first, intern),
            None => intern(),
        }
    }

    /// Takes a token that is a sigil and a number.
    #[inline]
    pub fn id(&mut self) -> Parsed<u32> {
        let (head, span) = (self.head, self.advance());
        match head.number_after_sigil() {
            Some(number) => Ok(number),
            None => self.number_from(&self.slice(span)[1..], span),
        }
    }

    #[inline(never)]
    fn number_from(&mut self, digits: &str, span: Span) -> Parsed<u32> {
        if let Ok(number) = digits.parse() {
            return Ok(number);
        }
        let message = "a numbered name can be at most 4294967295";
        if self.slice(span).starts_with('!') {
            return Err(self.fail(&NUMBER_OUT_OF_RANGE, span, message));
        }
        // LLVM's lexer complains, but nothing listens.
        let kept = digits.parse::<u64>().map_or(0, |number| number as u32);
        self.error(&INTEGER_WRAPS, span, format!("{message}, and LLVM takes this one for {kept}"));
        Ok(kept)
    }
}

#[inline(always)]
fn intern(strings: &mut Strings, scope: &mut IdTable, bytes: &[u8], owner: Owner) -> Symbol {
    match owner {
        Owner::Module => strings.intern(bytes),
        Owner::Function => strings.intern_in(scope, bytes),
    }
}
