//! SPIR-V's grammar: which operands each instruction and enumerant takes, and what enables it.
//!
//! `khronos.txt` is generated from Khronos's grammar files, and `newer.txt` adds to it. They are read once, on first
//! use. A line `enum NAME`, `mask NAME` or `set NAME` opens a table, and each line under it is
//!
//! ```text
//! VALUE NAME|ALIAS OPERAND... +CAPABILITY... @EXTENSION... >=FIRST_VERSION <=LAST_VERSION
//! ```
//!
//! An operand is a [`Kind`] or the name of a table, then perhaps `?` or `*`, then perhaps `:Its_name`.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use irlens_base::diagnostic::nearest;

// The opcodes and the core's enumerants as constants, under the specification's names: `op::Load`, `Scope::Device`.
include!(concat!(env!("OUT_DIR"), "/names.rs"));

/// A major and a minor version of SPIR-V.
pub(super) type Version = [u32; 2];

/// The first version of what only an extension or a capability brings in.
pub(super) const NEVER: Version = [u32::MAX; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `type`
    ResultType,
    /// `result`
    Result,
    /// `id`
    Id,
    /// `int`: one word.
    Integer,
    /// `float`: one word.
    Float,
    /// `string`
    String,
    /// `value`: a number of the instruction's result type.
    Value,
    /// `case`: a number of the type of the switch's selector.
    Case,
    /// `extended`: an instruction of the set that the previous operand names.
    Extended,
    /// `operation`: the opcode that `OpSpecConstantOp` applies.
    Operation,
    Enum(u16),
    /// A word that the grammar does not explain.
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arity {
    One,
    Optional,
    Many,
}

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub kind: Kind,
    /// The second half of a pair, as in `OpPhi`.
    second: Option<Kind>,
    arity: Arity,
    /// With underscores for spaces. May be empty.
    pub name: &'static str,
}

/// An instruction or an enumerant.
pub(super) struct Entry {
    pub value: u32,
    pub name: &'static str,
    pub parameters: Vec<Parameter>,
    /// Tells it from the entries of all tables.
    pub key: u32,
    /// Any one of these enables it; for a capability, those that it implies.
    pub capabilities: Vec<u32>,
    /// Any one of these brings it to the versions before `since`.
    pub extensions: Vec<&'static str>,
    pub since: Version,
    pub until: Version,
}

impl Entry {
    pub fn has(&self, kind: Kind) -> bool {
        self.parameters.iter().take(2).any(|parameter| parameter.kind == kind)
    }
}

/// An instruction set or an enumeration.
pub(super) struct Table {
    pub name: &'static str,
    pub is_mask: bool,
    entries: Vec<Entry>,
    by_name: HashMap<&'static str, usize>,
    by_value: HashMap<u32, usize>,
}

impl Table {
    pub fn get(&self, value: u32) -> Option<&Entry> {
        self.by_value.get(&value).map(|&index| &self.entries[index])
    }

    pub fn named(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(name).map(|&index| &self.entries[index])
    }

    /// The entries that make up `value`, in the order of their operands, or `None` if any is unknown.
    pub fn explain(&self, value: u32) -> Option<impl DoubleEndedIterator<Item = &Entry>> {
        let is_single = !self.is_mask || value == 0;
        let bits = 0..if is_single { 0 } else { u32::BITS - value.leading_zeros() };
        let bits = bits.map(|bit| 1 << bit).filter(move |bit| value & bit != 0);
        let parts = is_single.then_some(value).into_iter().chain(bits).map(|part| self.get(part));
        parts.clone().all(|part| part.is_some()).then(|| parts.flatten())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// A later row for a value replaces the earlier one, whose names stay as aliases.
    fn add(&mut self, table: usize, spellings: &'static str, entry: Entry) {
        let index = *self.by_value.entry(entry.value).or_insert(self.entries.len());
        self.by_name.extend(spellings.split('|').map(|name| (name, index)));
        let entry = Entry { key: (table << 16 | index) as u32, ..entry };
        match self.entries.get_mut(index) {
            Some(earlier) => *earlier = entry,
            None => self.entries.push(entry),
        }
    }

    /// The name that `typo` most plausibly stands for.
    pub fn nearest(&self, typo: &str) -> Option<&'static str> {
        nearest(typo, self.entries.iter().map(|entry| entry.name))
    }
}

