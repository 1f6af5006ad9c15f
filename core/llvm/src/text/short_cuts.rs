//! Ways past the lexer where the parser can guess what comes next. A wrong guess only costs the gain.

use super::head::Head;
use super::lexer::{Kind, Token};
use super::line::Line;
use super::parser::Parser;
use crate::Span;
use crate::ir::NodeId;

impl<'a> Parser<'a> {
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

    /// A cursor at a position, unless the end of the text is near.
    #[inline(always)]
    pub fn line_at(&self, position: u32) -> Option<Line<'a>> {
        Some(Line::new(self.lexer.window(position as usize)?, position))
    }

    /// Takes a `, !dbg !7` that ends its line.
    #[inline(always)]
    pub fn plain_location(&mut self) -> Option<NodeId> {
        let line = &mut self.line_at(self.token.span.start)?;
        line.expect(b", !dbg ")?;
        let (number, span) = line.node().filter(|_| line.at(b"\n"))?;
        self.skip_past(span);
        Some(self.use_node(number, span))
    }
}
