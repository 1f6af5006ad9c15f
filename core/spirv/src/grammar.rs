//! SPIR-V's grammar: which operands each instruction and enumerant takes.
//!
//! `grammar.txt` is generated from Khronos's grammar files and read once, on first use. A line `enum NAME`,
//! `mask NAME` or `set NAME` opens a table. Each line under it is `VALUE NAME|ALIAS OPERAND... +CAPABILITY...`,
//! where an operand is a letter (see [`Kind`]) or the name of a table, optionally followed by `?` or `*`.
//! The value `+` is one more than that of the line above.

use std::sync::LazyLock;

use foldhash::HashMap;

use irlens_base::diagnostic::nearest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `T`
    ResultType,
    /// `R`
    Result,
    /// `I`
    Id,
    /// `N`: one word.
    Integer,
    /// `F`: one word.
    Float,
    /// `S`
    String,
    /// `V`: a number of the instruction's result type.
    Value,
    /// `C`: a number of the type of the switch's selector.
    Case,
    /// `X`: an instruction of the set that the previous operand names.
    Extended,
    /// `O`: the opcode that `OpSpecConstantOp` applies.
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
}

/// An instruction or an enumerant.
pub(super) struct Entry {
    pub value: u32,
    pub name: &'static str,
    pub parameters: Vec<Parameter>,
    /// Any one of these enables it; for a capability, those that it implies. Kept for types and constants only.
    pub capabilities: Vec<&'static str>,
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
    pub fn explain(&self, value: u32) -> Option<Vec<&Entry>> {
        if !self.is_mask || value == 0 {
            return self.get(value).map(|entry| vec![entry]);
        }
        (0..32).map(|bit| 1 << bit).filter(|bit| value & bit != 0).map(|bit| self.get(bit)).collect()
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

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| parse(include_str!("grammar.txt")));

pub(super) fn instructions() -> &'static Table {
    &GRAMMAR.tables[GRAMMAR.core]
}

pub(super) fn enumeration(index: u16) -> &'static Table {
    &GRAMMAR.tables[usize::from(index)]
}

/// The enumerant of the core enumeration `table` with this value.
pub(super) fn enumerant(table: &str, value: u32) -> Option<&'static Entry> {
    GRAMMAR.tables.iter().find(|candidate| candidate.name == table)?.get(value)
}

pub(super) fn capability(name: &str) -> Option<&'static Entry> {
    GRAMMAR.tables.iter().find(|table| table.name == "Capability")?.named(name)
}

/// The extended set that an `OpExtInstImport` of this name brings in. A name that ends in a dot takes any version.
pub(super) fn extended_set(import: &str) -> Option<&'static Table> {
    let matches = |table: &&Table| table.name == import || table.name.ends_with('.') && import.starts_with(table.name);
    GRAMMAR.tables[GRAMMAR.core + 1..].iter().filter(|table| !table.name.contains('/')).find(matches)
}

fn parse(text: &'static str) -> Grammar {
    let heading =
        |line: &'static str| line.split_once(' ').filter(|(word, _)| matches!(*word, "enum" | "mask" | "set"));
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let names: Vec<&str> = lines.clone().filter_map(heading).map(|(_, name)| name).collect();
    let mut tables: Vec<Table> = Vec::new();
    for line in lines {
        if let Some((word, name)) = heading(line) {
            let (by_name, by_value) = Default::default();
            tables.push(Table { name, is_mask: word == "mask", entries: Vec::new(), by_name, by_value });
            continue;
        }
        let mut words = line.split(' ');
        let (Some(table), Some(value), Some(spellings)) = (tables.last_mut(), words.next(), words.next()) else {
            continue;
        };
        let value = value.parse().unwrap_or_else(|_| table.entries.last().map_or(0, |last| last.value + 1));
        let index = table.entries.len();
        table.by_value.entry(value).or_insert(index);
        table.by_name.extend(spellings.split('|').map(|name| (name, index)));
        table.entries.push(Entry {
            value,
            name: spellings.split('|').next().unwrap_or(spellings),
            parameters: words
                .clone()
                .filter(|word| !word.starts_with('+'))
                .map(|word| parameter(word, &names))
                .collect(),
            capabilities: words.filter_map(|word| word.strip_prefix('+')).collect(),
        });
    }
    Grammar { tables, core: names.iter().position(|name| *name == "core").unwrap_or(0) }
}

