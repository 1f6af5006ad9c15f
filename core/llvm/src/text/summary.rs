//! ThinLTO summary entries, `^0 = ...`. Their shape and their references are checked, and nothing is kept.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::{EXPECTED_TOKEN, UNDEFINED_NAME};
use crate::ir::{Name, Spelling};

const ENTRY_KINDS: [&str; 6] = ["module", "gv", "typeid", "typeidCompatibleVTable", "flags", "blockcount"];
const NEWER_KEYS: [&str; 5] = ["allocs", "callsites", "tail", "importType", "noRenameOnPromotion"];

/// What the list after a key starts with, in order. `^` is a reference, `0` a 32-bit number, and a trailing `[]` on a
/// key stands for each list inside its list.
const REQUIRED: [(&str, &[&str]); 19] = [
    ("module", &["path", "hash"]),
    ("hash", &["0", "0", "0", "0", "0"]),
    ("function", &["module", "flags", "insts"]),
    ("variable", &["module", "flags", "varFlags"]),
    ("alias", &["module", "flags", "aliasee"]),
    ("typeid", &["name", "summary"]),
    ("typeidCompatibleVTable", &["name", "summary"]),
    ("summary[]", &["offset", "^"]),
    ("typeTestRes", &["kind", "sizeM1BitWidth"]),
    ("wpdResolutions[]", &["offset", "wpdRes"]),
    ("wpdRes", &["kind"]),
    ("byArg", &["kind"]),
    ("calls[]", &["callee"]),
    ("params[]", &["param", "offset"]),
    ("vTableFuncs[]", &["virtFunc", "offset"]),
    ("allocs[]", &["versions", "memProf"]),
    ("memProf[]", &["type", "stackIds"]),
    ("callsites[]", &["callee", "clones", "stackIds"]),
    ("typeTestAssumeVCalls", &["vFuncId"]),
];

impl<'a> Parser<'a> {
    pub fn summary_entry(&mut self) -> Parsed {
        let number = self.id()?;
        self.names.summaries.insert(number, None);
        self.expect(Kind::Equals)?;
        match ENTRY_KINDS.into_iter().find(|kind| self.eat_key(kind)) {
            Some("flags" | "blockcount") => self.unsigned("the entry's value", u64::MAX).map(drop),
            Some("gv") => self.summarized_global(),
            Some(kind) => self.summary_list(kind, false),
            None => {
                let kinds = ENTRY_KINDS.join(":`, `");
                self.expectation("a kind of summary entry").note(format!("it can be one of `{kinds}:`"));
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
            self.summary_item("gv")?;
        }
        self.expect(Kind::CloseParen)
    }

    /// Reads the list after a key, or one of the lists inside that.
    fn summary_list(&mut self, key: &'a str, is_inner: bool) -> Parsed {
        let row = REQUIRED.iter().find(|row| row.0.strip_suffix(if is_inner { "[]" } else { "" }) == Some(key));
        let mut required = row.map_or(&[][..], |row| row.1).iter();
        self.expect(Kind::OpenParen)?;
        let mut item = |parser: &mut Self| {
            let (is_there, what) = match required.next().copied() {
                None => return parser.summary_item(key),
                Some("^") => (parser.at(Kind::Summary), "a reference, such as `^0`".to_owned()),
                Some("0") => return parser.u32("a word of a hash").map(drop),
                Some(name) => (parser.text().trim_end_matches(':') == name, format!("`{name}:`")),
            };
            if is_there { parser.summary_item(key) } else { Err(parser.expected(&what)) }
        };
        self.nested(|parser| parser.list(Kind::CloseParen, &mut item))?;
        match required.len() {
            0 => Ok(()),
            _ => Err(self.fail(&EXPECTED_TOKEN, self.previous, format!("this `{key}:` ends too early"))),
        }
    }

    /// Reads any keys and keywords, then a word, number, string, reference or list.
    fn summary_item(&mut self, outer_key: &'a str) -> Parsed {
        let mut key = None;
        while matches!(self.token.kind, Kind::Label | Kind::Word | Kind::Colon) {
            let (kind, text) = (self.token.kind, self.text());
            self.advance();
            if kind == Kind::Word && matches!(self.token.kind, Kind::Comma | Kind::CloseParen) {
                return Ok(());
            }
            key = if kind == Kind::Colon { key } else { Some(text.trim_end_matches(':')) };
            if let Some(newer) = NEWER_KEYS.into_iter().find(|&newer| Some(newer) == key) {
                self.note_spelling(Spelling::SummaryKey(newer), self.previous);
            }
        }
        match self.token.kind {
            Kind::OpenParen => self.summary_list(key.unwrap_or(outer_key), key.is_none()),
            Kind::OpenBracket => {
                self.advance();
                self.signed_pair("an offset")?;
                self.expect(Kind::CloseBracket)
            }
            Kind::Summary => {
                let number = self.id()?;
                self.names.summaries.entry(number).or_insert(Some(self.previous));
                Ok(())
            }
            kind @ (Kind::Int | Kind::String) => self.expect(kind),
            _ => Err(self.expected("a value")),
        }
    }
}
