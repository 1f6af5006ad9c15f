//! An instruction as its rules see it: a result type and numbered operands.

use std::fmt::{self, Display};
use std::ops::Range;

use super::fault::{Checked, Fault, fault};
use crate::describe;
use crate::grammar::{self, Entry, Kind, op};
use crate::module::{Instruction, Operand};

/// What an instruction does. For `OpSpecConstantOp` and `OpExtInst` that is the operation that they name, so one
/// rule serves `OpIAdd` and `OpSpecConstantOp IAdd`.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub instruction: Instruction<'a>,
    /// `None` for an extended instruction that the grammar lacks.
    pub entry: Option<&'static Entry>,
    /// `OpExtInst` for any extended instruction.
    pub opcode: u16,
    /// The word of operand 0.
    first: usize,
}

impl<'a> Operation<'a> {
    pub fn of(instruction: Instruction<'a>) -> Self {
        let (entry, opcode, first) = match instruction.opcode() {
            op::SpecConstantOp => (grammar::instructions().get(instruction.word(3)), instruction.word(3) as u16, 4),
            _ if instruction.is_extended() => (instruction.extended().and_then(|(_, entry)| entry), op::ExtInst, 5),
            opcode => {
                let results = instruction.result().iter().chain(&instruction.result_type()).count();
                (instruction.entry(), opcode, 1 + results)
            }
        };
        Self { instruction, entry, opcode, first }
    }

    pub fn name(self) -> &'static str {
        self.entry.map_or(self.instruction.name(), |entry| entry.name)
    }

    pub fn result_type(self) -> Instruction<'a> {
        self.instruction.ty()
    }

    pub fn operands(self) -> &'a [Operand] {
        self.instruction.operands().get(self.first - 1..).unwrap_or_default()
    }

    /// How many words its operands take.
    pub fn len(self) -> usize {
        self.instruction.words().len().saturating_sub(self.first)
    }

    pub fn word(self, operand: usize) -> u32 {
        self.instruction.word(self.first + operand)
    }

    /// The definition of an operand.
    pub fn arg(self, operand: usize) -> Instruction<'a> {
        self.instruction.def(self.first + operand)
    }

    /// The type of an operand, if it is a value.
    pub fn ty(self, operand: usize) -> Instruction<'a> {
        let arg = self.arg(operand);
        if arg.is_value() { arg.ty() } else { arg.module.def(0) }
    }

    pub fn at(self, operand: usize) -> Range<u32> {
        self.instruction.at(self.first + operand)
    }

    pub fn at_opcode(self) -> Range<u32> {
        self.instruction.at(if self.first > 3 { self.first - 1 } else { 0 })
    }

    pub fn whole(self) -> Range<u32> {
        self.instruction.range()
    }

    #[inline]
    pub fn expect(self, operand: usize, holds: bool, wanted: impl Display) -> Checked {
        if holds { Ok(()) } else { Err(self.wrong_operand(operand, &wanted)) }
    }

    pub fn expect_type(self, operand: usize, wanted: Instruction<'_>) -> Checked {
        self.expect(operand, self.ty(operand) == wanted, format_args!("of type {wanted}"))
    }

    #[inline]
    pub fn expect_result(self, holds: bool, wanted: impl Display) -> Checked {
        if holds { Ok(()) } else { Err(self.wrong_result(&wanted)) }
    }

    #[cold]
    fn wrong_result(self, wanted: &dyn Display) -> Box<Fault> {
        let found = self.result_type();
        fault!(RESULT_TYPE, self.instruction.at(1), "the result of {self} must be {wanted}, but its type is {found}")
    }

    #[cold]
    fn wrong_operand(self, operand: usize, wanted: &dyn Display) -> Box<Fault> {
        let (arg, name) = (self.arg(operand), self.operand_name(operand));
        let found = match arg.extended() {
            _ if self.operands().get(operand).is_some_and(|it| it.kind != Kind::Id) => {
                format!("it is {}", self.word(operand))
            }
            Some((_, Some(entry))) if arg.is_debug_info() => format!("{arg} is a `{}`", entry.name),
            _ if arg.is_type() => format!("{arg} is a type"),
            _ if arg.is_value() => format!("it is {arg}, of type {}", arg.ty()),
            _ => format!("{arg} is an `{}`", arg.name()),
        };
        fault!(OPERAND_TYPE, self.at(operand), "{name} of {self} must be {wanted}, but {found}")
    }

    /// `the Coordinate`, or else `operand 2`.
    pub fn operand_name(self, operand: usize) -> String {
        match describe::operand_name(self.instruction, self.at(operand).start) {
            Some(name) if name.starts_with("Operand ") => name.to_lowercase(),
            Some(name) => format!("the `{name}`"),
            None => format!("operand {}", operand + 1),
        }
    }
}

impl Display for Operation<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}`", self.name())
    }
}
