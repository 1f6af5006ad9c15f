//! A cursor for short cuts, which match the text byte by byte against the way that LLVM prints it.

use super::head::{Head, leading_number};
use super::window::{Window, name_length};
use crate::Span;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    window: &'a Window,
    /// Where the window starts in the text.
    origin: u32,
    taken: usize,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub fn new(window: &'a Window, origin: u32) -> Self {
        Self { window, origin, taken: 0 }
    }

    #[inline(always)]
    pub fn position(&self) -> u32 {
        self.origin + self.taken as u32
    }

    #[inline(always)]
    pub fn since(&self, start: u32) -> Span {
        Span { start, end: self.position() }
    }

    /// The next eight bytes, the first lowest. Near the end of the window they are zeros, which match nothing.
    #[inline(always)]
    fn ahead(&self) -> u64 {
        const LAST: usize = size_of::<Window>() - 8;
        if self.taken > LAST {
            return 0;
        }
        self.window[self.taken..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.ahead() as u8
    }

    /// Whether this text of one to eight bytes is next.
    #[inline(always)]
    pub fn at<const N: usize>(&self, text: &[u8; N]) -> bool {
        Head::cut(self.ahead().to_le_bytes(), N) == Head::of(text)
    }

    #[inline(always)]
    pub fn eat<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        const { assert!(N <= Head::LEN) };
        let found = self.at(text);
        if found {
            self.taken += N;
        }
        found
    }

    #[inline(always)]
    pub fn expect<const N: usize>(&mut self, text: &[u8; N]) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Whether a comma and the name of an attachment are next.
    #[inline(always)]
    pub fn at_attachment(&self) -> bool {
        self.at(b", !") && ((self.ahead() >> 24) as u8).is_ascii_alphabetic()
    }

    /// Takes one to seven digits. What follows them is for the caller to match.
    #[inline(always)]
    pub fn number(&mut self) -> Option<u32> {
        let (number, len, _) = leading_number(self.ahead().to_le_bytes())?;
        self.taken += len as usize;
        Some(number)
    }

    /// Takes `!7`.
    #[inline(always)]
    pub fn node(&mut self) -> Option<(u32, Span)> {
        let start = self.position();
        self.expect(b"!")?;
        Some((self.number()?, self.since(start)))
    }

    /// Takes the characters of a bare name or a keyword, at least one.
    #[inline(always)]
    pub fn name(&mut self) -> Option<&'a [u8]> {
        let (start, len @ 1..) = (self.taken, name_length(self.window, self.taken)?) else { return None };
        self.taken += len;
        Some(&self.window[start..self.taken])
    }

    /// The same, for its place.
    #[inline(always)]
    pub fn name_span(&mut self) -> Option<Span> {
        let start = self.position();
        self.name().map(|_| self.since(start))
    }

    /// Takes a string without escapes, and gives what is between its quotes.
    pub fn quoted(&mut self) -> Option<&'a [u8]> {
        self.expect(b"\"")?;
        let rest = &self.window[self.taken..];
        let inner = &rest[..memchr::memchr2(b'"', b'\\', rest)?];
        self.taken += inner.len();
        self.expect(b"\"").map(|()| inner)
    }
}