fn parameter(word: &str, tables: &[&str]) -> Parameter {
    let arity = match word.chars().last() {
        Some('?') => Arity::Optional,
        Some('*') => Arity::Many,
        _ => Arity::One,
    };
    let mut kinds = word.trim_end_matches(['?', '*']).split(',').map(|code| match code {
        "T" => Kind::ResultType,
        "R" => Kind::Result,
        "I" => Kind::Id,
        "N" => Kind::Integer,
        "F" => Kind::Float,
        "S" => Kind::String,
        "V" => Kind::Value,
        "C" => Kind::Case,
        "X" => Kind::Extended,
        "O" => Kind::Operation,
        name => tables.iter().position(|table| *table == name).map_or(Kind::Raw, |index| Kind::Enum(index as u16)),
    });
    Parameter { kind: kinds.next().unwrap_or(Kind::Raw), second: kinds.next(), arity }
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
        self.stack.extend(parameter.second.map(|kind| Parameter { kind, second: None, arity: Arity::One }));
        Some(parameter.kind)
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

/// The opcodes that rules and views single out.
pub(super) mod op {
    pub const UNDEF: u16 = 1;
    pub const NAME: u16 = 5;
    pub const EXTENSION: u16 = 10;
    pub const EXT_INST_IMPORT: u16 = 11;
    pub const EXT_INST: u16 = 12;
    pub const MEMORY_MODEL: u16 = 14;
    pub const ENTRY_POINT: u16 = 15;
    pub const EXECUTION_MODE: u16 = 16;
    pub const CAPABILITY: u16 = 17;
    pub const TYPE_VOID: u16 = 19;
    pub const TYPE_BOOL: u16 = 20;
    pub const TYPE_INT: u16 = 21;
    pub const TYPE_FLOAT: u16 = 22;
    pub const TYPE_VECTOR: u16 = 23;
    pub const TYPE_MATRIX: u16 = 24;
    pub const TYPE_SAMPLER: u16 = 26;
    pub const TYPE_ARRAY: u16 = 28;
    pub const TYPE_RUNTIME_ARRAY: u16 = 29;
    pub const TYPE_STRUCT: u16 = 30;
    pub const TYPE_POINTER: u16 = 32;
    pub const TYPE_EVENT: u16 = 34;
    pub const TYPE_QUEUE: u16 = 37;
    pub const TYPE_FORWARD_POINTER: u16 = 39;
    pub const CONSTANT_TRUE: u16 = 41;
    pub const CONSTANT_FALSE: u16 = 42;
    pub const CONSTANT: u16 = 43;
    pub const CONSTANT_COMPOSITE: u16 = 44;
    pub const CONSTANT_SAMPLER: u16 = 45;
    pub const CONSTANT_NULL: u16 = 46;
    pub const SPEC_CONSTANT_TRUE: u16 = 48;
    pub const SPEC_CONSTANT_FALSE: u16 = 49;
    pub const SPEC_CONSTANT: u16 = 50;
    pub const SPEC_CONSTANT_COMPOSITE: u16 = 51;
    pub const SPEC_CONSTANT_OP: u16 = 52;
    pub const FUNCTION: u16 = 54;
    pub const FUNCTION_END: u16 = 56;
    pub const VARIABLE: u16 = 59;
    pub const DECORATE: u16 = 71;
    pub const DECORATION_GROUP: u16 = 73;
    pub const GROUP_DECORATE: u16 = 74;
    pub const PHI: u16 = 245;
    pub const LABEL: u16 = 248;
    pub const TYPE_PIPE_STORAGE: u16 = 322;
    pub const CONSTANT_PIPE_STORAGE: u16 = 323;
    pub const EXECUTION_MODE_ID: u16 = 331;
    pub const TYPE_TENSOR: u16 = 4163;
    pub const TYPE_UNTYPED_POINTER: u16 = 4417;
    pub const EXT_INST_WITH_FORWARD_REFS: u16 = 4433;
    pub const TYPE_COOPERATIVE_MATRIX: u16 = 4456;
    pub const CONSTANT_REPLICATE: u16 = 4461;
    pub const SPEC_CONSTANT_REPLICATE: u16 = 4462;
    pub const POISON: u16 = 5158;
    pub const TYPE_VECTOR_ID: u16 = 5288;
    pub const TYPE_COOPERATIVE_MATRIX_NV: u16 = 5358;
    pub const TYPE_STRUCT_CONTINUED: u16 = 6090;
    pub const CONSTANT_COMPOSITE_CONTINUED: u16 = 6091;
    pub const SPEC_CONSTANT_COMPOSITE_CONTINUED: u16 = 6092;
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
