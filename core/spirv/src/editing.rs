//! What an editor needs of text that is being typed, and so may not assemble.

use irlens_base::Span;

pub use crate::assemble::Token;
use crate::assemble::Tokens;
use crate::grammar::{self, Entry, Expected, Kind, Table, op};
use crate::module::Instruction;
use crate::{Spirv, describe};

/// The tokens within a span that starts between two.
pub fn tokens(text: &str, within: Span) -> impl Iterator<Item = Token<'_>> {
    Tokens { text: &text[..within.end as usize], at: within.start as usize }
}

/// What an id stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Type,
    Function,
    Parameter,
    Block,
    Global,
    Local,
}

/// What can come next in an instruction.
#[derive(Default)]
pub struct Next {
    /// Opcodes or enumerants, each with the names of its operands.
    pub words: Vec<(&'static str, String)>,
    /// Ids, each with its type or else its opcode.
    pub ids: Vec<(String, Role, String)>,
}

impl Spirv {
    /// Each id that is defined, as the text has it.
    pub fn roles(&self) -> impl Iterator<Item = (String, Role)> {
        self.module.instructions().filter_map(|found| Some((self.spell(found.result()?), self.role(found))))
    }

    fn role(&self, definition: Instruction<'_>) -> Role {
        match definition.opcode() {
            op::Function => Role::Function,
            op::FunctionParameter => Role::Parameter,
            op::Label => Role::Block,
            _ if definition.is_type() => Role::Type,
            _ if self.functions.of(definition).is_none() => Role::Global,
            _ => Role::Local,
        }
    }

    /// What can follow the tokens with which an instruction starts at `offset`.
    pub fn next_after(&self, written: &[Token<'_>], offset: u32) -> Next {
        let (has_result, written) = match written {
            [_, equals, rest @ ..] if equals.text == "=" => (true, rest),
            _ => (false, written),
        };
        let Some((opcode, operands)) = written.split_first() else {
            return words(grammar::instructions(), |entry| entry.has(Kind::Result) == has_result);
        };
        let Some(entry) = grammar::instructions().named(opcode.text) else { return Next::default() };
        let mut expected = Expected::default();
        expected.reset(&entry.parameters);
        let next = |expected: &mut Expected| match (expected.name(), expected.next()?) {
            (_, Kind::Result) => Some((expected.name(), expected.next()?)),
            other => Some(other),
        };
        for operand in operands {
            if let Some((_, Kind::Enum(index))) = next(&mut expected) {
                let parts = operand.text.rsplit('|').filter_map(|name| grammar::enumeration(index).named(name));
                parts.for_each(|part| expected.insert(&part.parameters));
            }
        }
        match next(&mut expected) {
            Some((_, Kind::Enum(index))) => words(grammar::enumeration(index), |_| true),
            Some((_, Kind::Extended)) => {
                let is_set =
                    |import: &Instruction<'_>| operands.last().is_some_and(|it| it.text == self.spell(import.id()));
                let set = self.module.all(op::ExtInstImport).find(is_set);
                let set = set.and_then(|import| self.module.context.set(import.id()));
                set.map(|set| words(set, |_| true)).unwrap_or_default()
            }
            Some((_, Kind::ResultType)) => self.ids(offset, |role| role == Role::Type),
            Some((name, Kind::Id)) => self.ids(offset, |role| match name {
                "Merge_Block" | "Continue_Target" | "Default" => role == Role::Block,
                _ if name.ends_with("Label") => role == Role::Block,
                "Function" | "Entry_Point" => role == Role::Function,
                _ if name.ends_with("Type") || name.ends_with("type") => role == Role::Type,
                _ => true,
            }),
            _ => Next::default(),
        }
    }

    /// The ids of the function at an offset from the last up, then those that the whole module can see.
    fn ids(&self, offset: u32, fits: impl Fn(Role) -> bool) -> Next {
        let here = self.instruction_at(offset).and_then(|above| self.functions.number_of(above));
        let is_visible = |found: &Instruction<'_>| {
            found.is(op::Function) || self.functions.number_of(*found).is_none_or(|function| Some(function) == here)
        };
        let defined = self.module.instructions().filter(|found| found.result().is_some() && fits(self.role(*found)));
        let describe = |found: Instruction<'_>| {
            let ty = found.result_type().or(found.result().filter(|_| found.is_type()));
            let detail = ty.map_or_else(|| found.name().to_owned(), |ty| describe::type_name(&self.module, ty));
            (self.spell(found.id()), self.role(found), detail)
        };
        let mut ids: Vec<_> = defined.filter(is_visible).map(describe).collect();
        ids.reverse();
        Next { ids, ..Next::default() }
    }
}

fn words(table: &'static Table, fits: impl Fn(&Entry) -> bool) -> Next {
    let describe = |entry: &Entry| {
        let names = entry.parameters.iter().map(|parameter| parameter.name).filter(|name| !name.is_empty());
        (entry.name, names.collect::<Vec<_>>().join(", ").replace('_', " "))
    };
    Next { words: table.entries().iter().filter(|entry| fits(entry)).map(describe).collect(), ..Next::default() }
}
