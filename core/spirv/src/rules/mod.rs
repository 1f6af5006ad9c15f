//! The rules for ids, for constants and for the types of constants. Nothing else in a module is judged.

mod constants;
mod ids;
mod types;

use std::ops::Range;

pub(super) use constants::may_specialise;

use super::grammar::{self, Entry, op};
use super::module::{Instruction, Module};
use crate::findings;
use crate::findings::ReportWords;
use foldhash::{HashMap, HashSet};
use irlens_base::diagnostic::{Finding, Findings, Rule};

pub(super) fn check(module: &Module, out: &mut Findings) {
    ids::check(module, out);
    let mut checker = Checker {
        module,
        out,
        capabilities: capabilities(module),
        extensions: module.all(op::EXTENSION).map(|extension| extension.string(1)).collect(),
        missing: HashSet::default(),
        types: HashMap::default(),
        declared: HashMap::default(),
    };
    let mut in_function = false;
    for instruction in module.instructions().filter(|instruction| instruction.is_whole()) {
        match instruction.opcode() {
            op::FUNCTION => in_function = true,
            op::FUNCTION_END => in_function = false,
            op::DECORATE => checker.spec_id(instruction),
            op::UNDEF => checker.constant(instruction),
            _ if instruction.is_type() || instruction.is_constant() => checker.declaration(instruction, in_function),
            _ => {}
        }
    }
}

/// The capabilities that a module declares, with all that they imply.
fn capabilities(module: &Module) -> HashSet<&'static str> {
    let mut found = HashSet::default();
    let mut pending: Vec<&Entry> =
        module.all(op::CAPABILITY).filter_map(|declared| grammar::enumerant("Capability", declared.word(1))).collect();
    while let Some(capability) = pending.pop() {
        if found.insert(capability.name) {
            pending.extend(capability.capabilities.iter().filter_map(|name| grammar::capability(name)));
        }
    }
    found
}

struct Checker<'a> {
    module: &'a Module,
    out: &'a mut Findings,
    capabilities: HashSet<&'static str>,
    extensions: HashSet<String>,
    /// The capabilities already reported as missing.
    missing: HashSet<&'static str>,
    types: HashMap<u32, types::Traits>,
    /// The scalar, vector and matrix types so far, by their opcode and operands.
    declared: HashMap<(u16, &'a [u32]), u32>,
}

impl<'a> Checker<'a> {
    fn declaration(&mut self, instruction: Instruction<'a>, in_function: bool) {
        let name = instruction.name();
        if in_function {
            self.error(&findings::PLACEMENT, instruction.range(), format!("`{name}` cannot be inside a function"))
                .note("move it above the first `OpFunction`");
        }
        let needs = instruction.entry().map_or(&[][..], |entry| &entry.capabilities);
        self.require(needs, instruction.at(0), || format!("`{name}`"));
        if instruction.is_type() { self.type_declaration(instruction) } else { self.constant(instruction) }
    }

    fn has(&self, any_of: &[&str]) -> bool {
        self.module.has_unknown_capability || any_of.iter().any(|name| self.capabilities.contains(name))
    }

    fn require(&mut self, any_of: &[&'static str], words: Range<u32>, subject: impl FnOnce() -> String) {
        if let Some(&first) = any_of.first()
            && !self.has(any_of)
            && self.missing.insert(first)
        {
            self.error(&findings::CAPABILITY, words, format!("{} needs the `{first}` capability", subject()))
                .note(format!("add `OpCapability {first}` at the top of the module"));
        }
    }

    /// The definition of an id that `user` uses, unless a rule for ids has already found fault with the use.
    fn earlier(&self, user: Instruction<'_>, id: u32) -> Option<Instruction<'a>> {
        self.module.get(id).filter(|definition| definition.index < user.index)
    }

    /// A type as messages name it: its id, then what it is.
    fn type_name(&self, id: u32) -> String {
        format!("`{}` ({})", self.module.spell(id), super::describe::type_name(self.module, id))
    }

    fn error(&mut self, rule: &'static Rule, words: Range<u32>, message: impl Into<String>) -> &mut Finding {
        self.out.at_words(rule, words, message)
    }
}
