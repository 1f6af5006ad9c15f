//! Splits LLVM IR into tokens. It can start anywhere between two tokens, and never allocates.

use std::borrow::Cow;

use super::head::Head;
use super::window::{Window, leading_spaces, name_length};
use crate::Span;
use crate::ir::is_name_byte;

/// Those from `Comma` on have a fixed spelling, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Kind {
    End,
    /// A keyword, a type such as `i32`, or a name such as `DW_TAG_member`.
    Word,
    /// A name, number or string with its colon: a block's label, or a field's name.
    Label,
    /// `%x`, `%"x y"` or `%0`.
    Local,
    /// `@x`, `@"x y"` or `@0`.
    Global,
    /// `$x` or `$"x y"`.
    Comdat,
    /// `!dbg` or `!DILocation`.
    MetadataName,
    /// `!7`.
    MetadataId,
    /// `#0`.
    AttributeGroup,
    /// `#dbg_value`.
    Record,
    /// `^0`.
    Summary,
    /// `12`, `-12`, `u0xC` or `s0xC`.
    Int,
    /// `1.5`, `0x3FF8000000000000`, `0xH3E00`, `f0x3E00`, `0x1.8p0`, `-inf` or `+nan(0x1)`.
    Float,
    String,
    Comma,
    Equals,
    Star,
    Bang,
    Bar,
    Colon,
    Ellipsis,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenAngle,
    CloseAngle,
    /// A character that starts no token, or a string or comment that never ends.
    Invalid,
}

