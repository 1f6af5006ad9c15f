//! Where to go on after a syntax error. Line breaks are no part of the grammar, but they are a good hint.

use super::lexer::{Kind, Lexer, Token};
use super::parser::Parser;
use crate::Span;
use crate::ir::Opcode;

impl<'a> Parser<'a> {
    /// Whether only blanks stand between the last line break and this position.
    pub fn starts_line(&self, position: u32) -> bool {
        let before = self.source.text[..position as usize].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    pub fn lexer_at(&self, position: u32) -> Lexer<'a> {
        let mut lexer = self.lexer.clone();
        lexer.seek(position);
        lexer
    }

    /// A string in the current statement that runs past its line. After an error, it most likely lacks its quote.
    pub fn runaway_string(&self) -> Option<Span> {
        // It may have ended the statement before, and left this one to start in the middle of a line.
        let is_stray = self.statement == self.token.span.start && !self.starts_line(self.statement);
        let mut read = self
            .lexer_at(if is_stray { self.previous.start } else { self.statement })
            .take_while(|token| token.span.start <= self.token.span.start);
        let runaway = read.find(|token| match self.slice(token.span) {
            text if token.kind == Kind::Invalid => text.ends_with('"'),
            text => text.contains('\n'),
        });
        runaway.map(|token| token.span)
    }

    /// Whether a top-level entity starts at this token.
    pub fn starts_entity(&self, token: Token) -> bool {
        let nth_is = |n, text| self.lexer_at(token.span.end).nth(n).is_some_and(|token| self.slice(token.span) == text);
        match token.kind {
            Kind::End => true,
            Kind::Word => match self.slice(token.span) {
                "target" => !nth_is(0, "("),
                word => matches!(word, "define" | "declare" | "attributes" | "source_filename" | "module"),
            },
            Kind::Local => nth_is(0, "=") && nth_is(1, "type"),
            Kind::Global | Kind::Comdat | Kind::MetadataName | Kind::MetadataId | Kind::Summary => nth_is(0, "="),
            _ => false,
        }
    }

    /// Whether something that belongs in a function's body starts at this token, or the body ends there.
    pub fn starts_statement(&self, token: Token) -> bool {
        match token.kind {
            Kind::Record | Kind::CloseBrace => true,
            Kind::Label => !self.lexer_at(token.span.end).next().is_some_and(|next| next.kind == Kind::MetadataId),
            Kind::Local => self.lexer_at(token.span.end).next().is_some_and(|next| next.kind == Kind::Equals),
            _ => {
                let word = self.slice(token.span);
                Opcode::from_name(word).is_some()
                    || matches!(word, "tail" | "musttail" | "notail")
                    || self.starts_entity(token)
            }
        }
    }

    /// Skips to the next line whose first token passes the test.
    pub fn recover(&mut self, resumes: fn(&Self, Token) -> bool) {
        self.scratch = Default::default();
        let runaway = self.runaway_string();
        // Where a string or a comment ends can depend on any later line.
        self.names.is_tangled |= runaway.is_some() || self.text() == "/*";
        let mut from = match runaway {
            Some(string) => string.start,
            // The broken statement may have swallowed the first token of the next.
            None => [self.previous, self.token.span]
                .into_iter()
                .find(|span| span.start > self.statement && self.starts_line(span.start))
                .map_or(self.token.span.start, |span| self.line_start(span.start)),
        };
        let end = self.source.span.end;
        loop {
            let line_break = memchr::memchr(b'\n', &self.source.text.as_bytes()[from.min(end) as usize..end as usize]);
            let Some(line_break) = line_break else { return self.seek(end) };
            self.seek(from + line_break as u32 + 1);
            if self.at(Kind::End) || resumes(self, self.token) {
                return;
            }
            from = self.token.span.start;
        }
    }

    /// The line break in front of the first token of a line.
    fn line_start(&self, token: u32) -> u32 {
        self.source.text[..token as usize].trim_end_matches([' ', '\t']).len().saturating_sub(1) as u32
    }
}
