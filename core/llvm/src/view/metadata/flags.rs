//! What module flags mean.

use crate::ir::{Md, NodeRef};
use crate::view::{Entry, Section};

/// From 1: each behaviour's name, and what linking two modules does with the flag.
const BEHAVIOURS: [(&str, &str); 8] = [
    ("error", "values that differ are an error"),
    ("warning", "values that differ give a warning, and the first stays"),
    ("require", "the linked module must have the flag that the value names"),
    ("override", "this value replaces any other"),
    ("append", "the lists are joined"),
    ("append unique", "the lists are joined, without repeats"),
    ("max", "the greater value stays"),
    ("min", "the lesser value stays"),
];

/// The flags whose numbers stand for something, each with the meanings from 0.
const ENUMERATIONS: &[(&str, &[&str])] = &[
    ("PIC Level", &["not position-independent", "-fpic", "-fPIC"]),
    ("PIE Level", &["not position-independent", "-fpie", "-fPIE"]),
    ("Code Model", &["tiny", "small", "kernel", "medium", "large"]),
    ("frame-pointer", &["none", "non-leaf", "all", "reserved", "non-leaf, not reserved"]),
    ("uwtable", &["none", "synchronous", "asynchronous"]),
    ("cfguard", &["off", "tables only", "tables and checks"]),
];

struct Flag {
    key: String,
    value: String,
    behaviour: Option<(&'static str, &'static str)>,
}

fn read(node: NodeRef<'_>) -> Option<Flag> {
    let module = node.module;
    let number = |index| module.unsigned(node.element(index).as_const()?);
    let key = module.text(node.element(1).as_string()?).chars().take(100).collect::<String>();
    let mut value = match node.element(2) {
        Md::Const(id) => module.describe_constant(id),
        Md::Node(id) => module.describe_node(id),
        Md::String(text) => module.text(text).chars().take(100).collect(),
        Md::Absent | Md::Null | Md::Int(_) => return None,
    };
    let names = ENUMERATIONS.iter().find(|(name, _)| *name == key).map(|(_, names)| names);
    if let Some(name) = names.zip(number(2)).and_then(|(names, number)| names.get(usize::try_from(number).ok()?)) {
        value += &format!(" ({name})");
    }
    let behaviour = number(0).and_then(|number| BEHAVIOURS.get(usize::try_from(number).ok()?.checked_sub(1)?)).copied();
    Some(Flag { key, value, behaviour })
}

pub(super) fn meaning(node: NodeRef<'_>) -> Option<String> {
    let Flag { key, value, behaviour } = read(node)?;
    Some(format!("{key} = {value}; on linking: {}", behaviour.map_or("unknown", |(name, _)| name)))
}

pub(super) fn section(node: NodeRef<'_>) -> Section {
    let entries = read(node).map_or_else(Vec::new, |Flag { key, value, behaviour }| {
        let linking = behaviour.map_or_else(|| "unknown".to_owned(), |(name, effect)| format!("{name}: {effect}"));
        vec![Entry::new(key, value), Entry::new("On linking", linking)]
    });
    Section::new("Module flag", entries)
}