impl Kind {
    /// What a message calls a token that was expected.
    pub fn description(self) -> &'static str {
        match self {
            Self::Local => "a `%name`",
            Self::Global => "an `@name`",
            Self::String => "a quoted string",
            Self::Comma => "`,`",
            Self::Equals => "`=`",
            Self::Star => "`*`",
            Self::Bang => "`!`",
            Self::Colon => "`:`",
            Self::OpenParen => "`(`",
            Self::CloseParen => "`)`",
            Self::OpenBracket => "`[`",
            Self::CloseBracket => "`]`",
            Self::OpenBrace => "`{`",
            Self::CloseBrace => "`}`",
            Self::OpenAngle => "`<`",
            Self::CloseAngle => "`>`",
            _ => "another token",
        }
    }

    /// 1 for an opening bracket of any shape, -1 for a closing one.
    pub fn nesting(self) -> i32 {
        match self {
            Self::OpenParen | Self::OpenBracket | Self::OpenBrace | Self::OpenAngle => 1,
            Self::CloseParen | Self::CloseBracket | Self::CloseBrace | Self::CloseAngle => -1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

const WORD: u8 = 1;
const NAME: u8 = 2;
const DIGIT: u8 = 4;
const HEX: u8 = 8;
const METADATA: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0u8;
    while byte < 128 {
        classes[byte as usize] = ((byte.is_ascii_alphanumeric() || byte == b'_') as u8 * WORD)
            | (is_name_byte(byte) as u8 * NAME)
            | (byte.is_ascii_digit() as u8 * DIGIT)
            | (byte.is_ascii_hexdigit() as u8 * HEX)
            | ((is_name_byte(byte) || byte == b'\\') as u8 * METADATA);
        byte += 1;
    }
    classes
};

/// The kind of token that most often starts with each byte.
static FIRST_BYTES: [Kind; 256] = {
    let mut kinds = [Kind::Invalid; 256];
    let mut byte = 0u8;
    while byte < 128 {
        kinds[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Kind::Word,
            b'0'..=b'9' => Kind::Int,
            b'%' => Kind::Local,
            b'@' => Kind::Global,
            b'!' => Kind::MetadataId,
            b',' => Kind::Comma,
            b'=' => Kind::Equals,
            b'*' => Kind::Star,
            b'|' => Kind::Bar,
            b':' => Kind::Colon,
            b'(' => Kind::OpenParen,
            b')' => Kind::CloseParen,
            b'[' => Kind::OpenBracket,
            b']' => Kind::CloseBracket,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b'<' => Kind::OpenAngle,
            b'>' => Kind::CloseAngle,
            _ => Kind::Invalid,
        };
        byte += 1;
    }
    kinds
};

/// Where a run of bytes of a class ends, if that is within the window.
#[inline(always)]
fn run_in(window: &Window, class: u8, mut at: usize) -> Option<usize> {
    while CLASSES[usize::from(*window.get(at)?)] & class != 0 {
        at += 1;
    }
    Some(at)
}

#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    bytes: &'a [u8],
    position: usize,
    /// The first `/* */` that was passed.
    pub block_comment: Option<Span>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, within: Span) -> Self {
        let bytes = &text.as_bytes()[..text.len().min(within.end as usize)];
        Self { bytes, position: bytes.len().min(within.start as usize), block_comment: None }
    }

    #[inline(always)]
    pub fn seek(&mut self, position: u32) {
        self.position = self.bytes.len().min(position as usize);
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn is(&self, class: u8, at: usize) -> bool {
        CLASSES[usize::from(self.byte(at))] & class != 0
    }

    #[inline(always)]
    fn run(&self, class: u8, mut at: usize) -> usize {
        while at < self.bytes.len() && CLASSES[usize::from(self.bytes[at])] & class != 0 {
            at += 1;
        }
        at
    }

    #[inline(always)]
    pub(super) fn bytes_at<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        self.bytes_from(at).first_chunk().copied()
    }

    #[inline(always)]
    pub(super) fn window(&self, at: usize) -> Option<&'a Window> {
        self.bytes_from(at).first_chunk()
    }

    #[inline(always)]
    fn bytes_from(&self, at: usize) -> &'a [u8] {
        if at <= self.bytes.len() { &self.bytes[at..] } else { &[] }
    }

    /// The next token, if it has one of the commonest forms. This calls nothing, which makes it cheap to call.
    #[inline(always)]
    pub(super) fn common_token(&mut self) -> Option<(Token, Head)> {
        let window = self.window(self.position)?;
        let start = match window {
            [b' ', ..] => 1,
            [b'\n', b' ', b' ', ..] => 3,
            [b'\n', b'\n', ..] => 2,
            [b'\n', ..] => 1,
            _ => 0,
        };
        let (mut kind, mut end) = (FIRST_BYTES[usize::from(window[start])], start + 1);
        let is_digit_next = window[end].is_ascii_digit();
        // Not a `match`: processors predict these branches better than a jump through a table.
        if kind >= Kind::Comma {
            if kind == Kind::Invalid {
                return None;
            }
        } else if kind == Kind::Word || kind == Kind::Int {
            end = if is_digit_next || kind == Kind::Int {
                run_in(window, DIGIT, end)
            } else {
                run_in(window, WORD, end)
            }?;
            if CLASSES[usize::from(window[end])] & NAME != 0 {
                // Of all that this can be, only a label such as `if.then:` is common.
                end += name_length(window, end)?;
                if kind == Kind::Int || window.get(end) != Some(&b':') {
                    return None;
                }
            }
            if window[end] == b':' {
                (kind, end) = (Kind::Label, end + 1);
            }
        } else if is_digit_next {
            end = run_in(window, DIGIT, end)?;
        } else {
            end += name_length(window, end)?;
            if end == start + 1 || window[end] == b'\\' {
                return None;
            }
            if kind == Kind::MetadataId {
                kind = Kind::MetadataName;
            }
        }
        let head = Head::cut(*window[start..].first_chunk()?, end - start);
        let span = Span::new(self.position + start, self.position + end);
        self.position += end;
        Some((Token { kind, span }, head))
    }

    /// Passes over white space and comments, but for one that never ends.
    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        let mut at = self.position;
        loop {
            // Labels are followed by dozens of spaces.
            at += self.bytes_at(at).map_or(0, leading_spaces);
            at = match self.bytes.get(at) {
                Some(b' ' | b'\n' | b'\r' | b'\t' | 0) => at + 1,
                Some(b';') => memchr::memchr2(b'\n', b'\r', &self.bytes[at..]).map_or(self.bytes.len(), |end| at + end),
                Some(b'/') if self.byte(at + 1) == b'*' => match self.block_comment_end(at) {
                    Some(end) => end,
                    None => break,
                },
                _ => break,
            };
        }
        self.position = at;
    }

    /// The next token, or [`Kind::End`] for ever.
    #[inline(never)]
    pub fn token(&mut self) -> Token {
        self.skip_blanks();
        let (start, next) = (self.position, self.position + 1);
        let (kind, end) = match self.byte(start) {
            _ if start >= self.bytes.len() => (Kind::End, start),
            b'/' if self.byte(next) == b'*' => (Kind::Invalid, next + 1),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(start),
            b'0'..=b'9' | b'-' => self.number(start),
            b'%' => self.name(Kind::Local, next),
            b'@' => self.name(Kind::Global, next),
            b'!' if self.is(DIGIT, next) => (Kind::MetadataId, self.run(DIGIT, next)),
            b'!' if self.is(METADATA, next) => (Kind::MetadataName, self.run(METADATA, next)),
            b'!' => (Kind::Bang, next),
            b'"' => match self.quoted(Kind::String, start) {
                (Kind::String, end) if self.byte(end) == b':' => (Kind::Label, end + 1),
                other => other,
            },
            byte => match FIRST_BYTES[usize::from(byte)] {
                Kind::Invalid => self.rare(start),
                punctuation => (punctuation, next),
            },
        };
        // Each token of `1-1-1-…` would look to the end of the run for a label's colon. No valid text has a long one.
        const LONGEST_RUN: usize = 64;
        let is_split = matches!(kind, Kind::Word | Kind::Int | Kind::Float) && self.run(NAME, end) > end + LONGEST_RUN;
        let (kind, end) = if is_split { (Kind::Invalid, self.run(NAME, end)) } else { (kind, end) };
        self.position = end;
        Token { kind, span: Span::new(start, end) }
    }

    #[cold]
    fn block_comment_end(&mut self, start: usize) -> Option<usize> {
        let Some(length) = memchr::memmem::find(&self.bytes[start + 2..], b"*/") else {
            // The rest is all comment. Ending the input here spares each later `/*` the same search.
            self.bytes = &self.bytes[..start + 2];
            return None;
        };
        self.block_comment.get_or_insert(Span::new(start, start + 2));
        Some(start + length + 4)
    }

    #[inline(never)]
    fn rare(&self, start: usize) -> (Kind, usize) {
        let next = start + 1;
        let found = match self.byte(start) {
            b'#' if self.is(DIGIT, next) => Some((Kind::AttributeGroup, self.run(DIGIT, next))),
            b'#' if self.is(WORD, next) => Some((Kind::Record, self.run(WORD, next))),
            b'^' if self.is(DIGIT, next) => Some((Kind::Summary, self.run(DIGIT, next))),
            b'$' if !self.is(DIGIT, next) => self.label(start).or(Some(self.name(Kind::Comdat, next))),
            b'$' => self.label(start),
            b'.' => {
                self.label(start).or(self.bytes[start..].starts_with(b"...").then_some((Kind::Ellipsis, start + 3)))
            }
            b'+' if self.is(DIGIT, next) => self.hex_fraction(next).or_else(|| self.fraction(self.run(DIGIT, next))),
            b'+' => self.float_name(next),
            _ => None,
        };
        found.unwrap_or_else(|| {
            let continuation = self.bytes[next..].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count();
            (Kind::Invalid, self.run(NAME, start).max(next + continuation))
        })
    }

    /// A label, if the name that goes on at `from` ends in a colon.
    #[inline(always)]
    fn label(&self, from: usize) -> Option<(Kind, usize)> {
        let end = self.run(NAME, from);
        (self.byte(end) == b':').then_some((Kind::Label, end + 1))
    }

    #[inline(always)]
    fn word(&self, start: usize) -> (Kind, usize) {
        let end = self.run(WORD, start + 1);
        if let Some(label) = self.label(end) {
            return label;
        }
        match self.bytes[start..end] {
            [b'u' | b's', b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => (Kind::Int, end),
            [b'f', b'0', b'x', _, ..] if self.run(HEX, start + 3) == end => (Kind::Float, end),
            // An integer type ends with its digits.
            [b'i', b'0'..=b'9', ..] => (Kind::Word, self.run(DIGIT, start + 2)),
            _ => (Kind::Word, end),
        }
    }

    #[inline(always)]
    fn name(&self, kind: Kind, first: usize) -> (Kind, usize) {
        match self.byte(first) {
            b'"' => self.quoted(kind, first),
            b'0'..=b'9' => (kind, self.run(DIGIT, first)),
            _ if self.is(NAME, first) => (kind, self.run(NAME, first)),
            _ => (Kind::Invalid, first),
        }
    }

    /// No escape hides a quote, and a string may span lines.
    fn quoted(&self, kind: Kind, quote: usize) -> (Kind, usize) {
        match memchr::memchr(b'"', &self.bytes[quote + 1..]) {
            Some(length) => (kind, quote + length + 2),
            None => (Kind::Invalid, quote + 1),
        }
    }

    #[inline(always)]
    fn number(&self, start: usize) -> (Kind, usize) {
        let end = self.run(DIGIT, start + 1);
        if !self.is(NAME, end) && self.byte(end) != b':' && self.is(DIGIT, end - 1) {
            return (Kind::Int, end);
        }
        self.unusual_number(start, end)
    }

    fn unusual_number(&self, start: usize, end: usize) -> (Kind, usize) {
        if let Some(label) = self.label(end) {
            return label;
        }
        if !self.is(DIGIT, end - 1) {
            return self.float_name(end).unwrap_or_else(|| (Kind::Invalid, self.run(NAME, end)));
        }
        if let Some(float) = self.hex_fraction(start + usize::from(self.byte(start) == b'-')) {
            return float;
        }
        if self.bytes[start..].starts_with(b"0x") {
            let digits = start + 2 + usize::from(b"KLMHR".contains(&self.byte(start + 2)));
            return (if self.is(HEX, digits) { Kind::Float } else { Kind::Invalid }, self.run(HEX, digits));
        }
        self.fraction(end).unwrap_or((Kind::Int, end))
    }

    /// An infinity or a NaN, from just after its sign.
    fn float_name(&self, start: usize) -> Option<(Kind, usize)> {
        let end = self.run(NAME, start);
        match &self.bytes[start..end] {
            b"inf" | b"qnan" => Some((Kind::Float, end)),
            b"nan" | b"snan" if self.bytes[end..].starts_with(b"(0x") && self.is(HEX, end + 3) => {
                let close = self.run(HEX, end + 3);
                (self.byte(close) == b')').then_some((Kind::Float, close + 1))
            }
            _ => None,
        }
    }

    /// A hexadecimal float as C writes it, from just after its sign. It needs both its point and its exponent.
    fn hex_fraction(&self, start: usize) -> Option<(Kind, usize)> {
        let is_hex = self.bytes[start..].starts_with(b"0x") && self.is(HEX, start + 2);
        let point = is_hex.then(|| self.run(HEX, start + 2)).filter(|&point| self.byte(point) == b'.')?;
        Some((Kind::Float, self.exponent_end(b'p', self.run(HEX, point + 1))?))
    }

    /// Where an exponent ends, if one starts at `start` with this letter.
    fn exponent_end(&self, letter: u8, start: usize) -> Option<usize> {
        let digits = start + 1 + usize::from(matches!(self.byte(start + 1), b'+' | b'-'));
        (self.byte(start).to_ascii_lowercase() == letter && self.is(DIGIT, digits)).then(|| self.run(DIGIT, digits))
    }

    /// The rest of a decimal float, if its point is at `point`.
    fn fraction(&self, point: usize) -> Option<(Kind, usize)> {
        let end = (self.byte(point) == b'.').then(|| self.run(DIGIT, point + 1))?;
        Some((Kind::Float, self.exponent_end(b'e', end).unwrap_or(end)))
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline(never)]
    fn next(&mut self) -> Option<Token> {
        self.common_token()
            .map(|(token, _)| token)
            .or_else(|| Some(self.token()).filter(|token| token.kind != Kind::End))
    }
}

