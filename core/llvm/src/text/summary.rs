//! ThinLTO summary entries, `^0 = ...`, read by a table of what each list may hold.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::{EXPECTED_TOKEN, UNDEFINED_NAME};
use crate::ir::summary::{
    ALLOCATION_KINDS, ARGUMENT_KINDS, CALL_KINDS, Entry, FUNCTION_FLAGS, HOTNESS, Item, TEST_KINDS, TYPE_USES, Value,
};
use crate::ir::{Linkage, Name, Spelling, Visibility};

const ENTRY_KINDS: [&str; 6] = ["module", "gv", "typeid", "typeidCompatibleVTable", "flags", "blockcount"];
const NEWER_KEYS: [&str; 5] = ["allocs", "callsites", "tail", "importType", "noRenameOnPromotion"];

/// What the list after a key holds.
struct Shape {
    key: &'static str,
    /// Whether this is about each list inside that list.
    is_inner: bool,
    /// The items that it starts with, in order. `^` is a reference, and `0` a 32-bit number.
    required: &'static [&'static str],
    /// The keys that may follow.
    optional: &'static [&'static str],
}

const fn list(key: &'static str, required: &'static [&'static str], optional: &'static [&'static str]) -> Shape {
    Shape { key, is_inner: false, required, optional }
}

const fn each(key: &'static str, required: &'static [&'static str], optional: &'static [&'static str]) -> Shape {
    Shape { is_inner: true, ..list(key, required, optional) }
}

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    list("module", &["path", "hash"], &[]),
    list("hash", &["0", "0", "0", "0", "0"], &[]),
    list("gv", &[], &["name", "guid", "summaries"]),
    list("summaries", &[], &["function", "variable", "alias"]),
    list("function", &["module", "flags", "insts"],
        &["funcFlags", "calls", "typeIdInfo", "refs", "params", "allocs", "callsites"]),
    list("variable", &["module", "flags", "varFlags"], &["vTableFuncs", "refs"]),
    list("alias", &["module", "flags", "aliasee"], &[]),
    list("flags", &[], &[
        "linkage", "visibility", "notEligibleToImport", "live", "dsoLocal", "canAutoHide", "importType",
        "noRenameOnPromotion",
    ]),
    list("funcFlags", &[], FUNCTION_FLAGS),
    list("varFlags", &[], &["readonly", "writeonly", "constant", "vcall_visibility"]),
    each("calls", &["callee"], &["hotness", "relbf", "tail", "param", "offset"]),
    each("params", &["param", "offset"], &["calls"]),
    each("vTableFuncs", &["virtFunc", "offset"], &[]),
    each("allocs", &["versions", "memProf"], &[]),
    each("memProf", &["type", "stackIds"], &[]),
    each("callsites", &["callee", "clones", "stackIds"], &[]),
    list("typeIdInfo", &[], TYPE_USES),
    list("typeTestAssumeVCalls", &["vFuncId"], &["vFuncId"]),
    list("typeCheckedLoadVCalls", &["vFuncId"], &["vFuncId"]),
    each("typeTestAssumeConstVCalls", &["vFuncId"], &["args"]),
    each("typeCheckedLoadConstVCalls", &["vFuncId"], &["args"]),
    list("vFuncId", &[], &["guid", "offset"]),
    list("typeid", &["name", "summary"], &[]),
    list("typeidCompatibleVTable", &["name", "summary"], &[]),
    list("summary", &[], &["typeTestRes", "wpdResolutions"]),
    each("summary", &["offset", "^"], &[]),
    list("typeTestRes", &["kind", "sizeM1BitWidth"], &["alignLog2", "sizeM1", "bitMask", "inlineBits"]),
    each("wpdResolutions", &["offset", "wpdRes"], &[]),
    list("wpdRes", &["kind"], &["singleImplName", "resByArg"]),
    list("resByArg", &["args", "byArg"], &["args", "byArg"]),
    list("byArg", &["kind"], &["info", "byte", "bit"]),
];

/// The words that can be the value of a key, in the list after `outer`.
fn words_for(outer: &str, key: &str) -> Vec<&'static str> {
    match (outer, key) {
        (_, "linkage") => Linkage::ALL.iter().map(|linkage| linkage.name()).collect(),
        (_, "visibility") => Visibility::ALL.iter().map(|visibility| visibility.name()).collect(),
        (_, "importType") => vec!["definition", "declaration"],
        (_, "callee" | "aliasee") => vec!["null"],
        (_, "hotness") => HOTNESS.to_vec(),
        (_, "type") | ("versions", _) => ALLOCATION_KINDS.to_vec(),
        ("typeTestRes", "kind") => TEST_KINDS.to_vec(),
        ("wpdRes", "kind") => CALL_KINDS.to_vec(),
        ("byArg", "kind") => ARGUMENT_KINDS.to_vec(),
        _ => Vec::new(),
    }
}

impl Parser<'_> {
    pub fn summary_entry(&mut self) -> Parsed {
        let number = self.id()?;
        self.names.summaries.insert(number, None);
        self.expect(Kind::Equals)?;
        let key = self.summary_key("a kind of summary entry", &ENTRY_KINDS)?;
        let value = match key {
            "flags" | "blockcount" => Value::Number(self.unsigned("the entry's value", u64::MAX)?),
            _ => self.summary_list(key, false)?,
        };
        self.module.summary.push(Entry { number, item: Item { key, value }, guid: None });
        Ok(())
    }

    fn summary_key(&mut self, what: &str, keys: &[&'static str]) -> Parsed<&'static str> {
        let start = self.token.span;
        let Some(key) = keys.iter().copied().find(|key| self.eat_key(key)) else {
            let finding = self.expectation(what);
            if !keys.is_empty() {
                finding.note(format!("it can be `{}:`", keys.join(":`, `")));
            }
            return Err(Stop);
        };
        if NEWER_KEYS.contains(&key) {
            self.note_spelling(Spelling::SummaryKey(key), start);
        }
        Ok(key)
    }

    /// Reads the list after a key, or one of the lists inside that.
    fn summary_list(&mut self, outer: &'static str, is_inner: bool) -> Parsed<Value> {
        let shape = SHAPES.iter().find(|shape| (shape.key, shape.is_inner) == (outer, is_inner));
        let (required, optional) = shape.map_or((&[][..], &[][..]), |shape| (shape.required, shape.optional));
        let mut items = Vec::new();
        self.expect(Kind::OpenParen)?;
        let mut item = |parser: &mut Self| {
            let has_key = parser.at(Kind::Label) || parser.next_kind() == Some(Kind::Colon);
            let key = match required.get(items.len()).copied() {
                Some("^") if !parser.at(Kind::Summary) => return Err(parser.expected("a reference, such as `^0`")),
                Some("^") => "",
                Some("0") => {
                    let word = parser.u32("a word of a hash")?;
                    items.push(Item { key: "", value: Value::Number(word.into()) });
                    return Ok(());
                }
                Some(key) => parser.summary_key(&format!("`{key}:`"), &[key])?,
                None if outer == "gv" && items.is_empty() => parser.summary_key("a name or a GUID", &optional[..2])?,
                None if has_key => parser.summary_key(&format!("a field of `{outer}:`"), optional)?,
                None => "",
            };
            parser.summary_value(outer, key).map(|value| items.push(Item { key, value }))
        };
        self.nested(|parser| parser.list(Kind::CloseParen, &mut item))?;
        if items.len() < required.len().max(usize::from(outer == "gv")) {
            return Err(self.fail(&EXPECTED_TOKEN, self.previous, format!("this `{outer}:` ends too early")));
        }
        Ok(Value::List(items))
    }

    fn summary_value(&mut self, outer: &'static str, key: &'static str) -> Parsed<Value> {
        let access = ["readonly", "writeonly"].into_iter().find(|word| outer == "refs" && self.eat_word(word));
        Ok(match self.token.kind {
            Kind::Summary => {
                let number = self.id()?;
                self.names.summaries.entry(number).or_insert(Some(self.previous));
                Value::Entry(access.unwrap_or_default(), number)
            }
            _ if access.is_some() => return Err(self.expected("a reference, such as `^0`")),
            Kind::OpenParen if key.is_empty() => self.summary_list(outer, true)?,
            Kind::OpenParen => self.summary_list(key, false)?,
            Kind::OpenBracket => {
                self.advance();
                let (first, last) = self.signed_pair("an offset")?;
                self.expect(Kind::CloseBracket).map(|()| Value::Offsets(first, last))?
            }
            Kind::Int => Value::Number(self.unsigned("a value", u64::MAX)?),
            Kind::String => {
                let text = self.string()?;
                if outer == "gv" && self.names.global(Name::Text(text)).is_none() && !self.module.is_partial {
                    let name = self.module.describe_name('@', Name::Text(text));
                    self.error(&UNDEFINED_NAME, self.previous, format!("`{name}` is not declared or defined above"));
                }
                Value::Text(text)
            }
            _ => Value::Word(self.keyword("a value of this field", &words_for(outer, key), |word| word)?),
        })
    }
}