struct Grammar {
    tables: Vec<Table>,
    /// The index of the core instructions. The enumerations of the core precede it; the extended sets follow.
    core: usize,
}

static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| parse(concat!(include_str!("khronos.txt"), include_str!("newer.txt"))));

pub(super) fn instructions() -> &'static Table {
    &GRAMMAR.tables[GRAMMAR.core]
}

pub(super) fn enumeration(index: u16) -> &'static Table {
    &GRAMMAR.tables[usize::from(index)]
}

pub(super) fn table(name: &str) -> Option<&'static Table> {
    GRAMMAR.tables.iter().find(|table| table.name == name)
}

/// The enumerant of the core enumeration `name` with this value.
pub(super) fn enumerant(name: &str, value: u32) -> Option<&'static Entry> {
    table(name)?.get(value)
}

pub(super) fn enumerant_name(table: &str, value: u32) -> &'static str {
    enumerant(table, value).map_or("unknown", |entry| entry.name)
}

pub(super) fn is_extension(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        GRAMMAR.tables.iter().flat_map(|table| &table.entries).flat_map(|entry| &entry.extensions).copied().collect()
    });
    NAMES.contains(name)
}

/// The extended set that an `OpExtInstImport` of this name brings in. A name that ends in a dot takes any version.
pub(super) fn extended_set(import: &str) -> Option<&'static Table> {
    let matches = |table: &&Table| table.name == import || table.name.ends_with('.') && import.starts_with(table.name);
    GRAMMAR.tables[GRAMMAR.core + 1..].iter().filter(|table| !table.name.contains('/')).find(matches)
}

fn parse(text: &'static str) -> Grammar {
    let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
    let mut tables: Vec<Table> = Vec::new();
    let mut indices = HashMap::default();
    for (word, name) in lines.clone().filter(|(word, _)| matches!(*word, "enum" | "mask" | "set")) {
        indices.entry(name).or_insert_with(|| {
            let (entries, by_name, by_value) = Default::default();
            tables.push(Table { name, is_mask: word == "mask", entries, by_name, by_value });
            tables.len() - 1
        });
    }
    let mut current = 0;
    let mut needs = Vec::new();
    for (first, rest) in lines {
        let Ok(value) = first.parse() else {
            current = indices[rest];
            continue;
        };
        let mut words = rest.split(' ');
        let spellings = words.next().unwrap_or_default();
        let name = spellings.split('|').next().unwrap_or(spellings);
        let (parameters, capabilities, extensions) = Default::default();
        let mut entry =
            Entry { value, name, parameters, key: 0, capabilities, extensions, since: [1, 0], until: NEVER };
        for word in words {
            match word.split_at(1) {
                ("+", capability) => needs.push((current, value, capability)),
                ("@", extension) => entry.extensions.push(extension),
                (">", bound) => entry.since = version(bound),
                ("<", bound) => entry.until = version(bound),
                _ => entry.parameters.push(parameter(word, &indices)),
            }
        }
        tables[current].add(current, spellings, entry);
    }
    // A row may name a capability that is listed after it.
    for (table, value, name) in needs {
        let Some(capability) = tables[indices["Capability"]].named(name).map(|entry| entry.value) else { continue };
        let index = tables[table].by_value[&value];
        let capabilities = &mut tables[table].entries[index].capabilities;
        if !capabilities.contains(&capability) {
            capabilities.push(capability);
        }
    }
    Grammar { tables, core: indices["core"] }
}

fn version(bound: &str) -> Version {
    bound.strip_prefix("=1.").and_then(|minor| minor.parse().ok()).map_or(NEVER, |minor| [1, minor])
}