/// The bytes that a name or string stands for, given without its sigil and with or without quotes.
/// `\\` and `\XX` are the only escapes; any other backslash is itself.
#[inline]
pub fn unescape(text: &str) -> Cow<'_, [u8]> {
    let bytes = match text.as_bytes() {
        [b'"', inner @ .., b'"'] => inner,
        bare => bare,
    };
    if memchr::memchr(b'\\', bytes).is_none() { Cow::Borrowed(bytes) } else { Cow::Owned(replace_escapes(bytes)) }
}

fn replace_escapes(mut rest: &[u8]) -> Vec<u8> {
    let hex = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, after) = match rest {
            [] => return bytes,
            [b'\\', b'\\', after @ ..] => (b'\\', after),
            [b'\\', high, low, after @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (hex(high) << 4 | hex(low), after)
            }
            [byte, after @ ..] => (*byte, after),
        };
        bytes.push(byte);
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_long_run_is_not_split_into_many_tokens() {
        let text = "1-".repeat(1000);
        assert_eq!(Lexer::new(&text, Span::new(0, text.len())).count(), 1);
    }

    proptest! {
        #[test]
        fn the_short_cut_gives_the_same_tokens(text in r#"([%@!iusx019.$:, \n"\\=(#-]|u0x|  ){0,40}"#) {
            let text = text + &" ".repeat(size_of::<Window>());
            let lexer = Lexer::new(&text, Span::new(0, text.len()));
            let mut plain = lexer.clone();
            for token in lexer {
                prop_assert_eq!(token, plain.token());
            }
            prop_assert_eq!(plain.token().kind, Kind::End);
        }
    }
}
