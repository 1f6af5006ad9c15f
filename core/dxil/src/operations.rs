//! DXIL's operations: calls to `@dx.op.CLASS.OVERLOAD` whose first argument is the opcode.
//!
//! A line of `operations.txt` has the fields of [`Operation`] in order. Overloads are letters (see [`OVERLOADS`]),
//! with `v` where vectors of them are allowed, `*` for a type of the shader's own and `-` for none.

use std::sync::LazyLock;

use super::stage::Stages;

pub(super) const OVERLOADS: &[(char, &str)] =
    &[('h', "f16"), ('f', "f32"), ('d', "f64"), ('1', "i1"), ('8', "i8"), ('w', "i16"), ('i', "i32"), ('l', "i64")];

#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub opcode: u32,
    pub name: &'static str,
    /// The function's name between `dx.op.` and the overload.
    pub class: &'static str,
    /// The `N` of the first shader model 6.N that has it.
    pub model: u32,
    pub stages: Stages,
    pub overloads: &'static str,
    /// The opcode is argument 0.
    pub argument_count: usize,
    /// A digit for each argument that must be a constant.
    constant_arguments: &'static str,
}

impl Operation {
    pub fn constant_arguments(&self) -> impl Iterator<Item = usize> {
        self.constant_arguments.chars().filter_map(|digit| Some(digit.to_digit(10)? as usize))
    }

    /// Whether it compares values across the four pixels or threads of a quad.
    pub fn takes_derivatives(&self) -> bool {
        self.name.starts_with("Deriv")
            || matches!(self.name, "Sample" | "SampleBias" | "SampleCmp" | "SampleCmpBias" | "CalculateLOD")
    }

    pub fn is_wave(&self) -> bool {
        self.name.starts_with("Wave") || self.name.starts_with("Quad")
    }
}

/// In the order of their opcodes.
static OPERATIONS: LazyLock<Vec<Operation>> =
    LazyLock::new(|| include_str!("operations.txt").lines().filter_map(parse).collect());

fn parse(line: &'static str) -> Option<Operation> {
    let mut words = line.split(' ');
    Some(Operation {
        opcode: words.next()?.parse().ok()?,
        name: words.next()?,
        class: words.next()?,
        model: words.next()?.parse().ok()?,
        stages: Stages::from_name(&words.next()?.to_ascii_uppercase().replace('-', "_"))?,
        overloads: words.next()?,
        argument_count: words.next()?.parse().ok()?,
        constant_arguments: words.next()?,
    })
}

pub(super) fn operation(opcode: u32) -> Option<&'static Operation> {
    OPERATIONS.binary_search_by_key(&opcode, |operation| operation.opcode).ok().map(|index| &OPERATIONS[index])
}

/// The name of the operation that a `dx.op` call with this first argument performs.
pub fn operation_name(opcode: u32) -> Option<&'static str> {
    operation(opcode).map(|operation| operation.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_read_in_order() {
        let lines = include_str!("operations.txt").lines().filter(|line| !line.starts_with('#'));
        assert_eq!(OPERATIONS.len(), lines.count());
        assert!(OPERATIONS.is_sorted_by_key(|operation| operation.opcode));
        assert_eq!(operation_name(93), Some("ThreadId"));
        assert_eq!(operation_name(226), None);
    }
}
