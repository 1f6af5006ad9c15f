//! SPIR-V's rules.
//!
//! One mistake should give one error. So an instruction stops at its first fault and is marked, and no rule looks at
//! an instruction that uses a marked one. A rule can therefore take each operand to be defined and its type to be sound.

mod calls;
mod composites;
mod constants;
mod decorations;
mod entry_points;
mod fault;
mod features;
mod flow;
mod ids;
mod images;
mod interfaces;
mod matching;
mod memory;
mod operation;
mod pattern;
mod sections;
mod signatures;
mod stages;
mod structured;
mod synchronisation;
mod types;
mod unchecked;
mod variables;
mod vulkan;

pub(super) use constants::may_specialise;

use self::fault::{Checked, Reporter};
use self::features::Features;
use self::operation::Operation;
use crate::Environment;
use crate::annotations::Annotations;
use crate::functions::Functions;
use crate::grammar::op;
use crate::module::{Instruction, Module};
use foldhash::HashMap;
use irlens_base::diagnostic::Findings;

/// What every rule may ask of the module.
struct Checker<'a> {
    module: &'a Module,
    annotations: &'a Annotations,
    functions: &'a Functions,
    environment: Option<Environment>,
    features: Features,
    /// For each instruction, whether it is at fault or rests on one that is.
    marked: Vec<bool>,
    /// By the index of the type's instruction.
    traits: HashMap<u32, types::Traits>,
    /// Some type holds numbers that may be stored but not computed with.
    has_stored_numbers: bool,
    /// The first declaration of each type that may have only one, by its opcode and operands.
    declared: HashMap<(u16, &'a [u32]), u32>,
}

/// Checks a module, and names what it uses that has rules which irlens does not check.
pub(super) fn check(
    module: &Module,
    annotations: &Annotations,
    functions: &Functions,
    environment: Option<Environment>,
    out: &mut Findings,
) -> Vec<String> {
    let out = &mut Reporter::new(module, out);
    let mut checker = Checker {
        module,
        annotations,
        functions,
        environment,
        features: Features::new(module),
        marked: module.instructions().map(|instruction| !instruction.is_whole()).collect(),
        traits: HashMap::default(),
        has_stored_numbers: false,
        declared: HashMap::default(),
    };
    let sound_functions = checker.sections(out);
    checker.ids(out);
    // Names and decorations look ahead, so they wait until their targets have been judged.
    for is_late in [false, true] {
        for instruction in module.instructions().filter(|&found| sections::is_preamble(found) == is_late) {
            checker.instruction(instruction, out);
        }
    }
    checker.decorations(out);
    checker.control_flow(&sound_functions, out);
    checker.entry_points(out);
    checker.vulkan_module(out);
    checker.unchecked()
}

impl<'a> Checker<'a> {
    fn instruction(&mut self, instruction: Instruction<'a>, out: &mut Reporter<'_>) {
        if !instruction.is_whole() {
            return;
        }
        // A type that is not enabled is more likely a slip than something that its users should be judged by.
        if !out.check(self.enabled(instruction)) && instruction.is_type() {
            self.marked[instruction.index as usize] = true;
        }
        if !self.is_sound(instruction) {
            return;
        }
        if !instruction.uses().all(|(id, _)| self.is_sound(self.module.def(id))) {
            // A value of a sound type can still be used, whatever went into it.
            self.marked[instruction.index as usize] = !instruction.is_value() || !self.is_sound(instruction.ty());
            return;
        }
        if instruction.is_type() {
            self.remember(instruction);
        }
        self.marked[instruction.index as usize] = !out.check(self.operation(Operation::of(instruction)));
    }

    /// The table of signatures comes first, so the rules after it can rely on what it says.
    fn operation(&self, it: Operation<'a>) -> Checked {
        let instruction = it.instruction;
        self.constant(instruction)?;
        self.signature(it)?;
        self.type_declaration(it)?;
        self.composite(it)?;
        self.variable(it)?;
        self.memory(it)?;
        self.image(it)?;
        self.call(it)?;
        self.synchronisation(it)?;
        self.annotation(it)?;
        self.logical_pointers(it)?;
        self.vulkan_operation(it)?;
        if it.opcode != op::ExtInst || !instruction.is_non_semantic() { self.narrow_operands(it) } else { Ok(()) }
    }

    fn is_sound(&self, instruction: Instruction<'_>) -> bool {
        self.marked.get(instruction.index as usize) == Some(&false)
    }

    fn is_vulkan(&self) -> bool {
        self.environment.is_some()
    }
}
