//! ThinLTO summary entries, `^0 = ...`. Their shape and their references are checked, and nothing is kept.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::UNDEFINED_NAME;
use crate::ir::Name;

const ENTRY_KINDS: [&str; 6] = ["module", "gv", "typeid", "typeidCompatibleVTable", "flags", "blockcount"];

impl Parser<'_> {
    pub fn summary_entry(&mut self) -> Parsed {
        let number = self.id()?;
        self.names.summaries.insert(number, None);
        self.expect(Kind::Equals)?;
        match ENTRY_KINDS.into_iter().find(|kind| self.eat_key(kind)) {
            Some("flags" | "blockcount") => self.unsigned("the entry's value", u64::MAX).map(drop),
            Some("gv") => self.summarized_global(),
            Some(_) if self.at(Kind::OpenParen) => self.summary_item(),
            Some(_) => Err(self.expected("`(`")),
            None => {
                self.expectation("a kind of summary entry")
                    .note(format!("it can be one of `{}:`", ENTRY_KINDS.join(":`, `")));
                Err(Stop)
            }
        }
    }

    fn summarized_global(&mut self) -> Parsed {
        self.expect(Kind::OpenParen)?;
        if self.eat_key("name") {
            let name = Name::Text(self.string()?);
            if self.names.global(name).is_none() && !self.module.is_partial {
                let message = format!("`{}` is not declared or defined above", self.module.describe_name('@', name));
                self.error(&UNDEFINED_NAME, self.previous, message);
            }
        } else if self.eat_key("guid") {
            self.unsigned("a GUID", u64::MAX)?;
        } else {
            return Err(self.expected("`name:` or `guid:`"));
        }
        while self.eat(Kind::Comma) {
            self.summary_item()?;
        }
        self.expect(Kind::CloseParen)
    }

    /// Reads any keys and keywords, then a word, number, string, reference or list.
    fn summary_item(&mut self) -> Parsed {
        while matches!(self.token.kind, Kind::Label | Kind::Word | Kind::Colon) {
            let is_word = self.at(Kind::Word);
            self.advance();
            if is_word && matches!(self.token.kind, Kind::Comma | Kind::CloseParen) {
                return Ok(());
            }
        }
        let close = match self.token.kind {
            Kind::OpenParen => Kind::CloseParen,
            Kind::OpenBracket => Kind::CloseBracket,
            Kind::Summary => {
                let number = self.id()?;
                self.names.summaries.entry(number).or_insert(Some(self.previous));
                return Ok(());
            }
            kind @ (Kind::Int | Kind::String) => return self.expect(kind),
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        self.nested(|parser| parser.list(close, Self::summary_item))
    }
}
