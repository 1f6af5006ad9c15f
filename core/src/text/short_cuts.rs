//! Ways past the lexer where the parser can guess what comes next. A wrong guess only costs the gain.

use super::head::{Head, leading_number};
use super::lexer::{Kind, Token};
use super::parser::Parser;
use crate::Span;

impl Parser<'_> {
    /// Takes the next token, where a comma or an equals sign is likely to follow.
    #[inline(always)]
    pub fn advance_to_punctuation(&mut self) -> Span {
        let end = self.token.span.end;
        match self.bytes_at(end) {
            Some([b',', _]) => self.advance_to(Kind::Comma, end, 1, Head::of(b",")),
            Some([b' ', b'=']) => self.advance_to(Kind::Equals, end + 1, 1, Head::of(b"=")),
            _ => self.advance(),
        }
    }

    /// The same where a type is likely to follow.
    #[inline(always)]
    pub fn advance_to_type(&mut self) -> Span {
        const PTR: u32 = u32::from_le_bytes(*b" ptr");
        const I32: u32 = u32::from_le_bytes(*b" i32");
        const I64: u32 = u32::from_le_bytes(*b" i64");
        let end = self.token.span.end;
        match (self.bytes_at(end).map(u32::from_le_bytes), self.bytes_at(end + 4)) {
            (Some(word @ (PTR | I32 | I64)), Some([b' ' | b','])) => {
                self.advance_to(Kind::Word, end + 1, 3, Head::cut(u64::from(word >> 8).to_le_bytes(), 3))
            }
            _ => self.advance(),
        }
    }

    /// Takes the next token, when the one after it is known without the lexer.
    #[inline(always)]
    fn advance_to(&mut self, kind: Kind, start: u32, len: u32, head: Head) -> Span {
        self.previous = self.token.span;
        (self.token, self.head) = (Token { kind, span: Span { start, end: start + len } }, head);
        self.lexer.seek(start + len);
        self.previous
    }

    /// The `N` bytes from a position on, if the text has so many.
    #[inline(always)]
    pub fn bytes_at<const N: usize>(&self, position: u32) -> Option<[u8; N]> {
        self.lexer.bytes_at(position as usize)
    }

    /// Takes a run of tokens that is spelt exactly `prefix` and then a short number, as compilers write `, align 8`.
    /// It is only a short cut: callers also read the same tokens one by one.
    #[inline(always)]
    pub fn eat_phrase(&mut self, prefix: &[u8; 8]) -> Option<u32> {
        let start = self.token.span.start;
        if u64::from_le_bytes(self.bytes_at(start)?) != u64::from_le_bytes(*prefix) {
            return None;
        }
        self.eat_number_at(start + 8, u32::from(prefix[7] == b'!'))
    }

    fn eat_number_at(&mut self, start: u32, sigil: u32) -> Option<u32> {
        let (number, len, b',' | b'\n' | b' ' | b')') = leading_number(self.bytes_at(start)?)? else { return None };
        self.token.span = Span { start: start - sigil, end: start + len };
        self.lexer.seek(start + len);
        self.advance_to_punctuation();
        Some(number)
    }
}
