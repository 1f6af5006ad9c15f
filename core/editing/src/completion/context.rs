//! The part of a statement that stands before the cursor. It is unfinished, so the model has nothing of it.

use irlens_core::Span;
use irlens_llvm::ir::{AttrKind, Opcode, TypeId};
use irlens_llvm::text::lexer::{Kind, Token};
use irlens_llvm::view::Document;

use crate::at;
use crate::names::Spelt;
use crate::tokens::is_type_keyword;

/// How far back a statement is followed over line breaks.
const MAX_LINES: usize = 32;

pub struct Context<'a> {
    pub document: Document<'a>,
    pub start: u32,
    /// What stands before its `=`, if it defines a name.
    pub defined: Option<Token>,
    /// The rest.
    pub tokens: Vec<Token>,
    /// The position among those of the innermost bracket that is open.
    pub open: Option<usize>,
    /// The position at which the current item of a list starts.
    pub item: usize,
}

impl<'a> Context<'a> {
    pub fn before(document: Document<'a>, end: u32) -> Self {
        let mut start = document.lines_of(at(end)).start;
        for _ in 0..MAX_LINES {
            let Some(above) = start.checked_sub(1).map(|end| document.lines_of(at(end))) else { break };
            if !document.tokens(above).last().is_some_and(|it| matches!(it.kind, Kind::Comma | Kind::OpenParen)) {
                break;
            }
            start = above.start;
        }
        let all: Vec<_> = document.tokens(Span { start, end }).collect();
        let (defined, tokens) = match &all[..] {
            [name, Token { kind: Kind::Equals, .. }, rest @ ..] => (Some(*name), rest.to_vec()),
            _ => (None, all),
        };
        let (mut outer, mut open, mut item) = (Vec::new(), None, 0);
        for (position, &token) in tokens.iter().enumerate() {
            match token.kind.nesting() {
                1 => outer.push((open.replace(position), std::mem::replace(&mut item, position + 1))),
                -1 => (open, item) = outer.pop().unwrap_or((open, item)),
                _ if token.kind == Kind::Comma || document.spelling(token) == "to" => item = position + 1,
                _ => {}
            }
        }
        Self { document, start, defined, tokens, open, item }
    }

    /// Empty if there is no such token.
    pub fn word(&self, position: Option<usize>) -> &'a str {
        position.and_then(|it| self.tokens.get(it)).map_or("", |&token| self.document.spelling(token))
    }

    pub fn last_word(&self) -> &'a str {
        self.word(self.tokens.len().checked_sub(1))
    }

    pub fn opcode(&self) -> Option<Opcode> {
        (0..2).find_map(|position| Opcode::from_name(self.word(Some(position))))
    }

    /// The position after a bracket's partner, or after a token that is no bracket.
    fn skip(&self, position: usize) -> Option<usize> {
        let mut depth = 0;
        let length = self.tokens.get(position..)?.iter().position(|token| {
            depth += token.kind.nesting();
            depth <= 0
        });
        Some(position + length? + 1)
    }

    /// The positions from one on, without those inside brackets.
    fn outer_positions(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&it| self.skip(it)).take_while(|&it| it < self.tokens.len())
    }

    /// The positions of the first whole type from a position on.
    pub fn type_from(&self, first: usize) -> Option<std::ops::Range<usize>> {
        let module = self.document.module;
        let start = self.outer_positions(first).find(|&it| match (self.tokens[it].kind, self.word(Some(it))) {
            (Kind::Word, word) => is_type_keyword(word) || word == "target",
            (Kind::Local, word) => {
                let name = Spelt::read(&word[1..]);
                module.structs.items().iter().any(|named| Spelt::of(module, named.name) == name)
            }
            (kind, _) => matches!(kind, Kind::OpenBracket | Kind::OpenBrace | Kind::OpenAngle),
        })?;
        let mut end = self.skip(start)?;
        while let ("*" | "(" | "addrspace", Some(next)) = (self.word(Some(end)), self.skip(end)) {
            end = next;
        }
        Some(start..end)
    }

    /// The type that is written there, if the module has it. A function type stands for its result.
    pub fn resolve(&self, written: std::ops::Range<usize>) -> Option<TypeId> {
        let module = self.document.module;
        let written: String = written.map(|it| self.word(Some(it))).collect();
        let wanted = if written.ends_with('*') && !module.typed_pointers { "ptr" } else { &written };
        let found =
            module.types.ids().find(|&ty| module.describe_type(ty).replace(' ', "") == wanted.replace(' ', ""))?;
        Some(module.signature(found).map_or(found, |signature| signature.result))
    }

    /// Whether nothing but attributes stands from a position on.
    pub fn has_only_attributes_from(&self, first: usize) -> bool {
        let is_attribute = |position: Option<usize>| AttrKind::from_name(self.word(position)).is_some();
        self.outer_positions(first).all(|it| {
            let is_argument =
                matches!(self.tokens[it].kind, Kind::Int | Kind::OpenParen) && is_attribute(it.checked_sub(1));
            is_attribute(Some(it)) || is_argument
        })
    }

    /// Whether a function's name and its closed list of arguments have been written.
    pub fn is_after_arguments(&self) -> bool {
        let is_list =
            |it: usize| matches!(self.tokens[it].kind, Kind::Global | Kind::Local) && self.word(Some(it + 1)) == "(";
        self.open.is_none() && self.type_from(0).is_some_and(|result| self.outer_positions(result.end).any(is_list))
    }
}