fn parameter(word: &'static str, tables: &HashMap<&str, usize>) -> Parameter {
    let (word, name) = word.split_once(':').unwrap_or((word, ""));
    let arity = match word.chars().last() {
        Some('?') => Arity::Optional,
        Some('*') => Arity::Many,
        _ => Arity::One,
    };
    let mut kinds = word.trim_end_matches(['?', '*']).split(',').map(|code| match code {
        "type" => Kind::ResultType,
        "result" => Kind::Result,
        "id" => Kind::Id,
        "int" => Kind::Integer,
        "float" => Kind::Float,
        "string" => Kind::String,
        "value" => Kind::Value,
        "case" => Kind::Case,
        "extended" => Kind::Extended,
        "operation" => Kind::Operation,
        table => tables.get(table).map_or(Kind::Raw, |&index| Kind::Enum(index as u16)),
    });
    Parameter { kind: kinds.next().unwrap_or(Kind::Raw), second: kinds.next(), arity, name }
}

/// The operands that the rest of an instruction may have. The assembler and the decoder both walk one.
#[derive(Default)]
pub(super) struct Expected {
    /// The next operand is last.
    stack: Vec<Parameter>,
}

impl Expected {
    /// Expects exactly these operands.
    pub fn reset(&mut self, parameters: &[Parameter]) {
        self.stack.clear();
        self.insert(parameters);
    }

    /// Expects these operands first, as after an enumerant that takes some.
    pub fn insert(&mut self, parameters: &[Parameter]) {
        self.stack.extend(parameters.iter().rev());
    }

    /// Expects the operands of `operation` other than its result, as after the opcode in `OpSpecConstantOp`.
    pub fn reset_to_operation(&mut self, operation: &Entry) {
        self.reset(&operation.parameters);
        self.stack.retain(|parameter| !matches!(parameter.kind, Kind::ResultType | Kind::Result));
    }

    /// Takes the kind of the next operand, given that there is one.
    pub fn next(&mut self) -> Option<Kind> {
        let parameter = *self.stack.last()?;
        if parameter.arity != Arity::Many {
            self.stack.pop();
        }
        self.stack.extend(parameter.second.map(|kind| Parameter { kind, second: None, arity: Arity::One, name: "" }));
        Some(parameter.kind)
    }

    /// The name of the next operand. May be empty.
    pub fn name(&self) -> &'static str {
        self.stack.last().map_or("", |parameter| parameter.name)
    }

    /// The first operand that the instruction cannot end without.
    pub fn missing(&self) -> Option<Kind> {
        self.stack.iter().rev().find(|parameter| parameter.arity == Arity::One).map(|parameter| parameter.kind)
    }
}

impl Kind {
    /// What to call such an operand in a message.
    pub fn describe(self) -> String {
        let text = match self {
            Kind::ResultType => "a result type",
            Kind::Result => "a result id",
            Kind::Id => "an id",
            Kind::Integer | Kind::Case | Kind::Raw => "an integer",
            Kind::Float => "a float",
            Kind::String => "a string",
            Kind::Value => "a value",
            Kind::Extended => "an instruction of the extended set",
            Kind::Operation => "an operation",
            Kind::Enum(index) => return format!("a `{}` value", enumeration(index).name),
        };
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operand_in_the_table_has_a_known_kind() {
        let mut parameters = GRAMMAR.tables.iter().flat_map(|table| &table.entries).flat_map(|entry| &entry.parameters);
        assert!(parameters.all(|parameter| parameter.kind != Kind::Raw));
    }

    #[test]
    fn aliases_and_versioned_sets_are_found() {
        assert_eq!(instructions().named("OpDecorateStringGOOGLE").map(|entry| entry.name), Some("OpDecorateString"));
        assert!(extended_set("NonSemantic.ClspvReflection.5").is_some());
        assert!(extended_set("GLSL.std.4500").is_none());
    }
}
