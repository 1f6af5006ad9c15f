//! DXIL's operations: calls to `@dx.op.CLASS.OVERLOAD` whose first argument is the opcode. `operations.txt` lists them.

use std::fmt;
use std::sync::LazyLock;

use irlens_llvm::ir::{Body, GlobalId, Inst, Module, Value};

use super::stage::Stages;

pub(super) struct Operation {
    pub opcode: u32,
    pub name: &'static str,
    /// The `N` of the first shader model 6.N that has it.
    pub model: u32,
    pub stages: Stages,
    pub overloads: Vec<&'static str>,
    /// The function's name between `dx.op.` and the overload.
    pub class: &'static str,
    /// The arguments of a call, of which the opcode is the first.
    pub operands: Vec<Operand>,
    pub result: &'static str,
}

pub(super) struct Operand {
    pub name: &'static str,
    pub ty: &'static str,
    pub is_constant: bool,
}

impl Operation {
    /// Whether it compares values across the four pixels or threads of a quad.
    pub fn takes_derivatives(&self) -> bool {
        self.name.starts_with("Deriv")
            || matches!(self.name, "Sample" | "SampleBias" | "SampleCmp" | "SampleCmpBias" | "CalculateLOD")
    }

    pub fn is_wave(&self) -> bool {
        self.name.starts_with("Wave") || self.name.starts_with("Quad")
    }

    /// The position among the arguments of the operand with this name.
    pub fn position(&self, operand: &str) -> Option<usize> {
        self.operands.iter().position(|candidate| candidate.name == operand)
    }
}

/// `BufferLoad(srv, index, wot)`.
impl fmt::Display for Operation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.operands[1..].iter().map(|operand| operand.name).collect();
        write!(out, "{}({})", self.name, names.join(", "))
    }
}

/// In the order of their opcodes.
static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| rows().filter_map(parse).collect());

fn rows() -> impl Iterator<Item = &'static str> {
    include_str!("operations.txt").lines().filter(|line| !line.starts_with('#'))
}

fn parse(row: &'static str) -> Option<Operation> {
    let [opcode, name, model, stages, overloads, function] = *row.split(" | ").collect::<Vec<_>>() else { return None };
    let (class, rest) = function.split_once('(')?;
    let (operands, result) = rest.split_once(')')?;
    let operand = |text: &'static str| {
        let (name, ty) = text.split_once(": ")?;
        Some(Operand { name, ty: ty.trim_start_matches("const "), is_constant: ty.starts_with("const ") })
    };
    let operands = std::iter::once("opcode: const i32").chain(operands.split(", ").filter(|text| !text.is_empty()));
    let stages = stages.split(' ').map(|name| Stages::from_name(&name.to_ascii_uppercase().replace('-', "_")));
    Some(Operation {
        opcode: opcode.parse().ok()?,
        name,
        model: model.strip_prefix("6.")?.parse().ok()?,
        stages: stages.collect::<Option<_>>()?,
        overloads: overloads.split(' ').collect(),
        class,
        operands: operands.map(operand).collect::<Option<_>>()?,
        result: result.strip_prefix(" -> ").unwrap_or("void"),
    })
}

pub(super) fn operation(opcode: u32) -> Option<&'static Operation> {
    OPERATIONS.binary_search_by_key(&opcode, |operation| operation.opcode).ok().map(|index| &OPERATIONS[index])
}

/// The name of the operation that a `dx.op` call with this first argument performs.
pub fn operation_name(opcode: u32) -> Option<&'static str> {
    operation(opcode).map(|operation| operation.name)
}

pub(super) fn callee(module: &Module, body: &Body, inst: &Inst) -> Option<GlobalId> {
    body.call_of(inst).and_then(|_| module.as_global(body.operands_of(inst)[0].as_const()?))
}

pub(super) fn is_operation(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    module.name_bytes(global.name).starts_with(b"dx.op.") && global.is_declaration()
}

/// The operation that an instruction performs, and its arguments, of which it may have too few or too many.
pub(super) fn performed<'b>(module: &Module, body: &'b Body, inst: &Inst) -> Option<(&'static Operation, &'b [Value])> {
    callee(module, body, inst).filter(|&callee| is_operation(module, callee))?;
    let arguments = body.arguments_of(inst);
    let opcode = module.unsigned(arguments.first()?.as_const()?)?;
    Some((operation(opcode.try_into().ok()?)?, arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_read_in_order() {
        assert_eq!(OPERATIONS.len(), rows().count());
        assert!(OPERATIONS.is_sorted_by_key(|operation| operation.opcode));
        assert_eq!(operation(93).unwrap().to_string(), "ThreadId(component)");
        assert_eq!(operation_name(226), None);
    }
}
