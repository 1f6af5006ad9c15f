//! The types of each instruction's result and operands, from the table in `signatures.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Checker;
use super::fault::Checked;
use super::operation::Operation;
use super::pattern::{Parser, Pattern};
use super::stages::Stages;
use crate::grammar::{self, Entry, Kind, Table};

#[derive(Clone)]
pub(super) struct Signature {
    result: Pattern,
    operands: Vec<Pattern>,
    /// For the operands after those.
    rest: Pattern,
    /// The only stages that may run it.
    pub stages: Option<Stages>,
    /// It has further rules, which irlens does not check.
    pub is_partial: bool,
}

struct Signatures {
    rows: Vec<Signature>,
    /// By [`Entry::key`].
    index: HashMap<u32, usize>,
}

static SIGNATURES: LazyLock<Signatures> = LazyLock::new(|| parse(include_str!("signatures.txt")));

pub(super) fn signature(entry: Option<&Entry>) -> Option<&'static Signature> {
    SIGNATURES.index.get(&entry?.key).map(|&row| &SIGNATURES.rows[row])
}

fn parse(text: &'static str) -> Signatures {
    let mut found = Signatures { rows: Vec::new(), index: HashMap::default() };
    let mut parser = Parser::default();
    let mut sets: Vec<&'static Table> = Vec::new();
    let mut names: Vec<&str> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
        if let Some(list) = line.strip_prefix("set ") {
            sets = list.split(' ').map(|name| grammar::table(name).expect(name)).collect();
        } else if let Some((name, pattern)) = line.strip_prefix("let ").and_then(|rest| rest.split_once(" = ")) {
            let pattern = parser.parse(pattern);
            parser.definitions.insert(name, pattern);
        } else {
            let (more, row) = line.split_once(':').map_or((line, None), |(names, row)| (names, Some(row)));
            names.extend(more.split_whitespace());
            let Some(row) = row else { continue };
            for name in names.drain(..) {
                let entries = named(&sets, name);
                assert!(!entries.is_empty(), "no instruction is named {name}");
                found.index.extend(entries.iter().map(|entry| (entry.key, found.rows.len())));
            }
            found.rows.push(parse_row(&mut parser, row));
        }
    }
    found
}

fn named(sets: &[&'static Table], name: &str) -> Vec<&'static Entry> {
    let suffixes: &[&str] = if name.ends_with('*') { &["KHR", "EXT", "NV"] } else { &[""] };
    let spelled = |set: &'static Table, suffix| {
        set.named(&format!("{}{}{suffix}", if set.name == "core" { "Op" } else { "" }, name.trim_end_matches('*')))
    };
    sets.iter().flat_map(|set| suffixes.iter().filter_map(move |suffix| spelled(set, suffix))).collect()
}

fn parse_row(parser: &mut Parser, row: &'static str) -> Signature {
    let mut clauses = row.split(';').map(str::trim);
    let types = clauses.next().unwrap_or_default();
    let (result, operands) = types.split_once("<-").unwrap_or((types, ""));
    let mut operands: Vec<_> = operands.split_whitespace().collect();
    let rest = operands.pop_if(|last| last.ends_with("...")).map_or("_", |last| last.trim_end_matches('.'));
    Signature {
        result: parser.parse(Some(result.trim()).filter(|result| !result.is_empty()).unwrap_or("_")),
        operands: operands.into_iter().map(|operand| parser.parse(operand)).collect(),
        rest: parser.parse(rest),
        stages: clauses.clone().find_map(|clause| clause.strip_prefix("in ")).map(Stages::named),
        is_partial: clauses.any(|clause| clause == "partly"),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn signature(&self, it: Operation<'a>) -> Checked {
        let Some(signature) = signature(it.entry) else { return Ok(()) };
        self.match_result(it, &signature.result)?;
        let start = it.at(0).start;
        for (number, operand) in it.operands().iter().enumerate().filter(|(_, operand)| operand.kind == Kind::Id) {
            let pattern = signature.operands.get(number).unwrap_or(&signature.rest);
            self.match_operand(it, (operand.start - start) as usize, pattern)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_of_the_core_and_the_common_sets_has_a_row() {
        let core = grammar::instructions().entries().iter().filter(|entry| entry.value < 1000);
        let sets = ["GLSL.std.450", "OpenCL.std"].map(|name| grammar::table(name).unwrap().entries());
        let missing = core.chain(sets.into_iter().flatten()).filter(|&entry| signature(Some(entry)).is_none());
        assert_eq!(missing.map(|entry| entry.name).collect::<Vec<_>>(), ["OpExtInst", "OpSpecConstantOp"]);
    }
}
